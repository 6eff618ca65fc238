"""What the board shows of real cards."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from mendikot_protocol.errors import Code
from mendikot_protocol.evening import BoardSeat, BoardTable
from mendikot_protocol.replies import Board, GameTables

from ...table.model import require
from ..model import Evening, Sheet
from .scoring import dealer_of, scored


def with_sheets(board: Board, evening: Evening, faces: Mapping[int, str]) -> Board:
    upcoming = (_seats(evening, filter(None, seats), faces) for seats in evening.upcoming or ())
    here = {one.id for one in evening.active}
    return replace(
        board,
        tables=_tables(evening, len(evening.games), faces) if evening.games else (),
        upcoming=tuple(BoardTable((a, b, c, d), dealer=dealer_of(0)) for a, b, c, d in upcoming),
        sitting_out=_seats(evening, (one for one in evening.sitting_out if one in here), faces),
    )


def game_tables(evening: Evening, game: int, faces: Mapping[int, str]) -> GameTables:
    require(1 <= game <= len(evening.games), Code.BAD_VALUE)
    return GameTables(game, len(evening.games), evening.rules, _tables(evening, game, faces))


def _tables(evening: Evening, game: int, faces: Mapping[int, str]) -> tuple[BoardTable, ...]:
    return tuple(_table(evening, sheet, faces) for sheet in evening.games[game - 1].sheets)


def _table(evening: Evening, sheet: Sheet, faces: Mapping[int, str]) -> BoardTable:
    rounds, (a, b, c, d) = scored(evening.rules, sheet), _seats(evening, sheet.seats, faces)
    return BoardTable(
        (a, b, c, d),
        deals=len(rounds),
        score=rounds[-1].result.tally.score if rounds else (0, 0),
        dealer=None if evening.is_finished(sheet) else dealer_of(len(rounds)),
        entered=rounds,
        stopped=sheet.stopped,
    )


def _seats(evening: Evening, people: Iterable[int], faces: Mapping[int, str]) -> tuple[BoardSeat, ...]:
    entrants = filter(None, map(evening.entrant, people))
    return tuple(
        BoardSeat(one.name, one.id, faces.get(one.id, ""), one.id in evening.moved) for one in entrants
    )
