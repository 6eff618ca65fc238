"""A person who is signed in at no table still decides who else may be them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from mendikot_protocol import requests

from ..core.actions import ActionContext
from ..core.session.connection import Connection
from ..core.session.updates import ChangedError
from ..table import polls
from ..text import msg


@asynccontextmanager
async def answering(context: ActionContext, player: Connection) -> AsyncIterator[None]:
    """Within the block, their questions open over whatever is on show. It ends if they are signed out."""
    updates, asking = context.session.updates, asyncio.create_task(_ask_each(context, player))
    try:
        async with updates.while_unchanged(updates.over.done):
            yield
    except ChangedError:
        await updates.over  # raises whatever ended it
    finally:
        asking.cancel()


async def _ask_each(context: ActionContext, player: Connection) -> None:
    session = context.session

    def poll_id() -> int | None:
        return player.you.asked.id if player.you and player.you.asked else None

    while not session.updates.over.done():
        if not (poll := player.you and player.you.asked):
            await session.updates.until(poll_id, None)
            continue
        with suppress(ChangedError):
            async with session.updates.while_unchanged(poll_id):
                question = polls.asked(session, poll)
                yes = await context.confirm(question, None, msg("Yes"), msg("No"), harmless=False)
                player.send(requests.Vote(poll.id, yes))
                await session.until(lambda: player.refusal)
