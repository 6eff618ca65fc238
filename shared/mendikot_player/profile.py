"""What a device remembers: settings, presets, seat tokens, unfinished matches and nights played elsewhere."""

from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.replies import Standings
from mendikot_shared.rules import Rules

T = TypeVar("T", bound=Struct)


class Preferences(Struct, frozen=True):
    name: str = ""
    address: str = ""
    theme: str = "auto"
    four_colours: bool = False
    ascii: bool = False
    sort: str = "high-first"
    alert: str = "off"
    play_only_card: bool = False
    memory_aid: bool = False
    sound: bool = True
    text_size: str = "normal"


class Preset(Struct, frozen=True):
    """A family's own rules, under a name of their choosing."""

    name: str
    rules: Rules


class SeatToken(Struct, frozen=True):
    """What lets one person back into their seat at one server."""

    person: int
    token: str
    password: str | None = None
    companions: tuple[str, ...] = ()  # who shared their device


class UnfinishedMatch(Struct, frozen=True):
    place: str  # "local", "hosted" or an address
    name: str
    when: float
    round: int
    score: tuple[int, int]
    table: int


class Store(Protocol):
    """Where a profile is kept. A value is found by its kind and keys, and a damaged one counts as missing."""

    @property
    def failure(self) -> OSError | None:
        """Why the last value that could not be saved was not."""

    def read(self, kind: str, keys: tuple[str, ...], shape: type[T]) -> T | None: ...

    def read_all(self, kind: str, shape: type[T]) -> list[T]: ...

    def write(self, kind: str, keys: tuple[str, ...], value: Struct | None) -> None:
        """None removes the value."""


class MemoryStore:
    """A store that lasts only as long as the program."""

    failure = None

    def __init__(self) -> None:
        self._values: dict[tuple[str, ...], Struct | None] = {}

    def read(self, kind: str, keys: tuple[str, ...], shape: type[T]) -> T | None:
        value = self._values.get((kind, *keys))
        return value if isinstance(value, shape) else None

    def read_all(self, kind: str, shape: type[T]) -> list[T]:
        return [value for key, value in self._values.items() if key[0] == kind and isinstance(value, shape)]

    def write(self, kind: str, keys: tuple[str, ...], value: Struct | None) -> None:
        self._values[kind, *keys] = value


class Profile:
    def __init__(self, store: Store, preferences: Preferences | None = None) -> None:
        self.store = store
        self.preferences = preferences or store.read("settings", (), Preferences) or Preferences()
        self._tokens: dict[
            tuple[str, str], SeatToken
        ] = {}  # so that a full disk does not cost a seat tonight

    def prefer(self, **changes: object) -> None:
        """Only the changes are saved, since another window may share the store."""
        self.preferences = replace(self.preferences, **changes)
        saved = self.store.read("settings", (), Preferences) or self.preferences
        self.store.write("settings", (), replace(saved, **changes))

    def presets(self) -> list[Preset]:
        return sorted(self.store.read_all("presets", Preset), key=lambda preset: preset.name.casefold())

    def keep_preset(self, name: str, rules: Rules | None) -> None:
        """None forgets the preset of that name."""
        self.store.write("presets", (name.casefold(),), Preset(name, rules) if rules else None)

    def seat_token(self, server: str, name: str) -> SeatToken | None:
        keys = server, name.casefold()
        return self._tokens.get(keys) or self.store.read("seats", keys, SeatToken)

    def keep_seat_token(self, server: str, name: str, token: SeatToken) -> None:
        keys = server, name.casefold()
        self._tokens[keys] = token
        self.store.write("seats", keys, token)

    def unfinished_matches(self) -> list[UnfinishedMatch]:
        """The newest comes first."""
        return sorted(self.store.read_all("unfinished", UnfinishedMatch), key=lambda match: -match.when)

    def unfinished_match(self, server: str) -> UnfinishedMatch | None:
        return self.store.read("unfinished", (server,), UnfinishedMatch)

    def keep_unfinished_match(self, server: str, match: UnfinishedMatch | None) -> None:
        self.store.write("unfinished", (server,), match)

    def nights(self) -> list[Standings]:
        return self.store.read_all("nights", Standings)

    def keep_night(self, server: str, night: Standings) -> None:
        self.store.write("nights", (server, str(night.since)), night)
