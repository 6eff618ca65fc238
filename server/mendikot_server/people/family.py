"""Changes to the roster. They are the owner's, but for a person's own face and their own devices."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from mendikot_protocol import limits, requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.people import FACES, RosterEntry
from mendikot_protocol.replies import Family, Roster
from mendikot_protocol.text import tidy

from ..live.tables import LiveTables
from ..store import people
from ..store.database import StoreError
from ..store.people import Device, Person
from ..table import seating
from ..table.model import require
from . import invitations
from .presence import Presence, Presences
from .questions import Questions

OWNERS_REQUESTS = (
    requests.GetFamily,
    requests.LetIn,
    requests.LetBack,
    requests.Rename,
    requests.RemoveDevice,
    requests.Forget,
    requests.Merge,
    requests.Part,
)


class RosterKeeper:
    def __init__(
        self, presences: Presences, questions: Questions, roster: people.Roster, tables: LiveTables
    ) -> None:
        self._presences, self._questions, self._roster, self._tables = presences, questions, roster, tables
        self.observers: list[Callable[[], None]] = []  # each hears of a change to the roster

    def roster(self, asker: Device | None, invited: Person | None = None) -> Roster:
        """A new device with a personal invitation can be only one person, and so is shown no other."""
        if invited and not asker:
            return Roster((RosterEntry(invited.id, invited.name, invited.face, 0),), invited=invited.id)
        is_guest = bool(asker and asker.asks)
        you = asker.person.id if asker and not is_guest else None
        listed = self._roster.listed(you)[: limits.MAX_ROSTER]
        return Roster(
            tuple(listed), you, is_guest, bool(asker and asker.owner), invited.id if invited else None
        )

    def person(self, id_: int) -> Person:
        if person := self._roster.person(id_):
            return person
        raise RefusalError(Code.BAD_VALUE)

    def is_kept_out(self, person: Person) -> bool:
        return bool(person.kept_out) and person.kept_out > self._tables.night_began()

    def is_barred(self, device: Device) -> bool:
        """A guest is kept out with the person that they say they are."""
        people = device.person, self._roster.person(device.asks) if device.asks else None
        return not device.owner and any(map(self.is_kept_out, filter(None, people)))

    def set_face(self, presence: Presence, face: str) -> None:
        require(face in FACES, Code.BAD_VALUE)
        self._roster.set_face(person := self._presences.device(presence).person.id, face)
        self._questions.notices.answer(presence)
        self._questions.notices.tell(*self._presences.of_person(person))
        self._show_at_tables()
        self._tables.changed()

    def confirm(self, presence: Presence, request: requests.ConfirmDevice) -> None:
        """Hear from an older device, or from the owner, whether a new one is really that person's."""
        device = self._presences.device(presence)
        is_asked = any(new.device == request.device for new in self._roster.untold(device))
        require(is_asked or (device.owner and self._roster.device(request.device)), Code.NOT_ASKED)
        parted: Collection[int] = ()
        if request.yes:
            self._roster.confirm(request.device)
        else:
            parted = self._roster.part(request.device)
        self._questions.notices.answer(presence)
        self._changed(parted)

    def sent_away(self, id_: int, keep_out: bool) -> None:
        """Hear that a host or an organiser has removed someone."""
        if person := self._roster.person(id_):
            self._questions.sent_away(person.id)
            if keep_out:
                self._roster.set_kept_out(person.id, True)
                self._changed()

    def answer_owner(self, owner: Presence, request: requests.Request) -> None:
        parted = self._change(owner, request)
        is_of_rows = isinstance(request, requests.Merge | requests.Part)
        owner.client.send(self._tables.standings() if is_of_rows else self._family())
        if not isinstance(request, requests.GetFamily):
            self._changed(parted)

    def answer_page(self, request: requests.Request) -> Family:
        """Do the same for the host's page, which is nobody's device."""
        parted = self._change(None, request)
        if not isinstance(request, requests.GetFamily):
            self._changed(parted)
            self._questions.settle()
        return self._family()

    def _change(self, owner: Presence | None, request: requests.Request) -> Collection[int]:
        """Return the IDs that have been parted from their person, if any."""
        roster = self._roster
        match request:
            case requests.LetIn():
                self._questions.let_in(owner)
            case requests.LetBack():
                roster.set_kept_out(self.person(request.person).id, False)
            case requests.Rename():
                person, name = self.person(request.person), tidy(request.name)
                require(0 < len(name) <= limits.MAX_NAME_LENGTH, Code.BAD_NAME)
                require(roster.named(name) in (None, person.id), Code.NAME_TAKEN)
                roster.rename(person.id, name)
            case requests.ConfirmDevice(yes=True):
                roster.confirm(request.device)
            case requests.RemoveDevice():
                require(roster.device(request.device), Code.BAD_VALUE)
                roster.remove_device(request.device)
            case requests.Forget():
                roster.forget(self.person(request.person).id)
            case requests.Merge():
                one, into = self.person(request.person), self.person(request.into)
                if one.id != into.id:
                    roster.join(one, into)
            case requests.Part():
                self.person(request.person)
                return roster.part(request.person)
        return ()

    def _family(self) -> Family:
        listed = self._roster.family(self._tables.night_began())[: limits.MAX_ROSTER]
        waiting = tuple(map(self._questions.notices.waiting, self._questions.open))
        ids = {one.person.id if one.person else None for one in invitations.standing(self._roster)}
        invited = tuple(one.person for one in listed if ids & {one.person, None})
        return Family(tuple(listed), waiting, invited)

    def _changed(self, parted: Collection[int] = ()) -> None:
        """Bring every connection, question and table into step with the roster."""
        for presence in self._presences:
            if why := self._why_signed_out(presence, parted):
                presence.client.close(why)
        for presence in self._presences:
            if presence in self._presences:
                self._bring_up_to_date(presence)
        self._show_at_tables()
        self._questions.notices.tell(*self._presences)
        self._tables.changed()
        for observer in self.observers:
            observer()

    def _why_signed_out(self, presence: Presence, parted: Collection[int]) -> Code | None:
        device = self._roster.device(presence.device)
        # Away from any table, it may have the career of the person that it was parted from on show.
        plays_on = presence.id in parted and (presence.sits or presence.table)
        if device is None or (device.id in parted and not plays_on):
            return Code.SIGNED_OUT
        return Code.REMOVED if self.is_barred(self._presences.device(presence)) else None

    def _bring_up_to_date(self, presence: Presence) -> None:
        """A device may have been playing under an ID that has turned out to be someone else's."""
        playing = self._roster.person(presence.id)
        is_other = playing and playing.id != self._presences.device(presence).person.id
        if is_other and (presence.sits or presence.table):
            presence.client.arrive_again()
        else:
            self._questions.follow(presence)

    def _show_at_tables(self) -> None:
        """Show everyone's name and face as the roster now has them."""
        for runner in self._tables.all_runners().values():
            for member in runner.table.members:
                person = self._roster.person(member.id)
                if person and (person.name, person.face) != (member.name, member.face):
                    change = partial(seating.known_as, person=member.id, name=person.name, face=person.face)
                    with suppress(StoreError):  # it shows when they next arrive
                        runner.alter(change)
