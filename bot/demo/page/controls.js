/** A message's buttons and menus. */

import { button, element, fill, reuse } from "./dom.js";
import { drawNode } from "./text.js";

const STYLES = { 1: "primary", 3: "success", 4: "danger" };

export class Controls {
  element = element("div.controls");
  #phone;
  #press;
  #rows = [];
  // The id of the button whose click is unanswered. Discord locks them all until it is.
  #pending = null;

  /** `press(id, value)` resolves when the bot has answered, or has failed to. */
  constructor(phone, press) {
    this.#phone = phone;
    this.#press = press;
  }

  show(rows = this.#rows) {
    this.#rows = rows;
    const showRow = (drawn, row, y) =>
      reuse(
        drawn,
        row,
        (x) => button("", () => this.#use(this.#rows[y]?.[x])),
        (each, control) => this.#draw(each, control),
      );
    reuse(this.element, rows, () => element("div.row"), showRow);
  }

  /** The button whose label holds `word`, if there is one. */
  find(word) {
    const index = this.#rows.flat().findIndex((each) => each.label?.includes(word));
    return this.element.querySelectorAll("button")[index];
  }

  #draw(drawn, control) {
    const isMenu = control.options.length > 0;
    drawn.className = isMenu ? "menu" : (STYLES[control.style] ?? "");
    drawn.tabIndex = control.isDisabled ? -1 : 0;
    drawn.ariaHasPopup = isMenu ? "dialog" : null;
    // A button that was truly disabled would lose the keyboard's focus at every click.
    drawn.ariaDisabled = this.#isLocked(control);
    drawn.ariaBusy = control.id !== null && control.id === this.#pending;
    const face = control.options.find((option) => option.default) ?? control;
    fill(drawn, this.#caption({ ...face, label: face.label ?? (isMenu ? "Choose" : null) }));
    drawn.classList.toggle("leads-away", control.link !== null);
  }

  #caption({ emoji, label }) {
    return [drawNode(emoji, this.#phone), label && element("span", {}, label)];
  }

  #isLocked(control) {
    return control.isDisabled || (this.#pending !== null && control.options.length === 0);
  }

  async #use(control) {
    if (!control || this.#isLocked(control)) return;
    if (control.link?.kind === "jump") this.#phone.turnTo(control.link);
    else if (control.link) window.open(control.link.url, "_blank", "noreferrer");
    else if (control.options.length) this.#openMenu(control);
    else {
      this.#pending = control.id;
      this.show();
      await this.#press(control.id);
      this.#pending = null;
      this.show();
    }
  }

  #openMenu(menu) {
    const { sheet } = this.#phone;
    const choices = menu.options.map((option) => {
      const choose = () => {
        sheet.close();
        this.#press(menu.id, option.value);
      };
      const note = option.description && element("span.small", {}, option.description);
      return button(".choice", choose, this.#caption(option), note);
    });
    sheet.open(menu.label ?? "Choose", element("div.choices", {}, choices));
  }
}
