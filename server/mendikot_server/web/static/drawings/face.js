// A person's face, or a reaction's. All of them are in one file, which the browser fetches once.

import { h } from "../shared/dom.js";

/** @param {string} name */
export function face(name) {
  return h("img.face", { src: `/drawings/faces.svg#${name}`, alt: "", draggable: "false" });
}
