// Drawing the text that the server has rendered. The page holds no sentences of its own.

import { cardFace, suitIcon } from "../drawings/cards.js";
import { face } from "../drawings/face.js";
import { h } from "./dom.js";

/** @import { Text, Words } from "../scenes.d.ts" */

// The terminal marks some lines with these. The page has colour and shape for that.
const DECORATION = /^[▸★] /;
const STOP = /^[.,:;!?)।。，、：；！？）]+/;

/** @type {Words} */
let labels = { type: "Words", language: "en", words: {}, cards: {} };

/** @param {Words} words */
export function setWords(words) {
  labels = words;
  document.documentElement.lang = words.language;
}

/** One of the page's own labels. @param {string} name */
export function word(name) {
  return plain(labels.words[name] ?? []);
}

/** A card as a screen reader says it. @param {string} card */
export function cardName(card) {
  return labels.cards[card];
}

/** For an attribute, or a screen reader. @param {Text} text */
export function plain(text) {
  const words = text.map((span) => {
    if (typeof span === "string") return span.replace(DECORATION, "");
    return span[1] === "card" ? cardName(String(span[2])) : span[0];
  });
  return words.join("");
}

/** @param {Text | null | undefined} text */
export function spans(text) {
  return (text ?? []).map((span, at, all) => {
    if (typeof span === "string")
      return span.slice(stopAfterCard(all, at - 1).length).replace(DECORATION, "");
    const [words, kind, about] = span;
    const stop = stopAfterCard(all, at);
    if (stop) return h("span.unbroken", {}, chip(String(about)), stop);
    if (kind === "card") return chip(String(about));
    if (kind.endsWith("team")) return h(`b.team-${about}`, {}, words);
    return kind === "key" ? h("kbd", {}, words) : name(words);
  });
}

/** A browser would let the punctuation after a card begin a line. @param {Text} text @param {number} at */
function stopAfterCard(text, at) {
  const [span, next] = [text[at], text[at + 1]];
  const follows = Array.isArray(span) && span[1] === "card" && typeof next === "string";
  return follows ? (next.match(STOP)?.[0] ?? "") : "";
}

/** Someone's own words, which must not be translated or reorder what is around them. @param {string} words */
export function name(words) {
  return h("bdi", { translate: "no" }, words);
}

/** A card among words. Its suit is drawn, since phones turn the symbols into emoji. @param {string} card */
export function chip(card) {
  const rank = card[0] === "T" ? "10" : card[0];
  return h(`span.chip.ink-${card[1]}`, asImage(cardName(card)), rank, suitIcon(card[1]));
}

/** @param {string} card @param {string} [classes] */
export function picture(card, classes = "") {
  return h(`div.card.${classes}`, asImage(cardName(card)), cardFace(card));
}

/** @param {string} label */
export function asImage(label) {
  return { role: "img", "aria-label": label, translate: "no" };
}

/** A team's faces are round or square, so that colour is not needed. @param {string} which @param {number} team */
export function avatar(which, team) {
  return h(`span.avatar.team-${team}`, asImage(word(`team${team}`)), face(which));
}

/** "Us" or "Them" on a screen with one player, and otherwise the team's own name. @param {number} team @param {number | null} us */
export function teamName(team, us) {
  return word(us === null ? `team${team}` : team === us ? "us" : "them");
}

const MOST_FOUND = 48; // typing finds the others

/**
 * Those whose names hold what has been typed, in any letter case.
 * @template {{name: string}} T @param {T[]} people @param {string} typed
 */
export function matching(people, typed) {
  const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();
  const wanted = fold(typed.trim());
  return people.filter((one) => fold(one.name).includes(wanted)).slice(0, MOST_FOUND);
}
