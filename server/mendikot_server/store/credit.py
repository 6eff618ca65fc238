"""Whose round it was. A round counts for whoever made at least half of a seat's moves."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import Mover

Player: TypeAlias = int | str  # a person's ID, or a bot's name


class Holder(Struct, frozen=True):
    """Who had a seat when a round ended."""

    person: int | None  # None for a bot
    name: str


def credited(
    holders: Sequence[Holder], movers: Sequence[Mover], merged: Mapping[int, int]
) -> list[tuple[int, Player, Holder]]:
    """List each seat and player that a round counts for, with the ID and name under which they played.

    `merged` gives, for an ID, the one whose row of the standings it shares. A stand-in's moves count for
    nobody, and skipped moves are left out. With no movers recorded, the round counts for the holders.
    """
    if not movers:
        return [(seat, _player(holder, merged), holder) for seat, holder in enumerate(holders)]
    total: dict[int, int] = defaultdict(int)
    made: dict[tuple[int, Player], int] = defaultdict(int)
    known_as = {}
    for mover in movers:
        if mover.kind != MoverKind.SKIPPED:
            total[mover.seat] += len(mover.moves)
        if mover.kind not in (MoverKind.SKIPPED, MoverKind.STAND_IN) and mover.moves:
            holder = Holder(mover.person, mover.name)
            key = mover.seat, _player(holder, merged)
            made[key] += len(mover.moves)
            known_as[key] = holder
    return [(*key, known_as[key]) for key, moves in made.items() if 2 * moves >= total[key[0]]]


def _player(holder: Holder, merged: Mapping[int, int]) -> Player:
    return holder.name if holder.person is None else merged.get(holder.person, holder.person)
