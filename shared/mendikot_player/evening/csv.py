"""Standings as CSV. Other programs read these, so the headers are never translated."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from mendikot_protocol.evening import EveningResult, Placing
from mendikot_protocol.replies import Standing, Standings
from mendikot_protocol.text import tidy

_UTF8_MARK = "\ufeff"  # without it, Excel reads Gujarati as Latin letters
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def evening_csv(result: EveningResult) -> str:
    duplicate = ("percent", "won", "possible") if result.plan.duplicate else ()
    return _csv(result.ranking, "points", "tens", "tricks", "deals", *duplicate)


def night_csv(night: Standings) -> str:
    people = (row for row in night.rows if not row.bot)
    return _csv(people, "games", "rounds", "mendikots", "whitewashes", "games_played", "rounds_played")


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe as text, whatever follows."""
    name = tidy(name)
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(_STARTS_A_FORMULA) else name


def _csv(people: Iterable[Placing | Standing], *figures: str) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(("rank", "name", *figures))
    rows = ((one.rank, _as_text(one.name), *(round(getattr(one, it), 1) for it in figures)) for one in people)
    # Names are always quoted, since some spreadsheets also split a line at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return _UTF8_MARK + text.getvalue()
