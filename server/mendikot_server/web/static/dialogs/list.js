// A list of names to make: some are picked by their faces, and others typed or pasted.

import { face } from "../drawings/face.js";
import { h } from "../shared/dom.js";
import { keepDraft } from "../shared/drafts.js";
import { loadStyles } from "../shared/screens.js";
import { repeating } from "../shared/taps.js";
import { matching, name, plain, word } from "../shared/text.js";

/** @import { Prompt, Suggestion } from "../scenes.d.ts" */
/** @import { Act } from "../shared/screens.js" */

loadStyles(import.meta.url);

const PICKED = "\0"; // begins the answer of each suggestion
const MAX_LENGTH = 60_000;
const PART = 1000; // letters; so many always fit in one message

/** @param {Prompt} prompt @param {Act} act */
export function listParts(prompt, act) {
  const hint = word("one_to_a_line");
  const input = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { rows: "3", placeholder: hint, "aria-label": hint, autocapitalize: "words" })
  );
  // The picks are kept with what is typed, so the draft is a field that nobody sees.
  const whole = /** @type {HTMLTextAreaElement} */ (h("textarea", {}, prompt.begun));
  const forget = keepDraft(whole, `${plain(prompt.question)} ${prompt.begun.length}`);
  const lines = whole.value.split("\n");
  const picked = new Set(prompt.suggestions.filter((one) => lines.includes(one.answer)));
  input.value = lines.filter((line) => !line.startsWith(PICKED)).join("\n");
  input.maxLength = MAX_LENGTH;

  const faces = new Map(prompt.suggestions.map((one) => [one, portrait(one, () => toggle(one))]));
  const all = repeating(h("button.pick-all", { type: "button", click: toggleAll }, word("everyone")));
  const count = h("span");
  const send = h("button.main", { "data-main": true, click: answer }, word("ok"), count);

  /** The line that is being typed finds its person, if it is anyone's. */
  function found() {
    const typed = input.value.slice(input.value.lastIndexOf("\n") + 1).trim();
    return typed ? matching(prompt.suggestions, typed) : [];
  }

  /** @param {Suggestion} one */
  function toggle(one) {
    if (found().includes(one)) input.value = input.value.slice(0, input.value.lastIndexOf("\n") + 1);
    if (!picked.delete(one)) picked.add(one);
    draw();
  }

  function toggleAll() {
    if (picked.size === faces.size) picked.clear();
    else for (const one of faces.keys()) picked.add(one);
    draw();
  }

  function draw() {
    const shown = found();
    for (const [one, button] of faces) {
      button.hidden = shown.length > 0 && !shown.includes(one);
      button.setAttribute("aria-pressed", String(picked.has(one)));
    }
    all.hidden = faces.size < 2 || shown.length > 0;
    all.setAttribute("aria-pressed", String(picked.size === faces.size));
    count.textContent = picked.size ? ` (${picked.size}${input.value.trim() && "+"})` : "";
    whole.value = [...[...picked].map((one) => one.answer), input.value].join("\n");
    whole.dispatchEvent(new Event("input"));
  }

  function answer() {
    const letters = [...whole.value];
    let sent = 0;
    for (; letters.length - sent > PART; sent += PART)
      act("part", letters.slice(sent, sent + PART).join(""), sent);
    if (act("answer", letters.slice(sent).join(""), sent || -1)) forget();
  }

  input.addEventListener("input", draw);
  draw();
  return [input, h("div.sheet-body.portraits", {}, all, [...faces.values()]), send];
}

/** @param {Suggestion} one @param {() => void} click */
function portrait(one, click) {
  const label = h("span", {}, name(one.name));
  return repeating(h("button.portrait", { type: "button", click }, face(one.face), label));
}
