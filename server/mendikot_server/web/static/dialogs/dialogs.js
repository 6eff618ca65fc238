// A list to choose from, a line to type, or a page to read, as a sheet over the screen.

import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { block } from "../shared/blocks.js";
import { byId, focus, h, styled, update } from "../shared/dom.js";
import { keepDraft, MAX_TYPED } from "../shared/drafts.js";
import { pageScope } from "../shared/scope.js";
import { loadStyles, styles } from "../shared/screens.js";
import { tapHold } from "../shared/taps.js";
import { matching, plain, spans, word } from "../shared/text.js";

/** @import { IconName } from "../drawings/icons.js" */
/** @import { Choice, Menu, Page, Prompt } from "../scenes.d.ts" */
/** @import { Act, Scene } from "../shared/screens.js" */
/** @typedef {Menu | Prompt | Page} Dialog */

loadStyles(import.meta.url);

/** The key of the button that had the focus before the dialog. @type {string | null | undefined} */
let opener = null;
const holdTaps = tapHold(byId("dialog"), pageScope);
/** How far each list was scrolled, by its title, for when it comes back after a change. @type {Map<string, number>} */
const scrolled = new Map();

// A phone's keyboard covers the page without making it smaller, so a dialog keeps to the part that is seen.
for (const change of ["resize", "scroll"]) {
  visualViewport?.addEventListener(change, () => {
    const { scale, height, offsetTop } = /** @type {VisualViewport} */ (visualViewport);
    const isPinched = scale > 1;
    styled(
      byId("dialog"),
      isPinched ? { top: 0, seen: "100%" } : { top: `${offsetTop}px`, seen: `${height}px` },
    );
  });
}

/**
 * @param {Scene | undefined} scene
 * @param {string} id
 * @param {Act} act
 */
export function drawDialog(scene, id, act) {
  const dialog = /** @type {Dialog | null} */ (scene ?? null);
  const holder = byId("dialog");
  const screen = byId("screen");
  const wasOpen = holder.hasChildNodes();
  // Only one main button is on show, so the screen's own gives way to the dialog's.
  for (const main of screen.querySelectorAll("[data-is-main]")) main.toggleAttribute("data-main", !dialog);
  if (dialog && !wasOpen) opener = document.activeElement?.getAttribute("data-key");
  screen.toggleAttribute("inert", dialog !== null);
  if (!update(holder, dialog && [id, dialog], () => [dialog && sheet(dialog, act, wasOpen)])) return;
  if (dialog) holdTaps();
  if (dialog?.type === "Menu") keepPlace(dialog, holder);
  const start = holder.querySelector("input, [data-start]");
  if (dialog) focus(dialog.type === "Page" ? holder.querySelector(".sheet-body") : start);
  else focus([...screen.querySelectorAll("[data-key]")].find((it) => it.getAttribute("data-key") === opener));
}

/** @param {Menu} menu @param {Element} holder */
function keepPlace(menu, holder) {
  const [list, title] = [/** @type {Element} */ (holder.querySelector(".sheet-body")), plain(menu.title)];
  list.scrollTop = menu.start ? (scrolled.get(title) ?? 0) : 0;
  if (menu.start) list.querySelector("[data-start]")?.scrollIntoView({ block: "nearest" });
  scrolled.set(title, list.scrollTop);
  list.addEventListener("scroll", () => scrolled.set(title, list.scrollTop));
}

/** @param {Dialog} dialog @param {Act} act @param {boolean} follows another, and so does not slide in */
function sheet(dialog, act, follows) {
  const close = () => act("close");
  const title = dialog.type === "Prompt" ? dialog.question : dialog.title;
  const parts =
    dialog.type === "Page"
      ? [
          h("div.sheet-body", { tabindex: "0" }, dialog.blocks.map(block)),
          dialog.print_label && h("button.print", { click: () => print(dialog) }, spans(dialog.print_label)),
          h("button.main", { "data-main": true, click: close }, word("close")),
        ]
      : dialog.type === "Menu"
        ? choices(dialog, act)
        : [dialog.several ? list(dialog, act) : field(dialog, act)];
  return h(
    `div.backdrop.${dialog.type.toLowerCase()}.${follows ? "" : "opening"}`,
    { click: (event) => event.target === event.currentTarget && close() },
    h(
      "div.sheet",
      { role: "dialog", "aria-modal": "true", "aria-labelledby": "dialog-title" },
      h(
        "div.sheet-head",
        {},
        h("h2", { id: "dialog-title" }, spans(title)),
        h("button.icon-button", { "aria-label": word("close"), click: close }, icon("close")),
      ),
      parts,
    ),
  );
}

/** @param {Page} page */
function print(page) {
  import("../printing/printing.js").then(
    ({ printPage }) => printPage(page),
    () => dispatchEvent(new Event("filelost")),
  );
}

/** @param {Menu} menu @param {Act} act */
function choices(menu, act) {
  const areFaces = menu.choices.some(({ face }) => face) && menu.choices.every(({ detail }) => !detail);
  const look = menu.tiles ? "tile" : areFaces ? "portrait" : "choice";
  const done = menu.choices.findIndex((choice) => choice.is_done);
  const buttons = menu.choices.map((choice, index) => {
    const own = look === "portrait" && !choice.face ? "choice" : look;
    const made = button(index === done ? "main" : own, choice, () => act(String(index)));
    made.toggleAttribute("data-main", index === (done < 0 ? menu.start : done));
    made.toggleAttribute("data-start", index === menu.start);
    return made;
  });
  const rows = menu.choices.flatMap(({ group }, index) =>
    index === done ? [] : [group && h("h3", {}, spans(group)), buttons[index]],
  );
  return [h(`div.sheet-body.${look}s`, {}, menu.text && h("p", {}, spans(menu.text)), rows), buttons[done]];
}

/** @param {string} look @param {Choice} choice @param {() => void} click */
function button(look, choice, click) {
  return h(
    `button.${look}`,
    { type: "button", "data-icon": choice.icon, click },
    choice.face && face(choice.face),
    choice.icon && icon(/** @type {IconName} */ (choice.icon)),
    h("span.label", {}, spans(choice.label)),
    choice.detail && h("small", {}, spans(choice.detail)),
  );
}

/** Its script is fetched only when a list is asked for. @param {Prompt} prompt @param {Act} act */
function list(prompt, act) {
  const holder = h("div.list");
  import("./list.js").then(
    async ({ listParts }) => {
      await Promise.all(styles);
      holder.append(...listParts(prompt, act));
      // A phone's keyboard would cover the faces.
      focus(holder.querySelector(prompt.suggestions.length ? "button:not([hidden])" : "textarea"));
    },
    () => dispatchEvent(new Event("filelost")),
  );
  return holder;
}

/** @param {Prompt} prompt @param {Act} act */
function field(prompt, act) {
  const input = /** @type {HTMLInputElement} */ (
    h("input", {
      type: prompt.secret ? "password" : "text",
      value: prompt.begun || prompt.default,
      maxlength: MAX_TYPED,
      autocomplete: "off",
      enterkeyhint: prompt.inline ? "send" : "done",
      "aria-label": plain(prompt.question),
    })
  );
  const forget = prompt.secret ? null : keepDraft(input, `${plain(prompt.question)} ${input.value}`);
  /** @param {string} typed */
  const answer = (typed) => act("answer", typed) && forget?.();
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  const send = h("button.main", { "data-main": true }, word(prompt.inline ? "send" : "ok"));
  // Typing replaces a default, as it does in a terminal, but it adds to a draft.
  input.setSelectionRange(input.value.length, input.value.length);
  if (input.value === prompt.default) input.addEventListener("focus", () => input.select(), { once: true });
  const found = h("div.portraits");
  /** @param {string} typed */
  const suggest = (typed) =>
    found.replaceChildren(
      ...matching(prompt.suggestions, typed).map((one) =>
        button("portrait", { label: [one.name], face: one.face }, () => answer(one.answer)),
      ),
    );
  suggest(input.value === prompt.default ? "" : input.value);
  input.addEventListener("input", () => suggest(input.value));
  return h(
    "form.sheet-body",
    { submit },
    h("div.field", {}, input, send),
    prompt.suggestions.length > 0 && found,
  );
}
