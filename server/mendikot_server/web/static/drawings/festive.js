// What a win is dressed in.

import { at, dot, fill, line, petals, picture } from "./svg.js";

const SWAGS = 24; // enough for a television; a narrower screen cuts off the ends
const SWAG_WIDTH = 72;
const FLOWERS = 8; // in each swag

/** A toran: marigolds and mango leaves, as hang over a door on a feast day. */
export function garland() {
  const drawing = picture("garland", `0 0 ${SWAGS * SWAG_WIDTH} 34`, () => {
    const leaf = fill("emerald", "M0 4C8 12 6 24 0 33-6 24-8 12 0 4") + line("pearl wash", 1, "M0 8V28");
    /** @param {number} place */
    const flower = (place) => {
      const [x, y] = [(place * SWAG_WIDTH) / FLOWERS, 4 + 9 * Math.sin((Math.PI * place) / FLOWERS)];
      return at(x, y, 1, dot(place % 2 ? "gold" : "saffron", 0, 0, 5.4), fill("pearl wash", petals(6, 1, 4)));
    };
    const swag = leaf + Array.from({ length: FLOWERS }, (_, place) => flower(place)).join("");
    return Array.from({ length: SWAGS }, (_, place) => at(place * SWAG_WIDTH, 0, 1, swag)).join("");
  });
  drawing.setAttribute("preserveAspectRatio", "xMidYMin slice");
  return drawing;
}

export function crown() {
  return picture("crown", "0 0 40 26", () =>
    [
      fill("gold", "M5 25 2 7 12 14 20 3 28 14 38 7 35 25z"),
      dot("pearl", 2.5, 6.5, 2.4),
      dot("pearl", 20, 3, 2.6),
      dot("pearl", 37.5, 6.5, 2.4),
      dot("ruby", 20, 18, 3),
    ].join(""),
  );
}
