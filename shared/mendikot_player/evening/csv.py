"""Standings as CSV. Other programs read these, so the headers are never translated."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from mendikot_protocol.evening import EveningResult
from mendikot_protocol.replies import Standings
from mendikot_protocol.text import tidy

_UTF8_MARK = "\ufeff"  # without it, Excel reads Gujarati as Latin letters
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def evening_csv(result: EveningResult) -> str:
    header = ["rank", "name", "points", "tens", "tricks", "deals", "percent", "won", "possible"]
    columns = len(header) if result.plan.duplicate else header.index("percent")
    rows = (
        (
            row.rank,
            _as_text(row.name),
            row.points,
            row.tens,
            row.tricks,
            row.deals,
            percent,
            row.won,
            row.possible,
        )
        for row in result.ranking
        for percent in [round(row.percent, 1)]
    )
    return _csv(header[:columns], (row[:columns] for row in rows))


def night_csv(night: Standings) -> str:
    counts = "games", "rounds", "mendikots", "whitewashes", "games_played", "rounds_played"
    people = (row for row in night.rows if not row.bot)
    rows = ((row.rank, _as_text(row.name), *(getattr(row, count) for count in counts)) for row in people)
    return _csv(("rank", "name", *counts), rows)


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe as text, whatever follows."""
    name = tidy(name)
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(_STARTS_A_FORMULA) else name


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(header)
    # Names are always quoted, since some spreadsheets also split a line at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return _UTF8_MARK + text.getvalue()
