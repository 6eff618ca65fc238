"""The parts of a server that all of its handlers share."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from mendikot_protocol import VERSION
from mendikot_protocol.replies import Welcome
from mendikot_protocol.requests import Request

from ..live.runner import Runner
from ..live.tables import LiveTables
from ..people.roster import People, Person
from .admission import Admission
from .broadcasts import Broadcasts
from .peer import Peer

_FIRST_WATCHER = 2**40  # far above any saved person's ID


class Presence(NamedTuple):
    """A person's current connection."""

    peer: Peer
    client: str | None  # the ID that their program gave itself
    watching: bool


class Feature:
    """What is built on tables, such as an evening. The server hands it in, and each method may do nothing."""

    def load(self) -> None:
        """Bring its own tables into memory, since they are about to be listed."""

    def table_for(self, asked: int | None, person: Person | None) -> Runner | None:
        """Say where someone who connects belongs, if that is at one of its tables."""
        return None

    def instead_of(self, person: int | None, wanted: Runner) -> Runner:
        """Say where someone goes who asks for this table."""
        return wanted

    def handle(self, peer: Peer, runner: Runner, person: int, request: Request) -> bool:
        """Answer a request before the table sees it. Return False to pass it on."""
        return False

    def arrived(self, person: int, runner: Runner) -> None:
        """Hear that someone has come to a table."""

    def left(self, person: int) -> None:
        """Hear that someone has gone on purpose."""

    def stop(self) -> None:
        """Hear that the server is stopping."""


class Context:
    """A whole server but for its sockets."""

    def __init__(
        self,
        tables: LiveTables,
        people: People,
        admission: Admission,
        features: Sequence[Feature] = (),
        serves_page: bool = False,
    ) -> None:
        self.tables, self.journal, self.people = tables, tables.journal, people
        self.admission, self.features, self._serves_page = admission, features, serves_page
        self.broadcasts = Broadcasts(tables)
        self.watcher_ids = count(_FIRST_WATCHER)  # watchers are not saved
        self.addresses: tuple[str, ...] = ()  # as guests type them, the likeliest first
        self.present: dict[int, Presence] = {}  # by person

    def welcome(self, version: int = VERSION) -> Welcome:
        """What anyone may know before they join. A password hides the tables."""
        for feature in self.features:
            feature.load()
        locked = self.admission.has_password
        tables = () if locked else self.tables.summaries()
        return Welcome(version, self.journal.server_id, locked, tables, self._serves_page)

    def close(self) -> None:
        self.broadcasts.close()
        for feature in self.features:
            feature.stop()
        self.tables.close()
