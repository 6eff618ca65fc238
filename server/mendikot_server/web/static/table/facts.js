// What is always in sight: the score, the trump, and each team's tens and tricks.

import { cardBack, suitIcon } from "../drawings/cards.js";
import { h, hasChanged, update, updateEach } from "../shared/dom.js";
import { AT_REST, animate, flash } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { asImage, cardName, chip, plain, spans, teamName, word } from "../shared/text.js";

/** @import { Facts, Play, Score, TableScene, TrumpFacts } from "../scenes.d.ts" */

loadStyles(import.meta.url);

const SUITS_OF_TENS = 4;

/** @param {HTMLElement} news where a new trump and a caught ten get their moment */
export function factsPanel(news) {
  const teams = [h("div.team.team-0"), h("div.team.team-1")];
  const tricks = [h("p.tricks-won.team-0"), h("p.tricks-won.team-1")];
  const [trump, where] = [h("div.trump"), h("h1.where")];
  const root = h("header.facts", {}, teams[0], tricks[0], teams[1], tricks[1], trump, where);
  /** @type {Facts | null} */
  let before = null;

  /** @param {Facts} facts @param {Facts} earlier */
  function celebrate(facts, earlier) {
    const team = [0, 1].find((side) => facts.tens[side].length > earlier.tens[side].length);
    if (team !== undefined) {
      const caught = facts.tens[team].slice(earlier.tens[team].length);
      flash(news, ...caught.map(chip), word(caught.length > 1 ? "several_tens" : "ten"));
      animate(teams[team], [AT_REST, { transform: "scale(1.06)", opacity: 1 }, AT_REST], { duration: 700 });
      play("ten");
    } else if (facts.trump.suit && !earlier.trump.suit) {
      flash(news, h("span.chip", {}, suitIcon(facts.trump.suit)), word("cut"));
      animate(trump, [{ transform: "rotateY(180deg) scale(1.5)", opacity: 1 }, AT_REST], { duration: 500 });
      play("cut");
    }
  }

  return {
    root,
    /** @param {TableScene} scene @param {Play} body */
    draw({ score, us, label, where: [place] }, { facts }) {
      if (!hasChanged(root, [score, us, label, place, facts])) return;
      root.classList.toggle("us-first", us === 1);
      teams.forEach((panel, team) => {
        const [tens, won] = [facts.tens[team], facts.tricks[team]];
        updateEach(panel, [
          [{ team, us }, () => h("b.team-name", {}, teamName(team, us))],
          score && [[score.points[team], score.target], () => points(score, team)],
          [{ tens }, () => tensRow(tens, SUITS_OF_TENS)],
        ]);
        update(tricks[team], won, () => [word("tricks"), " ", h("b", {}, String(won))]);
      });
      update(trump, facts.trump, () => trumpCard(facts.trump));
      const lines = [label, place, score && !score.target && score.goal, facts.trump.unseen];
      update(where, lines, () => lines.map((line) => line && h("span", {}, spans(line))));
      if (before) celebrate(facts, before);
      before = facts;
    },
  };
}

/** @param {Score} score @param {number} team */
function points({ points, target, goal }, team) {
  const about = asImage(`${word("score")} ${points[team]}, ${plain(goal)}`);
  return h("b.points", about, String(points[team]), target !== null && h("small", {}, `/${target}`));
}

/** Twins from two packs lie in one place. @param {string[]} tens @param {number} places of which the rest are drawn empty */
export function tensRow(tens, places = 0) {
  const caught = [...new Set(tens)].map((ten) => {
    const twins = tens.filter((other) => other === ten).length;
    return h(`i.ten.ink-${ten[1]}`, {}, "10", suitIcon(ten[1]), twins > 1 && h("small", {}, `×${twins}`));
  });
  const empty = Array.from({ length: places - caught.length }, () => h("i"));
  return h(
    "span.tens",
    asImage(`${word("tens")}: ${tens.map(cardName).join(", ") || word("none")}`),
    caught,
    empty,
  );
}

/** @param {TrumpFacts} trump */
function trumpCard({ suit, face_down, hidden, brief, notes }) {
  const face = suit ? suitIcon(suit) : hidden ? chip(hidden) : face_down ? cardBack() : h("span", {}, "?");
  const about = asImage(`${word("trump")}: ${plain(hidden ? notes[0] : brief)}`);
  return [h(`div.${suit ? "known" : hidden ? "own" : ""}`, about, face, h("b", {}, word("trump")))];
}
