"""What everyone may see of an evening. Nothing else turns an evening into replies."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from mendikot_protocol.evening import (
    BoardSeat,
    BoardTable,
    EntrantInfo,
    EveningPhase,
    EveningSummary,
    Placing,
)
from mendikot_protocol.replies import Board

from ..table.model import FIRST_BOTS, Member, Table
from .machine import open_to_latecomers
from .model import Entrant, Evening, Results, Seats
from .scoring import counted


def organiser(evening: Evening, room: Table, present: Mapping[int, Member], deputy: int | None) -> int | None:
    """Say who runs the evening. While its founder is away, someone else does, so that nobody is stuck."""
    if evening.phase is EveningPhase.GATHERING:
        return room.host
    # With real cards a phone is put away during a game, and that holds nobody up.
    founder = evening.entrant(evening.founder)
    keeps_charge = evening.plan.real_cards and evening.phase is EveningPhase.PLAYING
    if keeps_charge and founder and (founder.looks_on or not founder.gone):
        return founder.id
    # The founder is no entrant while they wait to be signed in as someone who was entered by name.
    here = [
        one
        for one in (*(entrant.id for entrant in evening.entrants), evening.founder)
        if one and one in present
    ]
    return min(
        here, key=lambda one: (present[one].asleep, one != evening.founder, one != deputy), default=None
    )


def board_of(
    evening: Evening,
    tables: Mapping[int, Table],
    upcoming: Sequence[Table],
    present: Mapping[int, Member],
    faces: Mapping[int, str],
    results: Results,
    ranking: tuple[Placing, ...],
) -> Board:
    board = Board(
        phase=evening.phase,
        plan=evening.plan,
        room=evening.room,
        people=tuple(_entrant(one, evening.is_away(one, present), faces) for one in evening.active),
        counted=tuple(counted(game, results) for game in evening.games),
        tables=tuple(_table(evening, own.seats, tables.get(own.id), faces) for own in evening.tables),
        upcoming=tuple(
            _table(evening, seats, table, faces)
            for seats, table in zip(evening.upcoming or (), upcoming, strict=False)
        ),
        ranking=ranking,
        paused=evening.paused,
        announcement=evening.announcement,
    )
    if evening.plan.real_cards:
        from .real_cards.board import with_sheets  # most families play on screens

        return with_sheets(board, evening, faces)
    return board


def summary_of(evening: Evening, table_id: int, results: Results) -> EveningSummary | None:
    """Say what part a table has in the evening, if it has one."""
    numbers = {table.id: number for number, table in enumerate(evening.tables, 1)}
    if table_id != evening.room and table_id not in numbers:
        return None
    waits = evening.phase is EveningPhase.PLAYING and not any(
        None in table.seats for table in open_to_latecomers(evening, results)
    )
    has_seat = not (waits or evening.over or len(evening.active) >= evening.plan.most_entrants)
    return EveningSummary(
        evening.phase, numbers.get(table_id), len(evening.games), evening.plan.games, has_seat
    )


def without_tricks(board: Board) -> Board:
    """Return the board for someone who is playing, which changes with each deal and not with each trick."""
    return replace(board, tables=tuple(replace(table, tricks=0) for table in board.tables))


def _entrant(one: Entrant, away: bool, faces: Mapping[int, str]) -> EntrantInfo:
    return EntrantInfo(one.id, one.name, away, one.partner, faces.get(one.id, ""), away and one.by_name)


def _table(evening: Evening, people: Seats, table: Table | None, faces: Mapping[int, str]) -> BoardTable:
    entrants = [evening.entrant(person) for person in people]
    a, b, c, d = (
        BoardSeat(one.name, one.id, faces.get(one.id, ""), one.id in evening.moved)
        if one
        else BoardSeat(bot.name, None, bot.face)
        for one, bot in zip(entrants, table.bots if table else FIRST_BOTS, strict=False)
    )
    if table is None or (match := table.match) is None:
        return BoardTable((a, b, c, d))
    return BoardTable(
        (a, b, c, d),
        id=table.id,
        deals=match.number - (match.result is None),
        tricks=0 if match.result else len(match.round.tricks),
        score=None if evening.sealed else match.tally.score,
        paused=table.pause is not None,
    )
