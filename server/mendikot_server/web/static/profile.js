// Keeps the phone's profile for its session, which runs in the server. The page does not read the values.

import { load, save } from "./storage.js";

// It all has to fit in one message, so the values that were written longest ago give way.
const MOST_VALUES = 24;

/** @returns {Record<string, string>} */
export function stored() {
  const saved = load("profile");
  const entries = saved && typeof saved === "object" ? Object.entries(saved) : [];
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "string").slice(-MOST_VALUES));
}

/** @param {string} key @param {string | null} value null removes it */
export function keep(key, value) {
  const { [key]: _replaced, settings, ...others } = stored();
  const kept = key === "settings" ? {} : { settings };
  save("profile", { ...others, ...(value === null ? {} : { [key]: value }), ...kept });
}
