"""A session at a private table with set cards, of which nothing is kept."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec import Struct

from mendikot_shared.rules import Move, Round, View

from ..link import Route
from ..session import Session
from ..storage import Storage, Ticket


class _Forgetful(Storage):
    def _write(self, file: Path, value: Struct | None) -> None:
        """A practice table's seat is not worth remembering."""


@asynccontextmanager
async def practice(
    storage: Storage,
    positions: Sequence[Round],
    seat: int,
    names: Sequence[str],
    pace: str | None,
    script: Callable[[View], Awaitable[Move]] | None = None,
) -> AsyncIterator[tuple[Session, list[int]]]:
    """A session seated at the first position, and the ID of each position's table."""
    from ..hosting import practising  # brings in the server, which a review need not wait for

    async with practising(positions, seat, names, pace, script) as server:
        route = Route(server.address, server.id, _Forgetful(storage.folder))
        route.storage.keep_ticket(server.id, names[seat], Ticket(server.person, server.token))
        session = Session(route)
        try:
            await session.party.add(names[seat], table=server.tables[0])
            yield session, server.tables
        finally:
            await session.close(leave=False)
