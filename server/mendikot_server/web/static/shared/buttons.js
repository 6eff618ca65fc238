// The row of buttons at the foot of a screen. It has one main button.

import { icon } from "../drawings/icons.js";
import { byId, h, setAttribute, update } from "./dom.js";
import { plain, spans } from "./text.js";

/** @import { Offer, Text } from "../scenes.d.ts" */
/** @import { Act } from "./screens.js" */
/**
 * @typedef {object} Main
 * @property {string} [id] of the offer that it carries out
 * @property {Text} label
 * @property {(() => void) | null} press With nothing to press, the button is disabled.
 */

/** @param {Offer} offer @param {Act} act */
export function offerButton(offer, act) {
  const label = h("span.label", {}, spans(offer.short ?? offer.label));
  return h("button", { "data-key": offer.id, click: () => act(offer.id) }, label);
}

/** Those that a body draws among its own parts. @param {Offer[]} offers */
export function bodyOffers(offers) {
  return offers.filter((offer) => offer.place === "body" && offer.short);
}

/** @param {Offer[]} offers @param {Act} act */
export function bodyButtons(offers, act) {
  return offers.length > 0 && h("div.body-buttons", {}, ...offers.map((offer) => offerButton(offer, act)));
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
  return offer ? { id: offer.id, label: offer.label, press: () => act(offer.id) } : null;
}

/** The IDs of the offers that have a button on show. The menu leaves these out. */
export function offersOnShow() {
  const buttons = [...byId("screen").querySelectorAll("button")].filter(
    (it) => it.offsetWidth && !it.disabled,
  );
  return [...new Set(buttons.map(({ dataset }) => dataset.offer ?? dataset.key))].join(" ");
}

/** The main button is the same element from scene to scene, so that a tap on its way is not lost. */
export function buttonBar() {
  /** @type {Main | null} */
  let current = null;
  const others = h("div.others");
  const label = h("span.label");
  const attributes = { "data-main": true, "data-is-main": true, "data-key": "main" };
  const button = h("button.main", { ...attributes, click: () => current?.press?.() }, label);

  return {
    root: h("div.buttons", {}, others, button),
    others,
    /** @param {Main | null} main */
    setMain(main) {
      current = main;
      setAttribute(button, "data-offer", main?.id ?? "");
      button.toggleAttribute("disabled", !main?.press);
      button.classList.toggle("empty", !main);
      setAttribute(button, "aria-label", plain(main?.label ?? ["…"]));
      update(label, main?.label, () => spans(main?.label));
    },
  };
}
