"""Where rounds to review come from: a record file, or the table being played at."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mendikot_shared.rules import Record

from ..records import open_record, replays, trouble
from ..session import Session
from ..words import faults
from ..words import review as words
from .review import Study

if TYPE_CHECKING:
    from ..actions import Sitting


def finished_rounds(path: Path) -> Record:
    """Raises TroubleError."""
    record, finished = open_record(path), []
    for index, (round_, illegal) in enumerate(replays(record, path)):
        written = record.rounds[index]
        if illegal:
            cause = faults.illegal_in_record(illegal, written.moves[len(round_.moves)], round_)
            raise trouble(path, f"round {index + 1}: {cause}")
        finished += [written] * round_.is_over
    if not finished:
        raise trouble(path, "it has no finished round. Only a round played to its end can be reviewed")
    return Record(record.rules, tuple(finished))


async def review_last_round(sitting: Sitting) -> None:
    session = sitting.session
    link = await sitting.which("Whose round shall we review?", session.party.seated or [session.me])
    if link and session.table and (rounds := session.ledger.rounds):
        record = Record(session.table.rules, tuple(round_.record for round_ in rounds))
        study = Study(
            sitting.front, session.storage, record, len(rounds) - 1, link.seat or 0, session.table.pace
        )
        study.summons = partial(summons, session)
        await sitting.front.review(study)


def summons(session: Session) -> str:
    """Why a reader should come back to the table, if it is waiting for this keyboard alone."""
    table, awaited = session.table, session.awaited()
    if table is None or not awaited or not all(map(session.party.at, awaited)):
        return ""
    if table.phase == "playing":
        return words.YOUR_TURN
    return words.OTHERS_READY if any(seat.ready for seat in table.seats) else ""
