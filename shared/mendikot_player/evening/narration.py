"""The room told in words, for --plain and for screen readers. Each line is said once, when it is new."""

from collections.abc import Iterator

from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.replies import Board

from ..table.help import ways_to_join
from ..text import Joint, Text, Value, as_sentence, listed, msg, msg_in, sentences
from . import evening_words
from .board import EveningContext
from .room import PAUSED, Guest, Room, board_on_show, next_seat, room_of


class RoomNarrator:
    def __init__(self, context: EveningContext) -> None:
        self._context = context
        self._board: Board | None = None
        self._said: set[Text] = set()

    def tell(self) -> list[Text]:
        context, latest = self._context, self._context.board
        if latest is None:
            self._board, self._said = None, set()
            return []
        # Someone who is reading a result is told where they go next, and need not ask to see the room.
        board, seat = board_on_show(context), next_seat(context, latest)
        lines = [line for line in (seat, PAUSED if latest.paused and not board else None) if line]
        if (board is not None and board is self._board) or not context.up_to_date:
            return []
        if board is not None:
            private = not context.session.players.all[0].addresses
            lines = list(self._lines(board, room_of(context, board, private)))
        new = [line for line in lines if line not in self._said]
        self._board, self._said = board, set(lines)
        return new

    def _lines(self, board: Board, room: Room) -> Iterator[Text]:
        won = board.phase == EveningPhase.OVER and room.podium
        yield room.headline if won else as_sentence(room.headline)
        yield from room.lines
        if room.people:
            groups = (listed(map(_name, group)) for group in room.people)
            yield msg("{heading}: {names}.", heading=room.people_title, names=listed(groups, Joint.COMMA))
            if room.address:
                yield from ways_to_join(self._context.session)
        for table in room.tables:
            one, other = (listed(map(_name, team)) for team in table.teams)
            seats = msg("{table}: {one} against {other}.", table=table.title, one=one, other=other)
            status = table.status and msg_in("a status, read aloud", "{status:cap}.", status=table.status)
            score = table.score and msg("{one} to {other}.", one=table.score[0], other=table.score[1])
            yield sentences(seats, status, score or None)
        if board.ranking:
            # Translators: a row of the ranking: "1. Asha (5 points)".
            place = msg("{rank}. {name} ({score})")
            rows = (
                place.fill(rank=evening_words.rank_of(row), name=row.name, score=score)
                for row, score in zip(
                    board.ranking, evening_words.scores_in_full(board.plan, board.ranking), strict=True
                )
            )
            yield msg("{heading}: {names}.", heading=room.ranking_title, names=listed(rows, Joint.COMMA))


def _name(guest: Guest) -> Value:
    return msg("{name} (bot)", name=guest.name) if guest.bot else guest.name
