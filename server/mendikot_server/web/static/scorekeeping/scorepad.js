// A table that is only keeping score: who deals, the two teams, and the rounds so far.

import { keepAwake } from "../shared/awake.js";
import { h, update } from "../shared/dom.js";
import { loadStyles } from "../shared/screens.js";
import { spans } from "../shared/text.js";
import { defineBody } from "../table/table.js";

/** @import { PadRound, PadTeam, Scorepad } from "../scenes.d.ts" */
/** @import { MakePart } from "../table/table.js" */

loadStyles(import.meta.url);
defineBody("Scorepad", scorepadBody);

/** @type {MakePart<Scorepad>} */
function scorepadBody(_act, setMain, scope) {
  const root = h("div.scorepad.scrolls", { tabindex: "0" });
  keepAwake(scope);
  return {
    root,
    draw(_scene, pad) {
      update(root, pad, () => [
        h("header", {}, h("h1", {}, spans(pad.headline)), pad.why && h("p", {}, spans(pad.why))),
        h("div.pad-teams", {}, pad.teams.map(team)),
        h("p.muted", {}, spans(pad.about)),
        pad.rounds.length > 0 && h("ol.panel", {}, pad.rounds.map(round)),
      ]);
      setMain(null);
    },
  };
}

/** @param {PadTeam} shown @param {number} side */
function team({ name, players, score, run, has_won }, side) {
  return h(
    `section.panel.team-${side}.${has_won ? "won" : ""}`,
    {},
    h("h2.team-name", {}, spans(name)),
    h("b", {}, String(score)),
    h("p", {}, spans(players)),
    run && h("small", {}, spans(run)),
  );
}

/** @param {PadRound} shown */
function round({ outcome, by, winner, score }) {
  return h(
    `li.${winner === null ? "" : `team-${winner}`}`,
    {},
    h("p", {}, spans(outcome), " ", h("small", {}, spans(by))),
    h("b", {}, score.join("–")),
  );
}
