// The drawings that only the host's page has: a garland, a rangoli and its buttons' icons.

import { icon } from "../drawings/icons.js";
import { at, beadRing, circle, dot, fill, line, petals, picture } from "../drawings/svg.js";

const SWAG = 80; // wide
const SWAGS = 48; // enough for the widest screen
const FLOWERS = 7; // to a swag

/** @type {Record<string, string>} */
const ICONS = {
  play: "M7 4.5 19.5 12 7 19.5z",
  television: "M5 5H19q2 0 2 2V15q0 2-2 2H5q-2 0-2-2V7q0-2 2-2M8 21H16M12 17V21",
  save_copy: "M12 3V15M7 10.5 12 15.5 17 10.5M4 16V18q0 2 2 2H18q2 0 2-2V16",
  stop: "M12 3V12M7 6.3a8 8 0 1 0 10 0",
};

/** @param {string} action */
export function actionIcon(action) {
  if (!(action in ICONS)) return icon("people");
  return picture(`icon icon-host-${action}`, "0 0 24 24", () => line("", 2, ICONS[action]));
}

/** Marigolds and mango leaves, as over a door on a feast day. */
export function garland() {
  const drawing = picture("garland", `0 0 ${SWAG * SWAGS} 40`, () => {
    const leaf = fill("leaf", "M0 2C9 12 7 26 0 38-7 26-9 12 0 2") + line("vein", 0.8, "M0 8V33");
    const flowers = Array.from({ length: FLOWERS }, (_, place) => {
      const along = place / FLOWERS;
      const [outer, inner] = place % 2 ? ["marigold", "pollen"] : ["pollen", "marigold"];
      const flower = [fill(outer, petals(9, 5.5, 8)), dot(inner, 0, 0, 2.6)];
      return at(along * SWAG, 4 + 56 * along * (1 - along), 1, ...flower);
    });
    const tile = `${leaf}${at(SWAG, 0, 1, leaf)}${flowers.join("")}${at(SWAG, 0, 1, flowers[0])}`;
    return `<pattern id="swag" width="${SWAG}" height="40" patternUnits="userSpaceOnUse">${tile}</pattern>
      <rect width="100%" height="100%" fill="url(#swag)"/>`;
  });
  drawing.setAttribute("preserveAspectRatio", "xMidYMin slice");
  return drawing;
}

export function rangoli() {
  return picture("rangoli", "-100 -100 200 200", () =>
    [
      line("", 0.7, petals(24, 84, 99) + petals(24, 84, 93, 0.5) + petals(16, 60, 76)),
      line("", 0.7, circle(84) + circle(77) + circle(60)),
      beadRing("", 2, 80.5, 72),
    ].join(""),
  );
}
