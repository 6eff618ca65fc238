// The parts of a page to read: paragraphs, headings, a line to copy, grids, a chart and the QR code.

import { face } from "../drawings/face.js";
import { h, styled } from "./dom.js";
import { name, plain, spans, word } from "./text.js";

/** @import { Copyable, Drawing, Grid, Page, QrCode, Trend } from "../scenes.d.ts" */

const SVG = "http://www.w3.org/2000/svg";

/** @param {Page["blocks"][number]} part */
export function block(part) {
  if (part.type === "Grid") return grid(part);
  if (part.type === "Copyable") return copyable(part);
  if (part.type === "Link")
    return h("a.link-button", { href: part.url, target: "_blank", rel: "noreferrer" }, spans(part.label));
  if (part.type === "Trend") return trend(part);
  if (part.type === "Drawing") return drawing(part);
  if (part.type === "QrCode") return code(part);
  return h(part.type === "Heading" ? "h3" : "p", {}, spans(part.text));
}

/** Its script is fetched only when someone asks for a picture. @param {Drawing} part */
function drawing(part) {
  const holder = h("div.picture");
  import("../picture/picture.js").then(
    async ({ pictureParts }) => holder.append(...(await pictureParts(part))),
    () => dispatchEvent(new Event("filelost")),
  );
  return holder;
}

/** Plain HTTP has no `navigator.clipboard`, but what is selected can be copied. @param {Copyable} part */
function copyable({ text, label }) {
  const line = h("span", { translate: "no" }, text);
  const copy = () => {
    getSelection()?.selectAllChildren(line);
    if (document.execCommand("copy")) button.replaceChildren(word("copied"));
  };
  const button = h("button", { type: "button", "aria-live": "polite", click: copy }, word("copy"));
  // Only a secure address can share. A browser rejects when the player thinks better of it.
  const click = () => navigator.share({ url: text }).catch(() => {});
  const canShare = "share" in navigator && text.startsWith("https://");
  const share = canShare && h("button", { type: "button", click }, word("share"));
  return h("div.copyable", { role: "group", "aria-label": plain(label) }, line, h("div", {}, button, share));
}

/** A wide one scrolls by itself, so it can take the focus. @param {Grid} part */
export function grid({ headers, rows, own, faces }) {
  const head = headers.map((header) => (plain(header) ? h("th", { scope: "col" }, spans(header)) : h("td")));
  const body = rows.map((row, place) => {
    const cells = row.map((cell) => h("td", {}, spans(cell)));
    if (faces[place]) cells[0] = h("td.unbroken", {}, face(faces[place]), spans(row[0]));
    return h(own.includes(place) ? "tr.own" : "tr", {}, cells);
  });
  return h(
    "div.grid",
    { tabindex: "0" },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

/** A dot for each stretch of rounds, on a bar that shows how sure it is. A screen reader gets a grid. @param {Trend} part */
function trend({ marks, line, scale, ends, caption, figures }) {
  const labels = [1, line, 0].map((at, index) => styled(h("span", {}, spans(scale[index])), { at }));
  const columns = marks.map(([low, at, high]) => styled(h("i"), { low, at, high }));
  const table = grid(figures);
  table.removeAttribute("tabindex");
  return h(
    "figure.trend",
    {},
    h(
      "div.trend-picture",
      { "aria-hidden": "true" },
      h("div.trend-scale", {}, labels),
      styled(h("div.trend-plot", {}, columns), { line }),
      h("div.trend-ends", {}, ...ends.map((end) => h("span", {}, spans(end)))),
    ),
    h("div.unseen", {}, table),
    h("figcaption.muted", {}, spans(caption)),
  );
}

/** @param {QrCode} page */
export function scanToJoin(page) {
  const advice = word(page.url.startsWith("https:") ? "link_in_menu" : "same_wifi");
  return [code(page), h("div", {}, h("h2", {}, word("scan")), h("p.muted", {}, advice))];
}

/** @param {QrCode} part */
export function code({ url, rows }) {
  return h("figure.code", {}, qrCode(rows), h("figcaption", {}, name(url)));
}

/**
 * The code is black on white in every theme, since an inverted one does not scan.
 * @param {readonly string[]} rows of "1" for dark and "0" for light, with the margin
 * @returns {SVGSVGElement} which screen readers skip, so show the address beside it
 */
function qrCode(rows) {
  const size = rows.length;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const code = document.createElementNS(SVG, "svg");
  code.setAttribute("class", "qr-code");
  code.setAttribute("viewBox", `0 0 ${size} ${size}`);
  code.setAttribute("shape-rendering", "crispEdges");
  code.setAttribute("aria-hidden", "true");
  code.append(shape("white", `M0 0H${size}V${size}H0z`), shape("black", runs.join("")));
  return code;
}

/** @param {string} colour @param {string} outline */
function shape(colour, outline) {
  const path = document.createElementNS(SVG, "path");
  path.style.fill = `var(--${colour})`;
  path.setAttribute("d", outline);
  return path;
}
