"""A finished round, replayed so that every hand is known at every moment."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeAlias

from mendikot_protocol.events import MoverKind
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.replies import Mover
from mendikot_protocol.text import distinct, tidy
from mendikot_shared.letters import clipped
from mendikot_shared.rules import (
    IllegalMoveError,
    Record,
    RecordError,
    Round,
    RoundRecord,
    Rules,
    play,
    replay,
    start,
    write_record,
)
from mendikot_shared.rules.cards import is_card
from mendikot_shared.rules.record import parse_record

from ..text import BotName, Text, Verbatim, msg

Movers: TypeAlias = Sequence[Sequence[Mover]]  # who made the moves, for each round of a record


class OpenRound:
    def __init__(self, rules: Rules, record: RoundRecord, movers: Sequence[Mover] = ()) -> None:
        self.record, self.rules, self._movers = record, rules, movers
        self.positions = list(accumulate(record.moves, play, initial=start(rules, record.deal)))
        self.end = self.positions[-1]
        self.names: list[str] = []
        # A file's names may be anything at all.
        for seat, name in enumerate(record.names or [""] * rules.players):
            name = distinct(tidy(clipped(tidy(name), MAX_NAME_LENGTH)) or f"Seat {seat}", self.names)
            by_bot = any(
                (mover.seat, mover.kind, mover.name) == (seat, MoverKind.BOT, name) for mover in movers
            )
            self.names.append(BotName(name) if by_bot else name)

    def other_mover(self, number: int) -> Text | None:
        """Who made the move with this number, unless it was the person after whom its seat is named."""
        mover = next((mover for mover in self._movers if number in mover.moves), None)
        if mover is None or mover.kind == MoverKind.UNRECORDED:
            return None
        if mover.kind == MoverKind.STAND_IN:
            return msg("{name}'s bot", name=mover.name)
        if mover.kind == MoverKind.SKIPPED:
            # Translators: who played the last cards of a round that was skipped to its end.
            return msg("The computer")
        own = mover.kind == MoverKind.PERSON and mover.name in self.names[mover.seat : mover.seat + 1]
        return None if own else Verbatim(BotName(mover.name) if mover.kind == MoverKind.BOT else mover.name)

    def after(self, trick: int) -> Round:
        """The position just after that trick, which is counted from 0."""
        return next(position for position in self.positions if len(position.tricks) > trick)

    def move_numbers(self, trick: int) -> list[int]:
        """The numbers of the moves chosen in that trick, with any hiding, calling or asking."""
        return [
            number
            for number, before in enumerate(self.positions)
            if len(before.tricks) == trick and not before.awaits_blind_card
        ]

    def card_number(self, trick: int, seat: int) -> int:
        """How many moves came before that seat's card in the trick."""
        return next(
            number
            for number, (position, move) in enumerate(zip(self.positions, self.record.moves, strict=False))
            if (len(position.tricks), position.to_move) == (trick, seat) and is_card(move)
        )


def is_whole(rules: Rules, written: RoundRecord) -> bool:
    """Whether a round that a server has sent is a fair deal, played to its end."""
    try:
        parse_record(write_record(Record(rules, (written,))).decode())
        return replay(rules, written.deal, written.moves).is_over
    except (RecordError, IllegalMoveError):
        return False
