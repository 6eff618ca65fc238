"""A `join`: which device it is, and which table it goes to."""

from contextlib import suppress

from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.requests import Join

from ..live.runner import Runner
from ..people.presence import Presence
from ..store.database import StoreError
from ..store.people import Device, Person
from ..table.model import require
from . import people_requests
from .attendee import Attendee
from .context import Context
from .credentials import Credentials
from .peer import Peer


def watch(context: Context, attendee: Attendee, join: Join, name: str) -> None:
    attendee.watch(name, _table_for(context, join.table, None, None) if join.sit else None)


def sign_in(
    context: Context, attendee: Attendee, peer: Peer, join: Join, name: str, shown: Credentials
) -> None:
    same_as = None if join.same_as is None else context.keeper.person(join.same_as)
    known, is_owner = shown.device, shown.has_owners_key
    if known is None and shown.invited and not _shares_a_screen(context, join, shown.invited):
        device, token = _enrol_invited(context, peer, join, shown.invited, same_as)
    elif known is None:
        device, token = _enrol(context, peer, join, name, same_as)
    else:
        require(is_owner or not context.keeper.is_barred(known), Code.KEPT_OUT)
        device, token = known, join.token or ""
    peer.device = device.id
    if join.sit:
        _make_way(context, peer, join, device)
    with suppress(StoreError):  # someone with a token is let in even while the disk is full
        context.roster.note_use(device.id, is_owner)
        device = context.roster.device(device.id) or device
    presence = Presence(
        attendee,
        device.id,
        peer.address,
        join.client,
        peer.opened,
        join.sit,
        join.updates,
        device.person.name,
        far=peer.far,
    )
    try:
        runner = _first_table(context, join, device, same_as) if join.sit else None
    except (RefusalError, StoreError):
        attendee.sign_in(presence, token, None)  # or else a newcomer would never be given their token
        raise
    attendee.sign_in(presence, token, runner)


def ask_same_as(context: Context, presence: Presence, same_as: int) -> None:
    """Do what is left of a join's `same_as`, once the person has joined."""
    device, person = context.presences.device(presence), context.keeper.person(same_as)
    if person.id not in (device.person.id, device.asks):
        people_requests.identify(context, presence, person, by_code=False)
        context.questions.settle()
    elif question := context.questions.sign_in_of(device.id):
        require(question.ruling.voters, Code.NOBODY_TO_ASK)


def _enrol(context: Context, peer: Peer, join: Join, name: str, same_as: Person | None) -> tuple[Device, str]:
    """Someone who says that they are a known person is a guest from the first, or else is not made at all."""
    if same_as:
        require(not context.keeper.is_kept_out(same_as), Code.KEPT_OUT)
        context.questions.count(peer.address)
    elif join.unique_name and (namesake := context.roster.named(name)):
        raise RefusalError(Code.NAME_TAKEN, namesake)
    context.admission.count_newcomer(peer)
    return context.roster.enrol(name, same_as.id if same_as else None)


def _shares_a_screen(context: Context, join: Join, person: Person) -> bool:
    """Whether this is someone else, who is being added to a screen at which the person is already."""
    screens = {presence.screen for presence in context.presences.of_person(person.id)}
    return join.client is not None and join.client in screens


def _enrol_invited(
    context: Context, peer: Peer, join: Join, person: Person, same_as: Person | None
) -> tuple[Device, str]:
    """A personal invitation is the owner's yes, for that person alone."""
    if same_as and same_as.id != person.id:
        raise ProtocolError(Code.NOT_INVITED)
    if join.token and join.unique_name and not same_as:  # a device that was removed must not return by itself
        raise RefusalError(Code.NAME_TAKEN, person.id)
    require(not context.keeper.is_kept_out(person), Code.KEPT_OUT)
    context.admission.count_newcomer(peer)
    device, token = context.roster.enrol(person.name, person.id)
    context.roster.let_in(device.id, person.id, by=(), confirmed=True, untold=True)
    return context.roster.device(device.id) or device, token


def _make_way(context: Context, peer: Peer, join: Join, device: Device) -> None:
    """Replace this device's earlier connection. A retry must not displace any other client."""

    def is_retry_of(earlier: Presence) -> bool:
        # An older try that was held up must not displace a newer one.
        return join.client is not None and join.client == earlier.screen and peer.opened >= earlier.opened

    place = context.places.of(device.person.id, device)
    own = [presence for presence in context.presences.of_device(device.id) if presence.sits]
    other = context.presences.playing(place.id if place else device.person.id)
    if not (join.replace or all(map(is_retry_of, filter(None, (*own, other))))):
        raise ProtocolError(Code.ALREADY_CONNECTED)
    for presence in own:
        presence.client.close(Code.REPLACED)


def _first_table(context: Context, join: Join, device: Device, same_as: Person | None) -> Runner | None:
    places, tables, person = context.places, context.tables, device.person.id
    place = places.of(person, device)
    if place and places.keeper(place.id, device):
        return tables.find(place.table.id)  # going anywhere else would take the seat from them
    wanted = same_as or (context.roster.person(device.asks) if device.asks else None)
    is_free = join.table is None and not (place and place.table.unfinished)
    if wanted and wanted.id != person and is_free and (theirs := places.of(wanted.id, device)):
        return tables.find(theirs.table.id)
    id_ = place.id if place else person
    last = tables.peek(context.roster.last_tables(person)[id_])
    # A seat that is no place for this device is in a match that another of theirs left long ago.
    return _table_for(
        context, join.table, id_, last.id if last and (place or id_ not in last.seated) else None
    )


def _table_for(context: Context, asked: int | None, person: int | None, last: int | None) -> Runner | None:
    tables, features = context.tables, context.features
    return (
        next(filter(None, (feature.table_for(asked, person, last) for feature in features)), None)
        or tables.find(asked)
        or tables.find(last)
        or tables.for_newcomer()
    )
