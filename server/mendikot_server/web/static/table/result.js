// The result of a round, and of a match.

import { grid } from "../shared/blocks.js";
import { h, update } from "../shared/dom.js";
import { fan, shower } from "../shared/moments.js";
import { play } from "../shared/sounds.js";
import { asImage, chip, name, spans, tricksWon, word } from "../shared/text.js";
import { defineBody } from "./table.js";

/** @import { RoundResult, TeamResult } from "../scenes.d.ts" */
/** @import { MakePart } from "./table.js" */

defineBody("RoundResult", resultBody);

/** @type {MakePart<RoundResult>} */
function resultBody(_act, setMain) {
  const [top, standings] = [h("div.stack"), h("div.tonight.stack")];
  const root = h("div.result.columns.scrolls", { tabindex: "0" }, top, standings);
  let celebrated = false;
  return {
    root,
    draw(scene, result) {
      const { headline, lines, teams, winner, next_deal, not_counted, what_next } = result;
      update(top, [headline, lines, teams, not_counted], () => [
        winner !== null && teams[winner].tens.length > 0 && fan(teams[winner].tens),
        h("h1", {}, spans(headline)),
        ...lines.map((line) => h("p", {}, spans(line))),
        h(
          "div.teams",
          {},
          teams.map((team, side) => teamPanel(team, side, side === winner)),
        ),
        next_deal && h("p.muted", {}, spans(next_deal)),
        not_counted && h("p.muted", {}, spans(not_counted)),
      ]);
      const waitsForOthers = !scene.offers.some((offer) => offer.main);
      update(standings, [result.standings, what_next, waitsForOthers], () => [
        what_next && !waitsForOthers && h("p.good", {}, spans(what_next)),
        result.standings && h("div.panel", {}, grid(result.standings)),
      ]);
      setMain(what_next && { label: what_next, press: null });
      // The words can change a moment later, once the server has said who played.
      if (result.festive && !celebrated) {
        celebrated = true;
        shower(root);
        play(result.match_over ? "win" : "mendikot");
      }
    },
  };
}

/** @param {TeamResult} team @param {number} side @param {boolean} won */
function teamPanel({ names, tens, tricks, gain, score }, side, won) {
  return h(
    `section.panel.team-${side}.${won ? "won" : ""}`,
    {},
    h("h2.team-name", {}, word(`team${side}`)),
    h(
      "b.points",
      asImage(`${word("score")} ${score}`),
      gain > 0 && h("small", {}, `+${gain}`),
      String(score),
    ),
    h("p.names", {}, names.map(name)),
    h("p.caught", {}, tens.map(chip), tricksWon(tricks)),
  );
}
