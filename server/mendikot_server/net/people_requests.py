"""The requests about who is who, which are the whole server's business and not one table's."""

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import EventKind

from ..people.cases import is_newcomer
from ..people.family import OWNERS_REQUESTS
from ..people.presence import Presence
from ..store.people import Person
from ..table.model import require
from . import invitation_requests
from .context import Context
from .peer import Peer

_OF_A_PERSON = (requests.Identify, requests.Claim, requests.SetFace, requests.ConfirmDevice)
_OF_THE_OWNER = (*OWNERS_REQUESTS, *invitation_requests.REQUESTS, requests.TakeCharge)


def handle(context: Context, peer: Peer, presence: Presence | None, request: requests.Request) -> bool:
    """Return False for a request that is a table's to answer."""
    questions, keeper = context.questions, context.keeper
    question = (
        questions.find(request.poll) if isinstance(request, requests.Vote | requests.Withdraw) else None
    )
    if not (question or isinstance(request, (*_OF_A_PERSON, *_OF_THE_OWNER))):
        return False
    if presence is None:
        raise RefusalError(Code.ONLY_WATCHING)
    match request:
        case requests.Vote() if question:
            questions.vote(presence, question, request.yes)
        case requests.Withdraw() if question:
            require(question.asker.device == presence.device, Code.NOT_ASKED)
            questions.end(question, EventKind.WITHDRAWN)
        case requests.Identify() | requests.Claim():
            _ask(context, peer, presence, request)
        case requests.SetFace():
            keeper.set_face(presence, request.face)
        case requests.ConfirmDevice():
            keeper.confirm(presence, request)
        case _:
            require(context.presences.device(presence).owner, Code.NOT_OWNER)
            if isinstance(request, requests.TakeCharge):
                return False
            if isinstance(request, invitation_requests.REQUESTS):
                peer.send(invitation_requests.answer(context, request))
            else:
                keeper.answer_owner(presence, request)
    questions.settle()
    return True


def identify(context: Context, presence: Presence, person: Person, by_code: bool) -> None:
    device, asking = context.presences.device(presence), context.questions.sign_in_of(presence.device)
    if person.id == device.person.id:
        require(asking and asking.asker.waits, Code.BAD_VALUE)
    else:
        require(is_newcomer(device, context.roster, context.tables), Code.NOT_OWNER)
        require(not presence.waits, Code.ONLY_WATCHING)
        require(not context.keeper.is_kept_out(person), Code.KEPT_OUT)
    context.questions.identify(presence, person, by_code)


def _ask(
    context: Context, peer: Peer, presence: Presence, request: requests.Identify | requests.Claim
) -> None:
    if request.code is not None:
        context.admission.check_code(peer, request.code)
    by_code = request.code is not None
    if isinstance(request, requests.Claim):
        require(presence.table, Code.NO_SUCH_TABLE)
        require(not presence.waits, Code.ONLY_WATCHING)
        context.questions.claim(presence, request.seat, by_code)
    else:
        identify(context, presence, context.keeper.person(request.same_as), by_code)
    if by_code:
        context.admission.renew_code()
