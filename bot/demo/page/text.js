/** Draws the tree that markdown.py makes of a text. */

import { openApps } from "./apps.js";
import { button, element } from "./dom.js";
import { timestamp } from "./time.js";

const STYLED = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strike: "s",
  quote: "blockquote",
  h1: "div.h1",
  h2: "div.h2",
  h3: "div.h3",
  small: "div.small",
};
const UNICODE_EMOJI = /\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\uFE0F|\u200D)*/gu;
const MOST_LARGE_EMOJI = 30;

export function drawText(nodes, phone) {
  return nodes.map((node) => drawNode(node, phone));
}

export function drawNode(node, phone) {
  if (node === null || typeof node === "string") return node;
  const children = drawText(node.children ?? [], phone);
  switch (node.kind) {
    case "code":
      return element("code", {}, node.text);
    case "codeblock":
      return element("pre", {}, node.text);
    case "item":
      return element(
        `div.item${node.nested ? ".nested" : ""}`,
        { "data-marker": node.marker },
        children,
      );
    case "emoji":
      return element("img.emoji", { src: `/emoji/${node.id}`, alt: node.name, draggable: "false" });
    case "time":
      return timestamp(node.seconds * 1000, node.style, phone.facts.settings.locale);
    case "user":
      return drawUser(node.id, phone);
    case "role":
      return element("span.mention", {}, `@${phone.facts.roles[node.id] ?? "unknown-role"}`);
    case "command":
      return button(".mention", () => phone.composer.begin(node.path), `/${node.path}`);
    case "link":
      return element("a", { href: node.url, target: "_blank", rel: "noreferrer" }, children);
    case "jump":
      return drawJump(node, children, phone);
    default:
      return element(STYLED[node.kind], {}, children);
  }
}

/** Discord draws emoji large in a message that has nothing else. */
export function isOnlyEmoji(nodes) {
  const others = nodes.filter((node) => node.kind !== "emoji");
  if (others.some((node) => typeof node !== "string")) return false;
  const text = others.join("");
  const count = nodes.length - others.length + (text.match(UNICODE_EMOJI)?.length ?? 0);
  return count <= MOST_LARGE_EMOJI && !text.replace(UNICODE_EMOJI, "").trim();
}

function drawUser(user, phone) {
  const mention = element("span.mention", {}, `@${phone.nameOf(user)}`);
  mention.addEventListener("click", () => openApps(phone, user));
  return mention;
}

function drawJump(node, children, phone) {
  const jump = () => phone.turnTo(node);
  if (children.length) return button(".link", jump, children);
  const name = phone.channels.labelOf(node.channel);
  return button(".mention", jump, node.message ? `${name} › message` : name);
}
