// The room of an evening: who has come, the tables, the ranking and the podium.

import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { scanToJoin } from "../shared/blocks.js";
import { bodyButtons, bodyOffers } from "../shared/buttons.js";
import { h, hasChanged, styled, update, updateEach } from "../shared/dom.js";
import { shower } from "../shared/moments.js";
import { loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { asImage, name, plain, spans, word } from "../shared/text.js";
import { defineBody } from "../table/table.js";
import { pager } from "../television/pager.js";

/** @import { Guest, Rank, Room, RoomTable, SeatCard, Step, Text } from "../scenes.d.ts" */
/** @import { Scope } from "../shared/scope.js" */
/** @import { MakePart } from "../table/table.js" */

loadStyles(import.meta.url);
defineBody("Room", roomBody);

// With more people than this, a television gives the ranking more of its width, and the heading less height.
const CROWD = 20;
// Faces are slow to draw, and take the room of names.
const MOST_FACES = 48;

/** @type {MakePart<Room>} */
function roomBody(act, setMain, scope) {
  const [heading, invitation] = [h("header.stack"), h("div.invitation")];
  const gathered = section("gathered.panel", "ul", scope);
  const seats = section("seat-cards.panel", "ul", scope);
  const tables = section("floor-plan", "div.tables", scope);
  const winners = section("winners-stand", "div", scope);
  const ranking = section("ranking.panel", "ol", scope);
  const root = h(
    "div.room.columns.scrolls",
    { tabindex: "0" },
    heading,
    h("div.floor", {}, gathered.root, seats.root, tables.root, winners.root),
    h("aside.stack", {}, ranking.root, invitation),
  );
  return {
    root,
    draw({ page, offers }, whole) {
      const size = Math.max(4 * whole.tables.length, whole.people.flat().length, whole.ranking.length);
      const room = size > MOST_FACES ? faceless(whole) : whole;
      const { headline, lines, announcement, people, podium } = room;
      const part = podium.length
        ? "podium"
        : room.tables.length
          ? "tables"
          : people.length
            ? "people"
            : "ranking";
      root.setAttribute("data-part", part);
      root.classList.toggle("large", size > CROWD);
      root.classList.toggle("ranked", room.ranking.length > 0);
      root.classList.toggle("finding", room.seats.length > 0);
      const own = bodyOffers(offers);
      update(heading, [headline, lines, announcement, room.waiting, own], () => [
        h("h1", {}, spans(headline)),
        ...lines.map((line) => h("p", {}, spans(line))),
        room.waiting && h("p.waiting", {}, spans(room.waiting)),
        announcement && h("p.announcement", {}, spans(announcement)),
        bodyButtons(own, act),
      ]);
      update(invitation, [page, room.address], () => (page && room.address ? scanToJoin(page) : []));
      gathered.draw([room.people_title], people, (group) => h("li", {}, group.map(guest)));
      seats.draw([[word("find_your_table")]], room.seats, seatCard);
      tables.draw([], room.seats.length ? [] : room.tables, table);
      const isNew = winners.draw([], podium.length ? [podium] : [], (all) =>
        h("ol.podium", {}, all.map(step)),
      );
      ranking.draw([room.ranking_title, [room.ranked_by.map(plain).join(" · ")]], room.ranking, rank);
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

/**
 * A list under its title. It is hidden while it is empty.
 * @param {string} classes @param {string} kind of the list @param {Scope} scope
 */
function section(classes, kind, scope) {
  const [title, pages] = [h("h2"), pager(kind, scope)];
  const root = h(`section.${classes}`, {}, title, pages.root);
  return {
    root,
    /** Says whether the list is new. @template T @param {Text[]} words @param {T[]} items @param {(item: T) => Element} item */
    draw(words, items, item) {
      root.hidden = items.length === 0;
      title.hidden = words.length === 0;
      // A new title is news, such as another round's ranking, so it begins at the top.
      if (update(title, words, () => words.map((part) => h("span", {}, spans(part))))) pages.restart();
      if (!hasChanged(root, items)) return false;
      updateEach(
        pages.list,
        items.map((one) => [one, () => item(one)]),
      );
      pages.fit();
      return true;
    },
  };
}

/** Only the podium keeps its faces. @param {Room} room @returns {Room} */
function faceless(room) {
  /** @template T @param {T[]} people */
  const plainly = (people) => people.map((one) => ({ ...one, face: "" }));
  const tables = room.tables.map((one) => ({ ...one, teams: one.teams.map(plainly) }));
  return { ...room, tables, people: room.people.map(plainly), ranking: plainly(room.ranking) };
}

/** @param {Guest} who */
function guest(who) {
  const look = ["own", "bot", "away"].filter((mark) => who[/** @type {keyof Guest} */ (mark)]);
  const bot = who.bot && h("span", asImage(word("bot")), icon("bot"));
  return h(`span.guest.${look.join(".")}`, {}, who.face && face(who.face), name(who.name), bot);
}

/** @param {SeatCard} card */
function seatCard(card) {
  const place = card.table
    ? h(`b.team-name.team-${card.team}`, {}, h("span", {}, String(card.table)))
    : h("small", {}, word("sits_out"));
  return h("li", {}, name(card.name), place);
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

/** @param {Rank} row */
function rank(row) {
  return h(
    `li.${row.own ? "own" : ""}`,
    {},
    h("span.rank", {}, row.rank),
    row.face && face(row.face),
    name(row.name),
    h("b", {}, row.figure),
    row.tie_breaks.map((figure) => h("small", {}, figure)),
  );
}

/** @param {Step} shown @param {number} place */
function step({ rank, people, more, score, tie_break }, place) {
  const parted = tie_break && h("small", {}, spans(tie_break));
  const block = h("div.step", {}, h("b", {}, String(rank)), h("span", {}, spans(score)), parted);
  const faces = h("div.faces", {}, ...people.map((one) => face(one.face)));
  const names = h("p", {}, ...people.map((one) => name(one.name)), more && h("small", {}, spans(more)));
  return h(`li.place-${place}`, {}, faces, names, block);
}
