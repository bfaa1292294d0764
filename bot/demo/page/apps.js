/** A member's context menu, which opens from their name. */

import { button, element } from "./dom.js";

export function openApps(phone, target) {
  const { id: channel, kind } = phone.channels.current;
  const choices = phone.facts.apps
    .filter((app) => app.places.includes(kind))
    .map(({ name, label }) => {
      const choose = async () => {
        phone.sheet.close();
        const { error } = await phone.tell({ kind: "app", channel, name, target });
        if (!error) phone.showNewest();
      };
      return button(".choice", choose, label);
    });
  if (!choices.length) return;
  phone.sheet.open(`${phone.nameOf(target)} · Apps`, element("div.choices", {}, choices));
}
