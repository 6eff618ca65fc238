"""Record files: opening one that a person names, replaying it, and printing its rounds for --check."""

import errno
import glob
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from mendikot_command.flags import why_impossible
from mendikot_player.core.errors import PlayerError
from mendikot_player.text import Message, Renderer, SuitName, Text, Value, msg, sentences
from mendikot_protocol.errors import Code
from mendikot_protocol.text import printable
from mendikot_shared.letters import clipped
from mendikot_shared.rules import (
    IllegalMoveError,
    Record,
    RecordError,
    Round,
    RoundRecord,
    RulesError,
    Tally,
    legal_moves,
    parse_move,
    play,
    read_record,
    score_round,
    start,
)
from mendikot_shared.rules.record import MAX_RECORD_BYTES
from mendikot_shared.rules.record_faults import Fault, FaultCode

from ..streams import write_out

# Translators: {place} is where a move stands in a record file, and {seat} is who made it.
_NO_MOVE = msg("{file}: {place}: {move} is not a card, hide, ask or call.")
_ILLEGAL = msg("{file}: {place}: {move} is illegal, as {seat} cannot do that here.")
_ILLEGAL_BY_REASON: dict[str, Message] = {
    Code.ROUND_OVER: msg("{file}: {place}: {move} is illegal, as the round is already over."),
    Code.MUST_HIDE: msg("{file}: {place}: {move} is illegal, as {seat} must first hide a card."),
    Code.MUST_CALL: msg("{file}: {place}: {move} is illegal, as {seat} must first call trump."),
    Code.NOT_IN_HAND: msg("{file}: {place}: {move} is illegal, as {seat} does not have that card in hand."),
    Code.MUST_FOLLOW: msg("{file}: {place}: {move} is illegal, as {seat} has {suit} and must follow suit."),
    Code.MUST_TRUMP: msg(
        "{file}: {place}: {move} is illegal, as {seat} asked for the hidden card and must play a trump."
    ),
}


class Replay(NamedTuple):
    round: Round  # as far as its moves are legal
    illegal: PlayerError | None  # why the next move is not


def _open_record(path: Path, warn: Callable[[Fault], object]) -> Record:
    """Raises PlayerError if the file cannot be read, and RecordError if it is no usable record."""
    if path.is_dir():
        raise _error_in(path, msg("{file}: it is a folder. Name a record file inside it."))
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1), warn)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.EINVAL):  # Windows gives EINVAL for a name with * in it
            raise _error_in(path, msg("{file}: there is no such file.")) from None
        unreadable = msg("{file}: it cannot be read ({cause}).", cause=str(error.strerror))
        raise _error_in(path, unreadable) from None


def _replays(record: Record, path: Path) -> Iterator[Replay]:
    """Replay each round in turn, and stop after the first that has an illegal move."""
    for number, written in enumerate(record.rounds, 1):
        round_ = start(record.rules, written.deal)
        try:
            for move in written.moves:
                round_ = play(round_, move)
        except IllegalMoveError as error:
            why = _why_illegal(error.reason, number, written, round_)
            yield Replay(round_, _error_in(path, why))
            return
        if not round_.is_over and number < len(record.rounds):
            short = msg(
                "{file}: round {round}: it stops after {moves} moves, "
                "and only the last round may be unfinished."
            )
            raise _error_in(path, short.fill(round=number, moves=len(round_.moves)))
        yield Replay(round_, None)


def finished_rounds(path: Path, warn: Callable[[Text], object]) -> Record:
    """Read the rounds of a file that can be reviewed. Raises PlayerError if there are none."""
    warning, finished = msg("{file}: {cause}", file=printable(str(path))), []
    try:
        record = _open_record(path, lambda fault: warn(warning.fill(cause=_explain(fault))))
    except RecordError as error:
        raise _error_in(path, _why_unusable(error)) from None
    for written, (round_, illegal) in zip(record.rounds, _replays(record, path), strict=True):
        if illegal:
            raise illegal
        if round_.is_over:
            finished.append(written)
    if not finished:
        none = msg("{file}: it has no finished round. Only a round played to its end can be reviewed.")
        raise _error_in(path, none)
    return Record(record.rules, tuple(finished))


def _why_unusable(error: RecordError) -> Message:
    cause = _explain(error.fault)
    if error.round:
        return msg("{file}: round {round}: {cause}", round=error.round, cause=cause)
    return msg("{file}: {cause}", cause=cause)


def _explain(fault: Fault) -> Text:
    if fault.code is FaultCode.WRONG_CARDS:
        return sentences(*map(_explain, fault.values["faults"]))
    english, many = fault.code.value
    return Message(english, {name: _shown(value) for name, value in fault.values.items()}, many)


def _shown(value: object) -> Value:
    if isinstance(value, RulesError):
        return why_impossible(value)
    return value if isinstance(value, int) else printable(str(value))


def _why_illegal(reason: str, number: int, written: RoundRecord, round_: Round) -> Message:
    """`round_` is the position before the illegal move."""
    index, led = len(round_.moves), round_.trick.led
    move = written.moves[index]
    if parse_move(move) != move:
        why = _NO_MOVE.fill(move=printable(move))
    else:
        why = _ILLEGAL_BY_REASON.get(reason, _ILLEGAL).fill(move=move.replace("T", "10"))
    if round_.is_over:
        place = msg("round {round}: moves[{index}]", round=number, index=index)
    else:
        trick = len(round_.tricks) + 1
        place = msg("round {round}: trick {trick}, moves[{index}]", round=number, trick=trick, index=index)
    return why.fill(place=place, seat=_mover(written, round_), suit=SuitName(led) if led else "")


def _mover(written: RoundRecord, round_: Round) -> Text | str:
    if (seat := round_.to_move) is None:
        return ""
    if written.names:
        return msg("{name} (seat {seat})", name=printable(clipped(written.names[seat], 32)), seat=seat)
    return msg("seat {seat}", seat=seat)


def _error_in(path: Path, problem: Message) -> PlayerError:
    return PlayerError(problem.fill(file=printable(str(path))))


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
    record, tally = _open_record(path, lambda fault: _complain(f"{path}: warning: {fault}.")), Tally()
    for round_, illegal in _replays(record, path):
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
