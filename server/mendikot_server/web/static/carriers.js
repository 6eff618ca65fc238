// Two ways to carry lines of text to the server and back: a WebSocket, and plain requests.

import { newSocket } from "./socket.js";

// A closed carrier has this long to deliver what was written to it.
const LINGER_MS = 1000;

/**
 * A carrier calls neither callback before it has been returned, nor after it has been closed.
 * @typedef {{write: (line: string) => void, close: () => void}} Carrier
 * @typedef {(onLine: (line: string) => void, onLost: () => void) => Carrier} OpenCarrier
 */

/** @type {OpenCarrier} */
export function openSocket(onLine, onLost) {
  const socket = newSocket();
  socket.onmessage = (event) => onLine(event.data);
  socket.onclose = onLost;
  return {
    write(line) {
      if (socket.readyState === WebSocket.OPEN) socket.send(line);
    },
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** @type {OpenCarrier} */
export function openPolling(onLine, onLost) {
  const requests = new AbortController();
  let open = true;
  let key = "";
  let written = 0;
  let writing = Promise.resolve();

  /** @param {string} verb @param {object} fields */
  async function post(verb, fields) {
    const body = JSON.stringify({ key, ...fields });
    const response = await fetch(`/poll/${verb}`, { method: "POST", body, signal: requests.signal });
    // A refusal in JSON says why the page may not come in, as when a proxy is set up wrongly.
    if (!response.ok && response.headers.get("Content-Type")?.includes("json"))
      dispatchEvent(new CustomEvent("turnedaway", { detail: await response.json() }));
    if (!response.ok) throw new Error(response.statusText);
    return response;
  }

  async function read() {
    let count = 0;
    let closed = false;
    while (open && !closed) {
      const batch = await (await post(key ? "read" : "open", { count })).json();
      ({ key, closed } = batch);
      count += batch.lines.length;
      // Each line is handled apart, as on a socket, so that a fault in one loses none of the others.
      for (const line of batch.lines) queueMicrotask(() => open && onLine(line));
    }
  }

  /** @param {string} verb @param {object} fields */
  function postInTurn(verb, fields) {
    writing = writing.then(() => post(verb, fields)).then(() => {}, lost);
  }

  function lost() {
    key = "";
    if (open) onLost();
  }

  read().then(lost, lost);
  return {
    write: (line) => postInTurn("write", { count: written++, line }),
    close() {
      open = false;
      if (key) postInTurn("close", {});
      setTimeout(() => requests.abort(), LINGER_MS);
    },
  };
}
