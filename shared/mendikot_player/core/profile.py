"""What a device remembers: settings, presets, seat tokens, unfinished matches and nights played elsewhere."""

from collections.abc import Callable, Mapping
from typing import Annotated, Protocol, TypeAlias, TypeVar

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from mendikot_protocol.limits import MAX_CHAT_LENGTH
from mendikot_protocol.message import Natural, Word
from mendikot_protocol.people import Name
from mendikot_protocol.replies import Standings
from mendikot_shared.rules import Rules

from ..text.language import ENGLISH, languages

T = TypeVar("T", bound=Struct)

LOCAL, HOSTED = "local", "hosted"  # the places of an unfinished match that are not addresses

# A stored value is bounded by what the wire, the calendar and the screen can take. Beyond that it is damaged.
Moment: TypeAlias = Annotated[float, Meta(ge=0, lt=2**34)]  # seconds since the epoch
Typed: TypeAlias = Annotated[str, Meta(max_length=MAX_CHAT_LENGTH)]  # no prompt takes more


class Preferences(Struct, frozen=True):
    name: Name = ""
    address: Typed = ""
    theme: str = "auto"
    four_colours: bool = False
    ascii: bool = False
    sort: str = "high-first"
    alert: str = "off"
    play_only_card: bool = False
    memory_aid: bool = False
    language: str = ""  # none has been chosen
    sound: bool = True
    speech: bool = False
    reactions: bool = True
    text_size: str = "normal"
    bots: str = ""  # their level at a private table; none has been chosen


class Preset(Struct, frozen=True):
    """A family's own rules, under a name of their choosing."""

    name: Typed
    rules: Rules


class OwnLanguage(Struct, frozen=True):
    """The language of one of the people who share a device."""

    code: str


class SeatToken(Struct, frozen=True):
    """What lets one person back into their seat at one server."""

    person: Natural
    token: Word
    password: Annotated[str, Meta(max_length=1000)] | None = None
    companions: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()  # who shared their device


class UnfinishedMatch(Struct, frozen=True):
    place: Typed  # "local", "hosted", an address or a link
    name: Name
    when: Moment
    round: Natural
    score: tuple[Natural, Natural]
    table: Natural


class LastServer(Struct, frozen=True):
    """Who was at the remembered address."""

    id: Word
    address: Typed


class FarServer(Struct, frozen=True):
    """One that was joined by a link."""

    link: Typed
    when: Moment


class Store(Protocol):
    """Where a profile is kept. A value is found by its kind and keys, and a damaged one counts as missing."""

    @property
    def failure(self) -> OSError | None:
        """Why the last value that could not be saved was not."""

    def read(self, kind: str, keys: tuple[str, ...], shape: type[T]) -> T | None: ...

    def read_all(self, kind: str, shape: type[T]) -> list[T]: ...

    def write(self, kind: str, keys: tuple[str, ...], value: Struct | None) -> None:
        """A value of None removes it."""


class MemoryStore:
    """Values are held as JSON. A page keeps a copy, and so is told of each change."""

    failure = None

    def __init__(
        self, stored: Mapping[str, str] = {}, on_change: Callable[[str, str | None], None] | None = None
    ) -> None:
        self._values: dict[str, str | None] = dict(stored)
        self._on_change = on_change

    def read(self, kind: str, keys: tuple[str, ...], shape: type[T]) -> T | None:
        return _decoded(self._values.get("/".join((kind, *keys))), shape)

    def read_all(self, kind: str, shape: type[T]) -> list[T]:
        texts = [text for key, text in self._values.items() if key.partition("/")[0] == kind]
        return [value for text in texts if (value := _decoded(text, shape))]

    def write(self, kind: str, keys: tuple[str, ...], value: Struct | None) -> None:
        key, text = "/".join((kind, *keys)), None if value is None else json.encode(value).decode()
        if text != self._values.get(key):
            self._values[key] = text
            if self._on_change:
                self._on_change(key, text)


def _decoded(text: str | None, shape: type[T]) -> T | None:
    try:
        return json.decode(text, type=shape) if text else None
    except (DecodeError, RecursionError):
        return None


class Profile:
    def __init__(self, store: Store, preferences: Preferences | None = None) -> None:
        self.store = store
        self.asked_language: str | None = None  # by a flag, for this run only
        self.usual_language = ENGLISH  # the browser's or the system's
        self.reader: str | None = None  # the name of whoever has a shared device
        self._languages: dict[str, OwnLanguage | None] = {}
        self.preferences = preferences or store.read("settings", (), Preferences) or Preferences()
        # These are held here too, so that a full disk does not cost a seat tonight.
        self._tokens: dict[tuple[str, str], SeatToken | None] = {}

    def prefer(self, **changes: object) -> None:
        """Only the changes are saved, since another window may share the store."""
        self.preferences = replace(self.preferences, **changes)
        saved = self.store.read("settings", (), Preferences) or self.preferences
        self.store.write("settings", (), replace(saved, **changes))

    def presets(self) -> list[Preset]:
        return sorted(self.store.read_all("presets", Preset), key=lambda preset: preset.name.casefold())

    def keep_preset(self, name: str, rules: Rules | None) -> None:
        """Without rules, the preset of that name is forgotten."""
        self.store.write("presets", (name.casefold(),), Preset(name, rules) if rules else None)

    @property
    def language(self) -> str:
        """The language of whoever is reading now."""
        return self.language_of(self.reader) if self.reader else self._device_language

    def language_of(self, name: str) -> str:
        key = name.casefold()
        if key not in self._languages:
            self._languages[key] = self.store.read("languages", (key,), OwnLanguage)
        own = self._languages[key]
        return own.code if own and own.code in languages() else self._device_language

    def choose_language(self, code: str, name: str | None = None, whole_device: bool = True) -> None:
        if name:
            self._languages[name.casefold()] = OwnLanguage(code)
            self.store.write("languages", (name.casefold(),), OwnLanguage(code))
        if whole_device:
            self.asked_language = None
            self.prefer(language=code)

    @property
    def _device_language(self) -> str:
        chosen = self.asked_language or self.preferences.language
        return chosen if chosen in languages() else self.usual_language

    def seat_token(self, server: str, name: str) -> SeatToken | None:
        keys = server, name.casefold()
        return self._tokens.get(keys) or self.store.read("seats", keys, SeatToken)

    def keep_seat_token(self, server: str, name: str, token: SeatToken | None) -> None:
        """None forgets it."""
        keys = server, name.casefold()
        self._tokens[keys] = token
        self.store.write("seats", keys, token)

    def share_seat_token(self, server: str, name: str, other: str) -> None:
        """Have another name find this name's token, unless it has one of its own."""
        if (token := self.seat_token(server, name)) and not self.seat_token(server, other):
            self.keep_seat_token(server, other, token)

    def unfinished_matches(self) -> list[UnfinishedMatch]:
        """The newest match comes first."""
        return sorted(self.store.read_all("unfinished", UnfinishedMatch), key=lambda match: -match.when)

    def unfinished_match(self, server: str) -> UnfinishedMatch | None:
        return self.store.read("unfinished", (server,), UnfinishedMatch)

    def keep_unfinished_match(self, server: str, match: UnfinishedMatch | None) -> None:
        self.store.write("unfinished", (server,), match)

    def keep_address(self, server: str, address: str) -> None:
        self.prefer(address=address)
        self.store.write("server", (), LastServer(server, address))

    def keep_link(self, server: str, far: FarServer) -> None:
        self.store.write("links", (server,), far)

    def links(self) -> list[str]:
        """The last link to each server far away, the most recently used first."""
        return [
            far.link for far in sorted(self.store.read_all("links", FarServer), key=lambda far: -far.when)
        ]

    def remembers_address(self, address: str) -> bool:
        return address in (self.preferences.address, *(match.place for match in self.unfinished_matches()))

    def addresses_of(self, server: str) -> set[str]:
        """Where this server was last joined, and where its unfinished match is."""
        last, match = self.store.read("server", (), LastServer), self.unfinished_match(server)
        joined = {last.address} if last and last.id == server else set()
        return joined | ({match.place} - {LOCAL, HOSTED} if match else set())

    def move_address(self, server: str, old: str, new: str) -> None:
        last, match = self.store.read("server", (), LastServer), self.unfinished_match(server)
        if self.preferences.address == old and (last is None or last.id == server):
            self.keep_address(server, new)
        if match and match.place == old:
            self.keep_unfinished_match(server, replace(match, place=new))

    def nights(self) -> list[Standings]:
        return self.store.read_all("nights", Standings)

    def keep_night(self, server: str, night: Standings) -> None:
        self.store.write("nights", (server, str(night.since)), night)
