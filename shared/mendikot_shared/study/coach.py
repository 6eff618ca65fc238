"""The coach's judgement of every legal move, made before the seat chooses, from its view alone.

The coach warns of a move only if it can name the fault and the move clearly costs something. It warns of a
ten that is certainly lost unless that is a sacrifice. Early in a round the network's scores give the cost.
Later they err more, but by then it is cheap to play the moves out.
"""

from random import Random

from ..bots.counting import Count
from ..rules import Move, Tally, View
from ..rules.cards import is_card, is_ten
from ..rules.scoring import is_decided
from .contrasts import deciding_reason
from .estimates import Estimates
from .findings import Judgement
from .manners import fault_in, mannerly_moves, natural_form
from .reasons import Reason, because

COSTLY = 0.16  # in the units of `estimates.py`: eight points of chance
WORTH_PRAISE = 0.08
NEAR_BEST = 0.03
SACRIFICE = -0.04  # a move that gains this much by losing a ten gets no warning
SAMPLED_CARDS = 32  # moves are played out once no more cards than this are left
CARDS_PLAYED = 10_000

_PRAISED = frozenset(
    (
        *("win_ten", "ten_home", "feed_sure", "feed_likely", "cut_with_ten", "trump_with_ten", "take_pile"),
        *("stop_pile", "keep_ten", "hunt_ten", "fight_for_ten", "guard_ten", "deciding_trick", "long_trump"),
        *("trump_share", "partner_void", "avoid_void", "ask_for_ten"),
    )
)


def judge(view: View, rng: Random) -> Judgement:
    """Find the moves to warn of and to praise. It must be the turn of the seat whose view this is."""
    if len(view.legal) == 1 or is_decided(view, Tally()):
        return Judgement()
    count, estimates = Count(view), Estimates(view)
    best = max(mannerly_moves(count), key=estimates.scores.__getitem__)
    faults = {move: fault for move in view.legal if (fault := _fault(count, move, best)).code}
    if faults and (cards := len(view.rules.pack) - view.played) <= SAMPLED_CARDS:
        estimates.sample((best, *faults), min(300, CARDS_PLAYED // cards // (len(faults) + 1)), rng)
    warnings = {move: fault for move, fault in faults.items() if _is_costly(estimates, best, move, fault)}
    praise = {
        move: reason
        for move in mannerly_moves(count)
        if move not in warnings and (reason := _praise(count, estimates, best, move)).code
    }
    return Judgement(warnings, praise)


def _fault(count: Count, move: Move, best: Move) -> Reason:
    """Name the player and the card that will take a ten, where that is certain. Otherwise name any fault."""
    view, winner = count.view, count.view.trick.winner
    fault = fault_in(view, move, best)
    if winner is None or count.best is None or not is_card(move) or not _is_lost(count, move):
        return fault
    if fault.code == "missed_ten" or (count.tens_at_stake and not _is_lost(count, best)):
        ten = next(filter(is_ten, (*view.trick.cards, *view.pile.tens)))
        return because("leaves_ten", seat=winner, card=count.best, ten=ten)
    if is_ten(move) and not (is_ten(best) and _is_lost(count, best)):
        return because("loses_ten", seat=winner, card=count.best, ten=move)
    return fault


def _is_lost(count: Count, move: Move) -> bool:
    """Whether the opponents then take the trick's tens, unless a partner who is still to play can trump."""
    view, best = count.view, count.best
    if not is_card(move) or best is None or count.partner_ahead or count.beats(move):
        return False
    return count.takes_tens(view.trick.winner) and (not count.partner_to_come or count.is_top(best))


def _is_costly(estimates: Estimates, best: Move, move: Move, fault: Reason) -> bool:
    gap = estimates.gap(best, move)
    if fault.code in ("loses_ten", "leaves_ten"):
        return gap.size > SACRIFICE
    return gap.size >= max(COSTLY, 2.5 * gap.error)


def _praise(count: Count, estimates: Estimates, best: Move, move: Move) -> Reason:
    """A move is praised if it is about the best, and clearly beats another for a weighty reason."""
    scores = estimates.scores
    if scores[best] - scores[move] > NEAR_BEST:
        return Reason()
    worse = (natural_form(count, other) for other in scores if scores[move] - scores[other] >= WORTH_PRAISE)
    reasons = (deciding_reason(count, move, other) for other in worse if other != move)
    return next((reason for reason in reasons if reason.code in _PRAISED), Reason())
