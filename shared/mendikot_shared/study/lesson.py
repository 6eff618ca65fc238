"""The first lesson: real rounds, each stopped where the learner has one thing to decide."""

from random import Random

from msgspec import Struct

from ..rules import Card, Deal, Move, Round, Rules, View, play, shuffle, start, view_of
from ..rules.cards import rank_of

LEARNER = 0
RIGHT, OTHER = "right", "other"
FIRST_GAME_RULES = Rules(target=1)
FIRST_GAME_LEVELS = "club", "easy", "expert", "easy"  # by seat: a strong partner, and easy opponents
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


_BAND = Rules(trump="band")
_FIRST_ROUND = (
    "3S 2H AD 2C 4C KH 9H 8D 5D JD QC 9C 6H",
    "AS 5H 3D KC KS QS 9S QH 8H KD 7D JC 3C",
    "4S AH 4D 5C 7S 2S JS TH 4H QD 2D AC 8C",
    "6S 7H TD 6C TS 5S 8S JH 3H 9D 6D TC 7C",
)
_BAND_ROUND = (
    "4D 3H AH KH QH JH KS 7S 5S 8C 5C 3C 9C",
    "AD KD QD 9D AS JS 8S 2S 9H 5H KC 7C 2C",
    "6D 7D JD 3D TS 9S 3S TH 7H 2H AC JC 4C",
    "2D TD 8D 5D QS 6S 4S 8H 6H 4H QC TC 6C",
)

_FIRST_CARDS = (
    "4D KC AH 9D 6D JC 5C 7H 3H QS 8S 5S 2S",
    "AD 9C 5H KD QD AC 6C KH QH AS KS 9S 3S",
    "7D 3C 2H TD JD TC 7C TH 9H JS TS 6S 4H",
    "2D QC JH 8D 5D 3D 8C 4C 2C 8H 6H 7S 4S",
)
_OTHER_CARDS = (
    "AH 7H 3H KC JC 5C 9D 6D 4D QS 8S 5S 2S",
    "5H KH QH AC 9C 6C AD KD QD AS KS 9S 3S",
    "2H TH 9H 4H TC 7C 3C JD TD 7D JS TS 6S",
    "JH 8H 6H QC 8C 4C 2C 8D 5D 3D 2D 7S 4S",
)

CARDS = (  # for someone who has never held any
    Step(name="suits", dealer=3, hands=_FIRST_CARDS, trick=1, right="4D, 6D, 9D"),
    Step(name="order", dealer=3, hands=_FIRST_CARDS, trick=2, right="KC", slips={"beatable": "JC"}),
    Step(name="teams", dealer=0, hands=_OTHER_CARDS, trick=1, right="AH"),
)

RULES = (
    Step(name="follow", dealer=0, hands=_FIRST_ROUND, trick=1, right="3S"),
    Step(name="partners", dealer=0, hands=_FIRST_ROUND, trick=2, right="2H", slips={"too_big": "6H, 9H"}),
    Step(name="tens", dealer=0, hands=_FIRST_ROUND, trick=3, right="AD", slips={"beatable": "JD"}),
    Step(
        name="cut",
        dealer=0,
        hands=_FIRST_ROUND,
        trick=5,
        right="4C, 9C, QC, 6H, 9H, KH, 5D, 8D, JD",
    ),
    Step(
        name="scoring",
        dealer=3,
        hands=(
            "6S AH 5C 8D JH JS KS 2H TS 6C 7S 4S 7C",
            "8S 9H TC 9D 7H QD 2S 3H JD AC 9S KD 9C",
            "QS 6H QC 7D 8H 2D AS 4H AD KC 3S 5D 3C",
            "5S TH 2C 3D KH 4D 4C QH 6D 8C 5H TD JC",
        ),
        trick=12,
        right="4S",
    ),
)

HIDDEN_TRUMP = (
    Step(
        name="hide",
        rules=_BAND,
        dealer=3,
        hands=_BAND_ROUND,
        trick=1,
        right="hide 3H",
        slips={"too_big": "hide AH, hide KH, hide QH, hide JH"},
    ),
    Step(
        name="turn_up",
        rules=_BAND,
        dealer=3,
        hands=_BAND_ROUND,
        hides="3H",
        trick=2,
        right="3H, JH, QH, KH, AH",
    ),
)

TIPS = (
    Step(
        name="protect",
        dealer=0,
        hands=(
            "8S 8H 3D QC KC TC TD 5H 6H TH QH 8C 4D",
            "2S JH 6D 7C 4C QS AD 6S 3H 9H JC 7S 5D",
            "4S KH KD 5C 3C JS 9D KS 4H 2D 9C 5S JD",
            "TS 2H QD 2C AC 3S 7D AS AH 7H 6C 9S 8D",
        ),
        trick=9,
        right="6H",
        slips={"gives_ten": "TH"},
    ),
    Step(
        name="feed",
        dealer=0,
        hands=(
            "JC QS 8D QH 6C 8S 3H 9S 5S TD 6D 3D 8H",
            "KC 6S 5D TH 9C 2S AH TS AS 7D QD 5C 9H",
            "QC KS 2D KH AC 7S 4H 4S 3S KD 4C JH 7C",
            "2C JS AD 2H TC 3C 7H 4D 5H 9D JD 6H 8C",
        ),
        trick=10,
        right="TD",
    ),
    Step(
        name="aces",
        dealer=3,
        hands=(
            "AC 8C 4C QS 9S 5S 2S TH 7H 3H JD 6D 4D",
            "3C QC 9C 6C AS 8S 4S KH 8H 2H TD 8D 3D",
            "TC 7C 2C KS 7S 3S AH 9H 5H KD 9D 5D 2D",
            "5C KC JC JS TS 6S QH JH 6H 4H AD QD 7D",
        ),
        trick=1,
        right="AC",
        slips={"gives_ten": "TH"},
    ),
    Step(
        name="strong_suit",
        dealer=0,
        hands=(
            "8S 4H AH KH TH 7H 3H 9C 6C 2C QD 8D 5D",
            "AS KS QS 9S QH 6H AC 8C 5C KD 9D 4D 2D",
            "3S 4S JS 2S 9H 5H KC TC 4C 3C JD 7D 3D",
            "5S 7S TS 6S JH 8H 2H QC JC 7C AD TD 6D",
        ),
        trick=2,
        right="TH, 7H, 4H, 3H",
        slips={"too_big": "AH, KH"},
    ),
    Step(
        name="count",
        dealer=3,
        hands=(
            "3C 7S 5D JH QH 9C TD 4D 7D 4H KC 3H 5C",
            "2C TS 3D KH 6H 5H KD QD JD 3S 7H KS 9H",
            "JC QS 6D AH 2H TC 9S AS 6S 2S 4C 4S 6C",
            "7C 5S 2D TH 8H 8C 8D 9D AD JS AC 8S QC",
        ),
        trick=12,
        right="3H",
    ),
    Step(
        name="remember",
        dealer=2,
        hands=(
            "JD 3C 8H AS 2C 8D TS 5C QH TD 4H AH AC",
            "3D 4C KH 3S 6C 4D QS 7C JH KD 7D 9S TC",
            "6D 9D 9H 2S 5D 2D JS TH 2H AD 6H 4S 7H",
            "QD 9C 3H 5S QC KC KS JC 5H 8S 7S 6S 8C",
        ),
        trick=12,
        right="AH",
    ),
    Step(
        name="voids",
        dealer=2,
        hands=(
            "8D 4H 9C AH QS 2C JD 8H TS 4S TC TH 4D",
            "5D KS 6C KC 8S 4C 2D 9S AS 2S 5C 6S 9D",
            "QD JH QC 2H JS AC TD 3H 7S 3S 3C 7H 6D",
            "AD QH JC KH 5S 7C 3D 9H 6H 7D 8C 5H KD",
        ),
        trick=11,
        right="TC",
        slips={"gives_ten": "TH"},
    ),
)

PARTS = CARDS, RULES, TIPS, HIDDEN_TRUMP
STEPS = tuple(step for part in PARTS for step in part)
