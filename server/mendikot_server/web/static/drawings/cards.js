// The cards and the page's other drawings, as SVG elements. A card is 11 wide to 16 high. cards.css holds the colours.

import { pageScope } from "../shared/scope.js";
import { COURTS } from "./courts.js";
import { at, beadRing, beads, circle, dot, fill, group, line, mirrored, petals, picture } from "./svg.js";

const CARD_BOX = "0 0 110 160";
const PREPARING_MS = 20;

/** Each is about 100 across, around the origin. @type {Record<string, string>} */
const SUITS = {
  S: "M0-50C12-30 45-14 45 11 45 35 15 39 4 21Q6 41 18 50H-18Q-6 41-4 21C-15 39-45 35-45 11-45-14-12-30 0-50",
  H: "M0 48C-12 27-47 8-47-20-47-50-9-54 0-25 9-54 47-50 47-20 47 8 12 27 0 48",
  D: "M0-52Q18-23 41 0 18 23 0 52-18 23-41 0-18-23 0-52",
  C: "M-13-9A22.5 22.5 0 1 1 13-9 22.5 22.5 0 1 1 4 19Q6 41 18 50H-18Q-6 41-4 19A22.5 22.5 0 1 1-13-9",
};

/** These are strokes 36 high, since phones' fonts differ and none is this plain when small. @type {Record<string, string>} */
const RANKS = {
  2: "M1 8C3-3 22-3 22 10 22 19 8 25 1 36H23",
  3: "M2 0H21L10 14C27 13 27 36 11 36Q4 36 1 31",
  4: "M18 36V0L0 26H25",
  5: "M21 0H5L3 16C12 10 23 15 23 24 23 38 6 39 1 31",
  6: "M18 0C7 2 1 12 1 25A11 11 0 0 0 23 25 11 11 0 0 0 1 25",
  7: "M1 0H23Q11 17 8 36",
  8: "M12 16C-1 16-1 0 12 0S25 16 12 16C-3 16-3 36 12 36S27 16 12 16",
  9: "M6 36C17 34 23 24 23 11A11 11 0 0 0 1 11 11 11 0 0 0 23 11",
  T: "M-1 5 5 0V36M26 0C13 0 13 36 26 36S39 0 26 0",
  J: "M10 0H20V25C20 39 3 39 2 28",
  Q: "M12 0C-5 0-5 35 12 35S29 0 12 0M14 25 25 38",
  K: "M2 0V36M22 0 3 21M10 15 24 36",
  A: "M-1 36 12 0 25 36M4 26H20",
};

/** Gives the card's outline, or one that lies inside it. @param {number} inset */
function outline(inset) {
  const r = Math.max(11 - inset, 3);
  const corner = `a${r} ${r} 0 0 1`;
  const [left, right, top, bottom] = [inset, 110 - inset, inset, 160 - inset];
  return `M${left + r} ${top}H${right - r}${corner} ${r} ${r}V${bottom - r}${corner} ${-r} ${r}H${left + r}${corner} ${-r} ${-r}V${top + r}${corner} ${r} ${-r}z`;
}

/** @param {string} rank @param {string} pip */
function middle(rank, pip) {
  if (rank in COURTS) return `<g class="figure">${at(74, 96, 1, COURTS[rank]())}</g>`;
  if (rank === "T") {
    const marigold = [
      fill("gold", petals(16, 28, 38)),
      dot("pearl", 0, 0, 28),
      beadRing("gold", 1.6, 25.5, 32),
    ];
    return at(69, 119, 0.94, ...marigold, at(0, 0, 0.45, pip));
  }
  if (rank === "A") {
    const lotus = [line("", 1.2, petals(8, 30, 39)), group("rotate(22.5)", beadRing("", 3.2, 35.5, 8))];
    return at(67, 117, 0.95, ...lotus, at(0, 0, 0.53, pip));
  }
  return at(71, 120, 0.62, pip);
}

/** @param {string} card such as "TH" */
export function cardFace(card) {
  const [rank, suit] = card;
  if (!(card.length === 2 && rank in RANKS && suit in SUITS)) throw new RangeError(`${card} is not a card`);
  return picture(`card-face rank-${rank} suit-${suit}`, CARD_BOX, () => {
    const pip = fill("", SUITS[suit]);
    return [
      fill("paper", outline(0)),
      middle(rank, pip),
      rank === "T" ? line("gold", 4, outline(2)) : line("edge", 1.4, outline(0.7)),
      at(12.5, 14, 1.14, line("", 7, RANKS[rank])),
      at(24.5, 79, 0.31, pip),
    ].join("");
  });
}

/** Parses the faces one at a time while the player is still typing a name, so that no move waits for one. */
export function prepareFaces() {
  const cards = Object.keys(RANKS).flatMap((rank) => Object.keys(SUITS).map((suit) => rank + suit));
  const timer = pageScope.timer();
  const prepare = () => {
    const card = cards.pop();
    if (!card) return;
    cardFace(card);
    timer.set(PREPARING_MS, prepare);
  };
  timer.set(PREPARING_MS, prepare);
}

export function cardBack() {
  return picture("card-back", CARD_BOX, () => {
    const mango = group(
      "translate(27 52)rotate(-35)",
      fill("gold", "M0 11C-12 11-13-3-4-8Q2-11 1-17C13-10 14 11 0 11"),
      dot("back", 0, 2.5, 5.2),
      dot("pearl", 0, 2.5, 2.4),
    );
    const half = mirrored(mango) + fill("gold", "M0 43Q9 53 0 64-9 53 0 43") + dot("back", 0, 53, 1.8);
    return [
      fill("paper", outline(0)),
      line("edge", 1.4, outline(0.7)),
      fill("back", outline(4.5)),
      line("gold", 1.2, outline(8.5)),
      beads("gold", 1.7, outline(12), 4.52),
      at(
        55,
        80,
        1,
        half,
        group("scale(1 -1)", half),
        fill("back-dark", petals(12, 28, 40)),
        line("gold", 1.2, petals(12, 28, 40)),
        beadRing("pearl", 2.4, 31.5, 12),
        fill("gold", petals(8, 15, 27)),
        fill("back", petals(8, 10, 20)),
        fill("pearl", petals(8, 6, 12, 0.5)),
        dot("back-dark", 0, 0, 4),
      ),
    ].join("");
  });
}

/** @param {string} suit "S", "H", "D" or "C" */
export function suitIcon(suit) {
  if (!(suit in SUITS)) throw new RangeError(`${suit} is not a suit`);
  return picture(`suit-icon suit-${suit}`, "-52 -52 104 104", () => fill("", SUITS[suit]));
}

/** It is drawn in the colour of the text around it. */
export function rangoli() {
  return picture("rangoli", "-100 -100 200 200", () =>
    [
      line("", 0.8, petals(32, 91, 99) + circle(91) + circle(83) + circle(24) + circle(6)),
      beadRing("", 2.2, 87, 96),
      fill("wash", petals(16, 60, 81)),
      line("", 0.8, petals(16, 60, 81) + circle(60)),
      beadRing("", 4, 69, 16),
      fill("wash", petals(8, 30, 58)),
      line("", 0.8, petals(8, 30, 58) + petals(8, 24, 47) + petals(8, 10, 22, 0.5)),
      group("rotate(22.5)", beadRing("", 5, 52, 8)),
    ].join(""),
  );
}
