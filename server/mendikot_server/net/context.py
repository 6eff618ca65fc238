"""The parts of a server that all of its handlers share."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from mendikot_protocol import VERSION
from mendikot_protocol.errors import Code
from mendikot_protocol.invitations import DoorState
from mendikot_protocol.links import is_link
from mendikot_protocol.replies import Addresses, Call, Reply, Welcome
from mendikot_protocol.requests import OpenPrivate, Request

from ..live.runner import Runner
from ..live.tables import LiveTables
from ..people import invitations
from ..people.cases import Cases
from ..people.family import RosterKeeper
from ..people.places import Places
from ..people.presence import Presences
from ..people.questions import Questions
from ..store.people import ID_BITS, Device, Roster
from ..table.model import require
from .admission import Admission
from .broadcasts import Broadcasts
from .peer import Peer

SAVED_PASSWORD = "password"  # its name in the journal
SAVED_CALL = "call"

_FIRST_PASSING_ID = 2 ** (ID_BITS + 1)  # above any saved person's


class Asker(NamedTuple):
    """Someone who has joined, at a table or at none."""

    peer: Peer
    person: int | None  # None for a watcher
    is_owner: bool
    is_host: bool


class Feature:
    """What is built on tables, such as an evening. The server hands it in, and each method may do nothing."""

    def load(self) -> None:
        """Bring its own tables into memory, since they are about to be listed."""

    def table_for(self, asked: int | None, person: int | None, last: int | None) -> Runner | None:
        """Say where someone who connects belongs, if that is at one of its tables."""
        return None

    def private_table(self, device: Device, request: OpenPrivate) -> Runner | None:
        """Find or open the private table that a device asks for."""
        return None

    def reserved_for(self, person: int) -> Runner | None:
        """Say at which table it is keeping a place for someone, whether or not they are there."""
        return None

    def instead_of(self, person: int | None, wanted: Runner) -> Runner:
        """Say where someone goes who asks for this table."""
        return wanted

    def handle(self, peer: Peer, runner: Runner, person: int, request: Request) -> bool:
        """Answer a request before the table sees it. Return False to pass it on."""
        return False

    def answer(self, asker: Asker, request: Request) -> bool:
        """Answer a request that needs no table. Return False to pass it on."""
        return False

    def news(self) -> Reply | None:
        """Give what those who want updates should have. They are sent it whenever it has changed."""
        return None

    def arrived(self, person: int, runner: Runner) -> None:
        """Hear that someone has come to a table."""

    def left(self, person: int) -> None:
        """Hear that someone has gone on purpose."""

    def is_in_play(self) -> bool:
        """Whether it needs the computer to stay awake, even with no table running."""
        return False

    def stop(self) -> None:
        """Hear that the server is stopping."""


class Door(Protocol):
    """The way in from other houses."""

    state: DoorState
    has_moved: bool  # its address has changed, and the owner has not yet been given the new links

    @property
    def is_agreed(self) -> bool:
        """Whether the owner has said yes to a tunnel before."""

    def share(self, on: bool) -> None:
        """Start or stop a tunnel."""


class Context:
    """A whole server but for its sockets."""

    def __init__(
        self,
        tables: LiveTables,
        roster: Roster,
        admission: Admission,
        features: Sequence[Feature] = (),
        serves_page: bool = False,
    ) -> None:
        self.tables, self.journal, self.roster = tables, tables.journal, roster
        self.admission, self.features, self._serves_page = admission, features, serves_page
        self.broadcasts = Broadcasts(tables, [feature.news for feature in features])
        self.passing_ids = count(_FIRST_PASSING_ID)  # for those who only watch, and are not saved
        self.addresses: tuple[str, ...] = ()  # as guests type them, the likeliest first
        self.door: Door | None = None  # only a server with a page has one
        self.public_url: str | None = None  # while one leads to the public port
        self.invitation_observers: list[Callable[[], None]] = []  # each hears of a new address or password
        self.call = self.journal.recall(SAVED_CALL) or None  # the link of the family's video call
        self.presences = presences = Presences(roster)
        self.places = Places(presences, roster, tables, [feature.reserved_for for feature in features])
        self.questions = Questions(presences, Cases(presences, self.places, roster), roster, tables)
        self.keeper = RosterKeeper(presences, self.questions, roster, tables)
        self.keeper.observers.append(self.shut_out_uninvited)

    def load_features(self) -> None:
        for feature in self.features:
            feature.load()

    def welcome(self, version: int = VERSION) -> Welcome:
        """What anyone may know before they join. A password hides the tables."""
        self.load_features()
        locked = self.admission.has_password
        tables = () if locked else self.tables.summaries()
        return Welcome(
            version, self.journal.server_id, locked, tables, self._serves_page, self.admission.key_digest
        )

    def far_welcome(self, version: int = VERSION) -> Welcome:
        """What the whole world may know. A client needs the ID, to find its token."""
        return Welcome(version, self.journal.server_id, True, (), self._serves_page)

    def addresses_for(self, peer: Peer) -> Addresses:
        """Someone far away learns nothing of the home network, and can pass on only their own key."""
        if not peer.far:
            return Addresses(self.addresses, self.admission.join_key)
        shown = self.roster.invitations.find(peer.invitation)
        key = shown.key if shown and shown.person is None else None
        return Addresses((self.public_url,) if self.public_url else (), key)

    def shut_out_uninvited(self) -> None:
        """Close each far connection whose key and token have both lapsed. A watcher is in no other list."""
        for peer in [one for one in self.admission.peers if one.far and (one.invitation or one.device)]:
            is_known = peer.device and self.roster.device(peer.device)
            if not (is_known or invitations.find(self.roster, peer.invitation)):
                peer.close(Code.NOT_INVITED)

    def set_addresses(self, addresses: tuple[str, ...]) -> None:
        self.addresses = addresses
        self._invitation_changed()

    def set_password(self, password: str | None) -> None:
        """Whoever is connected is given the new key, and so stays. Raises StoreError."""
        self.journal.remember(SAVED_PASSWORD, password or "")
        self.admission.password = password
        self._invitation_changed()

    def pin_call(self, link: str | None, asker: Peer | None = None) -> None:
        """Raises RefusalError or StoreError."""
        require(link is None or is_link(link), Code.BAD_VALUE)
        self.journal.remember(SAVED_CALL, link or "")
        self.call = link
        self.broadcasts.send_call(Call(link), asker)

    def _invitation_changed(self) -> None:
        self.broadcasts.send_addresses(self.addresses_for)
        for observer in self.invitation_observers:
            observer()

    def close(self) -> None:
        self.broadcasts.close()
        self.questions.close()
        for feature in self.features:
            feature.stop()
        self.tables.close()
