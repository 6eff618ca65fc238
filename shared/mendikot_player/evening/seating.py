"""Who sits where, in order of name: for the board, and as a page to print."""

import time
from collections.abc import Sequence
from unicodedata import normalize

from msgspec import Struct

from mendikot_protocol.evening import BoardSeat
from mendikot_protocol.replies import Board
from mendikot_protocol.text import name_key

from ..core.dialogs import Block, Grid, Heading, Page, Paragraph
from ..text import Day, Text, Verbatim, listed, msg

SITS_OUT = msg("sits out")


class SeatCard(Struct, frozen=True):
    """One person's line in the list of who sits where."""

    name: str
    table: int | None  # None for someone who sits this game out
    team: int = 0


def by_name(board: Board) -> tuple[SeatCard, ...]:
    """List the seats of the next game if it is drawn, and otherwise of this one."""
    cards = [
        SeatCard(seat.name, number, place % 2)
        for number, table in enumerate(board.upcoming or board.tables, 1)
        for place, seat in enumerate(table.seats)
        if seat.person is not None
    ]
    cards += [SeatCard(seat.name, None) for seat in board.sitting_out]
    return tuple(sorted(cards, key=lambda card: _in_order(card.name)))


def sitting_out(board: Board) -> Text | None:
    names = sorted((seat.name for seat in board.sitting_out), key=_in_order)
    return msg("Sitting out: {names}.", names=listed(names)) if names else None


def seating_page(board: Board) -> Page:
    game = len(board.counted) + bool(board.upcoming)
    title = msg("Seats for game {game} of {games}", game=game, games=board.plan.games)
    names = ((Verbatim(one.name), Verbatim(one.table) if one.table else SITS_OUT) for one in by_name(board))
    tables = (
        (Verbatim(number), _pair(table.seats[::2]), _pair(table.seats[1::2]))
        for number, table in enumerate(board.upcoming or board.tables, 1)
    )
    blocks: tuple[Block, ...] = (
        Paragraph(Day(time.time(), to_keep=True)),
        Heading(msg("Find your name")),
        Grid((msg("Name"), msg("Table")), tuple(names)),
        Heading(msg("Partners sit opposite each other")),
        Grid((msg("Table"), msg("Partners"), msg("Partners")), tuple(tables)),
        *(Paragraph(line) for line in [sitting_out(board)] if line),
    )
    return Page(title, blocks)


def _pair(seats: Sequence[BoardSeat]) -> Text:
    return listed(seat.name if seat.person else msg("{name} (bot)", name=seat.name) for seat in seats)


def _in_order(name: str) -> str:
    """Élise is looked for under E."""
    return "".join(char for char in normalize("NFD", name_key(name)) if not "\u0300" <= char <= "\u036f")
