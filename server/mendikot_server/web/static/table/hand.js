// The cards in hand. One tap picks a card and a second plays it, so that no slip plays one.

import { cardBack, cardFace, suitIcon } from "../drawings/cards.js";
import {
  afterPaint,
  focus,
  h,
  hasChanged,
  isByPointer,
  setAttribute,
  styled,
  updateEach,
} from "../shared/dom.js";
import { AT_REST, animate } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { cardName, word } from "../shared/text.js";

/** @import { Hand, Slot } from "../scenes.d.ts" */

loadStyles(import.meta.url);

const MOST_IN_A_ROW = 7;
const [DEAL_MS, DEAL_GAP_MS] = [220, 22];
const UNDEALT = { opacity: 0, transform: "translateY(-70px) scale(0.7)" };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {(move: string) => void} onPlay @param {() => void} onPick */
export function handRow(onPlay, onPick) {
  const root = h("div.hand", { role: "group" });
  /** @type {Hand | null} */
  let hand = null;
  // These are places in the row, since two packs can put the same card in a hand twice.
  let picked = -1;
  let refused = -1;
  let pressPicked = false;

  /** @param {number} place */
  function raise(place) {
    const legal = hand?.slots[place]?.legal;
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
    [...root.children].forEach((button, place) => {
      setAttribute(button, "aria-pressed", String(place === picked));
    });
  }

  function ringPicked() {
    [...root.children].forEach((button, place) => {
      button.classList.toggle("ringed", place === picked);
    });
  }

  /** @param {string} move */
  function placeOf(move) {
    return hand?.slots.findIndex((slot) => slot.move === move) ?? -1;
  }

  function playPicked() {
    const slot = hand?.slots[picked];
    if (slot) onPlay(slot.move);
  }

  /** @param {Event} event */
  function placeUnder(event) {
    return [...root.children].indexOf(/** @type {Element} */ (event.currentTarget));
  }

  /** A card rises as soon as it is touched. Its ring and its words need painting, so they follow. @param {Event} event */
  function press(event) {
    if (event instanceof MouseEvent && event.button !== 0) return;
    pressPicked = placeUnder(event) !== picked;
    if (!pressPicked) return;
    raise(placeUnder(event));
    afterPaint(finishPick);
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
    return h("button.card", attributes, face);
  }

  /** @param {Slot[]} slots */
  function drawSlots(slots) {
    const choosing = slots.some((slot) => slot.legal && slot.card);
    updateEach(
      root,
      slots.map((slot) => [slot.move, () => button(slot)]),
    );
    slots.forEach(({ legal }, place) => {
      setAttribute(root.children[place], "aria-disabled", String(!legal));
      root.children[place].classList.toggle("sunk", choosing && !legal);
    });
    setAttribute(root, "aria-label", word("hand"));
    styled(root, { "per-row": slots.length > MOST_IN_A_ROW ? Math.ceil(slots.length / 2) : MOST_IN_A_ROW });
  }

  /** The motions all start and end together, since each start or end takes a slow phone a whole frame. */
  function dealIn() {
    const duration = DEAL_MS + DEAL_GAP_MS * root.children.length;
    play("deal");
    [...root.children].forEach((card, place) => {
      const leaves = { ...UNDEALT, offset: (DEAL_GAP_MS * place) / duration, easing: "ease-out" };
      const lands = { ...AT_REST, offset: leaves.offset + DEAL_MS / duration };
      animate(card, [UNDEALT, leaves, lands, AT_REST], { duration, easing: "linear" });
    });
  }

  return {
    root,
    playPicked,
    state: () => ({ picked: hand?.slots[picked], refused: hand?.slots[refused] }),
    /** @param {string} move */
    pick: (move) => point(placeOf(move)),
    /** @param {KeyboardEvent} event */
    key(event) {
      const open = (hand?.slots ?? []).flatMap((slot, place) => (slot.legal ? [place] : []));
      const step = ARROWS[event.key];
      if (event.key === "Escape") point(-1);
      if (!step || !open.length) return;
      const from = picked < 0 ? (step > 0 ? -1 : 0) : open.indexOf(picked);
      point(open[(from + step + open.length) % open.length]);
      focus(root.children[picked]);
    },
    /** A covered hand is not in the page at all. @param {Hand | null} next */
    draw(next) {
      const before = hand;
      const slots = next?.slots ?? [];
      hand = next;
      if (before?.turn !== next?.turn) picked = refused = -1;
      const isNew = next?.suggested !== before?.suggested || next?.turn !== before?.turn;
      const suggested = isNew && next?.suggested;
      if (suggested) [picked, refused] = [placeOf(suggested), -1];
      const row = slots.map(({ move, legal }) => [move, legal]);
      if (hasChanged(root, row)) drawSlots(slots);
      if (slots.length > (before?.slots.length ?? 0) + MOST_IN_A_ROW) dealIn();
      markPicked();
      ringPicked();
      // Enter should now play the card, and not ask for the idea again.
      if (suggested && document.activeElement?.matches("[data-key=hint]")) focus(root.children[picked]);
    },
  };
}
