// The table in mid-round: the facts, the felt, two lines of talk, and the hand or what covers it.

import { forgetSaid, say } from "../shared/announcer.js";
import { code } from "../shared/blocks.js";
import { buttonBar } from "../shared/buttons.js";
import { h, update, updateEach } from "../shared/dom.js";
import { defineScreen, loadStyles } from "../shared/screens.js";
import { play } from "../shared/sounds.js";
import { speak } from "../shared/speech.js";
import { plain, spans, word } from "../shared/text.js";
import { factsPanel } from "./facts.js";
import { felt } from "./felt.js";
import { handRows } from "./hand.js";
import { isSending, noteSent, wasLost, withSentMove } from "./sending.js";
import { defineBody } from "./table.js";

/** @import { Cover, LastTrick, Line, Play, TableScene } from "../scenes.d.ts" */
/** @import { MakeScreen } from "../shared/screens.js" */
/** @import { MakePart } from "./table.js" */

loadStyles(import.meta.url);
defineBody("Play", playBody);
defineScreen("LastTrick", lastTrickScreen);

/** @type {MakePart<Play>} */
function playBody(act, setMain, scope) {
  const cloth = felt(scope);
  const facts = factsPanel(cloth.news);
  const hand = handRows(send, notePick, scope);
  const [talk, cover, invitation] = [h("div.talk"), h("div.cover-holder"), h("div.corner-code")];
  const [tray, bannerSlot] = [h("div.tray", {}, hand.root), h("div.banner")];
  const root = h("div.play", {}, facts.root, cloth.root, bannerSlot, talk, tray, cover, invitation);
  const guardTimer = scope.timer();
  /** As the server last gave them. @type {[TableScene, Play]} */
  let latest;
  /** @type {Play | null} */
  let shown = null;

  /** The card sets off at once, and the rest follows a frame later. @param {string} move */
  function send(move) {
    const [, body] = latest;
    if (isSending() || shown?.front.type !== "Hand") return;
    noteSent(shown.front, move, act(`move:${move}`, "", shown.front.position));
    cloth.moveCards(withSentMove(body));
    scope.afterPaint(() => latest[1] === body && draw(...latest));
  }

  /** A finished trick may be hiding the next one's first cards, so it goes as soon as a card is picked. */
  function notePick() {
    if (shown?.trick_over && hand.state().picked) act("end_rest");
    drawPick();
  }

  /** What replaces the last line of talk. @param {Play} body @returns {Line | null | undefined} */
  function adviceOf({ front, keeps_talk }) {
    const { picked, refused } = hand.state();
    if (wasLost() && !refused) return { text: [word("move_lost")], tone: "warn" };
    if (refused?.advice || keeps_talk) return refused?.advice;
    if (refused) return { text: [word("not_your_turn")], tone: "warn" };
    const tip = front.type === "Hand" && picked?.move === front.suggested && front.tip;
    return tip ? { text: tip, tone: "good" } : picked?.advice;
  }

  /** What depends on the picked card. It changes with no word from the server. */
  function drawPick() {
    if (!shown) return;
    const { front } = shown;
    const { picked } = hand.state();
    const lines = front.type === "Cover" ? [] : [...shown.talk];
    const advice = adviceOf(shown);
    if (advice) lines.splice(-1, 1, advice);
    const last = talk.lastElementChild;
    updateEach(
      talk,
      lines.map((said) => [said, () => line(said)]),
    );
    // The server tells a hint itself.
    const isTip = front.type === "Hand" && advice?.text === front.tip;
    if (advice && !isTip && talk.lastElementChild !== last) say(plain(advice.text));
    if (front.type === "Cover") return;
    const first = front.type === "Hand" && front.first;
    if (picked?.main) setMain({ label: picked.main, press: hand.playPicked });
    else setMain(first ? { label: [word("pick")], press: () => hand.pick(first) } : null);
  }

  /** The curtain falls under the thumb that has just played, so it cannot be lifted at once. @param {Cover} front */
  function guard({ actions: [lift], guard: seconds }) {
    setMain({ label: lift.label, press: null });
    guardTimer.set(1000 * seconds, () => setMain({ label: lift.label, press: () => act(lift.id) }));
  }

  /** @param {Play["front"]} front @param {number} cardsOut */
  function drawCover(front, cardsOut) {
    const covering = front.type === "Hand" ? null : front;
    if (update(cover, [covering, front.type === "Cover" && cardsOut], () => [covering && drape(covering)])) {
      guardTimer.clear();
      if (front.type === "Cover") for (const tell of [say, speak]) tell(plain(front.title));
      if (front.type === "Cover" && front.is_curtain) guard(front);
    }
    if (front.type === "Cover" && !front.is_curtain) setMain(null);
  }

  /** @param {TableScene} scene @param {Play} given */
  function draw(scene, given) {
    const [before, body] = [shown, withSentMove(given)];
    const { front } = body;
    const yourTurn = front.type === "Hand" && front.first !== null;
    if (yourTurn && !root.classList.contains("your-turn")) {
      play("turn");
      if (body.talk[0] && !body.keeps_talk) say(plain(body.talk[0].text));
    }
    root.classList.toggle("your-turn", yourTurn);
    root.classList.toggle("no-hand", front.type === "NoHand" && !front.note);
    if (front.type !== "Hand" && front.type !== before?.front.type) forgetSaid();
    [latest, shown] = [[scene, given], body];
    facts.draw(scene, body);
    cloth.draw(body, scene.us);
    speakTurn(body, before);
    hand.draw(front.type === "Hand" ? front : null);
    drawCover(front, body.seats.filter((seat) => seat.card).length);
    update(invitation, scene.page, () => [scene.page && code(scene.page)]);
    drawPick();
  }

  return {
    root,
    bannerSlot,
    draw,
    key: hand.key,
    /** A hand that is to be covered cannot wait for a frame. */
    moveCards(body) {
      if (body.front.type !== shown?.front.type) return false;
      latest[1] = body;
      return cloth.moveCards(withSentMove(body));
    },
  };
}

/** The table turned back to its last trick. @type {MakeScreen<LastTrick>} */
function lastTrickScreen(act, scope) {
  const bar = buttonBar();
  const body = playBody(
    () => false,
    () => {},
    scope,
  );
  return {
    root: h("div.table", { "data-body": "Play" }, body.root, bar.root),
    back: () => "leave",
    draw({ table }) {
      if (table.body?.type === "Play") body.draw(table, table.body);
      bar.setMain({ label: [word("back_to_game")], press: () => act("leave") });
    },
  };
}

/** Bots are not waited for, and what a player may do could give their cards away. @param {Play} body @param {Play | null} before */
function speakTurn({ seats, front, talk }, before) {
  const mover = seats.findIndex((seat) => seat.to_move);
  if (mover < 0 || before?.seats[mover]?.to_move || front.type === "Cover") return;
  if (front.type === "Hand" && front.first) speak(word("your_turn"));
  else if (talk[0] && !seats[mover].tags.some(({ kind }) => kind === "bot")) speak(plain(talk[0].text));
}

/** @param {Line | null} said */
function line(said) {
  return h(`p.${said?.tone ?? ""}`, {}, spans(said?.text));
}

/** @param {Exclude<Play["front"], {type: "Hand"}>} front */
function drape(front) {
  if (front.type === "NoHand") return front.note && h("div.cover", {}, h("p", {}, spans(front.note)));
  return h("div.cover", {}, h("h2", {}, spans(front.title)), h("p", {}, spans(front.text)));
}
