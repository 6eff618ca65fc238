// A list on a screen that nobody can scroll. It is made as large as fits, and turns pages if that would be too small.
//
// A television is slow, so the items are measured only once, in ems. The size and the pages are then arithmetic.

import { h, styled } from "../shared/dom.js";
import { loadStyles } from "../shared/screens.js";

/** @import { Scope } from "../shared/scope.js" */

loadStyles(import.meta.url);

export const PAGE_MS = 10_000;

const LEAST_PX = 13;
const LEAST_OF_SCREEN = 0.018; // of its shorter side, which can still be read across a room
const STEP_PX = 0.5;
const USUAL = 0.95; // the share of the items that fit a column on one line
const GAP_EMS = 0.9;
const SLACK = 1.04; // text does not grow exactly in step with its size

const BOARD = matchMedia("(min-width: 600px) and (min-height: 400px)");

/** Whether this screen is only looked at. A smaller one is in someone's hand, and is scrolled as usual. */
export function isBoard() {
  return document.body.classList.contains("television") && BOARD.matches;
}

/**
 * Call `fit` whenever the list has changed.
 * @param {string} kind the list's tag and classes
 * @param {Scope} scope
 */
export function pager(kind, scope) {
  const [list, dots] = [h(kind), h("div.dots", { "aria-hidden": "true" })];
  const root = h("div.pager", {}, list, dots);
  const timer = scope.timer();
  /** @type {Element[][]} */
  let pages = [[]];
  let page = 0;
  let isDue = false;

  function layOut() {
    const items = [...list.children];
    isDue = false;
    for (const item of items) item.removeAttribute("hidden");
    root.classList.toggle("paged", isBoard());
    pages = isBoard() && items.length && root.clientHeight ? fitted(list) : [items];
    show();
  }

  function show() {
    page %= pages.length;
    pages.forEach((items, number) => {
      for (const item of items) item.toggleAttribute("hidden", number !== page);
    });
    dots.replaceChildren(...(pages.length > 1 ? pages.map((_, at) => h(at === page ? "i.on" : "i")) : []));
  }

  function turn() {
    page += 1;
    show();
    timer.set(PAGE_MS, turn);
  }

  if (!document.body.classList.contains("television")) return { root, list, fit() {}, restart() {} };
  scope.onResize(root, layOut);
  timer.set(PAGE_MS, turn);
  return {
    root,
    list,
    fit() {
      if (!isDue) requestAnimationFrame(() => isDue && layOut());
      isDue = true;
    },
    restart() {
      page = 0;
      show();
      timer.set(PAGE_MS, turn);
    },
  };
}

/**
 * Sets the largest size that needs no more pages than the smallest does, and gives each page's items.
 * @param {HTMLElement} list
 */
function fitted(list) {
  const least = Math.max(LEAST_PX, LEAST_OF_SCREEN * Math.min(innerWidth, innerHeight));
  const largest = Number(getComputedStyle(list).getPropertyValue("--largest"));
  const most = largest * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const { width, heights, room } = measured(list, least);
  /** @param {number} size */
  const at = (size) => {
    const across = Math.floor((room.width / size + GAP_EMS) / (width + GAP_EMS));
    const fits = across > 0 && Math.max(...heights) <= room.height / size;
    const places = inColumns(heights, room.height / size);
    return { size, fits, columns: Math.max(1, Math.min(across, Math.max(...places) + 1)), places };
  };
  /** @param {ReturnType<typeof at>} layout @param {number} item */
  const pageOf = ({ places, columns }, item) => Math.floor(places[item] / columns);
  const last = heights.length - 1;
  let best = at(least);
  for (let size = least; size <= most; size += STEP_PX) {
    const tried = at(size);
    if (tried.fits && pageOf(tried, last) <= pageOf(best, last)) best = tried;
  }
  styled(list, { size: `${best.size}px`, columns: best.columns, gap: `${GAP_EMS}em` });
  return Array.from({ length: pageOf(best, last) + 1 }, (_, page) =>
    [...list.children].filter((_, item) => pageOf(best, item) === page),
  );
}

/**
 * Gives a column's least width and the items' heights, in ems, and the list's room in pixels.
 * The few widest items take two lines, instead of widening every column.
 * @param {HTMLElement} list @param {number} size
 */
function measured(list, size) {
  const items = [...list.children];
  styled(list, { size: `${size}px`, width: "max-content" }).classList.add("measured");
  const room = list.getBoundingClientRect();
  const widths = items.map((item) => item.getBoundingClientRect().width).sort((a, b) => a - b);
  const width = Math.min(widths[Math.floor(USUAL * (widths.length - 1))] + 1, room.width / SLACK - 1);
  styled(list, { width: `${width}px` });
  const heights = items.map((item) => (item.getBoundingClientRect().height * SLACK) / size);
  list.classList.remove("measured");
  return { width: (width * SLACK) / size, heights, room };
}

/** Says which column each item falls in, if every column is filled in turn. @param {number[]} heights @param {number} room */
function inColumns(heights, room) {
  let [column, used] = [0, 0];
  return heights.map((height) => {
    if (used > 0 && used + height > room) [column, used] = [column + 1, 0];
    used += height;
    return column;
  });
}
