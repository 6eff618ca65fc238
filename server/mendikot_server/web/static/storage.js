// Remembers values between visits. Where the browser refuses, as in some private modes, they last for this visit.

import { h } from "./shared/dom.js";
import { pageScope } from "./shared/scope.js";

const PREFIX = "mendikot.";
// A message may have 8 KiB, and one that is posted is quoted once more.
const PART_BYTES = 6000;
const MAX_KEY_LENGTH = 200;
const DOWNLOAD_MS = 60_000;

/** @param {() => Storage} open It throws where the browser refuses. */
function store(open) {
  /** What the browser would not store. @type {Map<string, string | null>} */
  const unsaved = new Map();
  return {
    /** @param {string} key @returns {unknown} null if nothing readable is stored */
    load(key) {
      try {
        const text = unsaved.has(key) ? unsaved.get(key) : open().getItem(PREFIX + key);
        return JSON.parse(text ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value anything that JSON can hold; null forgets the key */
    save(key, value) {
      const text = value === null || value === undefined ? null : JSON.stringify(value);
      try {
        if (text === null) open().removeItem(PREFIX + key);
        else open().setItem(PREFIX + key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
  };
}

export const { load, save } = store(() => localStorage);
/** These values belong to one tab, and last through its reloads. */
export const ofTab = store(() => sessionStorage);

/** The phone's profile, which only its session in the server reads. @returns {Record<string, string>} */
function stored() {
  const saved = load("profile");
  const entries = saved && typeof saved === "object" ? Object.entries(saved) : [];
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "string"));
}

/** The profile in parts that each fit a message. @returns {Record<string, string>[]} */
export function storedParts() {
  /** @type {Record<string, string>[]} */
  const parts = [];
  let room = 0;
  for (const [key, value] of Object.entries(stored())) {
    const bytes = new Blob([JSON.stringify([key, value])]).size;
    if (bytes > PART_BYTES || key.length > MAX_KEY_LENGTH) continue; // no session wrote it
    if (bytes > room) {
      parts.push({});
      room = PART_BYTES;
    }
    parts[parts.length - 1][key] = value;
    room -= bytes;
  }
  return parts;
}

/** @param {string} key @param {string | null} value null removes it */
export function keep(key, value) {
  const { [key]: _replaced, ...others } = stored();
  save("profile", value === null ? others : { ...others, [key]: value });
}

/** Call back when another tab has gained or lost a seat token. @param {() => void} call */
export function onTokensChanged(call) {
  /** @param {string | null} profile */
  const count = (profile) => profile?.match(/"seats\//g)?.length;
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key === `${PREFIX}profile` && count(oldValue) !== count(newValue)) call();
  });
}

/** Saves a file among the browser's downloads. @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  pageScope.timer().set(DOWNLOAD_MS, () => URL.revokeObjectURL(href));
}
