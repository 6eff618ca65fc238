"""--check: replay record files with the real rules, and print a line of JSON for each round."""

import json
import sys
from pathlib import Path

from mendikot_player.errors import PlayerError
from mendikot_player.text import Renderer
from mendikot_shared.rules import Round, Tally, legal_moves, score_round

from .records import open_record, replays


def check(paths: list[Path], renderer: Renderer) -> int:
    """Returns the exit status. The JSON is for programs, so only the errors are translated."""
    status = 0
    for path in paths:
        try:
            _check_file(path)
        except PlayerError as error:
            sys.stdout.flush()
            print(renderer.text(error.text), file=sys.stderr)
            status = 1
    return status


def _check_file(path: Path) -> None:
    record, tally = open_record(path), Tally()
    for round_, illegal in replays(record, path):
        if illegal:
            print(json.dumps({"illegal_move": len(round_.moves)}))
            raise illegal
        line = _so_far(round_)
        if round_.is_over:
            result = score_round(round_, tally)
            tally = result.tally
            line |= {"winner": result.winner, "reason": result.reason, "points": result.points}
            line |= {"score": tally.score, "next_dealer": result.next_dealer}
        else:
            line |= {"to_move": round_.to_move, "legal": sorted(legal_moves(round_))}
        print(json.dumps(line))


def _so_far(round_: Round) -> dict[str, object]:
    return {
        "trump": round_.trump.suit if round_.trump else None,
        "trick_winners": [trick.winner for trick in round_.tricks],
        "tens": round_.tens_won,
        "tricks": round_.tricks_won,
    }
