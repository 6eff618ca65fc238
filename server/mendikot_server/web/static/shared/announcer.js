// The log that a screen reader speaks.

import { byId, h } from "./dom.js";
import { pageScope } from "./scope.js";

const LINES_KEPT = 30;
// The server's news follows its frame, and should be heard first. Waiting also keeps this out of the frame's way.
const GATHER_MS = 100;

/** @type {{news: string[], prompts: string[]}} */
let waiting = { news: [], prompts: [] };
let due = false;
const timer = pageScope.timer();

/** What has happened, as the server tells it. @param {string[]} lines */
export function tell(lines) {
  waiting.news.push(...lines);
  speakSoon();
}

/** What the screen now shows or asks. @param {string} line */
export function say(line) {
  waiting.prompts.push(line);
  speakSoon();
}

/** Hints and advice name cards in hand, so they go when that hand is covered. */
export function forgetSaid() {
  waiting = { news: [], prompts: [] };
  byId("said").replaceChildren();
}

function speakSoon() {
  if (!due) timer.set(GATHER_MS, speak);
  due = true;
}

function speak() {
  const log = byId("said");
  log.append(...[...waiting.news, ...waiting.prompts].map((line) => h("p", {}, line)));
  while (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
  waiting = { news: [], prompts: [] };
  due = false;
}
