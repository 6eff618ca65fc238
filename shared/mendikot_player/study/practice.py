"""A session at private tables with set cards, of which nothing is kept."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from mendikot_shared.rules import Round

from ..core.device import Device, Script
from ..core.profile import MemoryStore, Profile, SeatToken
from ..core.session.connection import Arrival, Endpoint
from ..core.session.greeting import DirectTransport
from ..core.session.session import Session
from ..core.session.turns import Coach
from ..text import Verbatim
from ..text.language import renderer_for


@asynccontextmanager
async def practice(
    device: Device,
    coach: Coach | None,
    positions: Sequence[Round],
    seat: int,
    names: Sequence[str],
    pace: str | None,
    script: Script | None = None,
) -> AsyncIterator[tuple[Session, list[int]]]:
    """Yields a session that is seated at the first position, and the ID of each position's table."""
    # A server keeps names as plain text, so a bot's goes to it as this reader would see it.
    names = [renderer_for(device.profile.language).text(Verbatim(name)) for name in names]
    async with device.open_practice(positions, seat, names, pace, script) as tables:
        profile = Profile(MemoryStore(), device.profile.preferences)
        profile.keep_seat_token(tables.server, names[seat], SeatToken(tables.person, tables.token))
        session = Session(Endpoint(DirectTransport(tables.connect), tables.server, profile), coach=coach)
        try:
            await session.players.add(names[seat], Arrival(table=tables.tables[0]))
            yield session, tables.tables
        finally:
            await session.close(leave=False)
