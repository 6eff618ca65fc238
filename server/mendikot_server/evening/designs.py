"""Fixed rotations for long evenings, in which choosing game by game can run out of new partners."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

# The first game of a whist tournament for each number of players, by table and seat. Turning it game by game
# gives everyone each other player once as a partner and twice as an opponent. These were found by search.
_WHIST = {
    8: (7, 3, 1, 0, 2, 5, 4, 6),
    12: (7, 6, 0, 4, 1, 11, 2, 10, 9, 8, 3, 5),
    16: (10, 5, 11, 9, 14, 6, 15, 3, 2, 4, 0, 12, 7, 13, 1, 8),
    20: (4, 17, 15, 10, 0, 16, 6, 14, 1, 18, 11, 2, 19, 8, 7, 3, 9, 13, 5, 12),
}


def whist(players: Sequence[T], game: int) -> list[tuple[T, T]] | None:
    """Return the game's partnerships, each next to its opponents, if there is a design for this many."""
    if len(players) not in _WHIST:
        return None
    seats = _turned(players, _WHIST[len(players)], game)
    return [(seats[at + team], seats[at + team + 2]) for at in range(0, len(seats), 4) for team in (0, 1)]


def round_robin(players: Sequence[T], game: int) -> list[tuple[T, T]]:
    """Couple an even number of players, so that n - 1 games running couple everyone with everyone."""
    last = len(players) - 1
    seats = _turned(
        players, [last, 0, *(n for low in range(1, last // 2 + 1) for n in (low, last - low))], game
    )
    return list(zip(seats[::2], seats[1::2], strict=True))


def _turned(players: Sequence[T], places: Sequence[int], game: int) -> list[T]:
    """The last player keeps their place, and the others move one on for each game."""
    last = len(players) - 1
    return [players[place if place == last else (place + game) % last] for place in places]
