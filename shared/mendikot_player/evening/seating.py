"""Who sits where, in order of name: for the board and the page to print."""

from unicodedata import normalize

from msgspec import Struct

from mendikot_protocol.replies import Board
from mendikot_protocol.text import name_key

from ..text import Text, listed, msg

FIND_YOUR_TABLE = msg("Find your table. Partners have the same mark.")
FIRST_DEALS = msg("At each table the first name deals first, and then the deal goes round.")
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
    return tuple(sorted(cards, key=lambda card: in_order(card.name)))


def sitting_out(board: Board) -> Text | None:
    names = sorted((seat.name for seat in board.sitting_out), key=in_order)
    return msg("Sitting out: {names}.", names=listed(names)) if names else None


def in_order(name: str) -> str:
    """Élise is looked for under E."""
    return "".join(char for char in normalize("NFD", name_key(name)) if not "\u0300" <= char <= "\u036f")
