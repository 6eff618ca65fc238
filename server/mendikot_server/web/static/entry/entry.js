// The first screen: a name, and one tap.

import { h, update } from "../shared/dom.js";
import { fan } from "../shared/moments.js";
import { defineScreen, loadStyles } from "../shared/screens.js";
import { spans } from "../shared/text.js";

/** @import { Entry } from "../scenes.d.ts" */
/** @import { Act, Screen } from "../shared/screens.js" */

loadStyles(import.meta.url);
defineScreen("Entry", entryScreen);

/** @param {Act} act @returns {Screen<Entry>} */
function entryScreen(act) {
  const input = /** @type {HTMLInputElement} */ (
    h("input", { id: "name", name: "name", maxlength: "32", autocomplete: "given-name", enterkeyhint: "go" })
  );
  const [heading, problem, others] = [h("header"), h("div", { role: "alert" }), h("div.buttons")];
  const languages = h("div.languages", { translate: "no" });
  const label = h("label", { for: "name" });
  const join = h("button.main", { "data-main": true, "data-is-main": true });
  // A phone that slept here comes back to a new first screen, and what was typed must not be lost.
  const typed = document.querySelector("input#name");
  let main = "";
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    act(main, input.value);
  };
  const form = h("form", { submit }, label, input, problem, join);
  return {
    root: h("div.entry", {}, fan(["TS", "TH", "TC", "TD"]), heading, languages, form, others),
    draw(scene) {
      if (!main) input.value = typed instanceof HTMLInputElement ? typed.value : scene.name;
      const [first, ...rest] = scene.offers;
      main = first.id;
      update(heading, [scene.title, scene.company], () => [
        h("h1", {}, spans(scene.title)),
        h("p.muted", {}, spans(scene.company)),
      ]);
      update(languages, scene.languages, () =>
        scene.languages.map(({ code, name, chosen }) => {
          const click = () => act("language", code);
          return h("button", { lang: code, "data-key": code, "aria-pressed": String(chosen), click }, name);
        }),
      );
      update(label, scene.question, () => spans(scene.question));
      update(problem, scene.problem, () => [scene.problem && h("p.warn", {}, spans(scene.problem))]);
      update(join, first, () => spans(first.label));
      update(others, rest, () =>
        rest.map((offer) => h("button", { click: () => act(offer.id, input.value) }, spans(offer.label))),
      );
    },
  };
}
