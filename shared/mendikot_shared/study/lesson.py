"""The first lesson: real rounds, each stopped where the learner has one thing to decide."""

from random import Random

from msgspec import Struct

from ..rules import Card, Deal, Move, Round, Rules, View, play, shuffle, start, view_of
from ..rules.cards import rank_of

LEARNER = 0
RIGHT, OTHER = "right", "other"
FIRST_GAME_RULES = Rules(target=1)
_DEALS_TRIED = 6


class Step(Struct, frozen=True, kw_only=True):
    name: str
    dealer: int
    hands: tuple[str, ...]  # by seat, each in the order that it is played
    trick: int  # the learner's move in this trick is the question
    right: str  # the moves that answer it, the plainest first, with commas between
    slips: dict[str, str] = {}  # likely wrong answers, under a code for what is wrong with them
    hides: Card | None = None  # the card that the eldest has already hidden, in band hukum
    rules: Rules = Rules()

    @property
    def answers(self) -> list[Move]:
        return self.right.split(", ")

    def scripted(self, view: View) -> Move:
        """Return the scripted card of the seat to move. The learner's own move is not scripted."""
        assert view.to_move is not None
        return self.hands[view.to_move].split()[len(view.tricks)]

    def opening(self) -> Round:
        """Return the round at the start of the step's trick."""
        round_ = start(self.rules, Deal(self.dealer, tuple(tuple(hand.split()) for hand in self.hands)))
        if self.hides:
            round_ = play(round_, f"hide {self.hides}")
        while len(round_.tricks) + 1 < self.trick:
            round_ = play(round_, self.scripted(view_of(round_, None)))
        return round_

    def judge(self, move: Move) -> str:
        """Judge a legal move: return RIGHT, the code of a slip, or OTHER."""
        if move in self.answers:
            return RIGHT
        return next((code for code, moves in self.slips.items() if move in moves.split(", ")), OTHER)


def first_deal(rng: Random) -> Round:
    """Start the best of a few shuffles for the learner's team. The learner deals, and so plays last."""
    deals = (shuffle(FIRST_GAME_RULES, LEARNER, rng) for _ in range(_DEALS_TRIED))
    return start(FIRST_GAME_RULES, max(deals, key=_strength))


def _strength(deal: Deal) -> int:
    return sum(rank_of(card) ** 2 for hand in deal.hands[LEARNER::2] for card in hand)
