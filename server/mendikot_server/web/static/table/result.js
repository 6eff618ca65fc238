// The result of a round, and of a match.

import { rangoli } from "../drawings/cards.js";
import { crown, garland } from "../drawings/festive.js";
import { grid } from "../shared/blocks.js";
import { bodyButtons, bodyOffers } from "../shared/buttons.js";
import { h, update } from "../shared/dom.js";
import { fan, shower } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { asImage, avatar, name, picture, spans, teamName, word } from "../shared/text.js";
import { defineBody } from "./table.js";

/** @import { Highlight, RoundResult, TeamResult } from "../scenes.d.ts" */
/** @import { MakePart } from "./table.js" */

loadStyles(import.meta.url);
defineBody("RoundResult", resultBody);

const CELEBRATIONS = /** @type {const} */ ({
  round: { petals: 16, sound: "round" },
  sweep: { petals: 90, sound: "mendikot" },
  match: { petals: 60, sound: "win" },
});

/** @type {MakePart<RoundResult>} */
function resultBody(act, setMain) {
  const [hero, words, teams, rest] = [h("div.hero"), h("div.words"), h("div.scoreboard"), h("div.rest")];
  const parts = [h("div.verdict", {}, hero, words), h("div.details", {}, teams, rest)];
  const root = h("div.result.scrolls", { tabindex: "0" }, parts);
  let hasCelebrated = false;
  return {
    root,
    draw({ us, score, label, offers }, result) {
      const { celebration, headline, lines, winner, moment, notes, ranking, what_next } = result;
      root.setAttribute("data-celebration", celebration);
      // Each part is drawn by itself, so that late news does not start its motion again.
      update(hero, [celebration, winner === null ? null : result.teams[winner]], () => heroOf(result));
      const own = bodyOffers(offers);
      update(words, [label, headline, lines, own], () => [
        label && h("p.muted", {}, spans(label)),
        h("h1", {}, spans(headline)),
        ...lines.map((line) => h("p", {}, spans(line))),
        bodyButtons(own, act),
      ]);
      update(teams, [result.teams, us], () =>
        (us === 1 ? [1, 0] : [0, 1]).map((side) => teamPanel(result.teams[side], side, us, side === winner)),
      );
      const goal = !result.match_over && score?.goal;
      const ready = offers.some((offer) => offer.main) && what_next;
      update(rest, [goal, moment, ranking, notes, ready], () => [
        goal && h("p.goal.muted", {}, spans(goal)),
        moment && momentPanel(moment),
        ready && h("p.good", {}, spans(ready)),
        // It comes late and is long, so it must not push down where to sit next.
        ranking && h("div.panel", {}, grid(ranking)),
        ...notes.map((note) => h("p.muted", {}, spans(note))),
      ]);
      setMain(what_next && { label: what_next, press: null });
      if (celebration !== "none" && !hasCelebrated) {
        hasCelebrated = true;
        shower(root, CELEBRATIONS[celebration].petals);
        play(CELEBRATIONS[celebration].sound);
      }
    },
  };
}

/** The winners of a match are crowned, and those of a round show their tens. @param {RoundResult} result */
function heroOf({ celebration, winner, teams }) {
  if (celebration === "none" || winner === null) return [];
  const { members, tens } = teams[winner];
  const crowned = () => members.map((one) => h("span", {}, crown(), avatar(one.face, winner)));
  return [
    garland(),
    celebration !== "round" && rangoli(),
    celebration === "match" ? h("div.winners", { "aria-hidden": "true" }, crowned()) : fan(tens),
  ];
}

/** @param {TeamResult} team @param {number} side @param {number | null} us @param {boolean} won */
function teamPanel({ members, tens, tricks, before, score }, side, us, won) {
  const change = score > before ? `${before} → ` : "";
  return h(
    `section.panel.team-${side}.${won ? "won" : ""}`,
    {},
    h(
      "header",
      {},
      h("h2.team-name", {}, teamName(side, us)),
      h("p.names", {}, ...members.map((one) => name(one.name))),
      h("p.taken", {}, word("tricks"), " ", h("b", {}, String(tricks))),
    ),
    h(
      `div.faces.${members.length > 2 ? "many" : ""}`,
      { "aria-hidden": "true" },
      ...members.map((one) => avatar(one.face, side)),
    ),
    h("div.caught", {}, caught(tens)),
    h(
      `p.points.${change && "scored"}`,
      asImage(`${word("score")} ${change}${score}`),
      change && h("small", {}, change),
      h("b", {}, String(score)),
    ),
  );
}

/** Twins from two packs lie in one place. @param {string[]} tens */
function caught(tens) {
  return [...new Set(tens)].map((ten) =>
    h("span", {}, picture(ten), tens.indexOf(ten) < tens.lastIndexOf(ten) && h("small", {}, "×2")),
  );
}

/** The sentence names the cards, so a screen reader skips them. @param {Highlight} moment */
function momentPanel({ title, text, cards }) {
  const played = cards.map(({ card, face, team }) => h("span", {}, picture(card), avatar(face, team)));
  return h(
    "section.panel.moment",
    {},
    h("div.telling", { "aria-hidden": "true" }, played),
    h("div", {}, h("h2", {}, spans(title)), h("p", {}, spans(text))),
  );
}
