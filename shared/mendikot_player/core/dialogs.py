"""The scenes that any feature can use: a list to choose from, a line to type, and a page to read."""

from typing import TypeAlias

from msgspec import Struct

from mendikot_protocol.limits import MAX_CHAT_LENGTH
from mendikot_protocol.text import name_key

from ..text import Text, Tone, msg

PICKED = "\0"  # begins a suggestion's answer in a list, since nobody can type it
MAX_LIST_LENGTH = 64_000  # a spreadsheet's other columns are pasted too


class Scene(Struct, frozen=True, tag=True):
    """Whatever a screen or a dialog shows. Each front end has a drawing for each kind."""


class Body(Struct, frozen=True, tag=True):
    """The main part of the scene at a table, such as the lobby or the cards."""


class Line(Struct, frozen=True):
    text: Text
    tone: Tone = Tone.PLAIN


class Choice(Struct, frozen=True, omit_defaults=True):
    label: Text
    detail: Text | None = None
    key: str = ""  # the key or the typed word that picks it at once
    group: Text | None = None  # the heading of the group that starts with it
    face: str = ""  # drawn beside it, where pictures can be
    icon: str = ""  # likewise
    is_done: bool = False  # it closes a list that stays open, so a page keeps it in sight


DONE = Choice(msg("Done"), is_done=True)


class Menu(Scene, frozen=True):
    title: Text
    choices: tuple[Choice, ...]
    text: Text | None = None
    start: int = 0  # the choice that has the focus at first
    is_question: bool = True  # or else the title is a heading
    tiles: bool = False  # a page sets the choices side by side


class Suggestion(Struct, frozen=True):
    """Something to pick instead of typing. Typing part of its name finds it."""

    name: str
    answer: str  # what the prompt then gives
    detail: Text | None
    face: str


class Prompt(Scene, frozen=True):
    question: Text
    default: str = ""  # what Enter alone gives
    begun: str = ""  # what has been typed already
    secret: bool = False
    inline: bool = False  # leaves the game in sight, as for chat
    suggestions: tuple[Suggestion, ...] = ()
    longest: int = MAX_CHAT_LENGTH  # a terminal's field takes no more
    several: bool = False  # it asks for a list, whose lines are typed, or are the answers of suggestions

    def matching(self, typed: str) -> list[Suggestion]:
        wanted = name_key(typed.strip())
        return [one for one in self.suggestions if wanted in name_key(one.name)]


class Paragraph(Struct, frozen=True, tag=True):
    text: Text


class Heading(Struct, frozen=True, tag=True):
    text: Text


class Copyable(Struct, frozen=True, tag=True):
    """A line to pass on, such as a link. A page has a button that copies it."""

    text: str
    label: Text


class Link(Struct, frozen=True, tag=True):
    """A button that opens another site. Only a page has one, so give the address in writing too."""

    url: str
    label: Text


class Grid(Struct, frozen=True, tag=True):
    headers: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    own: tuple[int, ...] = ()  # the places of the rows that are about the reader
    faces: tuple[str, ...] = ()  # one for each row, if the rows are people; "" where there is none


class Trend(Struct, frozen=True, tag=True):
    """A chart of figures over time, each with its uncertainty. A height runs from 0 at the bottom to 1."""

    marks: tuple[tuple[float, float, float], ...]  # the heights of each figure's low end, itself and high end
    line: float  # the height to compare them with
    scale: tuple[Text, Text, Text]  # for the top, the line and the bottom
    ends: tuple[Text, Text]
    caption: Text
    figures: Grid  # the same in words, for a front end that draws nothing


class Drawing(Struct, frozen=True, tag=True):
    """A picture to save or share. Only a page is given one, since a terminal writes a file instead."""

    svg: str
    file: str  # the name to save it under
    about: Text  # for those who cannot see it
    save: Text
    share: Text
    hint: Text


class QrCode:
    """An address to scan. Like text, it is no struct, so that only a front end that shows it works it out."""

    __slots__ = ("url",)

    def __init__(self, url: str) -> None:
        self.url = url

    @property
    def address(self) -> str:
        """What to show in writing, which leaves out any key."""
        return self.url.partition("#")[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, QrCode) and other.url == self.url

    def __hash__(self) -> int:
        return hash(self.url)


Block: TypeAlias = Paragraph | Heading | Copyable | Link | Grid | Trend | Drawing | QrCode


class Page(Scene, frozen=True):
    title: Text
    blocks: tuple[Block, ...]
    print_label: Text | None = None  # of a button that prints it, which only a page has
