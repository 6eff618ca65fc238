// Who sits where, each with their card on a mat. A card glides from its player, and a trick is swept to its winner.

import { rangoli, suitIcon } from "../drawings/cards.js";
import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { h, setAttribute, styled, update } from "../shared/dom.js";
import { AT_REST, animate } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { speak } from "../shared/speech.js";
import { asImage, avatar, cardName, name, picture, plain, spans, word } from "../shared/text.js";
import { tensRow } from "./facts.js";

/** @import { Play, Seat, Tag } from "../scenes.d.ts" */
/** @import { Scope } from "../shared/scope.js" */

loadStyles(import.meta.url);

/**
 * For each number of seats: each one's side, anticlockwise from the reader, and the room that the ring needs,
 * across and down, in card widths.
 * @type {Record<number, {sides: string[], room: [number, number]}>}
 */
const RINGS = {
  4: { sides: ["bottom", "right", "top", "left"], room: [6, 3.75] },
  6: { sides: ["bottom", "right", "right", "top", "left", "left"], room: [7.2, 5.05] },
  8: { sides: ["bottom", "right", "right", "right", "top", "left", "left", "left"], room: [7.2, 5.05] },
};
/** The tags that are drawn on a face, and not in words. @type {Partial<Record<Tag["kind"], "bot" | "bulb" | "globe">>} */
const BADGES = { bot: "bot", coached: "bulb", far: "globe" };
const ARRIVING = { transform: "scale(1.35) rotate(-8deg)", opacity: 0.2 };

/** @param {Scope} scope */
export function felt(scope) {
  const [middle, news] = [h("div.middle"), h("div.felt-news")];
  const ring = h("div.ring", { role: "group" });
  const root = h("div.felt", {}, h("div.rangoli-holder", {}, rangoli()), ring);
  /** @type {ReturnType<typeof mat>[]} */
  let mats = [];
  /** The mat to which the finished trick will be swept. @type {ReturnType<typeof mat> | undefined} */
  let winner;

  function fit() {
    const [across, down] = (RINGS[mats.length] ?? RINGS[4]).room;
    const width = Math.min(root.clientWidth / across, root.clientHeight / down);
    styled(ring, { width: `${Math.floor(width)}px` });
  }
  scope.onResize(root, fit);

  /** @param {Seat[]} around @param {boolean} trickOver @returns {boolean} whether any card came or went */
  function moveCards(around, trickOver, isSeen = true) {
    const gone = mats.filter(({ card }, place) => card && card !== around[place].card);
    if (gone.length && winner) {
      play("sweep");
      // The winner's next lead can be the twin of their last card, so a finished trick goes as a whole.
      const boxes = mats.map(({ spot }) => spot.getBoundingClientRect());
      const to = boxes[mats.indexOf(winner)];
      for (const [place, from] of boxes.entries()) mats[place].sweep(to.x - from.x, to.y - from.y);
    } else {
      for (const one of gone) one.clear();
    }
    const come = mats.filter(({ card }, place) => !card && around[place].card);
    for (const one of come) one.lay(around[mats.indexOf(one)], isSeen);
    winner = trickOver ? mats[around.findIndex((seat) => seat.winning)] : undefined;
    return gone.length + come.length > 0;
  }

  return {
    root,
    news,
    /** @param {Play} body */
    moveCards: (body) => mats.length === body.seats.length && moveCards(seatsAround(body), body.trick_over),
    /** @param {Play} body @param {number | null} us */
    draw(body, us) {
      const [count, around, numbers] = [body.seats.length, seatsAround(body), numbersAround(body)];
      const isNew = mats.length !== count;
      if (isNew) {
        mats = RINGS[count].sides.map(mat);
        ring.replaceChildren(...mats.map((one) => one.root), middle, news);
        ring.setAttribute("data-seats", String(count));
        fit();
      }
      setAttribute(ring, "aria-label", word("trick"));
      moveCards(around, body.trick_over, !isNew);
      mats.forEach((one, place) => {
        one.draw(around[place], numbers[place] % 2, place === 0 && us !== null);
      });
      const led = around.find((seat) => seat.led)?.card?.[1];
      const pile = body.facts.tens_in_pile ?? [];
      update(middle, [count > 4 && [led, body.clockwise], body.notes, pile], () => [
        count > 4 && !body.notes.length && direction(body.clockwise, led),
        ...body.notes.map((note) => h("p", {}, spans(note))),
        pile.length > 0 && tensRow(pile),
      ]);
    },
  };
}

/** One player, and the place for their card. @param {string} side @param {number} place */
function mat(side, place) {
  const [who, spot] = [h("div.player"), h("div.spot")];
  const root = styled(h("div", {}, who, spot), { place: `p${place}` });
  /** @type {HTMLElement | null} */
  let lying = null;

  const self = {
    root,
    spot,
    card: "",
    /** @param {Seat} seat @param {boolean} isSeen */
    lay({ name, card = "" }, isSeen) {
      [self.card, lying] = [card, picture(card, "new")];
      spot.append(lying);
      if (!isSeen) return;
      play("card");
      speak(`${name}: ${cardName(card)}`);
      animate(lying, [ARRIVING, AT_REST], { duration: 200 });
    },
    clear() {
      lying?.remove();
      [self.card, lying] = ["", null];
    },
    /** @param {number} across @param {number} down in pixels */
    sweep(across, down) {
      const card = lying;
      [self.card, lying] = ["", null];
      if (!card) return;
      card.setAttribute("aria-hidden", "true");
      const swept = { transform: `translate(${across}px, ${down}px) scale(0.6)`, opacity: 0 };
      animate(card, [AT_REST, swept], { duration: 320, easing: "ease-in" }, () => card.remove());
    },
    /** @param {Seat} seat @param {number} team @param {boolean} isYou */
    draw(seat, team, isYou) {
      const isAway = seat.tags.some(({ kind }) => kind === "away");
      const states = [seat.to_move && "to-move", seat.winning && "winning", isAway && "away"];
      setAttribute(root, "class", ["mat", side, `team-${team}`, ...states].filter(Boolean).join(" "));
      update(who, [seat.name, seat.face, seat.tags, seat.bubble, team, isYou], () =>
        player(seat, team, isYou),
      );
      if (!lying) return;
      if (lying.classList.contains("new")) lying.append(h("i.star", {}, icon("star")));
      lying.classList.remove("new");
      const about = [seat.name, cardName(self.card), seat.winning && word("winning")];
      setAttribute(lying, "aria-label", about.filter(Boolean).join(", "));
    },
  };
  return self;
}

/** @param {Seat} seat @param {number} team @param {boolean} isYou */
function player({ name: called, face: own, tags, bubble }, team, isYou) {
  const badges = tags.flatMap(({ kind, text }) => {
    const badge = BADGES[kind];
    return badge ? [h("i.badge", asImage(plain(text)), icon(badge))] : [];
  });
  return [
    h(
      "span.portrait-holder",
      {},
      avatar(own, team),
      badges,
      bubble && h("i.emotion", {}, face(bubble.picture)),
    ),
    h("b", {}, isYou ? word("you") : name(called)),
    // A reaction takes the tag's place, since a small screen has no other that would cover nothing.
    bubble
      ? h("strong.bubble", {}, spans(bubble.text))
      : h("small", {}, tags.filter(({ kind }) => !BADGES[kind]).map(tag)),
  ];
}

/** @param {Tag} shown */
function tag({ kind, text, suits }) {
  return suits
    ? h("span.voids", asImage(plain(text)), suits.map(suitIcon))
    : h(`span.${kind}`, {}, spans(text));
}

/** With more than four seats, the way round and the suit led are easy to lose. @param {boolean} clockwise @param {string} [led] */
function direction(clockwise, led) {
  return h(
    `p.direction.${clockwise ? "clockwise" : ""}`,
    { "aria-hidden": "true" },
    icon("turns"),
    led && suitIcon(led),
  );
}

/** The seats' numbers, anticlockwise from the reader. @param {Play} body */
function numbersAround({ seats, bottom, clockwise }) {
  return seats.map((_, place) => (bottom + (clockwise ? seats.length - place : place)) % seats.length);
}

/** @param {Play} body */
function seatsAround(body) {
  return numbersAround(body).map((number) => body.seats[number]);
}
