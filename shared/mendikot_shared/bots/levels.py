"""The three levels that use the networks: `family`, `club` and `expert`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from ..rules import Move, View
from ..rules.cards import SUITS, is_ten, rank_of, suit_of
from ..rules.position import Trick
from . import easy
from .batch import VOID, Batch
from .bits import TWIN, Array
from .conventions import conventional_moves, is_early_ten_lead, is_gamble, risks_ten
from .counting import Count
from .lookahead import Effort, Shortlist, best_move, shortlist
from .playout import term_weights
from .sampling import DealSampler
from .search import OutOfTimeError
from .stakes import Stakes

CLUB = Effort(candidates=4, further_tricks=1, cards_in_batch=800, drawn=1500, batches=1, least_gain=0.005)
EXPERT = Effort(candidates=4, further_tricks=2, cards_in_batch=1200, drawn=1500, batches=3, least_gain=0.002)
EXPERT_ON_A_CLOCK = Effort(
    candidates=5, further_tricks=2, cards_in_batch=3200, drawn=3500, batches=6, least_gain=0.0007
)

# These are added to a move's score, in units where winning the round instead of losing it is worth 2.
TIPS_FAVOUR = 0.006  # of nearly equal moves, the one that the tips give is played
FAMILY_TIPS_FAVOUR = 0.07  # `family` leaves the tips only for a gain that is plain to see
TEN_LEAD_HANDICAP = 0.05  # an early ten lead looks like a beginner's mistake, so it has to gain clearly

FORGETS = 0.7  # the share of tricks without a ten that `family` forgets


def family(view: View, stakes: Stakes) -> Move:
    """The bot forgets some tricks and does not look ahead, but takes no risk with a ten."""
    count, memory = Count(view), remembered(view)
    position = DealSampler(view).position
    forget(position, view, memory)
    moves, by_tips = _without(risks_ten, count), easy.choose(memory)
    favour = [FAMILY_TIPS_FAVOUR * (move == by_tips) for move in moves]
    return shortlist(position, moves, favour, term_weights(view.rules, stakes)).moves[0]


def club(view: View, stakes: Stakes) -> Move:
    """The bot searches briefly, on deals drawn by the view alone, so one position always gets one move.

    It never gambles a ten on its partner's cards: that gains little, and partners remember it.
    """
    count, sampler, weights = Count(view), DealSampler(view), term_weights(view.rules, stakes)
    candidates = _candidates(count, sampler, _without(is_gamble, count), weights)
    seed = Random(" ".join((*view.hand, *view.trick.cards))).getrandbits(64)
    return best_move(sampler, candidates, weights, CLUB, seed)


def expert(view: View, stakes: Stakes, rng: Random, out_of_time: Callable[[], bool] | None) -> Move:
    """The bot searches further and for longer, and may gamble a ten."""
    count, sampler, weights = Count(view), DealSampler(view), term_weights(view.rules, stakes)
    candidates = _candidates(count, sampler, conventional_moves(count), weights)
    move, seed = candidates.moves[0], rng.getrandbits(64)
    with suppress(OutOfTimeError):
        # A slow computer may not finish one batch of the full search, so a quick one comes first.
        for effort in (CLUB, EXPERT_ON_A_CLOCK) if out_of_time else (EXPERT,):
            move = best_move(sampler, candidates, weights, effort, seed, out_of_time)
    return move


def _candidates(count: Count, sampler: DealSampler, moves: Sequence[Move], weights: Array) -> Shortlist:
    by_tips = easy.by_the_tips(count)
    favour = [
        TIPS_FAVOUR * (move == by_tips) - TEN_LEAD_HANDICAP * is_early_ten_lead(count, move) for move in moves
    ]
    return shortlist(sampler.position, moves, favour, weights)


def _without(is_unwanted: Callable[[Count, Move], bool], count: Count) -> list[Move]:
    """The conventional moves less the unwanted ones, unless that leaves none."""
    moves = conventional_moves(count)
    return [move for move in moves if not is_unwanted(count, move)] or moves


def remembered(view: View) -> View:
    """The view with the forgotten tricks emptied. The last trick and those with a ten are never forgotten."""
    tricks = [
        Trick(trick.leader, (), trick.winner) if _is_forgotten(trick, view.seat) else trick
        for trick in view.tricks[:-1]
    ]
    return replace(view, tricks=(*tricks, *view.tricks[-1:]))


def forget(position: Batch, view: View, memory: View) -> None:
    """Make the view's position agree with the memory: forgotten cards seem unplayed, and voids unknown."""
    for trick, kept in zip(view.tricks, memory.tricks, strict=True):
        for card in trick.cards[len(kept.cards) :]:
            suit, bit = SUITS.index(suit_of(card)), 1 << rank_of(card)
            position.live[suit] |= bit << TWIN if position.live[suit, 0] & bit else bit
    for seat, lacked in view.voids() - memory.voids():
        position.shown[VOID, (seat - view.trick.leader) % view.rules.players, SUITS.index(lacked)] = 0


def _is_forgotten(trick: Trick, seat: int | None) -> bool:
    # The trick itself is the seed, so what is once forgotten stays forgotten for the rest of the round.
    return not any(map(is_ten, trick.cards)) and Random(f"{seat} {trick.cards}").random() < FORGETS
