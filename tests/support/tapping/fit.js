// Finds text, cards and controls that are off screen, clipped or covered. What scrolling can reach is in sight.

(() => {
  const SLACK = 1.5;
  const LEAST_SCROLLER = 40;
  // A hit test is a pixel wide, so in a thinner strip at a scroller's edge it finds what lies beyond.
  const LEAST_TO_HIT = 4;
  const LEAST_NAME_EMS = 3;
  // A hit test must find everything that paints, even what takes no tap.
  const hittable = new CSSStyleSheet();
  hittable.replaceSync("* { pointer-events: auto !important }");

  const boxOf = ({ left, top, right, bottom }) => ({ left, top, right, bottom });
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isEmpty = (box, least = SLACK) => box.right - box.left <= least || box.bottom - box.top <= least;
  const leaves = (box, limit, [start, end]) =>
    box[start] < limit[start] - SLACK || box[end] > limit[end] + SLACK;
  const [ACROSS, DOWN] = [
    ["left", "right"],
    ["top", "bottom"],
  ];
  const leavesAnySide = (box, limit) => leaves(box, limit, ACROSS) || leaves(box, limit, DOWN);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".unseen");

  /** One item for each line of each text. A font's box is far taller than its letters, so it is trimmed. */
  function linesIn(root) {
    const [walker, items] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const element = node.parentElement;
      if (!node.data.trim() || element.closest("svg") || !isShown(element)) continue;
      const range = new Range();
      range.setStart(node, node.data.length - node.data.trimStart().length);
      range.setEnd(node, node.data.trimEnd().length);
      const half = 0.36 * Number.parseFloat(getComputedStyle(element).fontSize);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        const box = { left, right, top: (top + bottom) / 2 - half, bottom: (top + bottom) / 2 + half };
        if (!isEmpty(box)) items.push({ node, element, box, isText: true, name: `"${node.data.trim()}"` });
      }
    }
    return items;
  }

  function thingsIn(root) {
    return [...root.querySelectorAll("button, input, .spot .card, .ten, .chip, .face, .qr-code")]
      .filter(isShown)
      .map((element) => ({ element, box: boxOf(element.getBoundingClientRect()), name: nameOf(element) }));
  }

  function nameOf(element) {
    const words = element.ariaLabel ?? element.textContent.slice(0, 30);
    return `<${[element.localName, ...element.classList].join(".")}>${words}`;
  }

  /** Narrows the item's box to the part that shows now, and gives its fault, if it has one. */
  function clip(item) {
    const { element, isText } = item;
    const button = element.closest("button");
    if (
      isText &&
      button &&
      !element.closest("bdi") &&
      leavesAnySide(item.box, button.getBoundingClientRect())
    )
      return "spills out of its button";
    for (let outer = isText ? element : element.parentElement; outer; outer = outer.parentElement) {
      const [style, limit] = [getComputedStyle(outer), outer.getBoundingClientRect()];
      for (const [overflow, sides, scrolled] of [
        [style.overflowX, ACROSS, outer.scrollLeft],
        [style.overflowY, DOWN, outer.scrollTop],
      ]) {
        const [start, end] = sides;
        if (overflow === "visible" || style.display === "inline" || !leaves(item.box, limit, sides)) continue;
        if (overflow === "auto" || overflow === "scroll") {
          if (item.box[start] + scrolled < limit[start] - SLACK) return "cannot be scrolled to";
          if (limit[end] - limit[start] < LEAST_SCROLLER) return "scrolls in too small a space";
        } else if (sides === ACROSS && style.textOverflow === "ellipsis" && element.closest("bdi")) {
          // Only a person's name may be cut short.
          if (limit.width < LEAST_NAME_EMS * Number.parseFloat(style.fontSize))
            return "is cut too short to read";
        } else {
          return outer === document.body ? "is off screen" : `is clipped by ${nameOf(outer)}`;
        }
        item.box = common(item.box, limit);
        if (isEmpty(item.box)) return null;
      }
    }
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    return leavesAnySide(item.box, screen) ? "is off screen" : null;
  }

  function paints(element) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const isFilled = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
    return isShown(element) && (isFilled || element.matches("img, svg :not(g, svg)"));
  }

  function coverOf({ element, box, isText }) {
    const at = (across, down) => [
      box.left + across * (box.right - box.left),
      box.top + down * (box.bottom - box.top),
    ];
    // A face may wear a badge at its edge.
    const across = isText ? [0.05, 0.5, 0.95] : element.matches(".face") ? [0.5] : [0.3, 0.7];
    // Cards in a hand overlap, and each must show the side with its rank.
    const isHeld = element.matches(".slot, .fan *");
    const points = isHeld ? [at(0.3, 0.2), at(0.3, 0.6)] : across.map((x) => at(x, 0.5));
    for (const [x, y] of points) {
      const stack = document.elementsFromPoint(x, y);
      const above = stack.slice(0, Math.max(0, stack.indexOf(element)));
      const cover = above.find((other) => !element.contains(other) && paints(other));
      if (cover) return `is covered by ${nameOf(cover.closest("[class]"))}`;
    }
    return null;
  }

  window.faultsOfFit = () => {
    for (const motion of document.getAnimations())
      if (Number.isFinite(motion.effect.getComputedTiming().endTime)) motion.finish();
    const roots = document.querySelectorAll(document.querySelector(".sheet") ? ".sheet, #status" : "body");
    const items = [...roots].flatMap((root) => [...linesIn(root), ...thingsIn(root)]);
    const faults = [];
    document.adoptedStyleSheets = [hittable];
    for (const item of items) {
      const fault = clip(item) ?? (isEmpty(item.box, LEAST_TO_HIT) ? null : coverOf(item));
      if (fault) faults.push(`${item.name} ${fault}`);
    }
    document.adoptedStyleSheets = [];
    const lines = items.filter((item) => item.isText && !isEmpty(item.box));
    for (const [place, line] of lines.entries())
      for (const other of lines.slice(place + 1))
        if (line.node !== other.node && !isEmpty(common(line.box, other.box)))
          faults.push(`${line.name} overlaps ${other.name}`);
    return [...new Set(faults)];
  };
})();
