"""A spell at a table, line by line: say what happens, and ask when there is something to decide."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from mendikot_protocol.replies import State
from mendikot_shared.rules import Move, View, parse_move
from mendikot_shared.rules.cards import ASK, call, hide, is_card, rank_of, split_move
from mendikot_shared.rules.notation import parse_suit

from .. import banners
from ..actions import Action, Sitting, available, general
from ..alerts import TurnAlert
from ..front import Block, Choice, Heading
from ..session import Notice
from ..words import faults, hints, news, pages, talk
from ..words.terms import by_team, move_name, spoken
from .console import Console
from .narrator import Narrator

CONTROLS: list[Block] = [
    Heading("What to type"),
    "A choice's number, or a card such as qh or 10 of spades. An empty line takes the first choice. "
    "Type menu for everything else, hand to hear your cards, say and a message to chat, or quit to leave.",
]
_SYNONYMS = {"hint": "idea", "scores": "score", "resume": "continue", "leave": "quit", "exit": "quit"}
_SYNONYMS |= {"q": "quit", "m": "menu", "?": "help", "cards": "hand"}
_CHAT = re.compile(r"(?:/|say |chat )\s*(.+)", re.IGNORECASE)


class Question(NamedTuple):
    key: object  # the same question keeps the same key
    intro: Sequence[str]
    choices: Sequence[Action]
    prompt: str
    lead: str = ""  # before the choices, on their line


class PlainTable:
    def __init__(self, console: Console, sitting: Sitting) -> None:
        self._console, self._sitting, self._session = console, sitting, sitting.session
        self._narrator = Narrator(self._session)
        self._asked: object = None  # the key of the question whose intro has been given
        self._put_off: set[object] = set()  # questions answered with "wait"
        self._lifted = False
        self._hint: object = None
        self._remark: object = None
        self._lonely = False

    async def run(self) -> None:
        session, console = self._session, self._console
        session.observers += [self._observe, TurnAlert(session, console.write)]
        if session.state:
            self._observe(session.state)
        else:
            await general.choose_table(self._sitting)
        if notice := session.fresh_notice():
            self._observe(notice)
        ticker = asyncio.create_task(self._tick())
        try:
            with console.interrupt_means("quit"):
                while not session.over.done():
                    await self._step()
                    await asyncio.sleep(0)  # endless input must not starve the connection
        finally:
            ticker.cancel()
            console.close()
        await session.over

    async def _step(self) -> None:
        console, question = self._console, self._question()
        if question is None:
            self._asked = None
            console.end_prompt()
            # A script's answers keep until they are asked for; commands are obeyed at once.
            if console.lines and (console.typed or self._command(console.lines[0].strip())):
                await self._obey(console.take(), None)
            else:
                await console.news()
            return
        if question.key != self._asked:
            if guard := self._session.behind_curtain and self._session.curtain.guard_left(_now()):
                await asyncio.sleep(guard)
                console.forget_typing()
                return
            self._asked = question.key
            if self._session.shared and self._session.legal:
                console.wipe()
            for line in question.intro:
                self._say(line)
            console.end_prompt()
        if not console.waiting:
            listed = ", ".join(
                f"{n}) {spoken(choice.label, '')}" for n, choice in enumerate(question.choices, 1)
            )
            console.say(f"{spoken(question.lead)} {listed}.".lstrip())
            console.prompt(spoken(question.prompt))
        if console.lines:
            await self._obey(console.take(), question)
        else:
            await console.news()

    async def _obey(self, line: str, question: Question | None) -> None:
        choices, number = question.choices if question else (), line.rstrip(").") or "1"
        if number.isdecimal() and len(number) < 4 and 0 < int(number) <= len(choices):
            action: Action | None = choices[int(number) - 1]
        else:
            action = self._card(line) or self._command(line)
        if action:
            await self._sitting.do(action)
            await self._session.settled()
        elif (table := self._session.table) and (why := faults.unavailable(_word(line), table.hints)):
            self._say(why)
        elif line:
            self._say(f"{line!r:.40} is not a choice here. Type {'a number, ' * bool(choices)}menu or help.")

    def _question(self) -> Question | None:
        session, table, view = self._session, self._session.table, self._session.view
        if table is None or session.tries:
            return None
        actions = {action.word: action for action in reversed(available(self._sitting))}
        main = next((action for action in actions.values() if action.main), None)
        if poll := session.poll:
            # No comes first, so that an empty line meant for something else gives nothing away.
            answers = [actions["no"], actions["yes"]._replace(label="Yes")]
            return _ask(poll.id, [news.question(poll, session.names)], answers)
        if link := session.behind_curtain:
            intro = [f"Pass the laptop to {link.name}. Everyone else, look away!"]
            lift = Action("", f"Show {link.name}'s cards", _at_once(session.lift_curtain))
            return _ask(session.curtain.turn, intro, [lift])
        if view and session.legal:
            return self._turn(view, table.position)
        key, intro = (table.id, table.phase, table.position, table.pause, main and main.word), []
        if table.pause and table.pause.by is None and table.match:
            intro = [
                f"This match was left unfinished in round {table.match.round}: {by_team(table.match.score)}."
            ]
        extras = [actions[word] for word in ("new", "rules", "add", "review", "save") if word in actions]
        wait = Action(
            "", "Keep waiting" if session.party.seated else "Watch", _at_once(self._put_off.add, key)
        )
        if table.match is None:
            choices = (
                [main or wait, *filter(None, [actions.get("seat")]), *extras] if not session.me.watch else []
            )
        elif main and main.word in ("seat", "back"):
            choices = [main, wait]
        elif main:
            choices = [main, *(action for action in extras if action.word != "add")]
        elif "bot" in actions and session.missing()[0] in session.awaited():
            choices, intro = (
                [wait, actions["bot"]],
                [f"The table is waiting for {session.names[session.missing()[0]]}."],
            )
        else:
            choices = []
        return _ask(key, intro, [*choices, self._menu()]) if choices and key not in self._put_off else None

    def _turn(self, view: View, position: int) -> Question:
        # The first choice is the one that an empty line takes, so it should be the cheapest.
        shown = self._session.coach and self._session.hint  # or else a coach's answer
        moves = sorted(view.legal, key=lambda move: (not shown or move != shown.move, _cost(move)))
        choices = [Action("", move_name(move), _at_once(self._session.play, move)) for move in moves]
        intro = list(self._narrator.turn(view, recap=self._session.shared or self._asked is not None))
        table = self._session.table
        if table and table.match and table.match.decided:
            intro.insert(-1, "The points are decided. Type finish to skip to the end of the round.")
        what = "suit" if split_move(moves[0])[0] == "call" else "card"
        return Question(
            position, intro, choices, f"Your {what} (Enter for {choices[0].label})", talk.task(view)
        )

    def _card(self, line: str) -> Action | None:
        legal = self._session.legal
        verb, suit = split_move(legal[0])[0] if legal else "play", parse_suit(line)
        move = call(suit) if suit and verb == "call" else ASK if line.lower() == "o" else parse_move(line)
        if move is None:
            return None
        move = hide(move) if verb == "hide" and is_card(move) else move
        why = self._session.why_not(move)
        return Action("", "", _at_once(self._say, why) if why else _at_once(self._session.play, move))

    def _command(self, line: str) -> Action | None:
        if chat := _CHAT.fullmatch(line):
            return Action("", "", _at_once(general.say, self._session, chat[1]))
        word = _word(line)
        return next((a for a in (*self._commands(), self._menu()) if word and word in (a.word, a.key)), None)

    def _commands(self) -> list[Action]:
        session = self._session
        view, page = session.view, pages.help_page(session.table.rules if session.table else None, CONTROLS)
        *actions, leave = available(self._sitting)
        if view and view.hand:
            actions.append(
                Action("hand", "Read out my cards", _at_once(self._say, self._narrator.hand(view)))
            )
        return [*actions, Action("help", "How to play", partial(self._sitting.front.show, page)), leave]

    def _menu(self) -> Action:
        async def menu() -> None:
            offered = self._commands()
            choices = [Choice("Back to the game"), *(Choice(f"{a.label} ({a.word})") for a in offered)]
            index = await self._sitting.front.choose("Menu", choices)
            # The table has moved on while the menu was open, so look the action up afresh.
            fresh = {action.label: action for action in self._commands()}
            if index and (action := fresh.get(offered[index - 1].label)):
                await action.run()

        return Action("menu", "Menu", menu)

    def _observe(self, what: State | Notice | None) -> None:
        session = self._session
        if self._lifted and not session.curtain.lifted:
            self._console.wipe()
        self._lifted = session.curtain.lifted
        if isinstance(what, State):
            for line in self._narrator.tell(what):
                self._say(line)
        elif isinstance(what, Notice):
            self._console.say(what.text if what.tone == "chat" else spoken(what.text))
        if remark := session.coach and session.coach.remark:
            if remark != self._remark:
                self._say(remark.text)
            self._remark = remark
        elif (hint := session.hint) and hint is not self._hint and session.legal:
            self._hint = hint
            self._say(f"Idea: {hints.explain(hint.move, hint.reason, hint.values, session.names)}")
        self._console.wake.set()

    async def _tick(self) -> None:
        """For what time alone brings: someone who has wandered off, or a lobby that nobody has found."""
        while True:
            await asyncio.sleep(1)
            if banners.is_lonely(self._session) and not self._lonely:
                self._lonely = True
                self._say("Nobody can join? Type invite for help.")
            self._console.wake.set()

    def _say(self, text: str) -> None:
        self._console.say(spoken(text))


def _ask(key: object, intro: Sequence[str], choices: Sequence[Action]) -> Question:
    return Question(key, intro, choices, f"Your choice (Enter for {choices[0].label})")


def _at_once(do: Callable[..., object], *values: object) -> Callable[[], Awaitable[None]]:
    async def run() -> None:
        do(*values)

    return run


def _word(line: str) -> str:
    return _SYNONYMS.get(line.lower(), line.lower())


def _cost(move: Move) -> tuple[bool, int]:
    verb, card = split_move(move)
    return (verb == "ask", 0) if verb in ("ask", "call") else (False, rank_of(card))


def _now() -> float:
    return asyncio.get_running_loop().time()
