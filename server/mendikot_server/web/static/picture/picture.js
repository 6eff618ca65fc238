// Turns a drawing from the server into a picture that a phone can save or share.

import { h } from "../shared/dom.js";
import { loadStyles } from "../shared/screens.js";
import { plain, spans } from "../shared/text.js";

/** @import { Drawing, Text } from "../scenes.d.ts" */

loadStyles(import.meta.url);

const PNG = "image/png";

/** @param {Drawing} drawing */
export async function pictureParts({ svg, file, about, save, share, hint }) {
  const canvas = await painted(svg);
  // An app's own browser can save a data address, but not a blob's.
  const address = canvas.toDataURL(PNG);
  const download = () => h("a", { href: address, download: file }).click();
  const buttons = [
    "canShare" in navigator && (await shareButton(canvas, file, share)),
    h("button", { click: download }, spans(save)),
  ];
  return [
    h("img", { src: address, alt: plain(about) }),
    h("div.picture-buttons", {}, buttons),
    h("p.muted", {}, spans(hint)),
  ];
}

/** Only a secure address can share. @param {HTMLCanvasElement} canvas @param {string} name @param {Text} label */
async function shareButton(canvas, name, label) {
  const blob = await new Promise((done) => canvas.toBlob(done, PNG));
  const files = [new File([blob], name, { type: PNG })];
  // A browser rejects when the player thinks better of it.
  const click = () => navigator.share({ files }).catch(() => {});
  return navigator.canShare({ files }) && h("button", { click }, spans(label));
}

/** @param {string} svg */
async function painted(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas;
}
