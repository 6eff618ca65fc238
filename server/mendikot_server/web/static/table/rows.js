// Parts a hand into two rows. A suit stays whole, and the longer row is as short as it can be.

/** @import { Slot } from "../scenes.d.ts" */

/** The suit of a card, or else the kind of move, such as a call. @param {Slot} slot */
export function groupOf({ card, move }) {
  return card ? card[1] : move.split(" ")[0];
}

/**
 * @param {Slot[]} slots
 * @returns {Set<string>} the groups of the lower row. Among equal partings, the one nearest the hand's order wins.
 */
export function lowerRow(slots) {
  const all = slots.map(groupOf);
  const groups = [...new Set(all)].reverse();
  const partings = Array.from({ length: 2 ** Math.max(0, groups.length - 1) }, (_, chosen) => {
    const lower = new Set(groups.filter((_, place) => chosen & (1 << place)));
    const count = all.filter((group) => lower.has(group)).length;
    return { lower, longest: Math.max(count, all.length - count) };
  });
  return partings.reduce((best, parting) => (parting.longest < best.longest ? parting : best)).lower;
}

/** Whether a gap goes before this slot. A hand that is sorted by rank has none. @param {Slot[]} slots @param {number} place */
export function startsSuit(slots, place) {
  const groups = slots.map(groupOf);
  return (
    place > 0 && groups.indexOf(groups[place]) === place && groups.lastIndexOf(groups[place - 1]) < place
  );
}
