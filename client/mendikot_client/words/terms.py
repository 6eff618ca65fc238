"""Cards, teams, lists and times as people see them."""

import re
import time
from collections.abc import Iterable

from mendikot_shared.rules import Card, Move, Suit
from mendikot_shared.rules.cards import split_move
from mendikot_shared.rules.notation import RANK_NAMES, SUIT_NAMES

SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
MARKS = ("●", "■")
TEAM_NAMES = ("Mango", "Jamun")
TEAMS = tuple(f"{mark} {name}" for mark, name in zip(MARKS, TEAM_NAMES, strict=True))

SUIT_OF_SYMBOL = {symbol: suit for suit, symbol in SYMBOLS.items()}
CARD_IN_TEXT = re.compile(r"(10|[2-9JQKA])([♠♥♣♦])")


def rank_face(card: Card) -> str:
    return card[0].replace("T", "10")


def face(card: Card) -> str:
    return rank_face(card) + SYMBOLS[card[1]]


def faces(cards: Iterable[Card]) -> str:
    return listed(map(face, cards))


def suit_name(suit: Suit) -> str:
    return SUIT_NAMES[suit]


def move_name(move: Move) -> str:
    verb, what = split_move(move)
    if verb == "call":
        return suit_name(what)
    return "ask for the hidden card" if verb == "ask" else face(what)


def spoken(text: str, article: str = "the ") -> str:
    """For screen readers: 10♥ becomes the 10 of hearts, and marks that only decorate are dropped."""

    def say(card: re.Match[str]) -> str:
        before = text[: card.start()]
        the = "" if re.search(r"\b(the|your|their|a|an|both) $", before, re.IGNORECASE) else article
        name = f"{the}{RANK_NAMES[card[1].replace('10', 'T')]} of {suit_name(SUIT_OF_SYMBOL[card[2]])}"
        return name.capitalize() if article and (not before or before.endswith((". ", "! "))) else name

    words = re.sub(r"[●■★▸✓] ?|[♠♥♣♦] ", "", CARD_IN_TEXT.sub(say, text))
    return words.replace(" · ", ", ").replace("…", "...")


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def by_team(counts: tuple[int, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in zip(TEAM_NAMES, counts, strict=True))


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def day(when: float) -> str:
    moment, now = time.localtime(when), time.localtime()
    if moment[:3] == now[:3]:
        return time.strftime("Today at %H:%M", moment)
    return f"{time.strftime('%A', moment)} {moment.tm_mday} {time.strftime('%B %Y', moment)}"
