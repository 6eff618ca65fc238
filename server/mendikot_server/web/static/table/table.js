// The screen at a table: the lobby, the cards or the result, under a banner and over the buttons.

import { roomBody } from "../evening/room.js";
import { buttonBar, iconButton, mainOffer, offerButton } from "../shared/buttons.js";
import { h, styled, update, updateEach } from "../shared/dom.js";
import { plain, spans, word } from "../shared/text.js";
import { lobbyBody } from "./lobby.js";
import { playBody } from "./play.js";
import { resultBody } from "./result.js";

/** @import { Act, Banner, Offer, Screen, TableScene } from "../scenes.d.ts" */
/** @import { Piece } from "../shared/dom.js" */
/** @import { Main } from "../shared/buttons.js" */
/**
 * @typedef {object} Body
 * @property {HTMLElement} root
 * @property {(scene: TableScene, body: any) => void} draw
 * @property {(body: any) => boolean} [moveCards]
 * @property {(event: KeyboardEvent) => void} [key]
 */

/** @type {Record<string, (act: Act, setMain: (main: Main | null) => void) => Body>} */
const BODIES = { Lobby: lobbyBody, Play: playBody, RoundResult: resultBody, Room: roomBody };

// These have a place of their own, or are left to the menu, so that the buttons do not shift about.
const NOT_BUTTONS = [
  "yes",
  "withdraw",
  "think_again",
  "play_anyway",
  "no",
  "undo",
  "chat",
  "last_trick",
  "score_sheet",
  "stand_in",
  "save_record",
  "end_evening",
];

/** @param {Act} act @returns {Screen<TableScene>} */
export function tableScreen(act) {
  const bar = buttonBar();
  const banner = h("div.banner");
  const root = h("div.table", {}, banner, bar.root);
  // The body makes room for the banner, so that it covers no card and no name.
  const makeRoom = () => styled(root, { banner: `${banner.offsetHeight}px` });
  new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(banner);
  /** @type {{type: string, body: Body} | null} */
  let shown = null;
  /** @type {Offer[]} */
  let offers = [];
  let hasCurtain = false;
  /** A body's own main action, such as playing a card, comes before the scene's. @param {Main | null} main */
  const setMain = (main) => bar.setMain(main?.press || hasCurtain ? main : (mainOffer(offers, act) ?? main));
  return {
    root,
    key: (event) => shown?.body.key?.(event),
    moveCards: ({ body }) => Boolean(shown?.type === body?.type && shown?.body.moveCards?.(body)),
    draw(scene) {
      const { body } = scene;
      offers = scene.offers;
      hasCurtain = isCurtained(body);
      if (shown?.type !== body?.type) {
        shown?.body.root.remove();
        shown = body && { type: body.type, body: BODIES[body.type](act, setMain) };
        root.setAttribute("data-body", body?.type ?? "");
        if (shown) root.prepend(shown.body.root);
      }
      if (shown) shown.body.draw(scene, body);
      else setMain(null);
      update(banner, [scene.banner, scene.banner?.actions && offers], () => [
        notice(scene.banner, offers, act),
      ]);
      updateEach(bar.others, otherButtons(scene, act));
    },
  };
}

/** The table turned back to its last trick. @param {Act} act @returns {Screen<{table: TableScene}>} */
export function lastTrickScreen(act) {
  const bar = buttonBar();
  const body = playBody(
    () => {},
    () => {},
  );
  return {
    root: h("div.table", { "data-body": "Play" }, body.root, bar.root),
    draw({ table }) {
      if (table.body?.type === "Play") body.draw(table, table.body);
      bar.setMain({ label: [word("back_to_game")], press: () => act("leave") });
    },
  };
}

/** The main button is then the curtain's, even while it cannot be pressed. @param {TableScene["body"]} body */
function isCurtained(body) {
  return body?.type === "Play" && body.front.type === "Cover" && body.front.is_curtain;
}

/** @param {Banner | null} banner @param {Offer[]} offers @param {Act} act */
function notice(banner, offers, act) {
  if (!banner) return null;
  const answers = offers.filter((offer) => banner.actions?.includes(offer.id));
  const buttons = answers.map((offer) =>
    offerButton(answers.length > 1 ? offer : { ...offer, short: undefined }, act),
  );
  const text = h("p", {}, spans(banner.text));
  return h(`div.notice.${banner.tone}`, {}, text, buttons.length > 0 && h("div.answers", {}, buttons));
}

/** @param {TableScene} scene @param {Act} act @returns {(Piece | false | undefined)[]} */
function otherButtons({ offers, body, seated, practice }, act) {
  const undo = offers.find((offer) => offer.id === "undo");
  const chat = offers.find((offer) => offer.id === "chat");
  const short = offers.filter((offer) =>
    offer.main ? isCurtained(body) : offer.short && !NOT_BUTTONS.includes(offer.id.split(":")[0]),
  );
  const playing = body?.type === "Play" && seated && !practice;
  /** @param {"menu" | "undo" | "chat"} id @param {string} label @returns {Piece} */
  const pictured = (id, label, enabled = true) => [
    [id, label, enabled],
    () => iconButton(id, label, enabled ? () => act(id) : null),
  ];
  /** @param {Offer} offer @returns {Piece} */
  const worded = (offer) => [offer, () => offerButton(offer, act)];
  return [
    pictured("menu", word("menu")),
    playing && pictured("undo", undo ? plain(undo.label) : word("undo"), Boolean(undo)),
    body?.type === "Lobby" && chat && pictured("chat", plain(chat.label)),
    ...short.slice(0, playing ? 1 : 2).map(worded),
  ];
}
