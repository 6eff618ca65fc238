// A tap counts only if the player could see what it would do, and shows that it has counted.

import { byId, isByPointer, styled } from "./dom.js";
import { pageScope } from "./scope.js";

/** @import { Scope } from "./scope.js" */

// A slow double tap takes this long, and so does noticing that something has appeared.
const GUARD_MS = 400;
const SAME_PLACE_PX = 20;
// Some taps change nothing, and so get no answer.
const MARK_MS = 2000;

/** @type {MouseEvent | null} */
let lastClick = null;
/** @type {Element | null | undefined} */
let marked = null;
const markTimer = pageScope.timer();

/**
 * Makes the second tap of a double tap land on a guard that does nothing, whatever lies there by then.
 * A button that is meant to be tapped twice is passed through `repeating`.
 */
export function guardSecondTaps() {
  const [guard, timer] = [byId("tap-guard"), pageScope.timer()];
  /** @type {MouseEvent | null} */
  let first = null;
  /** A busy page may hear a tap only after the guard has gone, so it is judged by when it was made. @param {MouseEvent} tap */
  const dropIfSecond = (tap) => {
    if (!first || tap.timeStamp - first.timeStamp >= GUARD_MS) return;
    if (Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) > SAME_PLACE_PX) return;
    tap.preventDefault();
    tap.stopImmediatePropagation();
  };
  /** @param {MouseEvent} click */
  const raise = (click) => {
    const target = /** @type {Element} */ (click.target);
    lastClick = click;
    const isGuarded = target.closest("button:not([data-repeats])") || target.matches(".backdrop");
    if (!isGuarded || !isByPointer(click)) return;
    first = click;
    styled(guard, { x: `${click.clientX}px`, y: `${click.clientY}px` }).hidden = false;
    timer.set(GUARD_MS, () => guard.toggleAttribute("hidden", true));
  };
  addEventListener("pointerdown", dropIfSecond, true);
  addEventListener("click", dropIfSecond, true);
  addEventListener("click", raise, true);
  // A field that the first tap has opened keeps the focus, and so its keyboard.
  guard.addEventListener("mousedown", (event) => event.preventDefault());
}

/** Shows that the button which is being clicked, if one is, waits for the server. */
export function markTapped() {
  if (!lastClick?.eventPhase) return;
  unmarkTapped();
  marked = /** @type {Element} */ (lastClick.target).closest("button:not([data-repeats])");
  marked?.setAttribute("data-waits", "");
  markTimer.set(MARK_MS, unmarkTapped);
}

export function unmarkTapped() {
  marked?.removeAttribute("data-waits");
  marked = null;
}

/** @param {HTMLElement} button */
export function repeating(button) {
  button.toggleAttribute("data-repeats", true);
  return button;
}

/**
 * Gives a function to call when a part has changed by itself. For a moment it then takes no tap,
 * since a finger may already be on its way to what was there.
 * @param {Element} part @param {Scope} scope
 */
export function tapHold(part, scope) {
  const timer = scope.timer();
  return () => {
    part.classList.add("untappable");
    timer.set(GUARD_MS, () => part.classList.remove("untappable"));
  };
}
