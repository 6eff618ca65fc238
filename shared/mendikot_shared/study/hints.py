"""A hint: a good move for the seat to play, and why."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from .. import bots
from ..rules import Move, View
from .reasons import Values, reason_for


class Idea(Struct, frozen=True):
    move: Move
    reason: str  # empty when no simple reason holds
    values: Values


def suggest(view: View, rng: Random, out_of_time: Callable[[], bool] | None = None) -> Idea:
    """Suggest a move for the seat whose view this is. It must be that seat's turn."""
    move = bots.choose(view, "expert", rng, out_of_time)
    reason = reason_for(view, move)
    return Idea(move, reason.code, reason.values)
