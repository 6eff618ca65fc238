// Makes the browser's Back close a dialog or a review, instead of leaving the game.

/** @type {(() => void) | null} */
let goBack = null;
// Whether there is an entry of ours in the history, for Back to use up.
let spare = false;

addEventListener("popstate", () => {
  spare = false;
  goBack?.();
});

/** @param {(() => void) | null} back null while there is nothing to close */
export function keepBack(back) {
  goBack = back;
  if (back && !spare) {
    spare = true;
    history.pushState(null, "");
  }
}
