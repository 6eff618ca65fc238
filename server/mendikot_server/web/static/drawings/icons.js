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
  tricks: stroke("M5 8H12q2 0 2 2V19q0 2-2 2H5q-2 0-2-2V10q0-2 2-2M8 4.5H15q2.5 0 2.5 2.5V17M21 6V13"),
  bot:
    stroke("M7 8H17q3 0 3 3v6q0 3-3 3H7q-3 0-3-3V11q0-3 3-3M12 8V4M9 12.5V14M15 12.5V14M1 13v2M23 13v2") +
    fill("", circle(2, 12, 3.5)),
  bulb: stroke("M9 17C9 14 5.5 13 5.5 9a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8zM10 21h4"),
  turns: stroke("M4.5 9A8 8 0 1 1 5 16M3.5 4 4.5 9 9.5 8"),
  left: stroke("M15 5 8 12 15 19"),
  right: stroke("M9 5 16 12 9 19"),
  pencil: stroke("M4 20 5 15.5 16 4.5q1.7-1.2 3.5.5t.5 3.5L8.5 19zM14 6.5 18 10.5"),
  check: stroke("M4.5 13 9.5 18 19.5 6.5"),
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  if (!(name in ICONS)) throw new RangeError(`${name} is not an icon`);
  return picture(`icon icon-${name}`, "0 0 24 24", () => ICONS[name]);
}
