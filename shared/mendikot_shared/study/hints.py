"""A hint: a good move for the seat to play, and why it is better than the next best."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from msgspec import Struct

from .. import bots
from ..bots.counting import Count
from ..bots.search import OutOfTimeError, check_the_clock
from ..rules import Move, Tally, View
from ..rules.cards import ASK, is_card, is_ten, rank_of, split_move
from ..rules.scoring import is_decided
from .contrasts import LEANINGS, deciding_reason
from .estimates import Estimates
from .manners import mannerly_moves, natural_form
from .reasons import Reason, all_alike, because, reason_for

CLOSE = 0.025  # moves whose scores are this close are played out, to see whether they are level
CARDS_PLAYED = 5000  # for each of the two moves in that test
MOST_DEALS = 400


class Suggestion(Struct, frozen=True):
    move: Move
    why: Reason  # why the move is better than its rival
    general: Reason  # a reason that holds whatever the rival, with a code that every client knows
    rival: Move | None = None


def suggest(
    view: View,
    rng: Random,
    out_of_time: Callable[[], bool] | None = None,
    match: bots.MatchState | None = None,
) -> Suggestion:
    """Suggest a move for the seat whose view this is. It must be that seat's turn."""
    count = Count(view)
    allowed = mannerly_moves(count)
    natural = natural_form(count, bots.choose(view, "easy", rng))
    natural = natural if natural in allowed else allowed[0]
    if len(view.legal) == 1:
        return Suggestion(natural, because("only_move"), because("only_move"))
    if is_decided(view, Tally()):
        return Suggestion(natural, because("decided"), because("all_alike"))
    if all_alike(count):
        return Suggestion(natural, because("all_alike"), because("all_alike"))
    estimates = Estimates(view)
    favourite = max(allowed, key=estimates.scores.__getitem__)
    with suppress(OutOfTimeError):
        check_the_clock(out_of_time)
        if tie := _tie(count, estimates, favourite, natural, rng, out_of_time):
            return tie
    move = natural_form(count, bots.choose(view, "expert", rng, out_of_time, match))
    move = move if move in allowed else favourite
    rival = nearest_rival(count, estimates, move)
    return Suggestion(move, deciding_reason(count, move, rival), reason_for(view, move), rival)


def nearest_rival(count: Count, estimates: Estimates, move: Move) -> Move:
    """Return the best of the other moves, preferring one that plays differently from `move`."""
    others = [other for other in count.view.legal if other != move]
    unlike = [other for other in others if not estimates.are_alike(other, move)]
    forms = [form for other in unlike if (form := natural_form(count, other)) != move]
    return max(reversed(forms or unlike or others), key=estimates.scores.__getitem__)


def _tie(
    count: Count,
    estimates: Estimates,
    move: Move,
    natural: Move,
    rng: Random,
    out_of_time: Callable[[], bool] | None,
) -> Suggestion | None:
    """Suggest the more natural of the two best moves, if they prove level and have no strong reason."""
    view, rival = count.view, nearest_rival(count, estimates, move)
    if ASK in (move, rival):
        return None
    if (
        abs(estimates.gap(move, rival).size) > CLOSE
        or deciding_reason(count, move, rival).code not in LEANINGS
    ):
        return None
    deals = min(MOST_DEALS, CARDS_PLAYED // (len(view.rules.pack) - view.played))
    estimates.sample((move, rival), deals, rng, out_of_time)
    if not estimates.gap(move, rival).is_level:
        return None
    if rival in mannerly_moves(count) and _cost(rival, natural) < _cost(move, natural):
        move, rival = rival, move
    return Suggestion(move, because("level", rival=rival), reason_for(view, move), rival)


def _cost(move: Move, natural: Move) -> tuple[bool, bool, int]:
    """The tips' move costs least, and after it the small cards."""
    card = split_move(move)[1]
    return move != natural, is_card(card) and is_ten(card), rank_of(card) if is_card(card) else 0
