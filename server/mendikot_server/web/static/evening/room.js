// The room of an evening: who has come, the tables, the ranking and the podium.

import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { scanToJoin } from "../shared/blocks.js";
import { bodyButtons, bodyOffers } from "../shared/buttons.js";
import { h, styled, update } from "../shared/dom.js";
import { shower } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { name, spans, word } from "../shared/text.js";
import { defineBody } from "../table/table.js";

/** @import { Guest, Rank, Room, RoomTable, Step } from "../scenes.d.ts" */
/** @import { MakePart } from "../table/table.js" */

loadStyles(import.meta.url);
defineBody("Room", roomBody);

// A television cannot be scrolled, so a longer ranking takes more columns there.
const RANKS_IN_A_COLUMN = 20;
// With more people than this, a television draws everything smaller.
const CROWD = 16;

/** @type {MakePart<Room>} */
function roomBody(act, setMain) {
  const [heading, floor, ranking, invitation] = [
    h("header.stack"),
    h("div.floor"),
    h("section.ranking.panel"),
    h("div.invitation"),
  ];
  const root = h(
    "div.room.columns.scrolls",
    { tabindex: "0" },
    heading,
    floor,
    h("aside.stack", {}, ranking, invitation),
  );
  return {
    root,
    draw({ page, offers }, room) {
      const { headline, lines, announcement, people, tables, podium } = room;
      root.setAttribute("data-part", podium.length ? "podium" : tables.length ? "tables" : "people");
      const size = Math.max(4 * tables.length, people.flat().length, room.ranking.length);
      root.classList.toggle("small", size <= CROWD);
      root.classList.toggle("large", size > CROWD);
      const own = bodyOffers(offers);
      update(heading, [headline, lines, announcement, room.waiting, own], () => [
        h("h1", {}, spans(headline)),
        ...lines.map((line) => h("p", {}, spans(line))),
        room.waiting && h("p.waiting", {}, spans(room.waiting)),
        announcement && h("p.announcement", {}, spans(announcement)),
        bodyButtons(own, act),
      ]);
      const isNew = update(floor, [people, tables, podium], () => [
        people.length > 0 && gathered(room),
        tables.length > 0 && h("div.tables", {}, tables.map(table)),
        podium.length > 0 && h("ol.podium", {}, podium.map(step)),
      ]);
      update(ranking, [room.ranking_title, room.ranking], () => ranks(room));
      update(invitation, [page, room.address], () => (page && room.address ? scanToJoin(page) : []));
      // Closing has a short label only once the evening is over, when it is the organiser's next step.
      const close = offers.find((offer) => offer.id === "end_evening");
      if (close?.short) setMain({ id: close.id, label: close.short, press: () => act(close.id) });
      else setMain(room.waiting && { label: room.waiting, press: null });
      if (isNew && podium.length) {
        shower(root);
        play("win");
      }
    },
  };
}

/** @param {Room} room */
function gathered({ people_title, people }) {
  const groups = people.map((group) => h("li", {}, group.map(guest)));
  return h("section.panel.gathered", {}, h("h2", {}, spans(people_title)), h("ul", {}, groups));
}

/** @param {Guest} who */
function guest(who) {
  const look = ["own", "bot", "away"].filter((mark) => who[/** @type {keyof Guest} */ (mark)]);
  const bot = who.bot && h("span", { role: "img", "aria-label": word("bot") }, icon("bot"));
  return h(`span.guest.${look.join(".")}`, {}, face(who.face), name(who.name), bot);
}

/** @param {RoomTable} shown */
function table({ title, teams, score, status, progress, own }) {
  const rows = teams.map((guests, side) =>
    h(
      `p.pair.team-${side}`,
      {},
      h("span.team-name"),
      h("span.guests", {}, guests.map(guest)),
      score && h("b", {}, String(score[side])),
    ),
  );
  return h(
    `section.panel.room-table.${own ? "own" : ""}.${progress >= 1 ? "done" : ""}`,
    {},
    h("header", {}, h("h2", {}, spans(title)), h("small", {}, spans(status))),
    rows,
    status && styled(h("div.played"), { share: progress }),
  );
}

/** @param {Room} room */
function ranks({ ranking_title, ranking }) {
  if (!ranking.length) return [];
  const columns = Math.ceil(ranking.length / RANKS_IN_A_COLUMN);
  const list = styled(h("ol", {}, ranking.map(rank)), { rows: Math.ceil(ranking.length / columns) });
  return [h("h2", {}, spans(ranking_title)), list];
}

/** @param {Rank} row */
function rank(row) {
  return h(
    `li.${row.own ? "own" : ""}`,
    {},
    h("span.rank", {}, row.rank),
    face(row.face),
    name(row.name),
    h("b", {}, row.figure),
  );
}

/** @param {Step} shown @param {number} place */
function step({ rank, people, more, score }, place) {
  const block = h("div.step", {}, h("b", {}, String(rank)), h("span", {}, spans(score)));
  const faces = h("div.faces", {}, ...people.map((one) => face(one.face)));
  const names = h("p", {}, ...people.map((one) => name(one.name)), more && h("small", {}, spans(more)));
  return h(`li.place-${place}`, {}, faces, names, block);
}
