// The cards in hand. One tap picks a card and a second plays it, so that no slip plays one.

import { cardBack, cardFace, suitIcon } from "../drawings/cards.js";
import { focus, h, hasChanged, isByPointer, setAttribute, updateEach } from "../shared/dom.js";
import { AT_REST, animate } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { repeating } from "../shared/taps.js";
import { cardName, word } from "../shared/text.js";
import { groupOf, lowerRow, startsSuit } from "./rows.js";

/** @import { Hand, Slot } from "../scenes.d.ts" */
/** @import { Scope } from "../shared/scope.js" */

loadStyles(import.meta.url);

const LEAST_DEALT = 5;
const [DEAL_MS, DEAL_GAP_MS] = [220, 22];
const UNDEALT = { opacity: 0, transform: "translateY(-70px) scale(0.7)" };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {(move: string) => void} onPlay @param {() => void} onPick @param {Scope} scope */
export function handRows(onPlay, onPick, scope) {
  const rows = [h("div.row"), h("div.row")];
  const root = h("div.hand", { role: "group" }, rows);
  /** The slots in the order that they are drawn. @type {Slot[]} */
  let slots = [];
  /** It is kept while cards are played, so that none jumps to the other row. @type {Set<string>} */
  let lower = new Set();
  let hasTwoRows = true;
  /** @type {Hand | null} */
  let hand = null;
  // These are places in the row, since two packs can put the same card in a hand twice.
  let picked = -1;
  let refused = -1;
  let pressPicked = false;

  const buttons = () => rows.flatMap((row) => [...row.children]);

  // The styles decide whether there is room for one row.
  scope.onResize(root, () => {
    const wanted = getComputedStyle(root).flexDirection === "column";
    if (wanted === hasTwoRows) return;
    hasTwoRows = wanted;
    scope.afterPaint(() => {
      const move = slots[picked]?.move;
      drawSlots();
      point(move ? placeOf(move) : -1);
    });
  });

  /** @param {number} place */
  function raise(place) {
    const legal = slots[place]?.legal;
    [picked, refused] = legal ? [place, -1] : [-1, place];
    markPicked();
  }

  /** @param {number} place */
  function point(place) {
    raise(place);
    finishPick();
  }

  function finishPick() {
    ringPicked();
    onPick();
  }

  function markPicked() {
    buttons().forEach((button, place) => {
      setAttribute(button, "aria-pressed", String(place === picked));
    });
  }

  function ringPicked() {
    buttons().forEach((button, place) => {
      button.classList.toggle("ringed", place === picked);
    });
  }

  /** @param {string} move */
  function placeOf(move) {
    return slots.findIndex((slot) => slot.move === move);
  }

  function playPicked() {
    const slot = slots[picked];
    if (slot) onPlay(slot.move);
  }

  /** @param {Event} event */
  function placeUnder(event) {
    return buttons().indexOf(/** @type {Element} */ (event.currentTarget));
  }

  /** A card rises as soon as it is touched. Its ring and its words need painting, so they follow. @param {Event} event */
  function press(event) {
    if (event instanceof MouseEvent && event.button !== 0) return;
    pressPicked = placeUnder(event) !== picked;
    if (!pressPicked) return;
    raise(placeUnder(event));
    scope.afterPaint(finishPick);
  }

  /** Making mouse events of a touch takes a slow phone longer than drawing the card. @param {Event} event */
  function lift(event) {
    if (pressPicked && event.cancelable) event.preventDefault();
  }

  /** The click that ends a picking press must not play. A key's click has no press. @param {Event} event */
  function click(event) {
    const endsPress = pressPicked && isByPointer(event);
    pressPicked = false;
    if (endsPress) return;
    if (placeUnder(event) === picked) playPicked();
    else point(placeUnder(event));
  }

  /** @param {Slot} slot */
  function button(slot) {
    const suit = slot.move.startsWith("call") ? slot.move.slice(-1) : "";
    const face = slot.card
      ? cardFace(slot.card)
      : suit
        ? h("span.suit-card", {}, suitIcon(suit))
        : cardBack();
    const attributes = {
      "data-card": slot.card,
      "data-key": slot.move,
      "aria-label": slot.card ? cardName(slot.card) : word(suit || "hidden_card"),
      translate: "no",
      pointerdown: press,
      touchend: lift,
      click,
    };
    return repeating(h("button.slot", attributes, h("span.card", {}, face)));
  }

  function drawSlots() {
    const all = hand?.slots ?? [];
    const choosing = all.some((slot) => slot.legal && slot.card);
    const parts = [false, true].map((isLower) =>
      all.filter((slot) => (hasTwoRows && lower.has(groupOf(slot))) === isLower),
    );
    rows.forEach((row, number) => {
      updateEach(
        row,
        parts[number].map((slot) => [slot.move, () => button(slot)]),
      );
    });
    slots = parts.flat();
    buttons().forEach((element, place) => {
      const slot = slots[place];
      setAttribute(element, "aria-disabled", String(!slot.legal));
      element.classList.toggle("sunk", choosing && !slot.legal);
      element.classList.toggle("starts-suit", startsSuit(slots, place));
    });
    setAttribute(root, "aria-label", word("hand"));
  }

  /** The motions all start and end together, since each start or end takes a slow phone a whole frame. */
  function dealIn() {
    const duration = DEAL_MS + DEAL_GAP_MS * slots.length;
    play("deal");
    buttons().forEach((card, place) => {
      const leaves = { ...UNDEALT, offset: (DEAL_GAP_MS * place) / duration, easing: "ease-out" };
      const lands = { ...AT_REST, offset: leaves.offset + DEAL_MS / duration };
      animate(card, [UNDEALT, leaves, lands, AT_REST], { duration, easing: "linear" });
    });
  }

  return {
    root,
    playPicked,
    state: () => ({ picked: slots[picked], refused: slots[refused] }),
    /** @param {string} move */
    pick: (move) => point(placeOf(move)),
    /** @param {KeyboardEvent} event */
    key(event) {
      const open = slots.flatMap((slot, place) => (slot.legal ? [place] : []));
      const step = ARROWS[event.key];
      if (event.key === "Escape") point(-1);
      if (!step || !open.length) return;
      const from = picked < 0 ? (step > 0 ? -1 : 0) : open.indexOf(picked);
      point(open[(from + step + open.length) % open.length]);
      focus(buttons()[picked]);
    },
    /** A covered hand is not in the page at all. @param {Hand | null} next */
    draw(next) {
      const before = hand;
      const all = next?.slots ?? [];
      const gained = all.length - (before?.slots.length ?? 0);
      hand = next;
      if (gained > 0) lower = lowerRow(all);
      if (hasChanged(root, all)) drawSlots();
      if (gained >= LEAST_DEALT) dealIn();
      if (before?.turn !== next?.turn) picked = refused = -1;
      const isNew = next?.suggested !== before?.suggested || next?.turn !== before?.turn;
      const suggested = isNew && next?.suggested;
      if (suggested) [picked, refused] = [placeOf(suggested), -1];
      markPicked();
      ringPicked();
      // Enter should now play the card, and not ask for the hint again.
      if (suggested && document.activeElement?.matches("[data-key=hint]")) focus(buttons()[picked]);
    },
  };
}
