// Keeping the screen from going to sleep. Browsers allow it only on a secure page, such as localhost.

/** @import { Scope } from "./scope.js" */

/** The browser lets go whenever the page is hidden, so the lock is asked for again. @param {Scope} scope */
export function keepAwake({ signal }) {
  async function lock() {
    // A phone that is saving its battery refuses, and then sleeps as usual.
    const held = document.hidden ? null : await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) held?.release();
    else if (held) signal.addEventListener("abort", () => held.release());
  }
  document.addEventListener("visibilitychange", lock, { signal });
  lock();
}
