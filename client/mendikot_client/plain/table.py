"""A table, line by line: say what happens, and ask when there is something to decide."""

import asyncio
import re
from collections.abc import Sequence
from typing import NamedTuple

from mendikot_player.core.dialogs import Line
from mendikot_player.core.errors import QuitError
from mendikot_player.core.offers import ActionId, Offer
from mendikot_player.table.hand import Hand
from mendikot_player.table.play import Play
from mendikot_player.table.presenter import Presenter
from mendikot_player.table.questions import Question
from mendikot_player.text import Joint, Text, Tone, listed, msg, sentences
from mendikot_player.text.typed import in_notation
from mendikot_protocol.reactions import Reaction
from mendikot_shared.letters import clipped
from mendikot_shared.rules import Move, parse_move
from mendikot_shared.rules.cards import ASK, call, hide, is_card, split_move
from mendikot_shared.rules.notation import parse_suit

from .console import Console, numbered

_SYNONYMS = {
    "idea": "hint",
    "phrase": "react",
    "ideas": "hints",
    "scores": "score",
    "resume": "continue",
    "leave": "quit",
    "exit": "quit",
}
_SYNONYMS |= {"q": "quit", "m": "menu", "?": "help", "cards": "hand"}
_CHAT = re.compile(r"(?:/|say |chat )\s*(.+)", re.IGNORECASE)

# By whether there are numbered choices, and whether there is a move to make.
_WHAT_TO_TYPE = {
    # Translators: in these four, 5h, menu and help are typed as they stand.
    (False, False): msg("{typed} is not a choice here. Type menu or help."),
    (True, False): msg("{typed} is not a choice here. Type a number, menu or help."),
    (False, True): msg("{typed} is not a choice here. Type a card such as 5h, menu or help."),
    (True, True): msg("{typed} is not a choice here. Type a number, a card such as 5h, menu or help."),
}


class PlainTable:
    def __init__(self, console: Console, table: Presenter) -> None:
        self._console, self._table = console, table
        self._asked: object = None  # the key of the question whose intro has been given
        self._hand_showing = False  # on a shared terminal
        self._reminder: Text | None = None

    async def run(self) -> None:
        table, console = self._table, self._console
        console.tables.append(self)
        # In this order, so that a wipe comes before the news and a reminder after it.
        table.watch(self._hide_hand)
        await table.narrate(self._tell)
        table.watch(self._changed)
        ticker = asyncio.create_task(self._tick())
        try:
            if table.scene().body is None:
                await table.do(ActionId.TABLES)
            with console.interrupt_means("quit"):
                while not table.over.done():
                    question = table.question()
                    await (self._ask(question) if question else self._listen())
                    await asyncio.sleep(0)  # endless input must not starve the connection
        finally:
            ticker.cancel()
            console.tables.remove(self)
            console.close()
        await table.over

    async def _listen(self) -> None:
        """With nothing to decide, commands are obeyed at once, and a script's answers wait their turn."""
        console, self._asked = self._console, None
        console.end_prompt()
        if console.lines and (console.typed or command_in(console.lines[0].strip(), self._table)):
            await self._obey(console.take(), ())
        elif console.ended and not self._table.scene().seated:
            raise QuitError  # no turn will ever use the lines that are left
        else:
            await console.wait()

    async def _ask(self, question: Question) -> None:
        console = self._console
        if question.key != self._asked:
            if question.wait:
                await asyncio.sleep(question.wait)
                console.forget_typing()
                return
            self._asked = question.key
            if question.private:
                self._hand_showing = True
                console.wipe()
            console.end_prompt()
            for line in question.intro:
                self._say(line)
        if not console.prompt_showing:
            console.say(sentences(question.lead, _numbered_list(question.choices)))
            console.prompt(question.prompt.fill(first=question.choices[0].label))
        if console.lines:
            await self._obey(console.take(), question.choices)
        else:
            await console.wait()

    async def _obey(self, line: str, choices: Sequence[Offer]) -> None:
        table = self._table
        if (index := numbered(line, len(choices))) is not None:
            await table.do(choices[index].id)
        elif move := move_in(line, table):
            if why := table.why_not(move):
                self._say(why)
            else:
                table.play(move)
        elif command := command_in(line, table):
            typed = command.typed and await self._console.with_rest_of_paste(command.typed)
            await table.do(command.action, typed)
        elif line:
            self._say(complaint(line, table, bool(choices)))
        await table.settled()

    def _hide_hand(self) -> None:
        """Wipe a shared terminal as soon as the question that showed a hand has gone."""
        if self._hand_showing:
            question = self._table.question()
            self._hand_showing = question is not None and question.key == self._asked
            if not self._hand_showing:
                self._console.wipe()

    def _tell(self, line: Line) -> None:
        """Notices and chat are said as they are, and only the game's own story says which table it is of."""
        (self._say if line.tone is Tone.PLAIN else self._console.say)(line.text)

    def _changed(self) -> None:
        reminder = self._table.scene().reminder if self._underneath else None
        if reminder and reminder != self._reminder:
            # Translators: "back" is typed as it stands.
            self._console.say(sentences(reminder, msg("Type back to stop practising.")))
        self._reminder = reminder
        self._console.wake.set()

    async def _tick(self) -> None:
        """Time alone can bring news: someone has wandered off, or nobody has found the lobby."""
        offered_help = False
        while True:
            await asyncio.sleep(1)
            banner = None if offered_help else self._table.scene().banner
            if banner and ActionId.INVITE in banner.actions:
                offered_help = True
                self._say(banner.text)
            self._console.wake.set()

    @property
    def _underneath(self) -> bool:
        """Whether a practice table is being played on top of this one."""
        return self in self._console.tables[:-1]

    def _say(self, text: Text) -> None:
        self._console.say(msg("At the real table: {news}", news=text) if self._underneath else text)


def _numbered_list(choices: Sequence[Offer]) -> Text:
    items = (msg("{number}) {label:bare}", number=n, label=offer.label) for n, offer in enumerate(choices, 1))
    # Translators: numbered choices, all on one line.
    return msg("{choices}.", choices=listed(items, Joint.COMMA))


class Command(NamedTuple):
    action: str
    typed: str = ""


def move_in(line: str, table: Presenter) -> Move | None:
    """The move that a line names, legal or not. A suit alone calls it, and a card alone may hide it."""
    legal = _legal_moves(table)
    line = in_notation(line)
    verb, suit = split_move(legal[0])[0] if legal else "play", parse_suit(line)
    move = call(suit) if suit and verb == "call" else ASK if line.lower() == "o" else parse_move(line)
    return hide(move) if move and verb == "hide" and is_card(move) else move


def command_in(line: str, table: Presenter) -> Command | None:
    if chat := _CHAT.fullmatch(line):
        return Command(ActionId.SAY, chat[1])
    word, scene = _usual_word(line), table.scene()
    if word == "menu":
        return Command(ActionId.MENU)
    if scene.practice and word in ("back", "review"):
        word = "quit"
    if word.rstrip("!?") in list(Reaction):
        return Command(ActionId.REACT.of(word.rstrip("!?")))
    return next(
        (Command(offer.id) for offer in scene.offers if word and word in (offer.word, offer.key)), None
    )


def complaint(line: str, table: Presenter, numbered: bool) -> Text:
    """The answer to a line that is neither a choice, a move nor a command."""
    if any(letter.isalpha() and not letter.isascii() for letter in line):
        return msg("Cards and commands are typed in English letters. Switch your keyboard, or type a number.")
    what_to_type = _WHAT_TO_TYPE[numbered, bool(_legal_moves(table))]
    return table.why_not_offered(_usual_word(line)) or what_to_type.fill(typed=clipped(repr(line), 40))


def _legal_moves(table: Presenter) -> list[Move]:
    play = table.scene().body
    slots = play.front.slots if isinstance(play, Play) and isinstance(play.front, Hand) else ()
    return [slot.move for slot in slots if slot.legal]


def _usual_word(line: str) -> str:
    return _SYNONYMS.get(line.lower(), line.lower())
