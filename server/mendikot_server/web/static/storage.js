// Remembers values between visits. Where the browser refuses, as in some private modes, they last for this visit.

const PREFIX = "mendikot.";
// The profile has to fit in one message, so the values that were written longest ago give way.
const MOST_VALUES = 24;

/** What the browser would not store. @type {Map<string, string | null>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {unknown} null if nothing readable is stored
 */
export function load(key) {
  try {
    const text = unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(PREFIX + key);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value anything that JSON can hold; null forgets the key
 */
export function save(key, value) {
  const text = value === null || value === undefined ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** The phone's profile, which only its session in the server reads. @returns {Record<string, string>} */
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
