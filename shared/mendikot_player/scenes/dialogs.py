"""The scenes that any feature can use: a list to choose from, a line to type, and a page to read."""

from typing import TypeAlias

from msgspec import Struct

from ..text import Text
from ..text.terms import Tone


class Line(Struct, frozen=True):
    text: Text
    tone: Tone = Tone.PLAIN


class Choice(Struct, frozen=True, omit_defaults=True):
    label: Text
    detail: Text | None = None
    key: str = ""  # the key or the typed word that picks it at once


class Menu(Struct, frozen=True, tag=True):
    title: Text
    choices: tuple[Choice, ...]
    text: Text | None = None
    start: int = 0  # the choice that has the focus at first
    is_question: bool = True  # or else the title is a heading


class Prompt(Struct, frozen=True, tag=True):
    question: Text
    default: str = ""  # what Enter alone gives
    begun: str = ""  # what has been typed already
    secret: bool = False
    inline: bool = False  # leaves the game in sight, as for chat


class Paragraph(Struct, frozen=True, tag=True):
    text: Text


class Heading(Struct, frozen=True, tag=True):
    text: Text


class Grid(Struct, frozen=True, tag=True):
    headers: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]


Block: TypeAlias = Paragraph | Heading | Grid


class Page(Struct, frozen=True, tag=True):
    title: Text
    blocks: tuple[Block, ...]
