// Watches what a page hears and sends, and holds its main button to what the button says.

(() => {
  // The page's own labels, and the action that each stands for. Picking a card sends nothing.
  const OWN_LABELS = { close: "close", ok: "answer", send: "answer", back_to_game: "leave", pick: null };
  const GUARDED_MS = 300;
  const FRAMES_BEHIND = 3;
  const watch = { frame: null, frames: 0, heardAt: 0, links: 0, sent: [], faults: [], socket: null };
  let labels = { words: {}, cards: {} };
  // A frame is drawn a moment after it comes, so a tap may be meant for one of those before.
  let latest = [];
  let tap = null;
  window.watch = watch;

  // Plain requests would hide the link from this script.
  window.fetch = () => new Promise(() => {});
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      watch.socket = this;
      this.addEventListener("message", ({ data }) => data[0] === "m" && hear(JSON.parse(data.slice(1))));
    }
    send(data) {
      if (data.startsWith('m{"type":"Do"')) watch.sent.push(JSON.parse(data.slice(1)).action);
      super.send(data);
    }
  };

  function hear(message) {
    if (message.type === "Words") labels = message;
    if (message.type === "Attached") watch.links++;
    if (message.type !== "Frame") return;
    latest = [message, ...latest.slice(0, FRAMES_BEHIND)];
    Object.assign(watch, { frame: message, frames: watch.frames + 1, heardAt: performance.now() });
  }

  const letters = (text) => text.replace(/[^\p{L}\p{N}\p{M}]/gu, "");
  const wordsOf = (span) => (span[1] === "card" ? labels.cards[span[2]] : span[0]);
  const plain = (text) => letters(text.map((span) => (Array.isArray(span) ? wordsOf(span) : span)).join(""));

  function labelOf(button) {
    const copy = button.cloneNode(true);
    for (const chip of copy.querySelectorAll(".chip")) chip.replaceWith(chip.ariaLabel);
    return letters(copy.textContent);
  }

  /** Each label that the top layer of a frame offers, with its action. */
  function offered({ screen, dialog }) {
    const pairs = Object.entries(OWN_LABELS).map(([name, action]) => [labels.words[name], action]);
    const { scene } = dialog ?? screen;
    for (const [index, { label, detail = [] }] of (scene.choices ?? []).entries())
      pairs.push([[...label, ...detail], String(index)]);
    for (const { id, main } of scene.people ?? []) pairs.push([main, `${scene.offers[0].id}:${id}`]);
    JSON.stringify(scene, (_, part) => {
      if (part?.id && part.label) pairs.push([part.label, part.id], [part.short, part.id]);
      if (part?.move) pairs.push([part.main, `move:${part.move}`]);
      return part;
    });
    return pairs.filter(([text]) => text).map(([text, action]) => ({ label: plain(text), action }));
  }

  /** The main button must name something that the server offers now. */
  watch.faultsOfMain = () => {
    const mains = [...document.querySelectorAll("[data-main]:enabled")];
    if (mains.length > 1) return ["there are two main buttons"];
    const label = mains.length && labelOf(mains[0]);
    const isOffered = !label || offered(watch.frame).some((offer) => offer.label === label);
    return isOffered ? [] : [`the main button says "${label}", which is not offered`];
  };

  function judge({ label, frames, sentBefore, wasOpen }) {
    const sent = watch.sent.slice(sentBefore).filter((action) => action !== "end_rest");
    const meant = frames.flatMap(offered).filter((offer) => offer.label === label);
    const isDone = meant.some(({ action }) =>
      action === null
        ? document.querySelector(".slot[aria-pressed=true]")
        : [action, `${action}:`].includes(sent[0]),
    );
    if (wasOpen && !isDone) watch.faults.push(`the main button said "${label}", and sent [${sent}]`);
  }

  // The page drops a second tap before it gets as far as the document.
  document.addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted) return;
      const button = event.target.closest("button");
      const isSecond = tap && event.timeStamp - tap.at < GUARDED_MS && event.clientX === tap.x;
      if (isSecond && button && event.clientY === tap.y && !tap.repeats)
        watch.faults.push(`a second tap hit "${button.ariaLabel ?? button.textContent}"`);
      const repeats = !button || "repeats" in button.dataset;
      tap = { at: event.timeStamp, x: event.clientX, y: event.clientY, repeats };
      if (!button?.matches("[data-main]")) return;
      const frames = latest;
      const wasOpen = watch.socket.readyState === WebSocket.OPEN;
      const press = { label: labelOf(button), frames, sentBefore: watch.sent.length, wasOpen };
      // A form is submitted after its button's click, and an answer could come before any timer.
      const [target, type] = button.form ? [button.form, "submit"] : [window, "click"];
      target.addEventListener(type, () => judge(press), { once: true });
    },
    true,
  );

  watch.kind = () => {
    const { scene } = watch.frame.dialog ?? watch.frame.screen;
    return scene.body?.front?.type === "Cover" ? "Cover" : (scene.body ?? scene).type;
  };

  /** Does what a menu would, so that a walk can start at any screen in any language. */
  watch.act = (action, typed = "") => {
    const { layer } = watch.frame.dialog ?? watch.frame.screen;
    watch.socket.send(`m${JSON.stringify({ type: "Do", layer, action, typed })}`);
  };
})();
