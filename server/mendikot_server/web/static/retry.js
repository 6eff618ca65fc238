// Loads the page again if one of its files was lost on the way, as when a phone changes network.
// It is no module and imports nothing, so that it runs before the others are fetched.

{
  const RETRY_MS = 1000;
  let timer = 0;

  /** A reload with no server would leave the browser's own error page, so the server is asked first. */
  const reloadSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => fetch("/").then(() => location.reload(), reloadSoon), RETRY_MS);
  };

  /** @param {Event} event */
  const noteLoss = ({ target }) => {
    const isStyle = target instanceof HTMLLinkElement && target.rel === "stylesheet";
    if (isStyle || target instanceof HTMLScriptElement) reloadSoon();
  };

  // A file that is blocked for good must not keep the page reloading, nor one that a browser adds later.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type !== "reload") addEventListener("error", noteLoss, true);
  // A browser does not ask again for a screen's script that has failed, until the page is loaded afresh.
  addEventListener("filelost", reloadSoon);
  addEventListener("load", () => removeEventListener("error", noteLoss, true));
}
