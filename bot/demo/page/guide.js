/** What to try, with its one-tap starts. Where space is short, it folds away once play begins. */

const WISHES = { event: { kind: "fill" }, night: { kind: "night" }, join: { kind: "join" } };

const toggle = document.querySelector("#guide-toggle");
const starts = document.querySelector("#starts");

export function runGuide(phones) {
  unfold(sessionStorage.getItem("guide") !== "false");
  toggle.addEventListener("click", () => unfold(toggle.ariaExpanded === "false"));
  for (const use of ["click", "keyup"]) {
    document.querySelector("#phones").addEventListener(use, () => unfold(false));
  }
  for (const button of starts.children) {
    button.addEventListener("click", async () => {
      if (starts.querySelector("[aria-busy=true]")) return;
      button.ariaBusy = true;
      await start(button.dataset.start, phones);
      button.ariaBusy = false;
    });
  }
}

function unfold(isOpen) {
  toggle.ariaExpanded = isOpen;
  document.querySelector("#guide").classList.toggle("folded", !isOpen);
  sessionStorage.setItem("guide", isOpen);
}

async function start(what, phones) {
  const [host, neighbour] = phones.values();
  // Alone, a player races the computer, since they cannot reach a second phone in time.
  const hasRival = what === "hand" || (what === "race" && neighbour !== undefined);
  const rival = hasRival ? (neighbour?.address ?? anyoneBut(host)) : null;
  const wish = WISHES[what] ?? { kind: "start", what, rival };
  const { result: places = {} } = await host.tell(wish);
  unfold(false);
  // The host is last, and so keeps the keyboard's focus.
  for (const phone of [neighbour, host]) {
    const place = places[phone?.address];
    if (!place) continue;
    // Once this is answered, the phone has had all the news so far, however much it lags.
    await phone.ask({ kind: "adjust" });
    phone.turnTo(place);
  }
}

function anyoneBut(phone) {
  return phone.address === "alice" ? "bob" : "alice";
}
