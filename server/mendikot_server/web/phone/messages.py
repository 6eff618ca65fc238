"""What a page and its session say to each other. These are internal: the page ships with its server.

Text is rendered as it is encoded, into spans. Plain words are a string, and any other is [text, kind, about].
"""

from functools import cache, lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta, Raw, Struct, json

from mendikot_command.qr import qr_modules
from mendikot_player.core.dialogs import QrCode, Scene
from mendikot_player.text import BotName, SpanKind, Text, Verbatim
from mendikot_player.text.language import renderer_for

MAX_STORED = 500  # values that a page may bring back from its storage; the oldest are passed over

Short: TypeAlias = Annotated[str, Meta(max_length=200)]


class Stored(Struct, frozen=True, tag=True):
    """Part of the page's storage. It comes before Open, in as many messages as it takes."""

    values: dict[Short, str]


class Open(Struct, frozen=True, tag=True):
    watch: bool = False
    host: bool = False  # it asks for the host's page
    language: Short | None = None  # from ?lang=
    deal: Short | None = None  # from ?deal=
    session: Short | None = None  # the key of this page's session, unless the page has only just been loaded
    in_pieces: bool = False  # it is far away, where bytes cost more than the work of saving them


class Do(Struct, frozen=True, tag=True):
    layer: int  # the screen or dialog that was on show
    action: Short
    typed: str = ""
    position: int = -1  # for a move, that of the hand on show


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
    speech: bool
    text_size: str


class Frame(Struct, frozen=True, tag=True):
    screen: Shown | None
    dialog: Shown | None
    reminder: Text | None  # says that a table under all this is waiting
    look: Look


class Pieces(Struct, frozen=True, tag=True):
    """A frame's text, in pieces. Each is new, or else gives the place and length of a run of earlier ones."""

    known: int  # how many earlier ones there are
    pieces: list[str | list[int]]


class Say(Struct, frozen=True, tag=True):
    """New lines for a screen reader."""

    lines: tuple[str, ...]


class TurnedAway(Struct, frozen=True, tag=True):
    """The last message to a page that may not come in. It does not try again."""

    language: str
    title: Text
    text: Text


class Encoder:
    """All the phones that read one language share its encoder."""

    def __init__(self, language: str) -> None:
        self._renderer = renderer_for(language)
        self._json = json.Encoder(enc_hook=lru_cache(maxsize=4096)(self._render))

    def encode(self, message: Struct) -> str:
        return self._json.encode(message).decode()

    def _render(self, value: object) -> Raw:
        if isinstance(value, QrCode):
            return Raw(json.encode({"type": "QrCode", "url": value.address, "rows": qr_modules(value.url)}))
        if isinstance(value, BotName):
            return Raw(json.encode(self._renderer.text(Verbatim(value))))
        if isinstance(value, Text):
            spans = self._renderer.spans(value)
            return Raw(json.encode([span.text if span.kind is SpanKind.WORDS else span for span in spans]))
        raise NotImplementedError(f"a scene cannot hold a {type(value).__name__}")


encoder_for = cache(Encoder)
