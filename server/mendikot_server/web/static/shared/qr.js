// Draws a QR code from the rows that the server makes.

const SVG = "http://www.w3.org/2000/svg";

/**
 * The code is black on white in every theme, since an inverted one does not scan.
 * @param {readonly string[]} rows of "1" for dark and "0" for light, with the margin
 * @returns {SVGSVGElement} which screen readers skip, so show the address beside it
 */
export function qrCode(rows) {
  const size = rows.length;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const code = document.createElementNS(SVG, "svg");
  code.setAttribute("class", "qr-code");
  code.setAttribute("viewBox", `0 0 ${size} ${size}`);
  code.setAttribute("shape-rendering", "crispEdges");
  code.setAttribute("aria-hidden", "true");
  code.append(shape("#fff", `M0 0H${size}V${size}H0z`), shape("#000", runs.join("")));
  return code;
}

/** @param {string} colour @param {string} outline */
function shape(colour, outline) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("fill", colour);
  path.setAttribute("d", outline);
  return path;
}
