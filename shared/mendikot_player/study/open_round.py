"""A finished round, replayed so that every hand is known at every moment."""

from itertools import accumulate

from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.text import distinct, tidy
from mendikot_shared.rules import Round, RoundRecord, Rules, play, start
from mendikot_shared.rules.cards import is_card


class OpenRound:
    def __init__(self, rules: Rules, record: RoundRecord) -> None:
        self.record, self.rules = record, rules
        self.positions = list(accumulate(record.moves, play, initial=start(rules, record.deal)))
        self.end = self.positions[-1]
        self.names: list[str] = []
        # A file's names may be anything at all.
        for seat, name in enumerate(record.names or [""] * rules.players):
            self.names.append(distinct(tidy(tidy(name)[:MAX_NAME_LENGTH]) or f"Seat {seat}", self.names))

    def after(self, trick: int) -> Round:
        """The position just after that trick, which is counted from 0."""
        return next(position for position in self.positions if len(position.tricks) > trick)

    def move_numbers(self, trick: int) -> list[int]:
        """The numbers of the moves made in that trick, with any hiding, calling or asking."""
        return [number for number, before in enumerate(self.positions) if len(before.tricks) == trick]

    def card_number(self, trick: int, seat: int) -> int:
        """How many moves came before that seat's card in the trick."""
        return next(
            number
            for number, (position, move) in enumerate(zip(self.positions, self.record.moves, strict=False))
            if (len(position.tricks), position.to_move) == (trick, seat) and is_card(move)
        )
