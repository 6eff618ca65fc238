"""Where rounds to review come from: a record file, or the table being played at."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mendikot_shared.rules import Record

from ..banners import summons
from ..records import is_whole, open_record, replays, trouble
from ..trouble import TroubleError
from .review import Study

if TYPE_CHECKING:
    from ..actions import Sitting


def finished_rounds(path: Path) -> Record:
    """Raises TroubleError."""
    record, finished = open_record(path), []
    for written, (round_, fault) in zip(record.rounds, replays(record, path), strict=True):
        if fault:
            raise fault
        finished += [written] * round_.is_over
    if not finished:
        raise trouble(path, "it has no finished round. Only a round played to its end can be reviewed")
    return Record(record.rules, tuple(finished))


async def review_last_round(sitting: Sitting) -> None:
    session = sitting.session
    link = await sitting.which("Whose round shall we review?", session.party.seated or [session.me])
    if link and session.table and (rounds := session.ledger.rounds):
        record = Record(session.table.rules, tuple(round_.record for round_ in rounds))
        if not all(is_whole(record.rules, round_) for round_ in record.rounds):
            raise TroubleError("The server's record of this match does not add up, so it cannot be reviewed.")
        study = Study(
            sitting.front, session.storage, record, len(rounds) - 1, link.seat or 0, session.table.pace
        )
        study.summons = partial(summons, session)
        await sitting.front.review(study)
