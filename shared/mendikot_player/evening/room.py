"""The room of an evening: who has come, who sits where, how the tables stand, and who has won."""

from itertools import groupby

from msgspec import Struct

from mendikot_protocol.evening import BoardTable, EveningPhase, Placing
from mendikot_protocol.replies import Board

from ..core.dialogs import Body
from ..text import Text, msg, plural, same_plural
from . import evening_words, room_news
from .board import EveningContext

PODIUM_STEPS = 3
NAMES_ON_A_STEP = 4
TRICKS = 13  # in each round, since an evening is played in fours


class Guest(Struct, frozen=True, omit_defaults=True):
    name: str
    own: bool = False  # at this device
    bot: bool = False
    away: bool = False


class RoomTable(Struct, frozen=True):
    title: Text
    teams: tuple[tuple[Guest, ...], ...]
    score: tuple[int, int] | None
    status: Text | None  # None until it has begun
    progress: float  # the share of the game that has been played
    own: bool


class Rank(Struct, frozen=True):
    rank: str
    name: str
    figure: str
    own: bool


class Step(Struct, frozen=True):
    rank: int
    names: tuple[str, ...]
    score: Text
    more: Text | None = None  # if too many are level to be named


class Room(Body, frozen=True, kw_only=True):
    headline: Text
    lines: tuple[Text, ...]
    announcement: Text | None
    people_title: Text
    people: tuple[tuple[Guest, ...], ...]  # while they gather, each alone or in a chosen pair
    tables: tuple[RoomTable, ...]
    ranking_title: Text
    ranking: tuple[Rank, ...]
    podium: tuple[Step, ...]  # the best first
    waiting: Text | None  # in place of a main button
    address: str | None  # for joining from a computer, until the evening is over


def board_on_show(context: EveningContext) -> Board | None:
    """The board, if the room is what this device should see: it has no game to play or result to read."""
    board, table, turns = context.board, context.session.table, context.session.turns
    if board is None or table is None:
        return None
    has_read = all(table.seats[player.seat or 0].ready for player in context.session.players.seated)
    return board if turns.view is None or (table.played_out and has_read and not turns.resting) else None


def room_of(context: EveningContext, board: Board, private: bool) -> Room:
    gathering, over = board.phase == EveningPhase.GATHERING, board.phase == EveningPhase.OVER
    tables = enumerate(() if over else board.upcoming or board.tables, 1)
    return Room(
        headline=room_news.headline(board),
        lines=room_news.lines(context, board),
        announcement=room_news.announcement(board),
        people_title=plural("{count} person is here", "{count} people are here", len(board.people)),
        people=_people(context, board) if gathering else (),
        tables=tuple(_table(context, board, number, table) for number, table in tables),
        ranking_title=room_news.ranking_title(board),
        ranking=tuple(
            Rank(evening_words.rank_of(row), row.name, evening_words.figure_of(board.plan, row), own)
            for row in board.ranking
            for own in [context.session.players.of(row.person) is not None]
        ),
        podium=podium(board) if over else (),
        waiting=room_news.waiting(board),
        address=None if over or private else context.session.invitations[0],
    )


def podium(board: Board) -> tuple[Step, ...]:
    """The best three ranks. Those who are level share a step."""
    steps = [(rank, list(rows)) for rank, rows in groupby(board.ranking, lambda row: row.rank) if rank]
    return tuple(_step(board, rank, rows) for rank, rows in steps[:PODIUM_STEPS])


def _step(board: Board, rank: int, rows: list[Placing]) -> Step:
    named = rows if len(rows) <= NAMES_ON_A_STEP else rows[: NAMES_ON_A_STEP - 1]
    more = same_plural("and {count} more", len(rows) - len(named)) if named != rows else None
    return Step(rank, tuple(row.name for row in named), evening_words.score_of(board.plan, rows[0]), more)


def _people(context: EveningContext, board: Board) -> tuple[tuple[Guest, ...], ...]:
    groups: dict[int, tuple[Guest, ...]] = {}
    for one in board.people:
        first = one.partner if board.plan.format == "pairs" and one.partner in groups else None
        guest = Guest(one.name, context.session.players.of(one.person) is not None, away=one.away)
        groups[first or one.person] = (*groups.get(first or one.person, ()), guest)
    return tuple(groups.values())


def _table(context: EveningContext, board: Board, number: int, table: BoardTable) -> RoomTable:
    here = {one.person for one in board.people if not one.away}
    guests = tuple(
        Guest(seat.name, bot=True)
        if seat.person is None
        else Guest(
            seat.name, context.session.players.of(seat.person) is not None, away=seat.person not in here
        )
        for seat in table.seats
    )
    return RoomTable(
        title=msg("Table {number}", number=number),
        teams=(guests[::2], guests[1::2]),
        score=table.score,
        status=None if table.id is None else room_news.progress(board, table),
        progress=round((table.deals + table.tricks / TRICKS) / board.plan.deals, 3),
        own=any(guest.own for guest in guests),
    )
