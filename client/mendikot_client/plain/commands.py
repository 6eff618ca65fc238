"""What a typed line asks for, when it is not the number of a choice."""

import re
from collections.abc import Callable
from functools import partial

from mendikot_shared.rules import parse_move
from mendikot_shared.rules.cards import ASK, call, hide, is_card, split_move
from mendikot_shared.rules.notation import parse_suit

from ..actions import Action, Sitting, available, general
from ..actions.action import at_once
from ..front import Block, Choice, Heading
from ..words import faults, pages
from .narrator import read_hand

CONTROLS: list[Block] = [
    Heading("What to type"),
    "A choice's number, or a card such as qh or 10 of spades. An empty line takes the first choice. "
    "Type menu for everything else, hand to hear your cards, say and a message to chat, or quit to leave.",
]
_SYNONYMS = {"hint": "idea", "scores": "score", "resume": "continue", "leave": "quit", "exit": "quit"}
_SYNONYMS |= {"q": "quit", "m": "menu", "?": "help", "cards": "hand"}
_CHAT = re.compile(r"(?:/|say |chat )\s*(.+)", re.IGNORECASE)


class Commands:
    def __init__(self, sitting: Sitting, say: Callable[[str], None]) -> None:
        self._sitting, self._session, self._say = sitting, sitting.session, say
        self.menu = Action("menu", "Menu", self._menu)

    def card(self, line: str) -> Action | None:
        legal = self._session.legal
        verb, suit = split_move(legal[0])[0] if legal else "play", parse_suit(line)
        move = call(suit) if suit and verb == "call" else ASK if line.lower() == "o" else parse_move(line)
        if move is None:
            return None
        move = hide(move) if verb == "hide" and is_card(move) else move
        why = self._session.why_not(move)
        return Action("", "", at_once(self._say, why) if why else at_once(self._session.play, move))

    def word(self, line: str) -> Action | None:
        if chat := _CHAT.fullmatch(line):
            return Action("", "", at_once(general.say, self._session, chat[1]))
        word = _plain_word(line)
        if self._session.coach and word in ("back", "review"):
            word = "quit"
        return next((a for a in (*self._offered(), self.menu) if word and word in (a.word, a.key)), None)

    def complaint(self, line: str, numbered: bool) -> str:
        """For a line that is neither a choice, a card nor a command."""
        table = self._session.table
        ways = "a number, " * numbered + "a card such as 5h, " * bool(self._session.legal)
        why = faults.unavailable(_plain_word(line), table.hints) if table else None
        return why or f"{line!r:.40} is not a choice here. Type {ways}menu or help."

    def _offered(self) -> list[Action]:
        session = self._session
        view, page = session.view, pages.help_page(session.table.rules if session.table else None, CONTROLS)
        *actions, leave = available(self._sitting)
        if view and view.hand:
            cards = read_hand(view, session.storage.preferences.sort)
            actions.append(Action("hand", "Read out my cards", at_once(self._say, cards)))
        return [*actions, Action("help", "How to play", partial(self._sitting.front.show, page)), leave]

    async def _menu(self) -> None:
        offered = self._offered()
        choices = [
            Choice("Back to the game"),
            *(Choice(f"{a.label} ({a.word})", key=a.word) for a in offered),
        ]
        if index := await self._sitting.front.choose("Menu", choices):
            await self._sitting.do_afresh(offered[index - 1], self._offered())


def _plain_word(line: str) -> str:
    return _SYNONYMS.get(line.lower(), line.lower())
