// The buttons' icons, drawn in the colour of the text around them.

import { circle, fill, line, picture } from "./svg.js";

/** @param {string} path */
const stroke = (path) => line("", 2, path);

const ICONS = {
  menu: stroke("M4 6H20M4 12H20M4 18H20"),
  close: stroke("M6 6 18 18M18 6 6 18"),
  chat: stroke("M6 4H18q3 0 3 3v7q0 3-3 3H12L7 21V17H6q-3 0-3-3V7q0-3 3-3M8 9H16M8 12.5H13"),
  undo: stroke("M8 4 3.5 8.5 8 13M4 8.5H14.5a5.5 5.5 0 0 1 0 11H9"),
  star: fill("", "M12 1.5 15.2 8.3 22.5 9.2 17.1 14.3 18.5 21.6 12 18 5.5 21.6 6.9 14.3 1.5 9.2 8.8 8.3z"),
  bot:
    stroke("M7 8H17q3 0 3 3v6q0 3-3 3H7q-3 0-3-3V11q0-3 3-3M12 8V4M9 12.5V14M15 12.5V14M1 13v2M23 13v2") +
    fill("", circle(2, 12, 3.5)),
  bulb: stroke("M9 17C9 14 5.5 13 5.5 9a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8zM10 21h4"),
  turns: stroke("M4.5 9A8 8 0 1 1 5 16M3.5 4 4.5 9 9.5 8"),
  left: stroke("M15 5 8 12 15 19"),
  right: stroke("M9 5 16 12 9 19"),
  pencil: stroke("M4 20 5 15.5 16 4.5q1.7-1.2 3.5.5t.5 3.5L8.5 19zM14 6.5 18 10.5"),
  shuffle: stroke(
    "M3 7H6C12 7 12 17 18 17H21M3 17H6C12 17 12 7 18 7H21M18.5 4 21.5 7 18.5 10M18.5 14 21.5 17 18.5 20",
  ),
  video: stroke("M5 6H13q3 0 3 3v6q0 3-3 3H5q-3 0-3-3V9q0-3 3-3M16 11 22 7.5v9L16 13"),
  globe: stroke(`${circle(9, 12, 12)}M3 12H21M12 3C7 8 7 16 12 21 17 16 17 8 12 3`),
  // The menu's groups.
  play: stroke("M6 6H13q2 0 2 2V19q0 2-2 2H6q-2 0-2-2V8q0-2 2-2M10 3H17q3 0 3 3V17"),
  look_back: stroke(
    "M7 4H17V9a5 5 0 0 1-10 0zM7 6H3.5Q3.5 11 7.5 11M17 6H20.5Q20.5 11 16.5 11M12 14V20M8 20H16",
  ),
  people: stroke(
    `${circle(3.5, 9, 8)}M2.5 20a6.5 5.5 0 0 1 13 0M16 4.6a3.5 3.5 0 0 1 0 6.8M18 15q3.5 1.2 3.5 5`,
  ),
  help: stroke(`${circle(9.5, 12, 12)}M9 9.5a3 3 0 1 1 4.5 2.6Q12 13 12 14M12 17.3v.2`),
  text_size: stroke("M1.5 19 5 10.5 8.5 19M2.8 16.3H7.2M11.5 19 17 5 22.5 19M13.4 14.5H20.6"),
  leave: stroke("M10 4H6q-2 0-2 2V18q0 2 2 2H10M10 12H21M17 8 21 12 17 16"),
  settings: stroke(`M3 7H12M18 7H21M3 17H6M12 17H21${circle(3, 15, 7)}${circle(3, 9, 17)}`),
  host: stroke("M5 19 3 7 8.5 11.5 12 5 15.5 11.5 21 7 19 19z"),
  check: stroke("M4.5 13 9.5 18 19.5 6.5"),
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  if (!(name in ICONS)) throw new RangeError(`${name} is not an icon`);
  return picture(`icon icon-${name}`, "0 0 24 24", () => ICONS[name]);
}
