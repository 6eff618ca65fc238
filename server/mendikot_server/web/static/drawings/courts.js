// The jack, queen and king. Each is drawn about the middle of its face, and reaches the card's lower right corner.

import { at, beads, dot, fill, group, line, mirrored, petals } from "./svg.js";

const SHOULDERS = "M-48 64C-46 44-32 35-10 30H10C22 33 31 37 36 43V53q0 11-11 11z";
const NECK = fill("shade", "M-8 12H8L10 31 0 42-10 31z");
const EARS = mirrored(dot("shade", 18, 1, 4));
const NOSE = line("shade", 1.5, "M-3 7Q0 9.6 3 7");
const CHEEKS = mirrored(dot("blush", 11.5, 7, 3.6));
const EYE = [
  fill("pearl", "M3.5-.5Q8-6 13.5-1.5 8.5 2.5 3.5-.5"),
  dot("hair", 8, -1.4, 2.3),
  line("hair", 1.2, "M3.5-.5Q8-6 14-1.5"),
].join("");

/** @param {number} x @param {number} y @param {number} size */
const jewel = (x, y, size) => at(x, y, size, fill("gold", petals(8, 4, 7)), dot("ruby", 0, 0, 2.8));

/** He wears a pagdi with a plume, pearls and a proud moustache. */
function king() {
  return [
    fill("trim", "M14-22C30-16 33 8 30 38L17 34z"),
    fill("robe", SHOULDERS),
    fill(
      "trim",
      "M-48 64C-46 48-38 40-26 35-26 48-22 57-17 64zM24 35Q32 38 36 43V53q0 11-11 11H17Q24 52 24 35",
    ),
    mirrored(line("gold", 2.4, "M25 36Q24 52 17 62.5")),
    NECK,
    line("gold", 3.5, "M-11 30 0 41 11 30"),
    beads("pearl", 3.2, "M-16 33C-13 53 13 53 16 33"),
    jewel(0, 54, 1),
    EARS,
    mirrored(line("gold", 1.3, "M19 4a3 3.5 0 1 0 .1 0"), dot("pearl", 19, 11.5, 1.7)),
    fill("skin", "M-18-18H18V3C18 17 9 24 0 24S-18 17-18 3z"),
    mirrored(EYE, line("hair", 2.2, "M4-6.5Q9-9.5 14-6.5"), fill("hair", "M18.5-12V4L15.5-1V-12")),
    line("ruby", 1.8, "M-3.5 16.5Q0 18.5 3.5 16.5"),
    NOSE,
    mirrored(fill("hair", "M0 10C6 7 9 13 15 11Q19 9.5 17 5.5C24 8 21 17 12 17Q4 17 0 13.5")),
    fill("robe", "M-19-5C-34-14-32-38-12-44-4-52 16-50 22-40 34-32 31-12 19-5Q12-14 0-17-12-14-19-5"),
    fill("trim", "M-19-5C-24-8-27-13-28-19-16-30 4-40 19-43L25-37C10-33-8-22-19-5"),
    line("gold", 1.2, "M-28-26Q-16-39 6-48M-25-12Q-8-30 22-40M8-27Q20-24 28-18M15-32Q23-31 29-27"),
    line("gold", 3, "M-19-6Q-12-15 0-18 12-15 19-6"),
    fill("gold", "M-3-28C-11-44-6-64 10-67Q19-68 20-60C12-63 9-57 9-50S6-36 3-28"),
    line("pearl", 1.2, "M0-34C-2-46 0-58 9-63"),
    dot("ruby", 20, -57, 2.4),
    jewel(0, -27, 1.15),
    line("ruby", 2, "M0-13.5V-9"),
  ].join("");
}

/** She wears her sari over her head, a crescent bindi and a pearl nath. */
function queen() {
  const hem = "M-30 50C-22 30-27 12-25-6-24-24-13-32 0-32S24-24 25-6C26 8 26 20 20 32 12 46-4 56-16 62.5";
  return [
    fill("gold", "M-17-32-21-49-10-43Q-8-52 0-60 8-52 10-43L21-49 17-32z"),
    mirrored(dot("ruby", 21, -50, 2.2)),
    fill("ruby", "M0-53 3.5-46 0-41-3.5-46"),
    fill("robe", "M-46 64C-40 44-32 34-32-4-32-28-17-39 0-39S32-28 32-4C32 20 34 32 36 43V53q0 11-11 11z"),
    fill("hair", "M-26 36V-6C-24-40 24-40 26-6L22 34z"),
    fill("trim", "M-33 64-25 36-9 29H9L21 32-14 64z"),
    fill("skin", "M-7 14H7Q7 28 17 31L4 47Q-14 47-18 32-7 28-7 14"),
    fill("shade", "M-7 14H7V24Q0 29-7 24"),
    beads("gold", 3.4, "M-9 28Q0 37 9 28"),
    beads("pearl", 2.4, "M-14 32Q-6 47 10 39"),
    line("gold", 5, hem),
    beads("ruby", 1.8, hem, 4.5),
    beads("gold", 2.2, "M29 40Q20 53 4 60M31 51Q27 56 21 60", 6.5),
    fill("skin", "M0-22Q6-11 17-7V1C17 14 7 23 0 23S-17 14-17 1V-7Q-6-11 0-22"),
    CHEEKS,
    mirrored(EYE, line("hair", 1.1, "M4-6.5Q9-9.5 14-6.5M13-1.5 15.5-3")),
    mirrored(fill("gold", "M19 6 20 11Q23 13 23 17H15Q15 13 18 11"), beads("pearl", 2, "M16 18.5H23")),
    beads("gold", 1.8, "M0-29V-21"),
    dot("gold", 0, -19.5, 2.4),
    fill("ruby", "M-3.5-12Q0-9 3.5-12C3-6.5-3-6.5-3.5-12"),
    fill("ruby", "M-5.5 14Q-2 11.5 0 13 2 11.5 5.5 14 0 20.5-5.5 14"),
    NOSE,
    line("gold", 1.6, "M3.5 7C11 3 15 13 9 15 5 16 4 11 6 9"),
    beads("pearl", 2.7, "M10.5 7.5C14 11 12 16 7 15"),
    dot("emerald", 8.5, 11, 1.6),
  ].join("");
}

/** He is young, winks, and has a peacock's feather in his tilted pagdi. */
function jack() {
  return [
    fill("robe", SHOULDERS),
    NECK,
    fill("pearl", "M-11 27 0 36 11 27 13 32 8 64H-8L-13 32z"),
    beads("gold", 3, "M0 42V62", 8),
    fill("trim", "M-14 30-29 36Q-22 48-21 64H-8Q-8 44-14 30M14 30 25 35Q20 48 20 64H8Q8 44 14 30"),
    line("gold", 2, "M-21 56H-9M9 56H19M-20 60.5H-9M9 60.5H19"),
    group(
      "rotate(7)",
      EARS,
      dot("gold", -19, 6, 2),
      fill("hair", "M-19 0C-27-8-22-18-17-20H17C22-18 27-8 19 0z"),
      fill("skin", "M-17-8Q-10-10-7-16 2-9 17-9V2C17 15 8 23 0 23S-17 15-17 2z"),
      CHEEKS,
      group("scale(-1 1)", EYE),
      line("hair", 1.6, "M4.5-1Q9-4.5 13.5-1M4.5-6.5Q9-8 13.5-6M-4-7Q-9-10.5-13.5-7"),
      fill("pearl", "M-6.5 13.5Q0 15 7 13 5 19 0 19T-6.5 13.5"),
      mirrored(line("hair", 1.5, "M1.5 11Q6 13 9.5 10")),
      NOSE,
    ),
    group(
      "translate(10-32)rotate(22)",
      fill("emerald", "M0 4C-15-10-11-27 0-35 11-27 15-10 0 4"),
      fill("gold", "M0-7C-9-12-7-22 0-27 7-22 9-12 0-7"),
      dot("sapphire", 0, -15.5, 4),
      line("gold", 1.2, "M0 4V-8"),
    ),
    group(
      "rotate(-7)",
      fill("robe", "M-19-22C-20-36-9-40-3-45 4-40 20-38 20-22z"),
      line("gold", 1.2, "M-3-43Q-10-34-10-24M-3-43Q8-36 9-24"),
      fill("trim", "M-20-12C-32-15-31-27-19-28Q0-32 21-27C33-25 32-13 20-11Q0-18-20-12"),
      line("gold", 2.2, "M-20-12.5Q0-18 20-11.5"),
      beads("pearl", 2, "M-23-20Q0-26 25-19", 4.6),
      jewel(16, -25, 0.85),
    ),
  ].join("");
}

/** @type {Record<string, () => string>} */
export const COURTS = { J: jack, Q: queen, K: king };
