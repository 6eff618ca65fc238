"""Going to a private table. It is a real one, which the server saves and gives back when asked again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from mendikot_protocol.errors import Code
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Refused, Reply
from mendikot_protocol.requests import OpenPrivate

from ..core.actions import ActionContext
from ..core.device import Device, Transport
from ..core.errors import PlayerError, QuitError
from ..core.frontend import Frontend
from ..core.offers import ActionId
from ..core.session.connection import Arrival, Endpoint
from ..core.session.refusals import OFFLINE, refusal
from ..core.session.session import Session
from ..people import signing, vouching

# Whatever else a private table leaves out, it keeps these: the settings, and answers to a sign-in.
ALWAYS_KEPT = ActionId.YES, ActionId.NO, ActionId.SETTINGS


@dataclass
class PrivateTables:
    """The way to one server's private tables."""

    frontend: Frontend
    device: Device
    transport: Transport
    server: str  # its ID
    has_page: bool = False
    key: str | None = None  # the owner's
    # This hears what would bring the player back to their table, and None once they have left it.
    on_place: Callable[[OpenPrivate | None], object] = lambda _: None

    @asynccontextmanager
    async def signed_in(self, name: str) -> AsyncIterator[ActionContext]:
        """Yield the context of a session that is at no table yet."""
        token = self.device.profile.seat_token(self.server, name)
        password = token.password if token else None
        endpoint = Endpoint(self.transport, self.server, self.device.profile, password, self.has_page)
        context, on_purpose = ActionContext(self.frontend, Session(endpoint), self.device), True
        context.session.listeners.append(lambda _, reply: _is_told_otherwise(reply))
        try:
            if not await signing.add_by_name(context, name, Arrival(sit=False, key=self.key)):
                raise PlayerError(refusal(Code.NAME_TAKEN))
            yield context
        except (Exception, asyncio.CancelledError) as error:
            on_purpose = isinstance(error, QuitError)
            raise
        finally:
            if on_purpose:
                self.on_place(None)
            await context.session.close(leave=on_purpose)

    async def sit(self, context: ActionContext, request: OpenPrivate) -> bool:
        """Go to the table. Return False if another device has its hand, and they stop waiting for it."""
        session = context.session
        player, left = session.players.all[0], session.table.id if session.table else None

        def has_arrived() -> bool:
            return session.table is not None and session.table.id != left

        player.send(request)
        await session.until(lambda: has_arrived() or player.refusal)
        if player.refusal == Code.HAND_ELSEWHERE:
            await session.until(lambda: has_arrived() or vouching.waiting_of(player))
            if not await vouching.wait_for_yes(context, player):
                return False
            await session.until(has_arrived)
        if not has_arrived():
            raise PlayerError(refusal(player.refusal or OFFLINE))
        player.private_table = replace(request, fresh=False)
        self.on_place(player.private_table)
        return True


def _is_told_otherwise(reply: Reply | None) -> bool:
    is_own = isinstance(reply, Refused) and reply.request == type_of(OpenPrivate)
    return is_own or vouching.goes_on_waiting(reply)
