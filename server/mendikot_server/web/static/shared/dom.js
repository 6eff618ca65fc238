// Building elements. Text only ever becomes text nodes.

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {[unknown, () => Element]} Piece A child's data, and how to draw it. */
/** @typedef {Record<string, string | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * @param {string} kind a tag with any classes, such as "p.talk.warn"
 * @param {Attributes} [attributes] a function listens for the event of that name
 * @param {...(Child | Child[])} children
 */
export function h(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.filter(Boolean).join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children.flat()));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/** What each part was last drawn from. @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** Whether a part's data differs from the last that was passed for it. @param {Element} part @param {unknown} data */
export function hasChanged(part, data) {
  const json = fingerprint(data);
  if (drawnFrom.get(part) === json) return false;
  drawnFrom.set(part, json);
  return true;
}

/**
 * Redraws a part if its data has changed. The focus stays with the element of the same `data-key`.
 * @param {Element} part
 * @param {unknown} data
 * @param {() => Child[]} draw
 * @returns {boolean} whether it was redrawn
 */
export function update(part, data, draw) {
  if (!hasChanged(part, data)) return false;
  keepingFocus(part, () => part.replaceChildren(...present(draw())));
  return true;
}

/**
 * Redraws only those children of a part whose data has changed. New elements are what a slow phone is slow at.
 * @param {Element} part
 * @param {(Piece | null | false | undefined)[]} pieces
 */
export function updateEach(part, pieces) {
  const spare = [...part.children];
  const wanted = /** @type {Piece[]} */ (pieces.filter(Boolean)).map(([data, draw]) => {
    const json = fingerprint(data);
    const place = spare.findIndex((child) => drawnFrom.get(child) === json);
    const child = place < 0 ? draw() : spare.splice(place, 1)[0];
    drawnFrom.set(child, json);
    return child;
  });
  keepingFocus(part, () => {
    for (const child of spare) child.remove();
    wanted.forEach((child, place) => {
      if (part.children[place] !== child) part.insertBefore(child, part.children[place] ?? null);
    });
  });
}

/** @param {unknown} data */
function fingerprint(data) {
  return JSON.stringify([document.documentElement.lang, data]);
}

/** @param {Element} part @param {() => void} change */
function keepingFocus(part, change) {
  const focused = part.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  change();
  if (focused && !part.contains(document.activeElement))
    focus([...part.querySelectorAll("[data-key]")].find((it) => it.getAttribute("data-key") === focused));
}

/** Even setting the same value makes a browser work. @param {Element} element @param {string} name @param {string} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Whether a finger or a mouse made this click. A key's has no `detail`. @param {Event} click */
export function isByPointer(click) {
  return click instanceof UIEvent && click.detail > 0;
}

/** @param {Element | null | undefined} element */
export function focus(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/**
 * Sets CSS variables. The content security policy allows no style attribute.
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} values
 */
export function styled(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
