"""What a typed line asks for, when it is not the number of a choice."""

import re
from typing import NamedTuple

from mendikot_player.core.offers import ActionId
from mendikot_player.table.hand import Hand
from mendikot_player.table.play import Play
from mendikot_player.table.presenter import Presenter
from mendikot_player.text import Text, msg
from mendikot_player.text.typed import in_notation
from mendikot_shared.rules import Move, parse_move
from mendikot_shared.rules.cards import ASK, call, hide, is_card, split_move
from mendikot_shared.rules.notation import parse_suit

_SYNONYMS = {"hint": "idea", "scores": "score", "resume": "continue", "leave": "quit", "exit": "quit"}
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
    return next(
        (Command(offer.id) for offer in scene.offers if word and word in (offer.word, offer.key)), None
    )


def complaint(line: str, table: Presenter, numbered: bool) -> Text:
    """The answer to a line that is neither a choice, a move nor a command."""
    if any(letter.isalpha() and not letter.isascii() for letter in line):
        return msg("Cards and commands are typed in English letters. Switch your keyboard, or type a number.")
    what_to_type = _WHAT_TO_TYPE[numbered, bool(_legal_moves(table))]
    return table.why_not_offered(_usual_word(line)) or what_to_type.fill(typed=f"{line!r:.40}")


def _legal_moves(table: Presenter) -> list[Move]:
    play = table.scene().body
    slots = play.front.slots if isinstance(play, Play) and isinstance(play.front, Hand) else ()
    return [slot.move for slot in slots if slot.legal]


def _usual_word(line: str) -> str:
    return _SYNONYMS.get(line.lower(), line.lower())
