// Motion and celebration. None of it makes anyone wait, and all of it gives way to reduced motion.

import { h, styled } from "./dom.js";
import { picture } from "./text.js";

const FLASH_MS = 1300;
const PETALS = 46;
const PETAL_COLOURS = ["mango", "turn", "card", "saffron", "jamun"];

/** A keyframe for where a thing lies. An empty one would mean the same, but keeps the motion off the compositor. */
export const AT_REST = { transform: "none", opacity: 1 };

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 * @param {() => void} [after] It is called at once if nothing moves.
 */
export function animate(element, frames, options, after) {
  if (calm.matches || document.hidden) after?.();
  else element.animate(frames, { easing: "ease-out", ...options }).finished.then(after, after);
}

/** A word and a picture that swell over the table, and fade. @param {HTMLElement} over @param {...(Node | string)} what */
export function flash(over, ...what) {
  const note = h("div.flash", { "aria-hidden": "true" }, what);
  over.querySelector(".flash")?.remove();
  over.append(note);
  const frames = [
    { opacity: 0, transform: "scale(0.5)" },
    { opacity: 1, transform: "scale(1.08)", offset: 0.16 },
    { opacity: 1, transform: "scale(1)", offset: 0.8 },
    { opacity: 0, transform: "scale(1)" },
  ];
  animate(note, frames, { duration: FLASH_MS }, () => note.remove());
}

/** A shower of marigold petals. @param {HTMLElement} over */
export function shower(over, petals = PETALS) {
  for (let count = 0; count < petals; count++) {
    const colour = `var(--${PETAL_COLOURS[count % PETAL_COLOURS.length]})`;
    const petal = styled(h("i.petal"), { across: `${Math.random() * 100}%`, colour });
    over.append(petal);
    const fallen = `translate(${Math.random() * 30 - 15}vw, 105vh) rotate(${Math.random() * 900}deg)`;
    const timing = { duration: 2200 + Math.random() * 1800, delay: Math.random() * 1200, easing: "ease-in" };
    animate(petal, [{ transform: "none" }, { transform: fallen }], timing, () => petal.remove());
  }
}

/** @param {string[]} cards */
export function fan(cards) {
  const spread = cards.map((card, place) => styled(picture(card), { place: place - (cards.length - 1) / 2 }));
  return styled(h("div.fan", { "aria-hidden": "true" }, spread), { step: Math.min(1, 4.5 / cards.length) });
}
