"""The parts of a server that all of its handlers share."""

from collections.abc import Callable
from itertools import count
from random import Random
from typing import NamedTuple

from mendikot_protocol import VERSION
from mendikot_protocol.replies import Welcome

from ..evening.feature import LiveEvening
from ..evening.store import Evenings
from ..live.tables import LiveTables
from ..live.thoughts import Think
from ..people.roster import People
from ..settings import Settings
from ..store.database import Database
from ..store.journal import Journal
from .admission import Admission
from .broadcasts import Updates
from .peer import Peer

_FIRST_WATCHER = 2**40  # far above any saved person's ID


class Presence(NamedTuple):
    """A person's current connection."""

    peer: Peer
    client: str | None  # the ID that their program gave itself
    watching: bool


class Context:
    """A whole server but for its sockets."""

    def __init__(
        self,
        database: Database,
        settings: Settings,
        think: Think,
        show_code: Callable[[str], None] = lambda _: None,
        rng: Random | None = None,
    ) -> None:
        self.journal, self.people = Journal(database), People(database)
        self.admission = Admission(settings.password, show_code)
        self.tables = LiveTables(self.journal, settings, think, rng)
        self._serves_page = settings.serves_page
        self.evening = LiveEvening(Evenings(database), self.journal, self.tables, settings, rng)
        self.updates = Updates(self.tables)
        self.watcher_ids = count(_FIRST_WATCHER)  # watchers are not saved
        self.addresses: tuple[str, ...] = ()  # as guests type them, the likeliest first
        self.present: dict[int, Presence] = {}  # by person

    def welcome(self, version: int = VERSION) -> Welcome:
        """What anyone may know before they join. A password hides the tables."""
        self.evening.current()  # its tables are listed, and are loaded as its own
        locked = self.admission.has_password
        tables = () if locked else self.tables.summaries()
        return Welcome(version, self.journal.server_id, locked, tables, self._serves_page)

    def close(self) -> None:
        self.updates.close()
        self.evening.stop()
        self.tables.close()
