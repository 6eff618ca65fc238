"""The owner's requests about guests far away."""

from mendikot_protocol import limits, requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.invitations import InvitationInfo
from mendikot_protocol.replies import Invitations
from mendikot_protocol.text import tidy

from ..people import invitations
from ..store.people import Person
from ..table.model import require
from .context import Context, Door

REQUESTS = (requests.GetInvitations, requests.Invite, requests.WithdrawInvitation, requests.Share)

_WITHDRAWN = "withdrawn"  # in the journal, once a link for anyone has been


def answer(context: Context, request: requests.Request) -> Invitations:
    """The caller has checked that it is the owner who asks. Raises RefusalError or StoreError."""
    if (door := context.door) is None:
        raise RefusalError(Code.NOT_NOW)
    match request:
        case requests.Invite():
            invitations.invite(context.roster, _invitee(context, request))
        case requests.WithdrawInvitation():
            _withdraw(context, request.key)
        case requests.Share():
            door.share(request.on)
    reply = _standing(context, door)
    door.has_moved &= not reply.url
    return reply


def invite_at_start(context: Context) -> str | None:
    """A restart must not undo a withdrawal. Raises StoreError."""
    return None if context.journal.recall(_WITHDRAWN) else invitations.invite(context.roster, None).key


def tell_owners(context: Context, door: Door) -> None:
    """An owner at a terminal may have no window or host's page in which to hear of a new address."""
    for presence in context.presences:
        if presence.follows and context.presences.device(presence).owner:
            presence.client.send(_standing(context, door))


def _invitee(context: Context, request: requests.Invite) -> Person | None:
    if request.person is not None:
        return context.keeper.person(request.person)
    if request.name is None:
        return None
    name = tidy(request.name)
    require(0 < len(name) <= limits.MAX_NAME_LENGTH, Code.BAD_NAME)
    if namesake := context.roster.named(name):
        raise RefusalError(Code.NAME_TAKEN, namesake)
    return context.roster.add_person(name)


def _withdraw(context: Context, key: str) -> None:
    if (invitation := context.roster.invitations.find(key)) and invitation.person is None:
        context.journal.remember(_WITHDRAWN, "yes")
    context.roster.invitations.withdraw(key)
    context.shut_out_uninvited()
    context.broadcasts.send_addresses(context.addresses_for)


def _standing(context: Context, door: Door) -> Invitations:
    standing = tuple(
        InvitationInfo(key, person.id, person.name, person.face) if person else InvitationInfo(key)
        for key, person in invitations.standing(context.roster)[: limits.MAX_ROSTER]
    )
    people = context.keeper.roster(None).people
    return Invitations(door.state, context.public_url, standing, people, door.is_agreed, door.has_moved)
