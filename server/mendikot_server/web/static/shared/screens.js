// How a screen joins the page. Its script defines it for one type of scene, and loads its own styles.

import { h } from "./dom.js";

/** @import { Shown } from "../scenes.d.ts" */
/** @import { Scope } from "./scope.js" */
/** @typedef {Shown["scene"]} Scene */
/** @typedef {(action: string, typed?: string, position?: number) => boolean} Act Tells the server what the player did, if it can. */
/**
 * A screen is made once for its layer, and drawn again for each scene.
 * @template T
 * @typedef {object} Screen
 * @property {HTMLElement} root
 * @property {(scene: T) => void} draw
 * @property {(scene: T) => boolean} [moveCards] Does only that part of `draw`, and says whether any moved.
 * @property {(scene: T) => string | undefined} [back] The action of Back and Esc.
 * @property {(event: KeyboardEvent) => void} [key]
 */
/** @template T @typedef {(act: Act, scope: Scope) => Screen<T>} MakeScreen */

/** @type {Record<string, MakeScreen<any>>} */
export const screens = {};
/** Each settles once its file has come or failed. @type {Promise<unknown>[]} */
export const styles = [];

/** @template {Scene["type"]} T @param {T} type @param {MakeScreen<Extract<Scene, {type: T}>>} make */
export function defineScreen(type, make) {
  screens[type] = make;
}

/**
 * Loads the CSS file of the same name as a script. It follows those of the script's imports, so it can override them.
 * @param {string} script its `import.meta.url`
 */
export function loadStyles(script) {
  const href = script.replace(/js$/, "css");
  styles.push(
    new Promise((done) =>
      document.head.append(h("link", { rel: "stylesheet", href, load: done, error: done })),
    ),
  );
}
