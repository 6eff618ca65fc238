"""Asking a server about its seasons and nights, and waiting for the answer."""

from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from mendikot_protocol.replies import Refused, Reply
from mendikot_protocol.requests import Request

from ..core.errors import PlayerError
from ..core.session.connection import Connection
from ..core.session.refusals import OFFLINE, refusal
from ..core.session.session import Session
from ..text import msg

R = TypeVar("R", bound=Reply)

QUICK_SECONDS = 1
# The first look at a year of nights adds up every round, and the server may be a very small computer.
PATIENCE_SECONDS = 120

_IDS = count(1)


async def ask(session: Session, player: Connection, request: Request, kind: type[R]) -> R:
    """Raises PlayerError. Some replies also come unasked, so the answer is known by its ID."""
    id_, heard = next(_IDS), list[Reply]()

    def hear(_: Connection, reply: Reply | None) -> bool:
        if reply is None or reply.request_id != id_:
            return False
        heard.append(reply)
        return True

    session.listeners.append(hear)
    try:
        if player.send(replace(request, request_id=id_)):
            await session.until(lambda: heard, QUICK_SECONDS)
            if not (heard or session.players.tries):
                session.notices.tell(msg("Adding up the nights…"))
                await session.until(lambda: heard, PATIENCE_SECONDS)
    finally:
        session.listeners.remove(hear)
    answer = next(iter(heard), None)
    if not isinstance(answer, kind):
        raise PlayerError(refusal(answer.code if isinstance(answer, Refused) else OFFLINE))
    return answer
