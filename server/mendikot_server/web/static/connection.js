// Keeps the page connected to its server through sleep, lost Wi-Fi and restarts. link.py is the other half.

import { openPolling, openSocket } from "./carriers.js";
import { IS_FAR } from "./socket.js";
import { load, save } from "./storage.js";

// The server writes its version here as it serves this file.
const GREETING = "v{{version}}";
const MESSAGE = "m";
const PING = "?";
const PONG = "!";

// From far away, opening a WebSocket takes three slow round trips.
const FAR_MS = IS_FAR ? 1500 : 0;
// A WebSocket has this long to itself, and then plain requests race it.
const HEAD_START_MS = 400 + FAR_MS;
// It has less once it has lost that race.
const SHORT_HEAD_START_MS = 100 + FAR_MS;
const ATTEMPT_MS = 4000 + FAR_MS;
// The server pings every two seconds.
const OVERDUE_MS = 3000;
const SILENCE_MS = 7000;
// A woken page waits this long to hear whether its old connection is alive.
const PROBE_MS = 400 + FAR_MS;
const RETRY_MS = [0, 250, 500, 1000, 2000];
const RELOAD_AGAIN_MS = 5000;

/** @typedef {import("./carriers.js").Carrier} Carrier */
/** @typedef {"connecting" | "open" | "lost"} Status "connecting" lasts until the first attempt ends. */

/**
 * Connects at once, and again whenever the connection is lost.
 * @param {object} listeners
 * @param {() => void} listeners.onOpen Each time, the server has made a new handler that knows nothing yet.
 * @param {(message: any) => void} listeners.onMessage
 * @param {(status: Status) => void} listeners.onStatus It is first called before `connect` returns.
 * @returns {{send: (message: unknown) => boolean, stop: () => void}} `send` keeps nothing for later, and says whether it could send.
 */
export function connect({ onOpen, onMessage, onStatus }) {
  /** @type {Status} */
  let status = "connecting";
  /** The carriers that are racing, or the one that won. @type {Set<Carrier>} */
  const carriers = new Set();
  /** @type {Carrier | null} */
  let chosen = null;
  let failures = 0;
  let isStopped = false;
  let headStart = HEAD_START_MS;
  // These are times by the wall clock, since the other clocks stand still while a phone sleeps.
  let attempted = 0;
  let heard = 0;
  // These are timers. The second is 0 once plain requests have joined the race.
  let deadline = 0;
  let fallback = 0;

  /** @param {Status} next */
  function report(next) {
    if (status === next) return;
    status = next;
    onStatus(next);
  }

  /** @param {() => void} action @param {number} delay */
  function setDeadline(action, delay) {
    clearTimeout(deadline);
    deadline = setTimeout(action, delay);
  }

  /** @param {Carrier | null} kept */
  function keepOnly(kept) {
    clearTimeout(deadline);
    clearTimeout(fallback);
    for (const carrier of carriers) if (carrier !== kept) carrier.close();
    carriers.clear();
    if (kept) carriers.add(kept);
    chosen = kept;
  }

  function attempt() {
    keepOnly(null);
    attempted = Date.now();
    setDeadline(retry, ATTEMPT_MS);
    fallback = setTimeout(fallBack, headStart);
    race(openSocket);
  }

  function fallBack() {
    clearTimeout(fallback);
    fallback = 0;
    race(openPolling);
  }

  /** @param {import("./carriers.js").OpenCarrier} open */
  function race(open) {
    try {
      const carrier = open(
        (line) => (chosen ? hear(line) : greet(carrier, line)),
        () => lose(carrier),
      );
      carriers.add(carrier);
    } catch {
      // The browser forbids WebSockets outright, so plain requests take over when the head start ends.
    }
  }

  /** @param {Carrier} carrier */
  function lose(carrier) {
    carrier.close();
    carriers.delete(carrier);
    if (!chosen && fallback) fallBack();
    else if (!carriers.size) retry();
  }

  function retry() {
    keepOnly(null);
    setDeadline(attempt, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
    report("lost");
  }

  /** @param {Carrier} carrier @param {string} greeting */
  function greet(carrier, greeting) {
    if (greeting !== GREETING) {
      reload(greeting);
      return;
    }
    headStart = fallback ? HEAD_START_MS : SHORT_HEAD_START_MS;
    keepOnly(carrier);
    carrier.write(GREETING);
    noteLife();
    report("open");
    if (chosen) onOpen();
  }

  /** @param {string} line */
  function hear(line) {
    noteLife();
    if (line === PING) {
      // Only a link that lasts until a ping counts as sound, or a failing server would be hammered.
      failures = 0;
      chosen?.write(PONG);
    } else if (line.startsWith(MESSAGE)) {
      onMessage(JSON.parse(line.slice(MESSAGE.length)));
    }
  }

  function noteLife() {
    heard = Date.now();
    setDeadline(retry, SILENCE_MS);
  }

  /** @param {string} greeting */
  function reload(greeting) {
    keepOnly(null);
    // If a reload has already failed to bring this version, the page must not spin.
    const delay = load("reloadedFor") === greeting ? RELOAD_AGAIN_MS : 0;
    save("reloadedFor", greeting);
    setDeadline(() => location.reload(), delay);
  }

  function startAfresh() {
    failures = 0;
    retry();
  }

  function wake() {
    if (document.hidden || isStopped) return;
    const now = Date.now();
    if (chosen && now - heard < OVERDUE_MS) {
      chosen.write(PING);
      setDeadline(startAfresh, PROBE_MS);
    } else if (chosen || !carriers.size || now - attempted > HEAD_START_MS) {
      startAfresh();
    }
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);
  attempt();
  onStatus(status);
  return {
    send(message) {
      chosen?.write(MESSAGE + JSON.stringify(message));
      return chosen !== null;
    },
    stop() {
      isStopped = true;
      keepOnly(null);
    },
  };
}
