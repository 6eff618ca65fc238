"""Asking the server something as the owner, and waiting for the answer."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from mendikot_protocol.replies import Refused, Reply
from mendikot_protocol.requests import Request

from ..core.errors import PlayerError
from ..core.session.connection import Connection
from ..core.session.refusals import OFFLINE, refusal
from ..core.session.session import Session

R = TypeVar("R", bound=Reply)


@contextmanager
def asking_as(session: Session, owner: Connection, kind: type[R]) -> Iterator[Callable[..., Awaitable[R]]]:
    """Yield a call that sends requests and returns the reply of this kind, or raises PlayerError."""
    heard = list[R]()

    def hear(_: Connection, reply: Reply | None) -> bool:
        if isinstance(reply, kind):
            heard.append(reply)
        return isinstance(reply, Refused)  # the caller says why

    async def ask(*requests: Request) -> R:
        heard.clear()
        for request in requests:
            owner.send(request)
        await session.until(lambda: heard or owner.refusal)
        if owner.farewell:
            raise owner.farewell
        if owner.refusal or not heard:
            raise PlayerError(refusal(owner.refusal or OFFLINE))
        return heard[-1]

    session.listeners.append(hear)
    try:
        yield ask
    finally:
        session.listeners.remove(hear)
