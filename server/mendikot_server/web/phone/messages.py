"""What a page and its session say to each other. These are internal: the page ships with its server."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from mendikot_player.core.dialogs import Scene
from mendikot_player.text import Text

MAX_STORED = 32  # values that a page may bring back from its storage

Short: TypeAlias = Annotated[str, Meta(max_length=200)]


class Open(Struct, frozen=True, tag=True):
    """The first message on every link."""

    stored: Annotated[dict[Short, str], Meta(max_length=MAX_STORED)] = {}
    watch: bool = False
    language: Short | None = None  # from ?lang=
    session: Short | None = None  # the key of this page's session, unless the page has only just been loaded


class Do(Struct, frozen=True, tag=True):
    layer: int  # the screen or dialog that was on show
    action: Short
    typed: str = ""


class Attached(Struct, frozen=True, tag=True):
    session: str


class Words(Struct, frozen=True, tag=True):
    """The page's own labels, in the reader's language."""

    language: str
    words: dict[str, Text]
    cards: dict[str, str]  # as a screen reader says them


class Keep(Struct, frozen=True, tag=True):
    """A value for the page's storage. None removes it."""

    key: str
    value: str | None


class Download(Struct, frozen=True, tag=True):
    name: str
    text: str


class Shown(Struct, frozen=True):
    layer: int
    scene: Scene


class Look(Struct, frozen=True):
    """The settings that the page itself applies."""

    four_colours: bool
    sound: bool
    text_size: str


class Frame(Struct, frozen=True, tag=True):
    screen: Shown | None  # None for a dialog between two screens, as for a password
    dialog: Shown | None
    reminder: Text | None  # says that a table under all this is waiting
    look: Look


class Say(Struct, frozen=True, tag=True):
    """New lines for a screen reader."""

    lines: tuple[str, ...]
