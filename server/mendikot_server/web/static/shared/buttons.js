// The row of buttons at the foot of a screen. It has one main button.

import { icon } from "../drawings/icons.js";
import { h, isByPointer, setAttribute, update } from "./dom.js";
import { plain, spans } from "./text.js";

/** @import { Offer, Text } from "../scenes.d.ts" */
/** @import { Act } from "./screens.js" */
/**
 * @typedef {object} Main
 * @property {Text} label
 * @property {(() => void) | null} press With nothing to press, the button is disabled.
 * @property {boolean} [picks] a card, which the next press would play
 */

const DOUBLE_TAP_MS = 300;
const HOLD_MS = 400;

/** The timer that ends each part's hold. @type {WeakMap<Element, number>} */
const holds = new WeakMap();

/** A question that has only just appeared takes no tap, which was meant for something else. @param {Element} part */
export function holdTaps(part) {
  part.classList.add("untappable");
  clearTimeout(holds.get(part));
  holds.set(
    part,
    setTimeout(() => part.classList.remove("untappable"), HOLD_MS),
  );
}

/** @param {Offer} offer @param {Act} act */
export function offerButton(offer, act) {
  const label = h("span.label", {}, spans(offer.short ?? offer.label));
  return h("button", { "data-key": offer.id, click: () => act(offer.id) }, label);
}

/**
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 * @param {(() => void) | null} press
 */
export function iconButton(picture, label, press) {
  const attributes = { "data-key": picture, "aria-label": label, title: label, disabled: !press };
  return h("button.icon-button", { ...attributes, click: () => press?.() }, icon(picture));
}

/** @param {Offer[]} offers @param {Act} act @returns {Main | null} */
export function mainOffer(offers, act) {
  const offer = offers.find((it) => it.main);
  return offer ? { label: offer.label, press: () => act(offer.id) } : null;
}

/** The main button is the same element from scene to scene, so that a tap on its way is not lost. */
export function buttonBar() {
  /** @type {Main | null} */
  let current = null;
  const others = h("div.others");
  const label = h("span.label");
  const attributes = { "data-main": true, "data-is-main": true, "data-key": "main" };
  const button = h("button.main", { ...attributes, click }, label);

  /** A double tap must not play a card that nobody has seen picked. @param {Event} event */
  function click(event) {
    if (current?.picks && isByPointer(event)) {
      settle(true);
      setTimeout(settle, DOUBLE_TAP_MS, false);
    }
    current?.press?.();
  }

  /** @param {boolean} settling */
  function settle(settling) {
    button.classList.toggle("settling", settling);
    enable();
  }

  function enable() {
    button.toggleAttribute("disabled", !current?.press || button.classList.contains("settling"));
  }

  return {
    root: h("div.buttons", {}, others, button),
    others,
    /** @param {Main | null} main */
    setMain(main) {
      current = main;
      enable();
      button.classList.toggle("empty", !main);
      setAttribute(button, "aria-label", plain(main?.label ?? ["…"]));
      update(label, main?.label, () => spans(main?.label));
    },
  };
}
