// The lobby: the two teams, the rules, and the code for others to scan.

import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { scanToJoin } from "../shared/blocks.js";
import { h, update } from "../shared/dom.js";
import { avatar, name, plain, spans, word } from "../shared/text.js";
import { defineBody } from "./table.js";

/** @import { Lobby, LobbySeat } from "../scenes.d.ts" */
/** @import { Act } from "../shared/screens.js" */
/** @import { MakePart } from "./table.js" */

defineBody("Lobby", lobbyBody);

/** @type {MakePart<Lobby>} */
function lobbyBody(act, setMain) {
  const [people, invitation] = [h("div.people.stack"), h("div.invitation")];
  return {
    root: h("div.lobby.columns.scrolls", { tabindex: "0" }, people, invitation),
    draw({ title, aside, page }, lobby) {
      update(people, [title, aside, lobby], () => [
        h("header.title", {}, h("h1", {}, spans(title)), h("p.muted", {}, spans(aside[0]))),
        h("div.teams", {}, team(lobby, 0, act), team(lobby, 1, act)),
        h("p.muted", {}, spans(lobby.explanation)),
        rules(lobby, act),
        lobby.onlookers.length > 0 &&
          h("p.onlookers", {}, h("b", {}, word("watching")), lobby.onlookers.map(name)),
      ]);
      update(invitation, page, () => (page ? scanToJoin(page) : []));
      setMain(lobby.waiting && { label: lobby.waiting, press: null });
    },
  };
}

/** @param {Lobby} lobby @param {number} side @param {Act} act */
function team(lobby, side, act) {
  const rows = lobby.seats.flatMap((seat, number) =>
    number % 2 === side ? [seatRow(lobby, seat, number, act)] : [],
  );
  return h(`section.panel.team-${side}`, {}, h("h2.team-name", {}, word(`team${side}`)), rows);
}

/** A tap on a seat takes it, and the host's tap on a bot's mark sets its level. @param {Lobby} lobby @param {LobbySeat} seat @param {number} number @param {Act} act */
function seatRow(lobby, seat, number, act) {
  const who = [
    !seat.own && avatar(seat.face, number % 2),
    h("span", {}, h("b", {}, name(seat.name)), h("small", {}, spans(seat.status))),
  ];
  const look = `seat.${seat.level ? "bot" : ""}`;
  if (!lobby.can_choose) return h("div.seat-row", {}, h(`div.${look}`, {}, who));
  const sit = { "data-key": `sit:${number}`, title: word("sit"), click: () => act(`sit:${number}`) };
  const level = {
    "data-key": `bot:${number}`,
    "aria-label": plain(seat.status),
    click: () => act(`choose_bot:${number}`),
  };
  const change = { "data-key": `face:${number}`, "aria-label": word("face"), click: () => act("face") };
  return h(
    `div.seat-row.${seat.own ? "own" : ""}`,
    {},
    seat.own && h("button.own-face", change, face(seat.face), icon("pencil")),
    h(`button.${look}`, sit, who),
    seat.level && !lobby.waiting && h("button.level", level, icon("bot")),
  );
}

/** @param {Lobby} lobby @param {Act} act */
function rules(lobby, act) {
  const words = h("span", {}, h("b", {}, word("rules")), h("small", {}, spans(lobby.summary)));
  const click = () => act(lobby.waiting ? "help" : "choose_rule");
  return h("button.rules.panel", { "data-key": "rules", click }, words, icon("right"));
}
