"""A question, and what is at stake in it as things stand."""

import secrets
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import TypeAlias

from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import PollKind

from ..live.tables import LiveTables
from ..store.people import Device, Person, Roster
from ..table import seating
from ..table.model import Table, require
from . import consent
from .consent import Case, Ruling, Voter
from .places import Places
from .presence import Place, Presence, Presences

UNASKED = Ruling((), 0)  # granted, and nobody had to say yes
_UNANSWERABLE = Ruling((), 1)


@dataclass(eq=False)
class _Asked:
    asker: Presence
    _: KW_ONLY
    id: int = field(default_factory=partial(secrets.randbits, 48))
    agreed: list[Voter] = field(default_factory=list)
    ruling: Ruling = _UNANSWERABLE  # when it was last worked out


@dataclass(eq=False)
class SignIn(_Asked):
    """A guest asks to be a known person, or one of a person's own devices asks for their place."""

    kind = PollKind.IDENTITY
    person: Person
    place: Place | None = None  # to which a yes would take the asker


@dataclass(eq=False)
class Claim(_Asked):
    """Someone standing asks for a bot's or an absent person's seat."""

    kind = PollKind.CLAIM
    person: Person | None  # None for a bot
    table: int
    seat: int
    seat_name: str
    expires: float

    @property
    def has_left(self) -> bool:
        return self.asker.table is None or self.asker.table.id != self.table


Question: TypeAlias = SignIn | Claim


class Cases:
    def __init__(self, presences: Presences, places: Places, roster: Roster) -> None:
        self._presences, self._places, self._roster = presences, places, roster

    def rule(self, question: Question, *yeses: Voter, by_code: bool = False) -> Ruling | None:
        """Say how a question would stand with these further yeses. None if it no longer makes sense."""
        if isinstance(question, Claim):
            case = self._claim(question)
        elif not (case := self._sign_in(question)):
            return _UNANSWERABLE
        if case is None:
            return None
        # Others are asked only at a table. The person themself is asked wherever they are.
        voters = map(self._presences.voter, self._presences)
        connected = [voter for voter in voters if voter.table or voter.person == case.person]
        agreed = [*filter(self._still_counts, question.agreed), *yeses]
        ruling = consent.rule(case, connected, agreed, by_code)
        # A person's own device waits only for a hand, or for another of their devices that is awake.
        is_own_device = isinstance(question, SignIn) and question.asker.waits
        return UNASKED if is_own_device and not (case.shows_hand or ruling.is_own) else ruling

    def wanted_by(self, presence: Presence) -> Person | None:
        """Say whose name or place a connection is waiting for."""
        device = self._roster.device(presence.device)  # None if it is about to be signed out
        if device and presence.waits:
            return device.person
        return self._roster.person(device.asks) if device and device.asks else None

    def holder(self, table: Table, seat: int) -> Person | None:
        id_ = table.seats[seat].person
        return self._roster.person(id_) if id_ else None

    def check_sign_in(self, asker: Presence, person: Person) -> None:
        """Refuse someone who would be both one player and another in a round."""
        place = asker.table and self._places.at(asker.table, person.id, self._presences.device(asker))
        require(not (place and _has_seen_another_hand(asker, place)), Code.SEEN_ANOTHER_HAND)

    def _sign_in(self, question: SignIn) -> Case | None:
        """Return None while no yes could grant it."""
        asker, person = question.asker, self._roster.person(question.person.id) or question.person
        place = question.place = self._place_for(asker, person)
        case = Case(self._presences.voter(asker), person.id, person.has_played)
        if not (place and self._places.is_hand_elsewhere(place, self._presences.device(asker))):
            return case
        if _has_seen_another_hand(asker, place):
            question.place = None
            return None if asker.waits else case
        return case._replace(seated=self._seated(place.table) - {person.id}, shows_hand=True)

    def _place_for(self, asker: Presence, person: Person) -> Place | None:
        """A guest who has chosen another table stays there, and only their name changes."""
        places, device, table = self._places, self._presences.device(asker), asker.table
        if asker.wants:
            asker.wants = places.as_it_stands(asker.wants)
            return places.at(asker.wants, person.id, device)
        if not asker.sits or (table and table.has_hand(asker.id)):
            return None
        is_in_match = table is not None and table.unfinished and asker.id in table.seated
        if table and (place := places.at(table, person.id, device)):
            return None if is_in_match and place.seat is None else place
        if table is None or asker.waits:
            return places.of(person.id, device)
        return None if is_in_match else places.reserved(person.id)

    def _claim(self, claim: Claim) -> Case | None:
        asker, table = claim.asker, claim.asker.table
        if table is None or claim.has_left or asker.waits:
            return None
        try:
            seating.check_claim(table, asker.id, claim.seat)
        except RefusalError:
            return None
        holder = self.holder(table, claim.seat)
        if (holder and holder.id) != (claim.person and claim.person.id):
            return None
        person, shows_hand = holder.id if holder else None, holder is not None and table.phase == "playing"
        return Case(self._presences.voter(asker), person, True, self._seated(table) - {person}, shows_hand)

    def _seated(self, table: Table) -> frozenset[int]:
        people = (self.holder(table, seat) for seat in range(len(table.seats)))
        return frozenset(person.id for person in people if person)

    def _still_counts(self, yes: Voter) -> bool:
        device = self._roster.device(yes.device)
        return device is not None and device.person.id == yes.person


def is_newcomer(device: Device, roster: Roster, tables: LiveTables) -> bool:
    """Only a newcomer can turn out to be someone else. To make one of two known people is the owner's."""
    if len(roster.last_tables(device.person.id)) > 1:
        return False
    return bool(device.asks) or not device.person.has_played or device.added > tables.night_began()


def _has_seen_another_hand(asker: Presence, place: Place) -> bool:
    seat = place.seat
    return seat is not None and seating.has_seen_another_hand(place.table, seat, asker.id, asker.device)
