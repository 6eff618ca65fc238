"""Standings as CSV. Other programs read these, so the headers are never translated."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from mendikot_protocol.evening import EveningResult, Placing
from mendikot_protocol.replies import Season, Standing, Standings
from mendikot_protocol.season import SeasonRow
from mendikot_protocol.text import tidy

from ..text import rounded

_UTF8_MARK = "\ufeff"  # without it, Excel reads Gujarati as Latin letters
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def evening_csv(result: EveningResult) -> str:
    if result.plan.real_cards:
        totals = (
            (one, (rounded(one.total_points, 2), rounded(one.total_tens, 2), one.deals, one.sat_out))
            for one in result.ranking
        )
        return _sheet(("points", "tens", "deals", "sat_out"), totals)
    duplicate = ("percent", "won", "possible") if result.plan.duplicate else ()
    return _csv(result.ranking, "points", "tens", "tricks", "deals", *duplicate)


def night_csv(night: Standings) -> str:
    people = (row for row in night.rows if not row.bot)
    return _csv(people, "games", "rounds", "mendikots", "whitewashes", "games_played", "rounds_played")


def season_csv(season: Season) -> str:
    return _sheet(
        ("points", "nights", "won"), ((r, (rounded(r.points, 2), r.nights, r.won)) for r in season.rows)
    )


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe as text, whatever follows."""
    name = tidy(name)
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(_STARTS_A_FORMULA) else name


def _figure(number: float) -> float:
    """A share always has its one decimal place."""
    return type(number)(rounded(number, 1))


def _csv(people: Iterable[Placing | Standing], *figures: str) -> str:
    return _sheet(figures, ((one, [_figure(getattr(one, it)) for it in figures]) for one in people))


def _sheet(
    headers: Sequence[str], people: Iterable[tuple[Placing | Standing | SeasonRow, Sequence[float]]]
) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(("rank", "name", *headers))
    rows = ((one.rank, _as_text(one.name), *figures) for one, figures in people)
    # Names are always quoted, since some spreadsheets also split a line at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return _UTF8_MARK + text.getvalue()
