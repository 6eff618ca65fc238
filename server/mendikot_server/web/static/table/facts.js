// What is always in sight: the score, the trump, and each team's tens and tricks.

import { cardBack, suitIcon } from "../drawings/cards.js";
import { h, hasChanged, update, updateEach } from "../shared/dom.js";
import { AT_REST, animate, flash } from "../shared/moments.js";
import { play } from "../shared/sounds.js";
import { asImage, cardName, chip, plain, spans, tricksWon, word } from "../shared/text.js";

/** @import { Facts, Play, TableScene, TrumpFacts } from "../scenes.d.ts" */

/** @param {HTMLElement} felt where a new trump and a caught ten get their moment */
export function factsPanel(felt) {
  const teams = [h("div.team.team-0"), h("div.team.team-1")];
  const [trump, where] = [h("div.trump"), h("h1.where")];
  /** @type {Facts | null} */
  let before = null;

  /** @param {Facts} facts @param {Facts} earlier */
  function celebrate(facts, earlier) {
    const team = [0, 1].find((side) => facts.tens[side].length > earlier.tens[side].length);
    if (team !== undefined) {
      const caught = facts.tens[team].slice(earlier.tens[team].length);
      flash(felt, ...caught.map(chip), word("ten"));
      animate(teams[team], [AT_REST, { transform: "scale(1.1)", opacity: 1 }, AT_REST], { duration: 700 });
      play("ten");
    } else if (facts.trump.suit && !earlier.trump.suit) {
      flash(felt, h("span.chip", {}, suitIcon(facts.trump.suit)), word("cut"));
      animate(trump, [{ transform: "rotateY(180deg) scale(1.5)", opacity: 1 }, AT_REST], { duration: 500 });
      play("cut");
    }
  }

  const root = h("header.facts", {}, teams[0], trump, teams[1], where);
  return {
    root,
    /** @param {TableScene} scene @param {Play} body */
    draw({ score, where: [place] }, { facts }) {
      if (!hasChanged(root, [score, place, facts])) return;
      const total = [facts.tens_in_play, facts.tens_in_pile ?? [], ...facts.tens].flat().length;
      teams.forEach((panel, team) => {
        const [tens, tricks, points] = [facts.tens[team], facts.tricks[team], score?.points[team]];
        updateEach(panel, [
          [{ team }, () => h("b.team-name", {}, word(`team${team}`))],
          points !== undefined && [
            { points },
            () => h("b.points", asImage(`${word("score")} ${points}`), String(points)),
          ],
          [{ tens, total }, () => tensRow(tens, total)],
          [{ tricks }, () => tricksWon(tricks)],
        ]);
      });
      update(trump, facts.trump, () => trumpCard(facts.trump));
      const pile = facts.tens_in_pile ?? [];
      const extra = facts.trump.unseen ?? (facts.trump.hidden ? facts.trump.notes[0] : score?.goal);
      update(where, [place, extra, pile], () => [
        h("span", {}, spans(place)),
        pile.length ? h("span", {}, word("pile"), " ", pile.map(chip)) : extra && h("span", {}, spans(extra)),
      ]);
      if (before) celebrate(facts, before);
      before = facts;
    },
  };
}

/** @param {string[]} tens @param {number} total */
function tensRow(tens, total) {
  const slots = Array.from({ length: total }, (_, at) =>
    h(tens[at] ? "i.caught" : "i", {}, tens[at] && suitIcon(tens[at][1])),
  );
  const label = `${word("tens")}: ${tens.map(cardName).join(", ") || word("none")}`;
  return h(`span.tens.of-${total}`, asImage(label), slots);
}

/** @param {TrumpFacts} trump */
function trumpCard({ suit, face_down, brief }) {
  const face = suit ? suitIcon(suit) : face_down ? cardBack() : h("small", {}, spans(brief));
  const look = suit ? "known" : face_down ? "face-down" : "unknown";
  return [h(`div.${look}`, asImage(`${word("trump")}: ${plain(brief)}`), face, h("b", {}, word("trump")))];
}
