// The review of a round: its chart and turning points, and one trick with every hand open.

import { suitIcon } from "../drawings/cards.js";
import { icon } from "../drawings/icons.js";
import { buttonBar, iconButton, offerButton } from "../shared/buttons.js";
import { h, styled, update } from "../shared/dom.js";
import { defineScreen, loadStyles } from "../shared/screens.js";
import { repeating } from "../shared/taps.js";
import { asImage, cardName, name, picture, plain, spans, word } from "../shared/text.js";

/** @import { OpenHand, OpenTrick, ReviewScene } from "../scenes.d.ts" */
/** @import { Act, Screen } from "../shared/screens.js" */

loadStyles(import.meta.url);
defineScreen("ReviewScene", reviewScreen);

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "previous-trick",
  ArrowRight: "next-trick",
  ArrowUp: "previous-point",
  ArrowDown: "next-point",
};

/** @param {Act} act @returns {Screen<ReviewScene>} */
function reviewScreen(act) {
  const [head, overview, story, hands, more, where] = [
    "header.title",
    "div.stack",
    "div.story.stack",
    "div.open-hands.stack",
    "div.more",
    "div.trick-on-show",
  ].map((kind) => h(kind));
  // `where` is outside the body, so that trump and the progress stay in sight however far that is scrolled.
  const bar = buttonBar();
  story.setAttribute("aria-live", "polite");
  const body = h("div.review.columns.scrolls", { tabindex: "0" }, head, overview, story, hands, more);
  return {
    root: h("div.table", {}, body, where, bar.root),
    back: () => "leave",
    key: (event) => event.key in KEYS && act(KEYS[event.key]),
    draw(scene) {
      const { titles, outcomes, trick, offers } = scene;
      /** @param {string} id */
      const label = (id) => offers.find((offer) => offer.id === id)?.label ?? [];
      update(head, [titles, outcomes], () => [
        h("h1", {}, spans(titles[0])),
        h("p.muted", {}, spans(outcomes[0])),
      ]);
      update(overview, [scene.chart, scene.results, scene.points, !scene.progress, trick.number], () => [
        chart(scene, act),
        turningPoints(scene, act),
      ]);
      update(story, [scene.story, scene.footnote], () => [
        ...scene.story.map((line) => h(`p.${line.tone}`, {}, spans(line.text))),
        scene.footnote && h("p.muted", {}, h("small", {}, spans(scene.footnote))),
      ]);
      update(hands, trick, () => trick.hands.map((hand) => openHand(hand, act)));
      update(where, [trick.number, trick.trump_label, scene.progress], () => [
        ...trickAndTrump(trick),
        progress(scene),
      ]);
      const others = offers.filter((offer) =>
        ["deeper", "next-seat", "previous-round", "next-round", "help"].includes(offer.id),
      );
      update(more, others, () => others.map((offer) => offerButton({ ...offer, short: undefined }, act)));
      update(bar.others, offers, () => [
        iconButton("close", plain(label("leave")), () => act("leave")),
        repeating(iconButton("left", plain(label("previous-trick")), () => act("previous-trick"))),
        repeating(iconButton("right", plain(label("next-trick")), () => act("next-trick"))),
      ]);
      bar.setMain({ label: label("retry"), press: () => act("retry") });
    },
  };
}

/** A column for each trick: the team's chance, who won it, and its tens. @param {ReviewScene} scene @param {Act} act */
function chart({ chart, results, trick }, act) {
  const columns = results.map(({ team, tens, action }, number) => {
    const chance = chart?.chances[number];
    const about = [`${word("one_trick")} ${number + 1}`, word(`team${team}`), ...tens.map(cardName)];
    const attributes = {
      "data-key": action,
      "aria-label": [...about, chance !== undefined && `${Math.round(chance * 100)}%`]
        .filter(Boolean)
        .join(", "),
      "aria-current": number === trick.number && "true",
      click: () => act(action),
    };
    const column = styled(h("span.column", {}, chart?.luck.includes(number) && h("b.luck", {}, "~")), {
      chance: chance ?? 0,
    });
    return h(
      "button",
      attributes,
      column,
      h(`span.number.team-${team}.${tens.length ? "has-ten" : ""}`, {}, String(number + 1)),
    );
  });
  const axis = h(
    "span.axis",
    { "aria-hidden": "true" },
    chart?.axis.map((mark) => h("small", {}, spans(mark))),
  );
  return h(
    "section.panel",
    {},
    h(
      "h2.legend",
      {},
      h("span", {}, word("chances")),
      chart && [h("span", {}, spans(chart.ours)), h("span", {}, spans(chart.theirs))],
    ),
    h(`div.chart.team-${chart?.team ?? 0}`, {}, axis, columns),
  );
}

/** @param {ReviewScene} scene @param {Act} act */
function turningPoints({ points, progress }, act) {
  if (progress && !points.length) return null;
  const buttons = points.map(({ title, headline, good, on_show, action }) =>
    h(
      `button.point.${good ? "good" : "warn"}`,
      { "data-key": action, "aria-current": on_show && "true", click: () => act(action) },
      h("b", {}, good ? icon("check") : "? ", spans(title)),
      h("small", {}, spans(headline)),
    ),
  );
  return h(
    "div.turning-points",
    { role: "group", "aria-label": word("turning_points") },
    buttons.length ? buttons : [h("b", {}, word("turning_points")), h("span.muted", {}, word("no_points"))],
  );
}

/** @param {ReviewScene} scene */
function progress({ progress }) {
  if (!progress) return null;
  const bar = h("progress", { "aria-label": plain(progress.text), value: String(progress.done) });
  return h("p.progress.muted", {}, spans(progress.text), bar);
}

/** @param {OpenTrick} trick */
function trickAndTrump({ number, trump, trump_label }) {
  const suit = trump && h(`span.chip.ink-${trump}`, asImage(word(trump)), suitIcon(trump));
  return [
    h("span", {}, `${word("one_trick")} ${number + 1}`),
    h("span.trump-suit", {}, suit ? [word("trump"), suit] : spans(trump_label)),
  ];
}

/** A strip of ranks for each suit. @param {OpenHand} hand */
function suitsHeld({ kept, better }) {
  const betterPlace = better ? kept.indexOf(better) : -1;
  const ranks = kept.map((card, place) => {
    const about = { ...asImage(cardName(card)), title: place === betterPlace && word("better") };
    return h(place === betterPlace ? "mark" : "span", about, card[0].replace("T", "10"));
  });
  return [...new Set(kept.map((card) => card[1]))].map((suit) =>
    h(
      `span.chip.ink-${suit}`,
      {},
      suitIcon(suit),
      ranks.filter((_, place) => kept[place][1] === suit),
    ),
  );
}

/** @param {OpenHand} hand @param {Act} act */
function openHand(hand, act) {
  const { name: who, team, played, won, tags, action } = hand;
  const notes = [...(won ? [[word("won")]] : []), ...tags].map((tag) => h("span", {}, spans(tag)));
  return h(
    `div.open-hand.panel.${won ? "winning" : ""}`,
    {},
    picture(played),
    h(
      "p.who",
      {},
      h(`span.team-name.team-${team}`, asImage(word(`team${team}`))),
      h("b", {}, name(who)),
      h("small", {}, notes),
    ),
    h("p.held", {}, suitsHeld(hand)),
    h("button.why", { "data-key": action, click: () => act(action) }, word("why")),
  );
}
