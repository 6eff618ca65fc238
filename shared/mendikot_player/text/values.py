"""The kinds of text, before they are rendered. All are immutable, and equal when they would read alike."""

import time
from collections.abc import Hashable, Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import Generic, TypeAlias, TypeVar

from mendikot_shared.rules import Card, Suit

T = TypeVar("T", bound=Hashable)


class Text:
    """Anything that a player reads. It is no struct or tuple, so that an encoder has to ask how it reads."""

    __slots__ = ("_hash", "_parts")

    def __init__(self, *parts: Hashable) -> None:
        self._parts, self._hash = parts, hash(parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and type(other) is type(self) and other._parts == self._parts

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._parts!r}"


Value: TypeAlias = Text | str | int  # a plain string is shown verbatim


class Message(Text):
    """A whole sentence or label in English, which is also its key in the catalogues."""

    __slots__ = ("context", "english", "many", "values")

    def __init__(self, english: str, values: dict[str, Value], many: str = "", context: str = "") -> None:
        super().__init__(english, many, context, *values.items())
        self.english, self.many, self.context, self.values = english, many, context, values

    def fill(self, **values: Value) -> "Message":
        """Give its values to a message that was kept in a table without them."""
        return Message(self.english, self.values | values, self.many, self.context)


class Verbatim(Text):
    """Text that is never translated: a name, a chat line, an address, a figure."""

    __slots__ = ("text",)

    def __init__(self, text: str | int) -> None:
        super().__init__(text)
        self.text = text if isinstance(text, str) else str(text)


class BotName(str):
    """A bot's name, which is shown in the reader's script. It is a string, to stand wherever a name does.

    It never equals a person's name that is spelt the same, so that no cache mistakes one for the other.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BotName) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return ~super().__hash__()


class Name(Text, Generic[T]):
    """Something that the renderer has its own words for."""

    def __init__(self, of: T) -> None:
        super().__init__(of)
        self.of = of


class CardName(Name[Card]):
    """10♥, or "the 10 of hearts" when spoken. `{card:bare}` leaves out the article."""


class SuitName(Name[Suit]):
    """A suit in words, such as "hearts". A translation may ask for `{suit:oblique}`, its second form."""


class TeamName(Text):
    """Mango or Jamun. `{team:marked}` puts the team's mark before it, and `{team:mark}` is the mark alone.

    Given the reader's team as `us`, it is "Us" or "Them". Those are labels, and suit no sentence.
    """

    __slots__ = ("team", "us")

    def __init__(self, team: int, us: int | None = None) -> None:
        super().__init__(team, us)
        self.team, self.us = team, us


class KeyName(Name[str]):
    """A key to press or a word to type. These are the same in every language."""


class Day(Text):
    """A date, from seconds since the epoch. Today's is given with its time, unless it is to be kept.

    Whether it is today is part of the value, since what is rendered from a value is cached past midnight.
    """

    __slots__ = ("is_today", "when")

    def __init__(self, when: float, to_keep: bool = False) -> None:
        self.when, self.is_today = when, not to_keep and time.localtime(when)[:3] == time.localtime()[:3]
        super().__init__(when, self.is_today)


class Joint(Enum):
    AND = auto()  # a, b and c
    OR = auto()  # a, b or c
    COMMA = auto()  # a, b, c
    SPACE = auto()  # a row of cards
    SENTENCE = auto()  # whole sentences, one after another


class Listing(Text):
    __slots__ = ("items", "joint")

    def __init__(self, items: tuple[Value, ...], joint: Joint) -> None:
        super().__init__(items, joint)
        self.items, self.joint = items, joint


@lru_cache(maxsize=2048)  # every scene asks again for most of the last one's messages
def msg(english: str, /, **values: Value) -> Message:
    """`{name:cap}` starts a value with a capital letter, and `{name:lower}` with a small one."""
    return Message(english, values)


def msg_in(context: str, english: str, /, **values: Value) -> Message:
    """A message whose English has more than one meaning. The context tells a translator which."""
    return Message(english, values, context=context)


@lru_cache(maxsize=256)
def plural(one: str, many: str, count: int, /, **values: Value) -> Message:
    """A message that depends on a number, which it may show as `{count}`."""
    return Message(one, {"count": count, **values}, many)


def same_plural(english: str, count: int = 0, /) -> Message:
    """A `plural` whose English is the same for every number, though a translation's may not be."""
    return Message(english, {"count": count}, english)


def listed(items: Iterable[Value], joint: Joint = Joint.AND) -> Listing:
    return Listing(tuple(items), joint)


def sentences(*whole: Text | None) -> Listing:
    """Whole sentences in a row, less any that are None."""
    return Listing(tuple(filter(None, whole)), Joint.SENTENCE)
