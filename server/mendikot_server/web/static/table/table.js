// The screen at a table: a body, such as the lobby or the cards, under a banner and over the buttons.

import { buttonBar, holdTaps, iconButton, mainOffer, offerButton } from "../shared/buttons.js";
import { h, hasChanged, styled, update, updateEach } from "../shared/dom.js";
import { defineScreen, loadStyles } from "../shared/screens.js";
import { plain, spans, word } from "../shared/text.js";

/** @import { Banner, Offer, TableScene } from "../scenes.d.ts" */
/** @import { Act, Screen } from "../shared/screens.js" */
/** @import { Piece } from "../shared/dom.js" */
/** @import { Main } from "../shared/buttons.js" */
/** @typedef {NonNullable<TableScene["body"]>} Body */
/**
 * The part of the screen that draws one type of body.
 * @template T
 * @typedef {object} Part
 * @property {HTMLElement} root
 * @property {(scene: TableScene, body: T) => void} draw
 * @property {(body: T) => boolean} [moveCards]
 * @property {(event: KeyboardEvent) => void} [key]
 */
/** @template T @typedef {(act: Act, setMain: (main: Main | null) => void) => Part<T>} MakePart */

loadStyles(import.meta.url);
defineScreen("TableScene", tableScreen);

/** @type {Record<string, MakePart<any>>} */
const bodies = {};

/** @template {Body["type"]} T @param {T} type @param {MakePart<Extract<Body, {type: T}>>} make */
export function defineBody(type, make) {
  bodies[type] = make;
}

/** @param {Act} act @returns {Screen<TableScene>} */
function tableScreen(act) {
  const bar = buttonBar();
  // The next question may have the very same words.
  const banner = h("div.banner", { click: () => holdTaps(banner) });
  const root = h("div.table", {}, banner, bar.root);
  // The body makes room for the banner, so that it covers no card and no name.
  const makeRoom = () => styled(root, { banner: `${banner.offsetHeight}px` });
  new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(banner);
  /** @type {{type: string, body: Part<any>} | null} */
  let shown = null;
  /** @type {Offer[]} */
  let offers = [];
  let hasCurtain = false;
  /** A body's own main action, such as playing a card, comes before the scene's. @param {Main | null} main */
  const setMain = (main) => bar.setMain(main?.press || hasCurtain ? main : (mainOffer(offers, act) ?? main));
  return {
    root,
    back: (scene) => scene.offers.find((offer) => offer.back)?.id,
    key: (event) => shown?.body.key?.(event),
    moveCards: ({ body }) => Boolean(shown?.type === body?.type && shown?.body.moveCards?.(body)),
    draw(scene) {
      const { body } = scene;
      offers = scene.offers;
      hasCurtain = isCurtained(body);
      if (shown?.type !== body?.type) {
        shown?.body.root.remove();
        shown = body && { type: body.type, body: bodies[body.type](act, setMain) };
        root.setAttribute("data-body", body?.type ?? "");
        if (shown) root.prepend(shown.body.root);
      }
      if (shown) shown.body.draw(scene, body);
      else setMain(null);
      const answers = offers.filter((offer) => scene.banner?.actions?.includes(offer.id));
      update(banner, [scene.banner, answers], () => [notice(scene.banner, answers, act)]);
      // Other banners may have a clock in their words.
      const question = scene.banner?.tone === "ask" && scene.banner.text;
      if (hasChanged(root, [answers, question]) && answers.length > 0) holdTaps(banner);
      updateEach(bar.others, otherButtons(scene, act));
    },
  };
}

/** The main button is then the curtain's, even while it cannot be pressed. @param {TableScene["body"]} body */
function isCurtained(body) {
  return body?.type === "Play" && body.front.type === "Cover" && body.front.is_curtain;
}

/** @param {Banner | null} banner @param {Offer[]} answers @param {Act} act */
function notice(banner, answers, act) {
  if (!banner) return null;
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
  const short = offers.filter((offer) => (offer.main ? isCurtained(body) : offer.short && !offer.place));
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
