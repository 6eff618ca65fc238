"""Record files: opening one that a person names, replaying it, and saving a match."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mendikot_protocol.text import printable
from mendikot_shared.rules import (
    IllegalMoveError,
    Record,
    RecordError,
    Round,
    RoundRecord,
    Rules,
    play,
    read_record,
    replay,
    start,
    write_record,
)
from mendikot_shared.rules.record_reader import MAX_RECORD_BYTES

from .storage import write_whole
from .trouble import TroubleError
from .words import faults


class Replay(NamedTuple):
    round: Round  # as far as its moves are legal
    fault: TroubleError | None  # if the next move is not


def open_record(path: Path) -> Record:
    if path.is_dir():
        raise trouble(path, "it is a folder. Name a record file inside it")
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1))
    except FileNotFoundError:
        raise trouble(path, "there is no such file") from None
    except OSError as error:
        raise trouble(path, f"it cannot be read ({error.strerror})") from None
    except RecordError as error:
        raise trouble(path, str(error)) from None


def replays(record: Record, path: Path) -> Iterator[Replay]:
    """Each round in turn, ending with the first that has an illegal move."""
    for number, written in enumerate(record.rounds, 1):
        round_ = start(record.rules, written.deal)
        try:
            for move in written.moves:
                round_ = play(round_, move)
        except IllegalMoveError as error:
            cause = faults.illegal_in_record(error.reason, written, round_)
            yield Replay(round_, trouble(path, f"round {number}: {cause}"))
            return
        if not round_.is_over and number < len(record.rounds):
            cause = f"it stops after {len(round_.moves)} moves, and only the last round may be unfinished"
            raise trouble(path, f"round {number}: {cause}")
        yield Replay(round_, None)


def is_whole(rules: Rules, written: RoundRecord) -> bool:
    """Whether a round that a server has sent is a fair deal, played to its end."""
    try:
        read_record(write_record(Record(rules, (written,))))
        return replay(rules, written.deal, written.moves).is_over
    except (RecordError, IllegalMoveError):
        return False


def save_record(record: Record, folder: Path) -> Path:
    file = folder / "records" / time.strftime("%Y-%m-%d_%H-%M-%S.json")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, write_record(record))
    except OSError as error:
        raise TroubleError(f"Cannot save the record in {file.parent} ({error.strerror}).") from error
    return file


def trouble(path: Path, cause: str) -> TroubleError:
    return TroubleError(printable(f"{path}: {cause}."))
