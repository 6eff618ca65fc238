// The first screen: a face to pick or a name to type, and one tap.

import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { iconButton } from "../shared/buttons.js";
import { h, update, updateEach } from "../shared/dom.js";
import { keepDraft, MAX_TYPED } from "../shared/drafts.js";
import { fan } from "../shared/moments.js";
import { defineScreen, loadStyles } from "../shared/screens.js";
import { repeating } from "../shared/taps.js";
import { matching, spans, word } from "../shared/text.js";

/** @import { IconName } from "../drawings/icons.js" */
/** @import { Entry, KnownPerson } from "../scenes.d.ts" */
/** @import { Act, Screen } from "../shared/screens.js" */

loadStyles(import.meta.url);
defineScreen("Entry", entryScreen);

/** @param {Act} act @returns {Screen<Entry>} */
function entryScreen(act) {
  const input = /** @type {HTMLInputElement} */ (
    h("input", {
      id: "name",
      name: "name",
      maxlength: MAX_TYPED,
      autocomplete: "given-name",
      enterkeyhint: "go",
    })
  );
  const [heading, problem, others] = [h("header"), h("div", { role: "alert" }), h("div.links")];
  const tiles = h("div.ways");
  const languages = h("div.languages", { translate: "no" });
  const label = h("label", { for: "name" });
  const join = h("button.main", { "data-main": true, "data-is-main": true });
  const roster = h("div.roster.portraits", { role: "group", "aria-labelledby": "who" });
  /** @type {Entry} */
  let scene;
  let picked = "";
  let forgetDraft = () => {};
  // A name that the device only remembers hides nobody.
  let sought = "";

  /** A typed name counts only while no face is picked. @param {string} action */
  const doAs = (action) => act(`${action}:${picked}`, picked ? "" : input.value) && forgetDraft();

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    doAs(scene.offers[0].id);
  }

  /** @param {string} id */
  function pick(id) {
    picked = id;
    input.value = "";
    forgetDraft();
    drawRoster();
  }

  input.addEventListener("input", () => {
    sought = input.value;
    picked = sought ? "" : scene.picked;
    drawRoster();
  });

  /** @param {KnownPerson} person */
  function tile({ id, name, face: picture }) {
    const attributes = { "data-person": name, "data-key": id, "aria-pressed": String(id === picked) };
    return h(
      "button.portrait",
      { ...attributes, click: () => pick(id) },
      face(picture),
      h("span", { translate: "no" }, name),
      id === picked && icon("check"),
    );
  }

  function drawRoster() {
    updateEach(
      roster,
      matching(scene.people, sought).map((person) => [[person, person.id === picked], () => tile(person)]),
    );
    const main = scene.people.find(({ id }) => id === picked)?.main ?? scene.offers[0].label;
    update(join, main, () => spans(main));
  }

  const form = h("form", { submit }, label, input, problem, join);
  const root = h(
    "div.entry",
    {},
    languages,
    fan(["TS", "TH", "TC", "TD"]),
    heading,
    roster,
    form,
    tiles,
    others,
  );
  return {
    root,
    draw(next) {
      if (!scene) {
        input.value = next.name;
        forgetDraft = keepDraft(input, "name");
        picked = input.value && next.question ? "" : next.picked;
      }
      scene = next;
      root.classList.toggle("with-roster", scene.people.length > 0);
      update(heading, [scene.title, scene.note], () => [
        h("h1", { id: "who" }, spans(scene.title)),
        h("p.muted", {}, spans(scene.note)),
      ]);
      update(languages, scene.languages, () => [
        ...scene.languages.map(({ code, name, chosen }) => {
          const click = () => act("language", code);
          return h("button", { lang: code, "data-key": code, "aria-pressed": String(chosen), click }, name);
        }),
        repeating(iconButton("text_size", word("text_size"), () => act("text_size"))),
      ]);
      drawRoster();
      label.hidden = input.hidden = !scene.question;
      update(label, scene.question, () => spans(scene.question));
      update(problem, scene.problem, () => [scene.problem && h("p.warn", {}, spans(scene.problem))]);
      update(tiles, scene.tiles, () =>
        scene.tiles.map(({ id, label, icon: picture }) =>
          h(
            "button",
            { "data-key": id, click: () => doAs(id) },
            icon(/** @type {IconName} */ (picture)),
            h("span", {}, spans(label)),
          ),
        ),
      );
      const rest = scene.offers.slice(1);
      update(others, rest, () =>
        rest.map((offer) => h("button", { click: () => doAs(offer.id) }, spans(offer.label))),
      );
    },
  };
}
