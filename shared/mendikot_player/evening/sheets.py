"""An evening with real cards, as this device follows it: its own table, and what has been entered."""

from collections.abc import Iterator, Sequence

from mendikot_protocol.evening import BoardTable, EveningPhase
from mendikot_protocol.replies import Board
from mendikot_shared.rules import Rules

from ..scorekeeping import rounds
from ..text import Text, msg, sentences
from .board import EveningContext
from .seating import FIRST_DEALS


def sheets_of(game: int, rules: Rules, tables: Sequence[BoardTable]) -> list[rounds.Sheet]:
    return [
        # A table that was stopped has no next dealer, but the organiser may still add a round to it.
        rounds.Sheet(game, number, rules, [seat.name for seat in table.seats], table.entered, table.deals % 4)
        for number, table in enumerate(tables, 1)
    ]


def latest(context: EveningContext, board: Board) -> list[rounds.Sheet]:
    room = context.session.table
    return sheets_of(len(board.counted), room.rules if room else Rules(), board.tables)


def unfinished(context: EveningContext, board: Board) -> list[rounds.Sheet]:
    """List the tables that have a round to enter."""
    sheets = latest(context, board) if board.phase == EveningPhase.PLAYING else []
    return [sheet for sheet in sheets if board.tables[sheet.table - 1].dealer is not None]


def is_own(context: EveningContext, table: BoardTable) -> bool:
    return any(context.session.players.of(seat.person) for seat in table.seats)


def is_full(board: Board) -> bool:
    return len(board.people) >= board.plan.most_entrants


def lines(context: EveningContext, board: Board) -> Iterator[Text]:
    """Say what this device's people are to do."""
    if board.phase in (EveningPhase.BETWEEN, EveningPhase.PLAYING):
        yield from _under_way(context, board)
    if context.is_left_out and board.phase != EveningPhase.OVER:
        yield sentences(msg("You are not playing."), msg("The evening is full.") if is_full(board) else None)


def _under_way(context: EveningContext, board: Board) -> Iterator[Text]:
    players, between = context.session.players, board.phase == EveningPhase.BETWEEN
    if between and not board.upcoming:
        yield msg("A game with real cards needs at least four people.")
    elif any(players.of(seat.person) for seat in board.sitting_out):
        yield msg("You sit this game out, and get the mean of your other games.")
    elif between and not context.place_in(board.upcoming):
        yield FIRST_DEALS
    elif not between and (place := context.place_in(board.tables)):
        yield msg("You are at table {table}, with {name} as your partner.", table=place[0], name=place[1])
        sheet, dealer = latest(context, board)[place[0] - 1], board.tables[place[0] - 1].dealer
        if sheet.entered:
            yield rounds.round_in_words(sheet, len(sheet.entered))
        if dealer is not None:
            yield msg("{name} deals next.", name=sheet.names[dealer])
    elif not between and context.entered:
        last = len(board.counted) >= board.plan.games
        yield msg("The last game has begun.") if last else msg("You will be seated in the next game.")


def news(
    context: EveningContext, before: Board, board: Board, just_entered: rounds.JustEntered
) -> Text | None:
    """Say what has been entered at this device's table or from this device, unless its lines say so."""
    if len(before.counted) != len(board.counted):
        return None
    names, told = {player.name for player in context.session.players.all}, None
    for old, new, table in zip(latest(context, before), latest(context, board), board.tables, strict=False):
        is_next, own = len(new.entered) > len(old.entered), is_own(context, table)
        if is_next:
            just_entered.note(new)
        is_in_lines = own and is_next and board.phase == EveningPhase.PLAYING
        from_here = new.entered[-1].by in names if is_next else context.organiser is not None
        if (own or from_here) and not is_in_lines and (change := rounds.changes(old, new)):
            told = sentences(msg("Table {number}.", number=new.table), change)
    return told
