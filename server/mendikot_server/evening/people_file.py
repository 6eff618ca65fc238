"""The list of names that --people gives."""

import subprocess
import sys
from pathlib import Path

from mendikot_player.core.errors import PlayerError
from mendikot_player.evening.name_list import read_names
from mendikot_player.text import msg, sentences
from mendikot_protocol.evening import Plan
from mendikot_protocol.limits import MAX_REAL_CARD_ENTRANTS
from mendikot_protocol.text import name_key
from mendikot_shared import decoding

MOST_BYTES = 1024 * 1024

# How .xlsx, .ods and .docx begin; .xls and .doc; PDF; and the rich text that TextEdit saves.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")


def read_people(file: Path, plan: Plan) -> tuple[str, ...]:
    """Raises PlayerError."""
    try:
        return _names(_text(file), plan)
    except PlayerError as error:
        raise PlayerError(sentences(msg("Cannot use {file}.", file=str(file)), error.text)) from error


def _text(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise PlayerError(msg("It cannot be read ({cause}).", cause=str(error.strerror))) from error
    if data.startswith(_DOCUMENTS):
        raise PlayerError(msg("It is a workbook or a document, such as .xlsx. Save it as CSV or plain text."))
    if len(data) > MOST_BYTES or "\0" in (text := _decoded(data)):
        raise PlayerError(msg("This is not a list of names."))
    return text


def _decoded(data: bytes) -> str:
    """Another process does it, or the server would hold the library's memory for as long as it ran."""
    command = sys.executable, "-P", "-m", decoding.__name__
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()


def _names(text: str, plan: Plan) -> tuple[str, ...]:
    """Namesakes are told apart in the file, so that each is the same person at every start."""
    listed, rows = read_names(text), dict[str, int]()
    twice = []
    for row, name in listed:
        if (key := name_key(name)) in rows:
            again = msg("{name} is in row {row}, and again in row {other}.")
            twice.append(again.fill(name=name, row=rows[key], other=row))
        rows[key] = row
    if twice:
        advice = msg("Are they two people? Then tell them apart, as with an initial. If not, take one out.")
        raise PlayerError(sentences(*twice, advice))
    if len(listed) > plan.most_entrants:
        many = msg("The list has {number} names, and an evening has room for {most}.")
        more = msg("With real cards it has room for {most}.", most=MAX_REAL_CARD_ENTRANTS)
        raise PlayerError(sentences(many.fill(number=len(listed), most=plan.most_entrants), more))
    return tuple(name for _, name in listed)
