// Puts together a frame that came in pieces, most of which the page has had before. pieces.py cuts them.

/** @import { Frame, Pieces } from "./scenes.d.ts" */

/** @type {string[]} */
const had = [];

/** @param {Pieces} message @returns {Frame} */
export function unpack({ known, pieces }) {
  had.length = known;
  for (const piece of pieces) {
    if (typeof piece === "string") had.push(piece);
    else for (let step = 0; step < piece[1]; step++) had.push(had[piece[0] + step]);
  }
  return JSON.parse(had.slice(known).join(","));
}
