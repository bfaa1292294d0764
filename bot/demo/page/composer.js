/** The message box, which offers the bot's commands after a slash. */

import { openOptions } from "./options.js";
import { Suggestions } from "./suggestions.js";

export class Composer {
  #phone;
  #input;
  #suggestions;

  constructor(phone, form) {
    this.#phone = phone;
    this.#input = form.querySelector("input");
    this.#suggestions = new Suggestions(this.#input, ({ command }) => this.#pick(command));
    form.append(this.#suggestions.element);
    this.#input.addEventListener("input", () => this.offer());
    this.#input.addEventListener("focus", () => this.offer());
    form.querySelector(".slash").addEventListener("click", () => this.begin(""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send(this.#input.value.trim());
    });
  }

  /** Start to type a command. */
  begin(path) {
    this.#input.value = `/${path}`;
    this.#input.focus();
    this.offer();
  }

  /** List the commands that hold what has been typed, with those that begin with it first. */
  offer() {
    if (document.activeElement !== this.#input) return;
    const { channels, facts } = this.#phone;
    const line = this.#input.value.toLowerCase();
    const place = (command) => command.path.indexOf(line.slice(1));
    const commands = facts.commands
      .filter((command) => command.places.includes(channels.current.kind))
      .filter((command) => line.startsWith("/") && place(command) >= 0)
      .sort((a, b) => place(a) - place(b));
    this.#suggestions.show(
      commands.map((command) => ({
        command,
        label: `/${command.path}`,
        note: command.description,
      })),
    );
  }

  #pick(command) {
    this.#input.value = "";
    if (command.options.length) openOptions(this.#phone, command);
    else this.#send(`/${command.path}`);
  }

  async #send(text) {
    if (!text) return;
    const phone = this.#phone;
    const isCommand = text.startsWith("/");
    const action = isCommand ? { kind: "slash", line: text } : { kind: "say", text };
    this.#input.value = "";
    this.offer();
    const { error } = await phone.tell({ ...action, channel: phone.channels.current.id });
    if (error) this.#input.value ||= text;
    else if (isCommand && !this.#input.value) phone.showNewest();
    else phone.timeline.scrollTo();
  }
}
