/** A phone's tabs: the channel, DM, group and threads, with unread marks. A reload keeps them. */

import { button, element, fill, reuse } from "./dom.js";

const SIGNS = { channel: "#", dm: "", group: "", thread: "↳ " };

export class Channels {
  #phone;
  #tabs;
  #key;
  // The open channel's id, and for each channel the newest message that has been on show.
  #kept;

  constructor(phone, tabs) {
    this.#phone = phone;
    this.#tabs = tabs;
    this.#key = `channels of ${phone.address}`;
    this.#kept = JSON.parse(sessionStorage.getItem(this.#key)) ?? { open: null, read: {} };
  }

  get current() {
    return this.find(this.#kept.open) ?? this.#phone.facts.channels[0];
  }

  find(id) {
    return this.#phone.facts.channels.find((channel) => channel.id === id);
  }

  labelOf(id) {
    const channel = this.find(id);
    return channel ? SIGNS[channel.kind] + channel.name : "#unknown";
  }

  open(id) {
    this.#kept.open = id;
    this.show();
    this.#tabs.querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
  }

  show() {
    const { facts, timeline } = this.#phone;
    const { id } = this.current;
    timeline.showChannel(id);
    this.#kept.read[id] = timeline.inChannel(id).at(-1)?.shown.id;
    sessionStorage.setItem(this.#key, JSON.stringify(this.#kept));
    const turn = (index) => this.#phone.turnTo({ channel: facts.channels[index].id });
    reuse(
      this.#tabs,
      facts.channels,
      (index) => button("", () => turn(index)),
      (tab, channel) => this.#drawTab(tab, channel),
    );
  }

  #drawTab(tab, channel) {
    const unread = this.#phone.timeline
      .inChannel(channel.id)
      .filter((message) => !message.shown.isSilent)
      .filter((message) => message.shown.id > (this.#kept.read[channel.id] ?? ""));
    const isDirect = channel.kind === "dm" || channel.kind === "group";
    const isUrgent = isDirect || unread.some((message) => message.shown.pingsMe);
    const mark = element(
      `span.unread${isUrgent ? ".urgent" : ""}`,
      { role: "img", "aria-label": `${unread.length} unread` },
      `${unread.length}`,
    );
    tab.dataset.kind = channel.kind;
    tab.ariaCurrent = channel === this.current;
    fill(tab, this.labelOf(channel.id), unread.length > 0 && mark);
  }
}
