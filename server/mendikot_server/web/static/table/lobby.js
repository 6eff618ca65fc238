// The lobby: the seats round a table, the rules, and the code for others to scan.

import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { scanToJoin } from "../shared/blocks.js";
import { h, hasChanged, update } from "../shared/dom.js";
import { loadStyles } from "../shared/screens.js";
import { avatar, name, spans, word } from "../shared/text.js";
import { defineBody } from "./table.js";

/** @import { IconName } from "../drawings/icons.js" */
/** @import { Lobby } from "../scenes.d.ts" */
/** @import { Act } from "../shared/screens.js" */
/** @import { MakePart } from "./table.js" */

loadStyles(import.meta.url);
defineBody("Lobby", lobbyBody);

/** Where each seat is, by the number of seats, going anticlockwise. @type {Record<number, string[]>} */
const PLACES = {
  4: ["south", "east", "north", "west"],
  6: ["south", "east.low", "east.high", "north", "west.high", "west.low"],
  8: ["south", "east.south", "east", "east.north", "north", "west.north", "west", "west.south"],
};

/** @type {MakePart<Lobby>} */
function lobbyBody(act, setMain) {
  const [heading, ring, seating] = [h("header.title"), h("div.seats"), h("div.seating")];
  const [details, invitation] = [h("div.stack"), h("div.invitation")];
  const people = h("div.people.stack", {}, heading, ring, seating);
  /** @type {Lobby} */
  let lobby;
  /** The first of two seats that the host is swapping. @type {number | null} */
  let picked = null;

  /** @param {number} number */
  function tap(number) {
    if (lobby.waiting) {
      const isOnlyOwn = lobby.seats.every((seat, place) => seat.own === (place === number));
      act(isOnlyOwn ? "face" : `sit:${number}`);
      return;
    }
    if (picked !== null && picked !== number) act(`swap:${picked}-${number}`);
    picked = picked === null ? number : null;
    drawSeats();
  }

  function drawSeats() {
    const { seats, can_choose, clockwise, waiting } = lobby;
    update(ring, [seats, can_choose, clockwise, picked], () => [
      h("div.sides", {}, ...[0, 1].map((team) => h(`b.team-name.team-${team}`, {}, word(`team${team}`)))),
      ...seats.map((_, number) => seat(lobby, number, picked === number, () => tap(number))),
    ]);
    update(seating, [can_choose, !waiting, picked, seats], () =>
      can_choose ? advice(lobby, picked, act) : [],
    );
  }

  return {
    root: h("div.lobby.columns.scrolls", { tabindex: "0" }, people, h("div.stack", {}, details, invitation)),
    draw({ title, aside, page }, next) {
      lobby = next;
      if (hasChanged(people, [lobby.seats, lobby.waiting])) picked = null;
      update(heading, [title, aside], () => [h("h1", {}, spans(title)), h("p.muted", {}, spans(aside[0]))]);
      drawSeats();
      update(details, [lobby.summary, lobby.waiting, lobby.crowding, lobby.onlookers], () => [
        lobby.crowding && h("p.turn", {}, spans(lobby.crowding)),
        rules(lobby, act),
        lobby.onlookers.length > 0 &&
          h("p.onlookers", {}, h("b", {}, word("watching")), lobby.onlookers.map(onlooker)),
      ]);
      update(invitation, page, () => (page ? scanToJoin(page) : []));
      setMain(lobby.waiting && { label: lobby.waiting, press: null });
    },
  };
}

/** @param {Lobby} lobby @param {number} number @param {boolean} isPicked @param {() => void} click */
function seat({ seats, clockwise, can_choose, waiting }, number, isPicked, click) {
  const { face, own, status, name: who } = seats[number];
  const place = PLACES[seats.length][clockwise ? (seats.length - number) % seats.length : number];
  const look = `seat.team-${number % 2}.${place}.${own ? "own" : ""}`;
  const parts = [avatar(face, number % 2), h("b", {}, name(who)), h("small", {}, spans(status))];
  if (!can_choose) return h(`div.${look}`, {}, parts);
  const attributes = { "data-key": `seat:${number}`, "aria-pressed": !waiting && String(isPicked), click };
  return h(`button.${look}`, attributes, parts, own && icon("pencil"));
}

/** What a tap will do, and the host's button for the seat that is picked. @param {Lobby} lobby @param {number | null} picked @param {Act} act */
function advice(lobby, picked, act) {
  /** @param {string} words */
  const line = (words) => h("p", { role: "status" }, word(words));
  /** @param {string} action @param {IconName} picture @param {string} label */
  const button = (action, picture, label) =>
    h("button", { "data-key": action, click: () => act(action) }, icon(picture), word(label));
  if (lobby.waiting) return [line("tap_to_sit")];
  if (picked === null) return [line("tap_to_swap"), button("shuffle", "shuffle", "shuffle")];
  const { level, own } = lobby.seats[picked];
  return [
    line("tap_the_other"),
    level ? button(`choose_bot:${picked}`, "bot", "strength") : own && button("face", "pencil", "face"),
  ];
}

/** @param {Lobby} lobby @param {Act} act */
function rules(lobby, act) {
  const words = h("span", {}, h("b", {}, word("rules")), h("small", {}, spans(lobby.summary)));
  const action = lobby.waiting ? "help" : "choose_rule";
  return h(
    "button.rules.panel",
    { "data-key": lobby.waiting ? "rules" : action, click: () => act(action) },
    words,
    icon("right"),
  );
}

/** @param {Lobby["onlookers"][number]} one */
function onlooker(one) {
  return h("span", {}, one.face && face(one.face), name(one.name));
}
