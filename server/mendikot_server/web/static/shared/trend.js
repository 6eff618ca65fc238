// The chart of progress: a dot for each stretch of rounds, on a bar that shows how sure it is.

import { h, styled } from "./dom.js";
import { spans } from "./text.js";

/** @import { Trend } from "../scenes.d.ts" */

/** @param {Trend} trend @param {HTMLElement} figures the same as a table, for a screen reader */
export function trendChart({ marks, line, scale, ends, caption }, figures) {
  const labels = [1, line, 0].map((at, index) => styled(h("span", {}, spans(scale[index])), { at }));
  const columns = marks.map(([low, at, high]) => styled(h("i"), { low, at, high }));
  figures.removeAttribute("tabindex");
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
    h("div.trend-figures", {}, figures),
    h("figcaption.muted", {}, spans(caption)),
  );
}
