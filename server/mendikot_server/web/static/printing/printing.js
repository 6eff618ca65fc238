// Printing a page to read. The paper gets a copy of it alone, laid out by paper.css.

import { block } from "../shared/blocks.js";
import { h } from "../shared/dom.js";
import { loadStyles, styles } from "../shared/screens.js";
import { spans } from "../shared/text.js";

/** @import { Page } from "../scenes.d.ts" */

loadStyles(import.meta.url);
loadStyles(new URL("paper.js", import.meta.url).href);

/** The copy stays until the next one, since a phone prints some time after it is asked to. @param {Page} page */
export async function printPage({ title, blocks }) {
  await Promise.all(styles);
  document.querySelector(".paper")?.remove();
  document.body.append(h("div.paper", {}, h("h1", {}, spans(title)), blocks.map(block)));
  print();
}
