// What a television needs on every screen, since nobody touches it: it stays awake, and scrolls by itself.

import { keepAwake } from "../shared/awake.js";
import { pageScope } from "../shared/scope.js";
import { loadStyles } from "../shared/screens.js";
import { isBoard, PAGE_MS } from "./pager.js";

loadStyles(import.meta.url);

const LEFT_ALONE_MS = 30_000; // after someone has scrolled it themself
const OVERLAP = 0.15; // of one page with the next, so that a row at the edge is seen whole

const timer = pageScope.timer();

keepAwake(pageScope);
timer.set(PAGE_MS, turnPage);
for (const use of ["pointerdown", "wheel", "keydown"])
  addEventListener(use, () => timer.set(LEFT_ALONE_MS, turnPage), { passive: true });

function turnPage() {
  for (const part of isBoard() ? document.querySelectorAll(".scrolls, .sheet-body") : []) {
    const isAtEnd = part.scrollTop + part.clientHeight >= part.scrollHeight - 1;
    part.scrollTop = isAtEnd ? 0 : part.scrollTop + part.clientHeight * (1 - OVERLAP);
  }
  timer.set(PAGE_MS, turnPage);
}
