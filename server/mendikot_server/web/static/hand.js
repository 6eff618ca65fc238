// The cards in hand. One tap picks a card and a second plays it, so that no slip plays one.

import { cardBack, cardFace, suitIcon } from "./cards.js";
import { focus, h, styled, update } from "./dom.js";
import { animate } from "./moments.js";
import { play } from "./sounds.js";
import { cardName, word } from "./text.js";

/** @import { Hand, Slot } from "./scenes.d.ts" */

const MOST_IN_A_ROW = 7;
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

  /** @param {number} place */
  function point(place) {
    const legal = hand?.slots[place]?.legal;
    [picked, refused] = legal ? [place, -1] : [-1, place];
    markPicked();
    onPick();
  }

  function markPicked() {
    [...root.children].forEach((button, place) => {
      button.setAttribute("aria-pressed", String(place === picked));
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

  /** @param {Slot} slot @param {number} place @param {boolean} choosing */
  function button(slot, place, choosing) {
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
      "aria-disabled": String(!slot.legal),
      translate: "no",
      click: () => (place === picked ? playPicked() : point(place)),
    };
    return h(`button.card.${choosing && !slot.legal ? "sunk" : ""}`, attributes, face);
  }

  function dealIn() {
    play("deal");
    [...root.children].forEach((card, place) => {
      const frames = [{ opacity: 0, transform: "translateY(-70px) scale(0.7)" }, {}];
      animate(card, frames, { duration: 220, delay: 22 * place, fill: "backwards" });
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
      if (next?.suggested && (next.suggested !== before?.suggested || next.turn !== before.turn)) {
        [picked, refused] = [placeOf(next.suggested), -1];
      }
      const choosing = slots.some((slot) => slot.legal && slot.card);
      const looks = slots.map(({ move, legal }) => [move, legal]);
      if (update(root, looks, () => slots.map((slot, place) => button(slot, place, choosing)))) {
        root.setAttribute("aria-label", word("hand"));
        styled(root, {
          "per-row": slots.length > MOST_IN_A_ROW ? Math.ceil(slots.length / 2) : MOST_IN_A_ROW,
        });
        if (slots.length > (before?.slots.length ?? 0) + MOST_IN_A_ROW) dealIn();
      }
      markPicked();
    },
  };
}
