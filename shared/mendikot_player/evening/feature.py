"""What an evening changes in a round's result: the ranking, and what comes after a game."""

from msgspec.structs import replace

from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.replies import Board, TableInfo

from ..core.input import Input
from ..core.session.session import Session
from ..table.result import RoundResult
from ..text import msg
from . import evening_words, room_news

_LEADERS = 3  # rows of the ranking that are shown beside this device's own


def in_evening(
    result: RoundResult, session: Session, table: TableInfo, board: Board, input_: Input
) -> RoundResult:
    rows = [row for n, row in enumerate(board.ranking) if n < _LEADERS or session.players.of(row.person)]
    result = replace(result, standings=evening_words.ranking_grid(board.plan, rows) if rows else None)
    if not table.played_out:
        return result
    if board.phase == EveningPhase.OVER:
        # The ranking is left for the podium to tell.
        press = None if input_ is Input.TOUCH else msg("▸ Press Enter to see who has won the evening.")
        return replace(result, standings=None, what_next=press)
    press = None if input_ is Input.TOUCH else msg("▸ Press Enter to see how the room stands.")
    return replace(result, what_next=room_news.next_seat(session, board) or press)
