// Opens the page's WebSockets. From far away one takes three slow round trips, so the first is opened
// while the other files are still coming. index.html runs this before them, and so it imports nothing.

// Only the public address has HTTPS.
export const IS_FAR = location.protocol === "https:";

const open = () => new WebSocket(`${location.origin.replace("http", "ws")}/socket`);

/** @type {WebSocket | null} */
let early = null;
/** @type {MessageEvent[]} */
const heard = [];
try {
  if (IS_FAR) early = Object.assign(open(), { onmessage: heard.push.bind(heard) });
} catch {
  // The browser forbids WebSockets, and connection.js will use plain requests.
}

/** Whatever it has heard already is delivered again once the caller is listening. */
export function newSocket() {
  const socket = early;
  early = null;
  if (!socket || socket.readyState > WebSocket.OPEN) return open();
  for (const event of heard) queueMicrotask(() => socket.onmessage?.(event));
  return socket;
}
