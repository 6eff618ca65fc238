// Building elements. Text only ever becomes text nodes.

/** @typedef {Node | string | null | false | undefined} Child */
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

/**
 * Redraws a part if its data has changed. The focus stays with the element of the same `data-key`.
 * @param {Element} part
 * @param {unknown} data
 * @param {() => Child[]} draw
 * @returns {boolean} whether it was redrawn
 */
export function update(part, data, draw) {
  const json = JSON.stringify([document.documentElement.lang, data]);
  if (drawnFrom.get(part) === json) return false;
  drawnFrom.set(part, json);
  const focused = part.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  part.replaceChildren(...present(draw()));
  if (focused)
    focus([...part.querySelectorAll("[data-key]")].find((it) => it.getAttribute("data-key") === focused));
  return true;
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
