// The page's entry. It passes the server's scenes to the screens, and their taps back. It knows no rules.

import { connect } from "./connection.js";
import { drawDialog } from "./dialogs/dialogs.js";
import { prepareFaces } from "./drawings/cards.js";
import { unpack } from "./pieces.js";
import { tell } from "./shared/announcer.js";
import { byId, focus, h, setAttribute, update } from "./shared/dom.js";
import { isComposing } from "./shared/drafts.js";
import { fan } from "./shared/moments.js";
import { openScope, pageScope } from "./shared/scope.js";
import { screens, styles } from "./shared/screens.js";
import { setEnabled } from "./shared/sounds.js";
import { hasVoice, setSpeaking } from "./shared/speech.js";
import { guardSecondTaps, markTapped, unmarkTapped } from "./shared/taps.js";
import { setWords, spans, word } from "./shared/text.js";
import { IS_FAR } from "./socket.js";
import { download, keep, ofTab, onTokensChanged, storedParts } from "./storage.js";

// The screens on the way to a table.
import "./entry/entry.js";
import "./table/table.js";
import "./table/lobby.js";
import "./table/play.js";

/** @import { Frame, Message, Shown, TurnedAway } from "./scenes.d.ts" */
/** @import { Scope } from "./shared/scope.js" */
/** @import { Act, Screen } from "./shared/screens.js" */

/** The scripts of the other screens, by type of scene or body. Each is fetched when it is first shown. */
const unloaded = new Map([
  ["RoundResult", "./table/result.js"],
  ["ReviewScene", "./review/review.js"],
  ["Room", "./evening/room.js"],
  ["Scorepad", "./scorekeeping/scorepad.js"],
  ["HostScene", "./host/host.js"],
]);

// A short drop is normal for a phone, and is no news.
const QUIET_DROP_MS = 1500;
const LONG_DROP_MS = 15_000; // far away, the address may then have changed
const MAX_KEY_LENGTH = 200;
const MAX_SPARE_ENTRIES = 3;

const query = new URLSearchParams(location.search);
const watch = query.has("watch");
const host = query.has("host");
const deal = query.get("deal")?.slice(0, MAX_KEY_LENGTH) ?? null;
/** @type {{send: (message: Message) => boolean, stop: () => void}} */
let link;
let session = sessionBeforeReload();
/** @type {{id: string, screen: Screen<any>, scope: Scope} | null} */
let shown = null;
/** @type {Frame | null} */
let latest = null;
const dropTimer = pageScope.timer();
// Chromium skips the entries of a page that adds one straight after Back, and Back then leaves the game.
let cameByBack = false;
/** The dialog that was last drawn. @type {number | undefined} */
let dialogLayer;
let wasSpeechOn = true;

takeKey();
document.body.classList.toggle("television", watch);
// No scene is drawn before its styles have come. A top-level await would stop older televisions.
Promise.resolve(watch && import("./television/television.js"))
  .then(() => Promise.all(styles))
  .then(start, () => dispatchEvent(new Event("filelost")));

function start() {
  prepareFaces();
  guardSecondTaps();
  link = connect({
    onOpen() {
      for (const values of storedParts()) link.send({ type: "Stored", values });
      link.send({ type: "Open", watch, host, session, language: query.get("lang"), deal, in_pieces: IS_FAR });
    },
    onMessage: hear,
    onStatus(status) {
      dropTimer.clear();
      document.body.classList.remove("offline");
      if (status === "lost") dropTimer.set(QUIET_DROP_MS, sayOffline);
    },
  });
}

/** A reload goes on where it was. A copied tab has the same storage, but needs a session of its own. */
function sessionBeforeReload() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const key = ofTab.load("session");
  // A phone that is short of memory drops a page that is out of sight, and loads it again on return.
  const isReload = arrival?.type === "reload" || ("wasDiscarded" in document && document.wasDiscarded);
  // A link's key is read only by a new session.
  return isReload && !location.hash && typeof key === "string" ? key : null;
}

/** A link's key leaves the address at once, and waits in the profile. keys.py reads it from there. */
function takeKey() {
  const [, owners, key] = location.hash.match(/^#(owner=)?(.+)/) ?? [];
  if (!key) return;
  keep(owners ? "owner" : "join", JSON.stringify({ key: key.slice(0, MAX_KEY_LENGTH) }));
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} key */
function attached(key) {
  session = key;
  ofTab.save("session", key);
  dispatchEvent(new Event("attached"));
  // The session has the language and the deal now, and a reload must not undo a later choice.
  query.delete("lang");
  history.replaceState(history.state, "", watch ? "/?watch" : host ? "/?host" : "/");
}

function sayOffline() {
  document.body.classList.add("offline");
  const scene = latest?.screen?.scene;
  warn(scene?.type === "TableScene" && scene.seated ? "reconnecting_seated" : "reconnecting");
  if (IS_FAR) dropTimer.set(LONG_DROP_MS, () => warn("ask_for_a_link"));
}

/** @param {Parameters<typeof word>[0]} label */
function warn(label) {
  update(byId("status"), label, () => [h("div.notice.warn", {}, h("p", {}, word(label)))]);
}

/** @param {Message} message */
function hear(message) {
  if (message.type === "Frame") take(message);
  else if (message.type === "Pieces") take(unpack(message));
  else if (message.type === "Say") tell(message.lines);
  else if (message.type === "Attached") attached(message.session);
  else if (message.type === "Words") setWords(message);
  else if (message.type === "Keep") keep(message.key, message.value);
  else if (message.type === "Download") download(message.name, message.text);
  else if (message.type === "TurnedAway") turnAway(message);
}

/** @param {TurnedAway} message */
function turnAway({ language, title, text }) {
  link.stop();
  dropTimer.clear();
  update(byId("status"), null, () => []);
  latest = null;
  drawScreen(null);
  drawDialog(undefined, "", acting(-1));
  document.documentElement.lang = language;
  const words = [h("h1", {}, spans(title)), h("p", { role: "alert" }, spans(text))];
  byId("screen").replaceChildren(h("div.turned-away", {}, fan(["TS", "TH", "TC", "TD"]), words));
}

/** @param {number} layer @returns {Act} */
function acting(layer) {
  return (action, typed = "", position = -1) => {
    // A card answers by moving.
    if (position < 0) markTapped();
    return link.send({ type: "Do", layer, action, typed, position });
  };
}

/** A card sets off at once, and the words follow a frame later, so that a slow phone does not hold it up. @param {Frame} frame */
function take(frame) {
  const { screen } = frame;
  const isSameScreen = screen && shown?.id === screenId(screen);
  const missing = typesIn(screen).find((type) => unloaded.has(type));
  latest = frame;
  unmarkTapped();
  if (missing) {
    // The screen that it replaces may show a hand, which cannot wait for the network.
    drawScreen(null);
    load(missing);
  } else if (isSameScreen && !document.hidden && shown?.screen.moveCards?.(screen.scene)) {
    pageScope.afterPaint(() => latest === frame && draw(frame));
  } else {
    draw(frame);
  }
}

/** @param {Shown | null} screen @returns {string[]} */
function typesIn(screen) {
  if (!screen) return [];
  const { scene } = screen;
  return scene.type === "TableScene" && scene.body ? [scene.type, scene.body.type] : [scene.type];
}

/** @param {string} type */
async function load(type) {
  try {
    await import(/** @type {string} */ (unloaded.get(type)));
  } catch {
    dispatchEvent(new Event("filelost"));
    return;
  }
  await Promise.all(styles);
  if (unloaded.delete(type) && latest) take(latest);
}

/** @param {Shown | null} screen */
function screenId(screen) {
  return `${session} ${screen?.layer}`;
}

/** @param {Frame} frame */
function draw(frame) {
  const { screen, dialog, look } = frame;
  const classes = [`text-${look.text_size}`, look.four_colours && "four-colour", watch && "for-television"];
  setAttribute(document.documentElement, "class", classes.filter(Boolean).join(" "));
  setEnabled(look.sound);
  setSpeaking(look.speech);
  drawScreen(screen);
  drawDialog(dialog?.scene, `${session} ${dialog?.layer}`, acting(dialog?.layer ?? -1));
  drawStatus(frame);
  if (wayBack(frame)) addSpareEntry(dialog !== null && dialog.layer !== dialogLayer);
  dialogLayer = dialog?.layer;
}

/** Only the page knows that speech, just switched on, has no voice. It says so until the dialog closes. @param {Frame} frame */
function drawStatus({ dialog, reminder, look }) {
  if (!dialog || !look.speech) wasSpeechOn = look.speech;
  const text = look.speech && !wasSpeechOn && !hasVoice() ? [word("no_voice")] : reminder;
  update(byId("status"), text, () => [text && h("div.notice.turn", {}, h("p", {}, spans(text)))]);
}

/** Back uses up these entries instead of leaving the game. A dialog may lead back to a list, so each adds one. @param {boolean} isNewDialog */
function addSpareEntry(isNewDialog) {
  const spares = Number(history.state) || 0;
  if (spares === 0 || (isNewDialog && !cameByBack && spares < MAX_SPARE_ENTRIES))
    history.pushState(spares + 1, "");
}

/** @param {Shown | null} screen */
function drawScreen(screen) {
  const id = screenId(screen);
  if (!screen || shown?.id !== id) {
    shown?.scope.end();
    shown = screen && makeScreen(screen);
    byId("screen").replaceChildren(shown?.screen.root ?? "");
  }
  if (screen) shown?.screen.draw(screen.scene);
}

/** @param {Shown} screen */
function makeScreen(screen) {
  const scope = openScope();
  return { id: screenId(screen), screen: screens[screen.scene.type](acting(screen.layer), scope), scope };
}

/** What Back and Esc do. @param {Frame} frame */
function wayBack({ screen, dialog }) {
  if (dialog) return () => acting(dialog.layer)("close");
  const action = screen && shown?.screen.back?.(screen.scene);
  return action ? () => acting(screen.layer)(action) : null;
}

addEventListener("turnedaway", (event) => turnAway(/** @type {CustomEvent} */ (event).detail));

// A link that differs only after the # does not load the page by itself.
addEventListener("hashchange", () => location.hash && location.reload());

// A session reads the tokens once, so its first screen would ask again who this is, and replace the token.
onTokensChanged(() => latest?.screen?.scene.type === "Entry" && !latest.dialog && location.reload());

addEventListener("click", () => {
  cameByBack = false;
});

addEventListener("popstate", () => {
  cameByBack = true;
  if (latest) wayBack(latest)?.();
});

document.addEventListener("keydown", (event) => {
  if (!latest || event.altKey || event.ctrlKey || event.metaKey || isComposing(event)) return;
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
