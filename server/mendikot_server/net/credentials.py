"""What a connection has shown, and whether that lets it in; and what the server shows in return."""

import secrets
from typing import NamedTuple

from mendikot_protocol import tokens
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.replies import Proof
from mendikot_protocol.requests import Prove

from ..people import invitations
from ..store.people import Device, Person
from .context import Context
from .peer import Peer


class Credentials(NamedTuple):
    device: Device | None  # the token's, if that is known
    has_owners_key: bool = False
    invited: Person | None = None  # whom a personal invitation signs in


def check(
    context: Context, peer: Peer, token: str | None, password: str | None, key: str | None
) -> Credentials:
    """Raises RefusalError. An invitation's key is given as the password, and the owner needs neither."""
    admission, device = context.admission, context.roster.recognise(token)
    invited = invitations.find(context.roster, password)
    person = invited.person if invited else None
    peer.invitation, peer.device = invited.key if invited else None, device.id if device else None
    if peer.far:
        if not (device or invited):
            raise ProtocolError(Code.NOT_INVITED)
        admission.had_visitor = True
        return Credentials(device._replace(owner=False) if device else None, invited=person)
    has_owners_key = admission.is_owners(key)
    if not (invited or has_owners_key or (device and device.owner)):
        admission.check_password(peer, password, device.id if device else None)
    return Credentials(device, has_owners_key, person)


def prove(context: Context, peer: Peer, request: Prove) -> Proof:
    """An unknown device gets a random answer, so that a stranger cannot tell which are known."""
    key = context.roster.token_hash(request.device) or secrets.token_bytes()
    return Proof(tokens.proof(key, peer.site, request.nonce))
