// Who sits where, and the trick between them. Cards glide from their player, and are swept to the winner.

import { rangoli } from "../drawings/cards.js";
import { icon } from "../drawings/icons.js";
import { h, setAttribute, styled, update, updateEach } from "../shared/dom.js";
import { AT_REST, animate } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { avatar, cardName, name, picture, spans, word } from "../shared/text.js";

/** @import { Play, Seat } from "../scenes.d.ts" */

loadStyles(import.meta.url);

/**
 * Where each seat's card lies, anticlockwise from the reader: across in card widths, and down in card heights.
 * @type {Record<number, number[][]>}
 */
const RINGS = {
  4: [
    [0, 0.54],
    [1.1, 0],
    [0, -0.54],
    [-1.1, 0],
  ],
  6: [
    [0, 1.04],
    [1.1, 0.53],
    [1.1, -0.53],
    [0, -1.04],
    [-1.1, -0.53],
    [-1.1, 0.53],
  ],
  8: [
    [0, 1.04],
    [1.1, 1.04],
    [1.1, 0],
    [1.1, -1.04],
    [0, -1.04],
    [-1.1, -1.04],
    [-1.1, 0],
    [-1.1, 1.04],
  ],
};
const CARD_SHAPE = 16 / 11;
// The room that the names take, in card widths.
const NAME_HEIGHT = 0.56;
const NAME_WIDTH = 1.2;

export function felt() {
  const [seats, trick, notes] = [h("div.seats"), h("div.trick", { role: "group" }), h("div.felt-notes")];
  const root = h("div.felt", {}, h("div.rangoli-holder", {}, rangoli()), seats, trick, notes);
  /** The cards on the table, by their place in the ring. @type {Map<number, {card: string, element: HTMLElement}>} */
  const lying = new Map();
  let ring = RINGS[4];
  let width = 60;
  /** The place to which the finished trick will be swept. @type {number[] | null} */
  let winner = null;
  let drawn = false;

  function fit() {
    const cards = (2 * ring[0][1] + 1) * CARD_SHAPE;
    // Names shrink with the cards, but only down to the size of the text.
    const leastName = 2 * parseFloat(getComputedStyle(root).fontSize);
    const height = root.clientHeight;
    const byHeight = Math.min(height / (cards + 2 * NAME_HEIGHT), (height - 2 * leastName) / cards);
    width = Math.max(24, Math.min(byHeight, root.clientWidth / (3.3 + 2 * NAME_WIDTH)));
    styled(root, { width: `${width}px`, half: `${root.clientWidth / 2}px` });
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);

  /** From a card's place to beyond a seat. @param {number[]} card @param {number[]} seat */
  function towards([x, y], [seatX, seatY]) {
    const [across, down] = seatX ? [2.3 * seatX - x, seatY - y] : [-x, seatY + Math.sign(seatY) * 1.1 - y];
    return `translate(${across * width}px, ${down * width * CARD_SHAPE}px) scale(0.5)`;
  }

  /** @param {number} place */
  function clear(place) {
    const element = lying.get(place)?.element;
    lying.delete(place);
    if (!element || !winner) return element?.remove();
    element.setAttribute("aria-hidden", "true");
    const frames = [AT_REST, { transform: towards(ring[place], winner), opacity: 0 }];
    animate(element, frames, { duration: 320, easing: "ease-in" }, () => element.remove());
  }

  /** @param {number} place @param {string} card */
  function lay(place, card) {
    const element = styled(h("div.spot.new", {}, picture(card)), at(ring[place]));
    lying.set(place, { card, element });
    trick.append(element);
    if (!drawn) return;
    play("card");
    animate(element, [{ transform: towards(ring[place], ring[place]), opacity: 0.3 }, AT_REST], {
      duration: 200,
    });
  }

  /** @param {Seat[]} around @param {number[]} numbers */
  function drawSeats(around, numbers) {
    updateEach(
      seats,
      around.map((seat, place) => {
        const team = numbers[place] % 2;
        return [[seat.name, seat.tags, team, ring[place]], () => plate(seat, team, ring[place])];
      }),
    );
    around.forEach((seat, place) => {
      seats.children[place].classList.toggle("to-move", Boolean(seat.to_move));
    });
  }

  /** @param {Seat[]} around @param {boolean} trickOver @returns {boolean} whether any card came or went */
  function moveCards(around, trickOver) {
    const gone = [...lying].filter(([place, { card }]) => around[place]?.card !== card);
    if (gone.length && winner) play("sweep");
    // The winner's next lead can be the twin of their last card, so a finished trick goes as a whole.
    for (const [place] of gone.length && winner ? [...lying] : gone) clear(place);
    const left = lying.size;
    around.forEach((seat, place) => {
      if (seat.card && !lying.has(place)) lay(place, seat.card);
    });
    winner = trickOver ? (ring[around.findIndex((seat) => seat.winning)] ?? null) : null;
    return gone.length > 0 || lying.size > left;
  }

  /** @param {Seat[]} around */
  function markCards(around) {
    for (const [place, { card, element }] of lying) {
      const seat = around[place];
      const about = [seat.name, cardName(card), seat.winning && word("winning")];
      if (element.classList.contains("new")) {
        element.classList.remove("new");
        element.append(h("i.star", {}, icon("star")));
      }
      element.classList.toggle("winning", Boolean(seat.winning));
      setAttribute(element.children[0], "aria-label", about.filter(Boolean).join(", "));
    }
  }

  return {
    root,
    /** @param {Play} body */
    moveCards: (body) => ring === RINGS[body.seats.length] && moveCards(seatsAround(body), body.trick_over),
    /** @param {Play} body */
    draw(body) {
      const count = body.seats.length;
      const around = seatsAround(body);
      if (ring !== RINGS[count] || !drawn) {
        for (const place of [...lying.keys()]) clear(place);
        ring = RINGS[count];
        root.setAttribute("data-seats", String(count));
        requestAnimationFrame(fit);
      }
      setAttribute(trick, "aria-label", word("trick"));
      drawSeats(around, numbersAround(body));
      update(notes, [body.notes, count, body.clockwise], () => [
        count > 4 && h("p.direction", { "aria-hidden": "true" }, body.clockwise ? "↻" : "↺"),
        ...body.notes.map((note) => h("p", {}, spans(note))),
      ]);
      moveCards(around, body.trick_over);
      markCards(around);
      drawn = true;
    },
  };
}

/** The seats' numbers, anticlockwise from the reader. @param {Play} body */
function numbersAround({ seats, bottom, clockwise }) {
  return seats.map((_, place) => (bottom + (clockwise ? seats.length - place : place)) % seats.length);
}

/** @param {Play} body */
function seatsAround(body) {
  return numbersAround(body).map((number) => body.seats[number]);
}

/** @param {number[]} place */
function at([x, y]) {
  return { x, y };
}

/** @param {Seat} seat @param {number} team @param {number[]} place */
function plate(seat, team, place) {
  const side = place[0] ? (place[0] > 0 ? "right" : "left") : place[1] > 0 ? "bottom" : "top";
  const tags = seat.tags.map((tag) => h(`span.${tag.kind}`, {}, spans(tag.text)));
  const parts = [avatar(seat.name, team), h("b", {}, name(seat.name)), h("small", {}, tags)];
  return styled(h(`div.plate.${side}`, {}, parts), at(place));
}
