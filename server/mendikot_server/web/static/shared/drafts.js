// What has been typed and not sent is kept, so that no stray key, gesture or reload loses it.

import { ofTab } from "../storage.js";

/**
 * Puts back what was last typed in a field, and keeps what is typed from now on.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} name tells this field from others
 * @returns {() => void} forgets the draft
 */
export function keepDraft(input, name) {
  const key = `draft ${name}`;
  const draft = ofTab.load(key);
  if (typeof draft === "string") input.value = draft;
  input.addEventListener("input", () => ofTab.save(key, input.value || null));
  return () => ofTab.save(key, null);
}

/** Whether a key belongs to an input method, as when Esc drops a half-made letter. @param {KeyboardEvent} event */
export function isComposing(event) {
  // Safari ends the composition first, and only this code shows whose key it was.
  return event.isComposing || event.keyCode === 229;
}

/** A browser would cut a paste inside a letter, so a field takes more than the server does, which says so. */
export const MAX_TYPED = "1000";
