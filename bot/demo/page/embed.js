/** Draws embeds and attached files. */

import { element } from "./dom.js";
import { drawText } from "./text.js";

export function drawEmbed(embed, phone) {
  const text = (selector, nodes) =>
    nodes.length > 0 && element(selector, {}, drawText(nodes, phone));
  const drawn = element(
    "div.embed",
    {},
    embed.thumbnail && picture("img.thumbnail", embed.thumbnail),
    embed.author && element("div.title", {}, embed.author),
    text("div.title", embed.title),
    text("div.text", embed.description),
    embed.fields.map(({ name, value }) =>
      element("div", {}, text("div.title", name), text("div.text", value)),
    ),
    embed.image && picture("img.picture", embed.image),
    embed.footer && element("div.small.footnote", {}, embed.footer),
  );
  drawn.style.borderColor = embed.colour ?? "";
  return drawn;
}

export function drawFile(file) {
  if (file.isPicture) return picture("img.picture", file);
  const size = element("span.small", {}, `${Math.ceil(file.size / 1024)} KB`);
  return element("a.file", { href: file.url, download: file.name }, file.name, size);
}

function picture(selector, file) {
  const { url, alt, width, height } = file;
  return element(selector, { src: url, alt, width, height });
}
