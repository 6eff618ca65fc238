// A move that the server has not answered yet. The page shows it as made, since a line can be slow.

import { word } from "../shared/text.js";

/** @import { Hand, Play } from "../scenes.d.ts" */

/** It outlives a screen, which a new session makes afresh. @type {{hand: Hand, move: string, isLost: boolean} | null} */
let sent = null;
// Whatever the server has not heard when a new link opens, it will never hear.
addEventListener("attached", () => sent && Object.assign(sent, { isLost: true }));

export const isSending = () => sent !== null && !sent.isLost;
export const wasLost = () => Boolean(sent?.isLost);

/** @param {Hand} hand @param {string} move @param {boolean} hasLeft whether there was a link to send it on */
export function noteSent(hand, move, hasLeft) {
  sent = { hand, move, isLost: !hasLeft };
}

/** The server answers with another turn, whether it takes the move or not. @param {Play} body @returns {Play} */
export function withSentMove(body) {
  const { front } = body;
  if (!sent) return body;
  if (front.type === "Hand" && front.position === sent.hand.position) {
    // A lost card comes back picked, so that one tap plays it again.
    if (sent.isLost) return { ...body, front: { ...front, suggested: front.first && sent.move } };
    if (front.turn === sent.hand.turn) return made(body, front, sent.move);
  }
  sent = null;
  return body;
}

/** @param {Play} body @param {Hand} hand @param {string} move @returns {Play} */
function made(body, hand, move) {
  const place = hand.slots.findIndex((slot) => slot.card === move);
  const slots = hand.slots.flatMap(({ card }, at) => (card && at !== place ? [{ move: card, card }] : []));
  const front = { ...hand, slots, turn: "", first: null, suggested: null };
  const talk = body.keeps_talk
    ? body.talk
    : [{ text: [word("sending")], tone: /** @type {const} */ ("plain") }];
  if (place < 0) return { ...body, front, talk };
  const seats = body.seats.map(({ card, led, winning, to_move, ...seat }, number) => {
    if (number === hand.seat) return { ...seat, card: move };
    return body.trick_over ? seat : { ...seat, card, led, winning };
  });
  return { ...body, front, talk, seats, trick_over: false };
}
