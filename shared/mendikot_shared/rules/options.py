"""The options of a match. They combine freely: a variant is a set of options, not a game of its own."""

import re
import unicodedata
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from ..letters import clipped
from .cards import PACK, Card, rank_of, without
from .trump import METHODS, Method

OPTIONS: dict[str, tuple[Any, ...] | range] = {
    "game": ("mendikot", "dehla-pakad"),
    "players": (4, 6, 8),
    "packs": (1, 2),
    "trump": tuple(METHODS),
    "hide": ("chosen", "blind"),
    "tie": ("tricks", "non-dealers"),
    "scoring": ("points", "kots"),
    "target": range(1, 100),
    "minutes": range(1, 24 * 60 + 1),
    "deals": range(1, 100),
    "whitewashed": ("deals-again", "partner-deals"),
    "direction": ("anticlockwise", "clockwise"),
}
TRUMP_ALIASES = {"katte": "cut", "hide": "band"}


class Sentence(NamedTuple):
    """A whole sentence in English, for the catalogues. One with a {count} may have a second form for many."""

    english: str
    many: str = ""


class Conflict(Enum):
    """Why a set of options is refused. It follows a name and a colon, so it starts with a small letter."""

    # Translators: {option} and its values are typed as they stand, such as trump and band.
    BAD_VALUE = Sentence("{option} cannot be {given}: choose {possible}.")
    FOUR_WITH_TWO_PACKS = Sentence("four players use one pack: choose 1 pack, or 6 or 8 players for 2.")
    # Translators: the last "minutes" and "deals" are typed as they stand.
    CLOCK_AND_DEALS = Sentence("a match ends by the clock or after its deals: give minutes or deals.")
    # Translators: band and band-ask are typed as they stand.
    BLIND_WITHOUT_HIDING = Sentence("only a hidden card can be blind: choose the trump band or band-ask.")


class RulesError(ValueError):
    """An option has a value that it cannot take. The message, in English, lists those that it can."""

    def __init__(self, option: str, conflict: Conflict, **values: str) -> None:
        message = conflict.value.english.format(option=option, possible=possible(option), **values)
        super().__init__(message.removesuffix("."))
        self.option, self.conflict, self.code, self.values = option, conflict, conflict.name.lower(), values


class Rules(Struct, frozen=True, kw_only=True):
    """A valid set of options. `make_rules` fills in the defaults that depend on each other."""

    game: str = "mendikot"
    players: int = 4
    packs: int = 1
    trump: str = "cut"
    tie: str = "tricks"
    scoring: str = "points"
    target: int = 5
    minutes: int | None = None
    deals: int | None = None
    hide: str = "chosen"
    whitewashed: str = "deals-again"
    direction: str = "anticlockwise"  # only the drawing of the seats depends on this

    def __post_init__(self) -> None:
        for option, value in asdict(self).items():
            allowed = OPTIONS[option]
            is_unset = value is None and option in ("minutes", "deals")
            if not is_unset and (type(value) not in (int, str) or value not in allowed):
                raise RulesError(option, Conflict.BAD_VALUE, given=clipped(repr(value), 40))
        if (self.players, self.packs) == (4, 2):
            raise RulesError("packs", Conflict.FOUR_WITH_TWO_PACKS)
        if self.minutes and self.deals:
            raise RulesError("deals", Conflict.CLOCK_AND_DEALS)
        if self.is_blind and self.method.opening != "hide":
            raise RulesError("hide", Conflict.BLIND_WITHOUT_HIDING)

    @property
    def method(self) -> Method:
        return METHODS[self.trump]

    @property
    def is_blind(self) -> bool:
        """Whether the hidden card is drawn at random, so that not even the eldest knows it."""
        return self.hide == "blind"

    @property
    def is_clockwise(self) -> bool:
        return self.direction == "clockwise"

    @property
    def has_pile(self) -> bool:
        return self.game == "dehla-pakad"

    @property
    def pack(self) -> tuple[Card, ...]:
        """Every card that is dealt."""
        return _pack(self.players, self.packs)

    @property
    def tricks(self) -> int:
        """Tricks in a round, which is also the size of a whole hand."""
        return len(self.pack) // self.players

    @property
    def tens(self) -> int:
        return 4 * self.packs


def possible(option: str) -> str:
    """The values of an option, in words."""
    if isinstance(allowed := OPTIONS[option], range):
        return f"a whole number from {allowed[0]} to {allowed[-1]}"
    *most, last = map(str, OPTIONS[option])
    return f"{', '.join(most)} or {last}"


def make_rules(chosen: Mapping[str, object] | None = None, /, **more: object) -> Rules:
    """Rules from options as people give them. One left out has its default; unknown ones are ignored."""
    given = {name: _normalise(value) for name, value in {**(chosen or {}), **more}.items() if name in OPTIONS}
    options = {name: value for name, value in given.items() if value is not None}
    if isinstance(trump := options.get("trump"), str):
        options["trump"] = TRUMP_ALIASES.get(trump, trump)
    options.setdefault("packs", 1 if options.get("players", 4) == 4 else 2)
    options.setdefault("target", 1 if options.get("scoring") == "kots" else 5)
    return Rules(**options)


def change_rule(rules: Rules, option: str, value: object) -> Rules:
    """Change one option. Another whose default depends on it goes back to that default."""
    options = asdict(rules) | {option: value}
    if option == "players" and (rules.players == 4) != (_normalise(value) == 4):
        del options["packs"]
    if option == "scoring" and _normalise(value) != rules.scoring:
        del options["target"]
    if isinstance(OPTIONS[option], range) and value is not None:
        # Choosing one way for the match to end drops the others.
        options |= {other: None for other in ("minutes", "deals") if other != option}
    if option == "trump" and make_rules(trump=value).method.opening != "hide":
        del options["hide"]
    return make_rules(options)


def applies(rules: Rules, option: str) -> bool:
    """Whether the option makes any difference, given the others."""
    return {
        "hide": rules.method.opening == "hide",
        "whitewashed": rules.scoring != "kots",  # a whitewash is a kot, which passes the deal anyway
    }.get(option, True)


def _normalise(value: object) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    word = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", value).strip().lower())
    return int(value) if re.fullmatch(r"\d{1,9}", word) else word


@cache
def _pack(players: int, packs: int) -> tuple[Card, ...]:
    if (players, packs) == (6, 2):
        from_fives = tuple(card for card in PACK * 2 if rank_of(card) >= rank_of("5S"))
        return without(without(from_fives, "5C"), "5D")
    if players > 4 and packs == 1:
        return tuple(card for card in PACK if card[0] != "2")
    return PACK * packs


PRESETS = {
    "classic": make_rules(),
    "band-hukum": make_rules(trump="band"),
    "quick": make_rules(target=3),
    "north-indian": make_rules(game="dehla-pakad", trump="cut-five", tie="non-dealers", scoring="kots"),
    "six": make_rules(players=6),
    "eight": make_rules(players=8),
}
