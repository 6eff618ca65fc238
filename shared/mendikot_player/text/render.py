"""Turning text into spans, in one language."""

import re
import time
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from . import names
from .values import (
    BotName,
    CardName,
    Day,
    Joint,
    KeyName,
    Listing,
    Message,
    SuitName,
    TeamName,
    Text,
    Value,
    Verbatim,
    msg,
    msg_in,
)

# Not str.format, which would let a catalogue reach into the attributes of a value.
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w,]+))?\}")

# A screen reader would read out marks that only decorate.
_DECORATION = re.compile("[●■★▸✓] ?")

_PAIRS = {
    # Translators: how a list goes on, before its last item.
    Joint.COMMA: msg_in("list", "{first}, {second}"),
    # Translators: how a list ends.
    Joint.AND: msg_in("list", "{first} and {second}"),
    Joint.OR: msg_in("list", "{first} or {second}"),
    # Translators: two whole sentences. Leave out the space if your language has none.
    Joint.SENTENCE: msg_in("sentences", "{first} {second}"),
}


class SpanKind(StrEnum):
    WORDS = auto()
    VERBATIM = auto()
    CARD = auto()
    TEAM = auto()
    MARKED_TEAM = auto()  # a team's mark, with or without its name
    KEY = auto()


class Span(NamedTuple):
    text: str
    kind: SpanKind = SpanKind.WORDS
    about: str | int = ""  # the card, or the team's number


class Renderer:
    """`spoken` is for screen readers: cards are put into words, and decoration is left out."""

    def __init__(self, catalogue: NullTranslations | None = None, spoken: bool = False) -> None:
        self._catalogue, self._spoken = catalogue or NullTranslations(), spoken
        self._recent = lru_cache(maxsize=2048)(self._render)

    def spans(self, text: Text) -> tuple[Span, ...]:
        return self._recent(text)

    def text(self, text: Text) -> str:
        return "".join([span.text for span in self._recent(text)])

    def _render(self, text: Text) -> tuple[Span, ...]:
        spans: list[Span] = []
        for span in self._spans(text, () if isinstance(text, Message) else ("bare",)):
            if spans and span.kind is spans[-1].kind is SpanKind.WORDS:
                spans[-1] = Span(spans[-1].text + span.text)
            elif span.text:
                spans.append(span)
        return tuple(spans)

    def _spans(self, value: Value, forms: tuple[str, ...]) -> Iterator[Span]:
        match value:
            case Message():
                yield from self._message(value)
            case Listing():
                yield from self._listing(value, forms)
            case CardName(of=card) if self._spoken:
                yield from self._spans(names.card_in_words(card, article="bare" not in forms), ())
            case CardName(of=card):
                yield Span(names.face(card), SpanKind.CARD, card)
            case SuitName(of=suit):
                yield from self._message((names.OBLIQUE_SUITS if "oblique" in forms else names.SUITS)[suit])
            case TeamName(team=team, us=us):
                yield self._team(team, us, forms)
            case KeyName(of=key):
                yield Span(key, SpanKind.KEY)
            case Day():
                yield from self._message(_date(value))
            case Verbatim(text=BotName() as name) | (BotName() as name):
                yield Span(self._bot(name), SpanKind.VERBATIM)
            case Verbatim(text=text) | str(text):
                yield Span(text, SpanKind.VERBATIM)
            case int():
                yield Span(str(value))

    def _message(self, message: Message) -> Iterator[Span]:
        template, done = self._template(message), 0
        for found in PLACEHOLDER.finditer(template):
            yield self._words(template[done : found.start()])
            forms = tuple((found[2] or "").split(","))
            yield from _cased(list(self._spans(message.values[found[1]], forms)), forms)
            done = found.end()
        yield self._words(template[done:])

    def _template(self, message: Message) -> str:
        """A translation that names a value which the message lacks gives way to the English."""
        translated = _look_up(self._catalogue, message)
        sound = all(found[1] in message.values for found in PLACEHOLDER.finditer(translated))
        return translated if sound else _look_up(NullTranslations(), message)

    def _words(self, words: str) -> Span:
        if self._spoken:
            words = _DECORATION.sub("", words).replace(" · ", ", ").replace("…", "...")
        return Span(words)

    def _listing(self, listing: Listing, forms: tuple[str, ...]) -> Iterator[Span]:
        for place, item in enumerate(listing.items):
            if place:
                inner = place < len(listing.items) - 1 and listing.joint in (Joint.AND, Joint.OR)
                yield Span(self._between(Joint.COMMA if inner else listing.joint))
            yield from self._spans(item, forms)

    def _between(self, joint: Joint) -> str:
        return " " if joint is Joint.SPACE else self.text(_PAIRS[joint].fill(first="", second=""))

    def _bot(self, name: BotName) -> str:
        """Once every name has been used in a night, a bot has a number after it."""
        first, space, number = "".join(name).partition(" ")  # as a plain string, to be found in the table
        return (
            self.text(names.BOTS[first]) + space + number if first in names.BOTS else first + space + number
        )

    def _team(self, team: int, us: int | None, forms: tuple[str, ...]) -> Span:
        name = self.text(names.TEAMS[team] if us is None else names.US if team == us else names.THEM)
        mark = names.MARKS[team]
        if self._spoken or not ("mark" in forms or "marked" in forms):
            return Span(name, SpanKind.TEAM, team)
        return Span(mark if "mark" in forms else f"{mark} {name}", SpanKind.MARKED_TEAM, team)


def _look_up(catalogue: NullTranslations, message: Message) -> str:
    if message.many:
        count = message.values["count"]
        assert isinstance(count, int)
        return catalogue.ngettext(message.english, message.many, count)
    if message.context:
        return catalogue.pgettext(message.context, message.english)
    return catalogue.gettext(message.english)


def _cased(spans: list[Span], forms: tuple[str, ...]) -> list[Span]:
    """Only the game's own words change case. A name stays as its owner wrote it."""
    spans = [span for span in spans if span.text]
    if spans and spans[0].kind is SpanKind.WORDS and ("cap" in forms or "lower" in forms):
        first, rest = spans[0].text[0], spans[0].text[1:]
        spans[0] = Span((first.upper() if "cap" in forms else first.lower()) + rest)
    return spans


def _date(day: Day) -> Message:
    moment = time.localtime(day.when)
    if day.is_today:
        return msg("Today at {time}", time=time.strftime("%H:%M", moment))
    return msg(
        "{weekday} {day} {month} {year}",
        weekday=names.WEEKDAYS[moment.tm_wday],
        day=moment.tm_mday,
        month=names.MONTHS[moment.tm_mon - 1],
        year=moment.tm_year,
    )
