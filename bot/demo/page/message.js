/** One message on one phone. It is kept through edits, so its buttons stay under the thumb. */

import { openApps } from "./apps.js";
import { Controls } from "./controls.js";
import { button, element, fill, reuse } from "./dom.js";
import { drawEmbed, drawFile } from "./embed.js";
import { drawNode, drawText, isOnlyEmoji } from "./text.js";
import { timestamp } from "./time.js";

export class Message {
  #phone;
  #body = element("div.body");
  #reactions = element("div.reactions");
  #failure = element("p.failure", { role: "alert" });

  /** `shown` comes from shown.py. */
  constructor(phone, shown) {
    this.#phone = phone;
    this.shown = shown;
    this.controls = new Controls(phone, (control, value) => this.#ask("press", { control, value }));
    const dismiss = button(".link", () => this.#ask("dismiss"), "Dismiss");
    this.element = element(
      `article.message${shown.isPrivate ? ".private" : ""}`,
      { tabindex: "-1", "data-id": shown.id },
      this.#body,
      this.controls.element,
      this.#reactions,
      shown.isPrivate && element("p.small", {}, "Only you can see this · ", dismiss),
      this.#failure,
    );
    this.show();
  }

  show(shown = this.shown) {
    this.shown = shown;
    const phone = this.#phone;
    const content = `div.text${isOnlyEmoji(shown.content) ? ".large" : ""}`;
    this.element.classList.toggle("pings-me", shown.pingsMe);
    fill(
      this.#body,
      this.#byline(),
      shown.isLoading && element("p.small", {}, "Thinking…"),
      shown.content.length > 0 && element(content, {}, drawText(shown.content, phone)),
      shown.files.map(drawFile),
      shown.embeds.map((embed) => drawEmbed(embed, phone)),
    );
    this.controls.show(shown.rows);
    this.#showReactions();
  }

  #byline() {
    const { author, command, sentAt } = this.shown;
    const phone = this.#phone;
    const isBot = author === phone.facts.fixed.bot;
    const name = element(isBot ? "b.bot" : "b", {}, phone.nameOf(author));
    name.addEventListener("click", () => openApps(phone, author));
    const used = command && `${phone.nameOf(command.user)} used ${command.prefix}${command.name}`;
    return element(
      "header",
      {},
      name,
      timestamp(sentAt, "t", phone.facts.settings.locale),
      used && element("span", {}, used),
    );
  }

  #showReactions() {
    const toggle = (index) => this.#ask("react", { emoji: this.shown.reactions[index].key });
    reuse(
      this.#reactions,
      this.shown.reactions,
      (index) => button("", () => toggle(index)),
      (drawn, { emoji, count, isMine }) => {
        drawn.ariaPressed = isMine;
        fill(drawn, drawNode(emoji, this.#phone), ` ${count}`);
      },
    );
  }

  async #ask(kind, details = {}) {
    fill(this.#failure);
    const { error } = await this.#phone.ask({ kind, message: this.shown.id, ...details });
    fill(this.#failure, error);
  }
}
