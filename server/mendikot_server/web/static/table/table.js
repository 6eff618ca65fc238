// The screen at a table: a body, such as the lobby or the cards, under a banner and over the buttons.

import { face } from "../drawings/face.js";
import { keepAwake } from "../shared/awake.js";
import { buttonBar, iconButton, mainOffer, offerButton, offersOnShow } from "../shared/buttons.js";
import { h, hasChanged, update, updateEach } from "../shared/dom.js";
import { openScope } from "../shared/scope.js";
import { defineScreen, loadStyles } from "../shared/screens.js";
import { tapHold } from "../shared/taps.js";
import { plain, spans, word } from "../shared/text.js";

/** @import { Banner, Offer, TableScene } from "../scenes.d.ts" */
/** @import { Scope } from "../shared/scope.js" */
/** @import { Act, MakeScreen } from "../shared/screens.js" */
/** @import { Piece } from "../shared/dom.js" */
/** @import { Main } from "../shared/buttons.js" */
/** @typedef {NonNullable<TableScene["body"]>} Body */
/**
 * The part of the screen that draws one type of body.
 * @template T
 * @typedef {object} Part
 * @property {HTMLElement} root
 * @property {HTMLElement} [bannerSlot] where the banner goes, if not below the part
 * @property {(scene: TableScene, body: T) => void} draw
 * @property {(body: T) => boolean} [moveCards]
 * @property {(event: KeyboardEvent) => void} [key]
 */
/** @template T @typedef {(act: Act, setMain: (main: Main | null) => void, scope: Scope) => Part<T>} MakePart */

loadStyles(import.meta.url);
defineScreen("TableScene", tableScreen);

/** @type {Record<string, MakePart<any>>} */
const bodies = {};

/** @template {Body["type"]} T @param {T} type @param {MakePart<Extract<Body, {type: T}>>} make */
export function defineBody(type, make) {
  bodies[type] = make;
}

/** @type {MakeScreen<TableScene>} */
function tableScreen(act, scope) {
  const bar = buttonBar();
  // The next question may have the very same words.
  const banner = h("div.banner", { click: () => holdAnswers() });
  const root = h("div.table", {}, banner, bar.root);
  const [holdAnswers, holdButtons] = [tapHold(banner, scope), tapHold(bar.root, scope)];
  /** @type {{type: string, body: Part<any>, scope: Scope} | null} */
  let shown = null;
  /** @type {Offer[]} */
  let offers = [];
  let hasCurtain = false;
  /** A body's own main action, such as playing a card, comes before the scene's. @param {Main | null} main */
  const setMain = (main) => bar.setMain(main?.press || hasCurtain ? main : (mainOffer(offers, act) ?? main));

  /** @param {Body | null} body */
  function changeBody(body) {
    shown?.scope.end();
    shown?.body.root.remove();
    const inner = openScope(scope);
    shown = body && { type: body.type, body: bodies[body.type](act, setMain, inner), scope: inner };
    if (body?.type === "Play") keepAwake(inner);
    root.setAttribute("data-body", body?.type ?? "");
    if (shown) root.prepend(shown.body.root);
    if (shown?.body.bannerSlot) shown.body.bannerSlot.replaceWith(banner);
    else bar.root.before(banner);
    holdButtons();
  }

  return {
    root,
    back: (scene) => scene.offers.find((offer) => offer.back)?.id,
    key: (event) => shown?.body.key?.(event),
    moveCards: ({ body }) => Boolean(shown?.type === body?.type && shown?.body.moveCards?.(body)),
    draw(scene) {
      const { body } = scene;
      offers = scene.offers;
      hasCurtain = isCurtained(body);
      if (shown?.type !== body?.type) changeBody(body);
      if (shown) shown.body.draw(scene, body);
      else setMain(null);
      const answers = offers.filter((offer) => scene.banner?.actions?.includes(offer.id));
      update(banner, [scene.banner, answers], () => [notice(scene.banner, answers, act)]);
      // Other banners may have a clock in their words.
      const question = scene.banner?.tone === "ask" && scene.banner.text;
      if (hasChanged(root, [answers, question]) && answers.length > 0) holdAnswers();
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
  const text = h("p", {}, banner.faces?.map(face), spans(banner.text));
  return h(`div.notice.${banner.tone}`, {}, text, buttons.length > 0 && h("div.answers", {}, buttons));
}

/** @param {TableScene} scene @param {Act} act @returns {(Piece | false | undefined)[]} */
function otherButtons({ offers, body, seated, practice }, act) {
  const undo = offers.find((offer) => offer.id === "undo");
  const react = offers.find((offer) => offer.id === "react");
  const chat = offers.find((offer) => offer.id === "chat");
  const video = offers.find((offer) => offer.id === "video" && offer.short);
  const short = offers.filter((offer) => (offer.main ? isCurtained(body) : offer.short && !offer.place));
  const playing = body?.type === "Play" && seated && !practice;
  /** @param {"menu" | "undo" | "chat" | "video"} id @param {string} label @returns {Piece} */
  const pictured = (id, label, enabled = true) => [
    [id, label, enabled],
    () => iconButton(id, label, enabled ? () => act(id, id === "menu" ? offersOnShow() : "") : null),
  ];
  /** @param {Offer} offer @returns {Piece} */
  const worded = (offer) => [offer, () => offerButton(offer, act)];
  return [
    pictured("menu", word("menu")),
    playing && pictured("undo", undo ? plain(undo.label) : word("undo"), Boolean(undo)),
    react && [react, () => reactButton(react, act)],
    body?.type === "Lobby" && !react && chat && pictured("chat", plain(chat.label)),
    video && pictured("video", plain(video.label)),
    ...short.slice(0, playing ? 1 : 2).map(worded),
  ];
}

/** @param {Offer} offer @param {Act} act */
function reactButton({ id, label }, act) {
  const attributes = { "data-key": id, "aria-label": plain(label), title: plain(label) };
  return h("button.icon-button", { ...attributes, click: () => act(id) }, face("wah"));
}
