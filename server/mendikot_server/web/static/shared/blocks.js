// The parts of a page to read: paragraphs, headings, grids, a chart and the QR code.

import { h } from "./dom.js";
import { qrCode } from "./qr.js";
import { name, plain, spans } from "./text.js";
import { trendChart } from "./trend.js";

/** @import { Block, Grid, QrCode } from "../scenes.d.ts" */

/** @param {Block} part */
export function block(part) {
  if (part.type === "Grid") return grid(part);
  if (part.type === "Trend") return trendChart(part, grid(part.figures));
  if (part.type === "QrCode") return code(part);
  return h(part.type === "Heading" ? "h3" : "p", {}, spans(part.text));
}

/** A wide one scrolls by itself, so it can take the focus. @param {Grid} part */
export function grid({ headers, rows, own }) {
  const head = headers.map((header) => (plain(header) ? h("th", { scope: "col" }, spans(header)) : h("td")));
  const body = rows.map((row, place) =>
    h(own.includes(place) ? "tr.own" : "tr", {}, ...row.map((cell) => h("td", {}, spans(cell)))),
  );
  return h(
    "div.grid",
    { tabindex: "0" },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

/** @param {QrCode} part */
export function code({ url, rows }) {
  return h("figure.code", {}, qrCode(rows), h("figcaption", {}, name(url)));
}
