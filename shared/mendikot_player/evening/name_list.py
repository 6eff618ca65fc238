"""Reading a list of names, as a spreadsheet saves it or as someone types or pastes it."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from mendikot_protocol.limits import MAX_NAME_LENGTH, MAX_REAL_CARD_ENTRANTS
from mendikot_protocol.text import name_key, tidy
from mendikot_shared.letters import clipped

from ..core.errors import PlayerError
from ..text import msg

_SEPARATORS = "\t;,|"
# The likeliest first, since a sheet may have both "Name" and "Member".
_HEADINGS = (
    {"name", "names", "નામ", "नाव", "नाम", "姓名", "名字"},
    {"full name", "your name", "player name", "member name", "name of player", "name of member"},
    {"player", "players", "member", "members", "participant", "participants"},
)
_FIRST_NAME, _LAST_NAME = {"first name", "given name"}, {"last name", "surname", "family name"}
_BULLET = re.compile(r"^(\d{1,3}[.)、]\s*|[-*•]\s+)(?=\D)")
_BETWEEN_NAMES = re.compile("[\t,;，；、]")
_QUOTED_CELL = re.compile(r'^"[^"]{0,200}"(?=\r?$)', re.MULTILINE)
# A ruled line, a comment, Excel's note of its separator, a date, and the foot of a sheet.
_NO_NAME = re.compile(r"[-=_*.\s]*|(#\s|```|sep=).*|\d+([-./]\d+){2}|(grand )?totals?[: ]*\d*", re.IGNORECASE)
_LOST_LETTERS = re.compile(r"\ufffd|\?\?")

_Rows: TypeAlias = list[list[str]]


class Listed(NamedTuple):
    row: int  # as a spreadsheet or an editor numbers it
    name: str


def read_names(text: str, by_hand: bool = False) -> list[Listed]:
    """Find the names, namesakes included. `by_hand`, a line may have several. Raises PlayerError."""
    try:
        found = [one for one in _names(text, by_hand) if not _NO_NAME.fullmatch(one.name)]
    except csv.Error as error:
        raise PlayerError(msg("This is not a list of names.")) from error
    if not found:
        raise PlayerError(msg("The list has no names in it."))
    for row, name in found:
        if _LOST_LETTERS.search(name):
            lost = msg("Row {row} has lost its letters: “{name}”. Save the list again, as CSV UTF-8.")
            raise PlayerError(lost.fill(row=row, name=clipped(name, MAX_NAME_LENGTH)))
        if len(name) > MAX_NAME_LENGTH:
            long = msg("“{name}…” in row {row} is too long. A name has at most {most} characters.")
            raise PlayerError(long.fill(row=row, name=clipped(name, MAX_NAME_LENGTH), most=MAX_NAME_LENGTH))
    if len(found) > MAX_REAL_CARD_ENTRANTS:
        many = msg("The list has {number} names, and an evening has room for {most}.")
        raise PlayerError(many.fill(number=len(found), most=MAX_REAL_CARD_ENTRANTS))
    return found


def _names(text: str, by_hand: bool) -> Iterator[Listed]:
    sheets = [_rows(text, separator) for separator in _SEPARATORS]
    for headings in _HEADINGS:
        for rows in sheets:
            if (top := _header(rows, headings)) is not None and len(rows[top]) > 1:
                return _under(rows, top, headings)
    for rows in sheets:
        if (top := _header(rows, _FIRST_NAME)) is not None and len(rows[top]) > 1:
            return _joined(rows, top)
    return _in_lines(_QUOTED_CELL.sub(lambda cell: tidy(cell[0]), text).splitlines(), by_hand)


def _rows(text: str, separator: str) -> _Rows:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return [list(map(tidy, row)) for row in rows]


def _heading(cell: str) -> str:
    return name_key(cell).replace("_", " ").strip(" :*")


def _header(rows: _Rows, headings: set[str]) -> int | None:
    return next((n for n, row in enumerate(rows) if not headings.isdisjoint(map(_heading, row))), None)


def _columns(header: list[str], headings: set[str]) -> list[int]:
    return [column for column, cell in enumerate(header) if _heading(cell) in headings]


def _under(rows: _Rows, top: int, headings: set[str]) -> Iterator[Listed]:
    """A long list may be in several columns side by side, or repeat its header on every page."""
    for column in _columns(rows[top], headings):
        for number, row in enumerate(rows[top + 1 :], top + 2):
            if column < len(row) and _heading(row[column]) not in headings:
                yield Listed(number, row[column])


def _joined(rows: _Rows, top: int) -> Iterator[Listed]:
    columns = _columns(rows[top], _FIRST_NAME)[:1] + _columns(rows[top], _LAST_NAME)[:1]
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if row != rows[top]:
            yield Listed(number, tidy(" ".join(row[column] for column in columns if column < len(row))))


def _in_lines(lines: list[str], by_hand: bool) -> Iterator[Listed]:
    filled = [Listed(row, line) for row, line in enumerate(lines, 1) if tidy(line).strip(f"{_SEPARATORS} ")]
    filled = [one for one in filled[_top(filled) :] if not _is_label(_unquoted(one.name))]
    # One comma on each line is as likely to be "Patel, Asha".
    run_on = by_hand and (len(filled) == 1 or any(line.count(", ") > 1 for _, line in filled))
    for row, line in filled:
        for name in _BETWEEN_NAMES.split(line) if run_on else [_only_name(row, line)]:
            yield Listed(row, _BULLET.sub("", tidy(name)))


def _top(filled: list[Listed]) -> int:
    """Count the lines of the title. A doubtful one is a name, since a lost name would go unnoticed."""
    lines = [_unquoted(line) for _, line in filled]
    for place, line in enumerate(lines):
        if _is_header(line):
            return place
    bullets = [bool(_BULLET.match(line)) for line in lines[1:] if not _is_label(line)]
    return int(len(bullets) > 1 and all(bullets) and not _BULLET.match(lines[0]))


def _is_header(line: str) -> bool:
    return any(_heading(line) in headings for headings in _HEADINGS)


def _is_label(line: str) -> bool:
    """One such as "Coming late:" may stand anywhere in a list."""
    return line.endswith((":", "：")) or _is_header(line)


def _unquoted(line: str) -> str:
    cells = next(csv.reader([line.strip()]), [])
    return tidy(cells[0] if len(cells) == 1 else line)


def _only_name(number: int, line: str) -> str:
    """With no header, a row may have other cells only if they are plainly no names, such as numbers."""
    for separator in _SEPARATORS:
        # A comma and a space is a person's writing, as in "Patel, Asha", and no spreadsheet's.
        if separator in line.replace(", ", "") and len(cells := _rows(line, separator)[0]) > 1:
            names = [cell for cell in cells if "@" not in cell and any(map(str.isalpha, cell))]
            if len(names) > 1:
                unclear = msg("Row {row} has several columns. Put the heading Name above the names.")
                raise PlayerError(unclear.fill(row=number))
            return "".join(names)
    return _unquoted(line)
