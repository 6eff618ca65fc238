// Remembers values between visits. Where the browser refuses, as in some private modes, they last for this visit.

const PREFIX = "mendikot.";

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
