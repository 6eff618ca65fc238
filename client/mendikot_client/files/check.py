"""--check: replay record files with the real rules, and print a line of JSON for each round."""

import glob
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import Renderer
from mendikot_protocol.text import printable
from mendikot_shared.rules import RecordError, Round, Tally, legal_moves, score_round

from ..streams import write_out
from .records import open_record, replays


def check(paths: list[Path], renderer: Renderer) -> int:
    """Returns the exit status. The JSON and a record's faults are for programs, so they stay in English."""
    status = 0
    for path in _matching(paths):
        try:
            _check_file(path)
        except (PlayerError, RecordError) as error:
            cause = renderer.text(error.text) if isinstance(error, PlayerError) else f"{path}: {error}."
            _complain(cause)
            status = 1
    return status


def _matching(paths: list[Path]) -> Iterator[Path]:
    """Expand * and ?, which Windows shells leave to the program. Brackets are only part of a name."""
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        found = [] if os.path.lexists(path) else glob.glob(pattern)  # noqa: PTH207 - it may be absolute
        yield from map(Path, sorted(found)) if found else [path]


def _complain(line: str) -> None:
    print(printable(line), file=sys.stderr)


def _check_file(path: Path) -> None:
    record, tally = open_record(path, lambda fault: _complain(f"{path}: warning: {fault}.")), Tally()
    for round_, illegal in replays(record, path):
        if illegal:
            write_out(json.dumps({"illegal_move": len(round_.moves)}) + "\n")
            raise illegal
        line = _so_far(round_)
        if round_.is_over:
            result = score_round(round_, tally)
            tally = result.tally
            line |= {"winner": result.winner, "reason": result.reason, "points": result.points}
            line |= {"score": tally.score, "next_dealer": result.next_dealer}
        else:
            line |= {"to_move": round_.to_move, "legal": sorted(legal_moves(round_))}
        write_out(json.dumps(line) + "\n")


def _so_far(round_: Round) -> dict[str, object]:
    return {
        "trump": round_.trump.suit if round_.trump else None,
        "trick_winners": [trick.winner for trick in round_.tricks],
        "tens": round_.tens_won,
        "tricks": round_.tricks_won,
    }
