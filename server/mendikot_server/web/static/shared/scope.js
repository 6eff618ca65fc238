// The timers and observers of one part of the page. They all end when that part does.

/** @typedef {ReturnType<typeof openScope>} Scope */

/** @param {{signal: AbortSignal}} [outer] the scope of the part around this one */
export function openScope(outer) {
  const ending = new AbortController();
  const { signal } = ending;
  const end = () => ending.abort();
  outer?.signal.addEventListener("abort", end, { signal });
  /** @param {() => void} work */
  const whileOpen = (work) => () => signal.aborted || work();

  return {
    signal,
    end,
    /** Gives a timer that does one thing at a time: setting it again forgets the earlier work. */
    timer() {
      let id = 0;
      const clear = () => clearTimeout(id);
      signal.addEventListener("abort", clear);
      return {
        clear,
        /** @param {number} delay in milliseconds @param {() => void} work */
        set(delay, work) {
          clear();
          id = setTimeout(whileOpen(work), delay);
        },
      };
    },
    /** For work that can wait, so that it does not hold up what is about to be seen. @param {() => void} work */
    afterPaint(work) {
      requestAnimationFrame(() => setTimeout(whileOpen(work)));
    },
    /** The work is done before the new size is painted. @param {Element} element @param {() => void} work */
    onResize(element, work) {
      const observer = new ResizeObserver(work);
      observer.observe(element);
      signal.addEventListener("abort", () => observer.disconnect());
    },
  };
}

/** The scope of what lasts as long as the page. */
export const pageScope = openScope();
