"""What this device knows of an evening."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from mendikot_protocol.evening import BoardTable, EveningPhase
from mendikot_protocol.replies import Board, DealPlays, Reply

from ..core.actions import ActionContext
from ..core.session.connection import Connection
from ..people.vouching import is_guest
from ..study.device import StudyDevice
from ..text import BotName, Text, Value, msg

_BOT = msg("{name} (bot)")


class _NextSeat(NamedTuple):
    seat: tuple[int, int] | None = None  # with its table's number first; None for someone who sits out
    partner: int | None = None


class EveningCue(Enum):
    SEE_THE_ROOM = auto()
    SEE_THE_WINNER = auto()


class EveningContext(ActionContext):
    """What an evening's actions and scenes work with: its board, as this device has it."""

    def __init__(self, usual: ActionContext, study: StudyDevice) -> None:
        super().__init__(usual.frontend, usual.session, usual.device, usual.server)
        self.study, self._players = study, usual.session.players
        self.plays: DealPlays | None = None  # the last deal that was asked for
        self._board: Board | None = None
        self._heard_at: int | None = None  # the table at which the board arrived
        self._told_of: int | None = None  # the table whose number and partner have been told
        self._next_seats: dict[tuple[int, int | None], _NextSeat] = {}  # on the last board

    @property
    def board(self) -> Board | None:
        """The evening's board, while this device is at one of its tables."""
        board, state = self._board, self._players.state
        if board is None or state is None or board.phase == EveningPhase.CLOSED:
            return None
        just_moved = state.table.policy and board.phase in (EveningPhase.GATHERING, EveningPhase.BETWEEN)
        return board if just_moved or state.table.id in (board.room, *(t.id for t in board.tables)) else None

    @property
    def up_to_date(self) -> bool:
        """False for the moment between being moved to another table and getting the board that says why."""
        state = self._players.state
        return self.board is None or state is None or state.table.id == self._heard_at

    @property
    def organiser(self) -> Connection | None:
        """The organiser, if they are at this device."""
        return self._players.of(board.organiser) if (board := self.board) and self.up_to_date else None

    @property
    def entered(self) -> list[Connection]:
        """The people at this device who are in the evening."""
        people = board.people if (board := self.board) else ()
        return [player for one in people if (player := self._players.of(one.person))]

    @property
    def is_left_out(self) -> bool:
        """Nobody at this device is in the evening, only watching, or waiting to be someone who is in it."""
        players = self._players.all
        return not (self.entered or any(player.watch or is_guest(player) for player in players))

    def place_in(self, tables: Sequence[BoardTable]) -> tuple[int, Value] | None:
        """Find this device among these tables: its table's number, and its first person's partner."""
        for player in self._players.all:
            for number, table in enumerate(tables, 1):
                for seat, holder in enumerate(table.seats):
                    if holder.person == player.person:
                        partner = table.seats[seat - 2]
                        return number, partner.name if partner.person else _BOT.fill(name=partner.name)
        return None

    def follow(self, reply: Reply | None) -> Text | None:
        """Take a reply, or None for a change of connection. Returns any news of a new table."""
        match reply:
            case None if not self._players.all[0].tries:
                self._board = None  # the evening may have closed meanwhile; if not, its board is on its way
            case DealPlays():
                self.plays = reply
            case Board():
                state = self._players.state
                self._board, self._heard_at = _with_bot_names(reply), state.table.id if state else None
                return self._news_of_move(self._board) or self._news_of_table(self._board)
        return None

    def _news_of_move(self, board: Board) -> Text | None:
        """Say so if the seat or the partner that someone here was told of has changed."""
        told, self._next_seats = self._next_seats, self._own_next_seats(board)
        changes = [(told[who], now) for who, now in self._next_seats.items() if told.get(who, now) != now]
        if not changes:
            return None
        if (place := self.place_in(board.upcoming)) is None:
            return msg("Seats have changed, and you now sit this game out.")
        if any(before.seat != now.seat for before, now in changes):
            news = msg("Your seat has changed: table {table}, with {name} as your partner.")
            return news.fill(table=place[0], name=place[1])
        return msg("Your seat is the same, but your partner is now {name}.", name=place[1])

    def _own_next_seats(self, board: Board) -> dict[tuple[int, int | None], _NextSeat]:
        """They are kept by game and person, so that a new draw is no change."""
        seats = {one.person: _NextSeat() for one in board.sitting_out if board.phase == EveningPhase.BETWEEN}
        for number, table in enumerate(board.upcoming, 1):
            for seat, holder in enumerate(table.seats):
                seats[holder.person] = _NextSeat((number, seat), table.seats[seat - 2].person)
        return {(len(board.counted), one): seat for one, seat in seats.items() if self._players.of(one)}

    def _news_of_table(self, board: Board) -> Text | None:
        place = self.place_in(board.tables) if board.phase == EveningPhase.PLAYING else None
        if place is None or board.tables[place[0] - 1].id == self._told_of:
            return None
        self._told_of = board.tables[place[0] - 1].id
        news = msg("Game {game}, table {table}: your partner is {name}.")
        return news.fill(game=len(board.counted), table=place[0], name=place[1])


def _with_bot_names(board: Board) -> Board:
    """The bots' names are marked once, here, so that no scene has to remember to."""

    def marked(table: BoardTable) -> BoardTable:
        seats = (replace(s, name=BotName(s.name)) if s.person is None else s for s in table.seats)
        return replace(table, seats=tuple(seats))

    return replace(
        board, tables=tuple(map(marked, board.tables)), upcoming=tuple(map(marked, board.upcoming))
    )
