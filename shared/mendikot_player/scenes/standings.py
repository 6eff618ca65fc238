"""A night's standings, as a grid."""

from collections.abc import Collection

from mendikot_protocol.replies import Standing, Standings

from ..session.credit import ids_in
from ..text import BotName, Text, Verbatim, msg, plural
from .dialogs import Grid

_BLANK = Verbatim("")


def standings_grid(
    standings: Standings, readers: Collection[int] = (), narrow: bool = False, corner: Text = _BLANK
) -> Grid:
    """`readers` are the people at this device. A narrow grid fits a phone."""
    rows = sorted(standings.rows, key=lambda row: row.bot)  # bots have no rank, so they come last
    # Translators: the rounds in which one's team took every ten, by a mendikot or a whitewash.
    sweeps = (msg("All tens"),) if narrow else (msg("Mendikots"), msg("Whitewashes"))
    own = tuple(place for place, row in enumerate(rows) if not ids_in(row).isdisjoint(readers))
    headers = corner, msg("Matches won"), msg("Rounds won"), *sweeps
    return Grid(headers, tuple(_cells(row, narrow) for row in rows), own)


def shortened(grid: Grid, most: int) -> Grid:
    """At most so many rows: the readers' own, the first of the others, and one that counts the rest."""
    if len(grid.rows) <= most:
        return grid
    by_claim = sorted(range(len(grid.rows)), key=lambda place: place not in grid.own)
    kept = sorted(by_claim[: max(0, most - 1)])
    rest = plural("and {count} more", "and {count} more", len(grid.rows) - len(kept))
    rows = *(grid.rows[place] for place in kept), (rest, *[_BLANK] * (len(grid.headers) - 1))
    return Grid(grid.headers, rows, tuple(new for new, place in enumerate(kept) if place in grid.own))


def _cells(row: Standing, narrow: bool) -> tuple[Text, ...]:
    sweeps = (row.mendikots + row.whitewashes,) if narrow else (row.mendikots, row.whitewashes)
    if not row.rounds_played:  # release 1's server counts only what was won
        return _who(row), *map(Verbatim, (row.games, row.rounds, *sweeps))
    # Translators: matches or rounds in the standings: "2 of 3".
    share = msg("{won} of {played}")
    return (
        _who(row),
        share.fill(won=row.games, played=row.games_played),
        share.fill(won=row.rounds, played=row.rounds_played),
        *map(Verbatim, sweeps),
    )


def _who(row: Standing) -> Text:
    if row.bot:
        return msg("{name} (bot)", name=BotName(row.name))
    # Translators: a row of the standings: "1. Asha".
    return msg("{rank}. {name}", rank=row.rank, name=row.name) if row.rank else Verbatim(row.name)
