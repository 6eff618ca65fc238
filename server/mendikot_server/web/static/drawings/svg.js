// Small pieces of SVG markup for the page's own drawings. Only constants may pass through here, never people's text.
// A shape's class names its paint, and cards.css gives each paint its colour. An empty class inherits the colour.

/** @type {Map<string, Element>} */
const parsed = new Map();

/**
 * Makes an element that screen readers skip. Each drawing is parsed once, and copied after that.
 * @param {string} classes which also identify the drawing
 * @param {string} viewBox
 * @param {() => string} draw
 * @returns {SVGSVGElement}
 */
export function picture(classes, viewBox, draw) {
  let original = parsed.get(classes);
  if (!original) {
    const markup = `<svg xmlns="http://www.w3.org/2000/svg" class="art ${classes}" viewBox="${viewBox}"
      aria-hidden="true" stroke-linecap="round" stroke-linejoin="round">${draw()}</svg>`;
    original = document.adoptNode(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement);
    parsed.set(classes, original);
  }
  return /** @type {SVGSVGElement} */ (original.cloneNode(true));
}

/** @param {string} paint @param {string} path */
export const fill = (paint, path) => `<path class="${paint}" fill="currentColor" d="${path}"/>`;

/** @param {string} paint @param {number} width @param {string} path */
export const line = (paint, width, path, dashes = "none") =>
  `<path class="${paint}" fill="none" stroke="currentColor" stroke-width="${width}" stroke-dasharray="${dashes}" d="${path}"/>`;

/** @param {string} paint @param {number} width @param {string} path */
export const beads = (paint, width, path, spacing = width * 1.15) => line(paint, width, path, `0 ${spacing}`);

/** @param {number} r */
export const circle = (r, x = 0, y = 0) =>
  `M${x} ${y - r}a${r} ${r} 0 0 1 0 ${2 * r}a${r} ${r} 0 0 1 0 ${-2 * r}`;

/** @param {string} paint @param {number} x @param {number} y @param {number} r */
export const dot = (paint, x, y, r) => fill(paint, circle(r, x, y));

/** @param {string} paint @param {number} width @param {number} r @param {number} count */
export const beadRing = (paint, width, r, count) => beads(paint, width, circle(r), (2 * Math.PI * r) / count);

/** @param {string} transform @param {string[]} shapes */
export const group = (transform, ...shapes) => `<g transform="${transform}">${shapes.join("")}</g>`;

/** @param {number} x @param {number} y @param {number} scale @param {string[]} shapes */
export const at = (x, y, scale, ...shapes) => group(`translate(${x} ${y})scale(${scale})`, ...shapes);

/** @param {string[]} shapes */
export const mirrored = (...shapes) => shapes.join("") + group("scale(-1 1)", ...shapes);

/**
 * Gives one path for a whole ring of petals, which keeps a drawing's elements few.
 * @param {number} count @param {number} inner @param {number} outer
 * @param {number} turn as a share of the step from one petal to the next
 */
export function petals(count, inner, outer, turn = 0) {
  /** @param {number} radius @param {number} step */
  const point = (radius, step) => {
    const angle = (2 * Math.PI * (step + turn)) / count;
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  };
  const belly = inner + (outer - inner) * 0.62;
  const neck = inner + (outer - inner) * 0.72;
  let path = `M${point(inner, -0.5)}`;
  for (let n = 0; n < count; n++) {
    path += `C${point(belly, n - 0.52)} ${point(neck, n - 0.12)} ${point(outer, n)}`;
    path += `C${point(neck, n + 0.12)} ${point(belly, n + 0.52)} ${point(inner, n + 0.5)}`;
  }
  return `${path}z`;
}
