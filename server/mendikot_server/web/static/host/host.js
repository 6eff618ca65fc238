// The host's page: the code to scan, who is here, the questions that wait, and the owner's controls.

import { face } from "../drawings/face.js";
import { icon } from "../drawings/icons.js";
import { code } from "../shared/blocks.js";
import { h, hasChanged, update, updateEach } from "../shared/dom.js";
import { fan } from "../shared/moments.js";
import { defineScreen, loadStyles } from "../shared/screens.js";
import { tapHold } from "../shared/taps.js";
import { name, spans, word } from "../shared/text.js";
import { download } from "../storage.js";
import { actionIcon, garland, rangoli } from "./drawings.js";

/** @import { Asking, Attendant, Fact, HostScene, Offer, Pickup, Section } from "../scenes.d.ts" */
/** @import { Scope } from "../shared/scope.js" */
/** @import { Act, Screen } from "../shared/screens.js" */

loadStyles(import.meta.url);
defineScreen("HostScene", hostScreen);

/** A browser opens a tab only in answer to a tap, so these do not wait for the server. @type {Record<string, string>} */
const TABS = { play: "/", television: "/?watch" };

/** @param {Act} act @param {Scope} scope @returns {Screen<HostScene>} */
function hostScreen(act, scope) {
  const [scan, heading, here] = [h("section.scan"), h("header"), h("h2")];
  const [people, facts, bar] = [h("ul.attendants"), h("div.panel.host-facts"), h("footer")];
  const [questions, advice] = [h("div.questions", { "aria-live": "polite" }), h("div.advice")];
  const stopped = h("div.stopped", { role: "alert" });
  const panels = h("div.panels", {}, questions, advice, h("section.panel.here", {}, here, people), facts);
  const body = h("div.host-body", {}, scan, h("div.desk", {}, heading, panels));
  const root = h("div.host-page", {}, rangoli(), garland(), body, bar, stopped);
  const holdTaps = tapHold(questions, scope);
  /** How the fetching of the copy ended. @type {Promise<string> | null} */
  let fetched = null;

  /** @param {Offer} offer @param {string} [look] @param {Element} [picture] */
  function button({ id, label, main }, look = "", picture = undefined) {
    const click = () => (id in TABS ? open(TABS[id], "_blank", "noopener") : act(id));
    const attributes = { "data-key": id, "data-main": main, "data-is-main": main, click };
    return h(`button.${main ? "main" : look}`, attributes, picture, h("span.label", {}, spans(label)));
  }

  /** @param {Asking} asking */
  function question({ face: picture, question: text, meaning, yes, no }) {
    return h(
      "section.asking",
      {},
      face(picture),
      h("div", {}, h("h2", {}, spans(text)), h("p", {}, spans(meaning))),
      h("div.answers", {}, button(yes, "yes"), button(no, "no")),
    );
  }

  /** @param {Fact} fact */
  function fact({ label, value, offer }) {
    const text = h("p", {}, h("b", {}, spans(label)), h("span.muted", {}, spans(value)));
    return h("div.host-fact", {}, text, offer && button(offer));
  }

  return {
    root,
    draw(scene) {
      root.classList.toggle("stopping", scene.is_stopping);
      update(scan, [scene.code, scene.help], () => [
        h("h2", {}, word("scan")),
        code(scene.code),
        h("p.muted", {}, word("same_wifi")),
        button(scene.help, "quiet"),
      ]);
      update(heading, [scene.status, scene.language], () => [
        fan(["TS", "TH", "TC", "TD"]),
        h("h1", { translate: "no" }, "Mendikot"),
        h("p.good", {}, spans(scene.status)),
        button(scene.language, "quiet", icon("globe")),
      ]);
      const count = scene.people.length;
      update(here, count, () => [...spans(scene.here), count > 0 && h("span.muted", {}, ` · ${count}`)]);
      updateEach(
        people,
        count ? scene.people.map(attendant) : [[0, () => h("li.nobody", {}, spans(scene.nobody))]],
      );
      const { let_in: letIn } = scene;
      // An answer gives away a hand, so it must not land on a question that has just moved there.
      const isAskedAfresh = hasChanged(panels, scene.questions);
      if (isAskedAfresh) holdTaps();
      updateEach(questions, [
        letIn && [letIn, () => button(letIn, "yes")],
        ...scene.questions.map((one) => /** @type {[Asking, () => Element]} */ ([one, () => question(one)])),
      ]);
      if (isAskedAfresh) questions.firstElementChild?.scrollIntoView({ block: "nearest" });
      update(advice, scene.advice, () => [scene.advice && h("section.panel", {}, section(scene.advice))]);
      update(facts, scene.facts, () => scene.facts.map(fact));
      update(bar, scene.offers, () =>
        scene.offers.map((offer) => button(offer, offer.id, actionIcon(offer.id))),
      );
      update(stopped, scene.stopped, () => [fan(["TS", "TH", "TC", "TD"]), ...section(scene.stopped)]);
      if (hasChanged(root, scene.pickup)) fetched = scene.pickup && fetchFile(scene.pickup);
      // The server does not hear this while a dialog is open, so it is told until it has.
      fetched?.then(act);
    },
  };
}

/** @param {Attendant} person @returns {[Attendant, () => Element]} */
function attendant(person) {
  const { name: own, face: picture, tag, awake } = person;
  const draw = () =>
    h(
      `li.${awake ? "" : "asleep"}`,
      {},
      face(picture),
      h("b", {}, name(own)),
      h("small.muted", {}, spans(tag)),
    );
  return [person, draw];
}

/** @param {Section} part */
function section({ title, lines }) {
  return [h("h2", {}, spans(title)), ...lines.map((line) => h("p", {}, spans(line)))];
}

/** The server says that the file is saved only once it has all come. @param {Pickup} pickup */
async function fetchFile({ name: file, key }) {
  try {
    const response = await fetch("/download", { method: "POST", body: key });
    if (!response.ok) throw new Error(response.statusText);
    download(file, await response.blob());
    return "fetched";
  } catch {
    return "not_fetched";
  }
}
