// The page's entry. It passes the server's scenes to the screens, and their taps back. It knows no rules.

import { connect } from "./connection.js";
import { drawDialog } from "./dialogs/dialogs.js";
import { prepareFaces } from "./drawings/cards.js";
import { tell } from "./shared/announcer.js";
import { afterPaint, byId, focus, h, setAttribute, update } from "./shared/dom.js";
import { screens, styles } from "./shared/screens.js";
import { setEnabled } from "./shared/sounds.js";
import { setWords, spans, word } from "./shared/text.js";
import { keep, storedParts } from "./storage.js";

// The screens.
import "./entry/entry.js";
import "./table/table.js";
import "./table/lobby.js";
import "./table/play.js";
import "./table/result.js";
import "./evening/room.js";
import "./review/review.js";

/** @import { Frame, Message, Shown } from "./scenes.d.ts" */
/** @import { Act, Screen } from "./shared/screens.js" */

// A short drop is normal for a phone, and is no news.
const QUIET_DROP_MS = 1500;
const MAX_KEY_LENGTH = 200;

const query = new URLSearchParams(location.search);
const watch = query.has("watch");
/** @type {{send: (message: Message) => void}} */
let link;
/** @type {string | null} */
let session = null;
/** @type {{id: string, screen: Screen<any>} | null} */
let shown = null;
/** @type {Frame | null} */
let latest = null;
let dropTimer = 0;
// Whether the history has an entry of ours, for Back to use up instead of leaving the game.
let hasSpareEntry = false;

takeOwnerKey();
document.body.classList.toggle("television", watch);
// No scene is drawn before its styles have come. A top-level await would stop older televisions.
Promise.all(styles).then(start);

function start() {
  prepareFaces();
  link = connect({
    onOpen() {
      for (const values of storedParts()) link.send({ type: "Stored", values });
      link.send({ type: "Open", watch, session, language: query.get("lang") });
    },
    onMessage: hear,
    onStatus(status) {
      clearTimeout(dropTimer);
      document.body.classList.remove("offline");
      if (status === "lost") dropTimer = setTimeout(sayOffline, QUIET_DROP_MS);
    },
  });
}

/** The key leaves the address at once, and waits in the profile until someone signs in with it. */
function takeOwnerKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (!key) return;
  keep("owner", JSON.stringify({ key: key.slice(0, MAX_KEY_LENGTH) }));
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} key */
function attached(key) {
  session = key;
  // The session has the language now, and a reload must not undo a later choice.
  query.delete("lang");
  history.replaceState(null, "", watch ? "/?watch" : "/");
}

function sayOffline() {
  document.body.classList.add("offline");
  update(byId("status"), "offline", () => [h("div.notice.warn", {}, h("p", {}, word("reconnecting")))]);
}

/** @param {Message} message */
function hear(message) {
  if (message.type === "Frame") take(message);
  else if (message.type === "Say") tell(message.lines);
  else if (message.type === "Attached") attached(message.session);
  else if (message.type === "Words") setWords(message);
  else if (message.type === "Keep") keep(message.key, message.value);
  else if (message.type === "Download") download(message.name, message.text);
}

/** @param {number} layer @returns {Act} */
function acting(layer) {
  return (action, typed = "") => link.send({ type: "Do", layer, action, typed });
}

/** A card sets off at once, and the words follow a frame later, so that a slow phone does not hold it up. @param {Frame} frame */
function take(frame) {
  const { screen } = frame;
  const isSameScreen = screen && shown?.id === screenId(screen);
  latest = frame;
  if (isSameScreen && !document.hidden && shown?.screen.moveCards?.(screen.scene)) {
    afterPaint(() => latest === frame && draw(frame));
  } else {
    draw(frame);
  }
}

/** @param {Shown | null} screen */
function screenId(screen) {
  return `${session} ${screen?.layer}`;
}

/** @param {Frame} frame */
function draw(frame) {
  const { screen, dialog, reminder, look } = frame;
  const classes = [`text-${look.text_size}`, look.four_colours && "four-colour", watch && "for-television"];
  setAttribute(document.documentElement, "class", classes.filter(Boolean).join(" "));
  setEnabled(look.sound);
  drawScreen(screen);
  drawDialog(dialog?.scene, `${session} ${dialog?.layer}`, acting(dialog?.layer ?? -1));
  update(byId("status"), reminder, () => [reminder && h("div.notice.turn", {}, h("p", {}, spans(reminder)))]);
  if (wayBack(frame) && !hasSpareEntry) {
    hasSpareEntry = true;
    history.pushState(null, "");
  }
}

/** @param {Shown | null} screen */
function drawScreen(screen) {
  const id = screenId(screen);
  if (!screen || shown?.id !== id) {
    shown = screen && { id, screen: screens[screen.scene.type](acting(screen.layer)) };
    byId("screen").replaceChildren(shown?.screen.root ?? "");
  }
  if (screen) shown?.screen.draw(screen.scene);
}

/** What Back and Esc do. @param {Frame} frame */
function wayBack({ screen, dialog }) {
  if (dialog) return () => acting(dialog.layer)("close");
  const action = screen && shown?.screen.back?.(screen.scene);
  return action ? () => acting(screen.layer)(action) : null;
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A link that differs only after the # does not load the page by itself.
addEventListener("hashchange", () => location.hash && location.reload());

addEventListener("popstate", () => {
  hasSpareEntry = false;
  if (latest) wayBack(latest)?.();
});

document.addEventListener("keydown", (event) => {
  if (!latest || event.altKey || event.ctrlKey || event.metaKey) return;
  const back = event.key === "Escape" && wayBack(latest);
  if (back) {
    back();
  } else if (event.key === "Enter" && event.repeat) {
    // A held key would pick a card and play it, and then lift the curtain.
    event.preventDefault();
  } else if (event.key === "Enter" && event.target === document.body) {
    const main = document.querySelector("[data-main]");
    event.preventDefault();
    focus(main);
    if (main instanceof HTMLElement) main.click();
  } else if (!latest.dialog) {
    shown?.screen.key?.(event);
  }
});
