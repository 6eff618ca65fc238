"""Why a move is a good one, as a code with values. docs/protocol.md lists the codes.

Each function below yields what is true of the move, the strongest reason first, from the seat's view alone.
Every client knows these codes, so a new one belongs in `contrasts.py`.
"""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from ..bots.counting import Count
from ..rules import Card, Move, Suit, View
from ..rules.cards import SUITS, is_card, is_ten, of_suit, rank_of, split_move, suit_of
from ..rules.position import team_of

Values: TypeAlias = dict[str, str | int]

_TEN = rank_of("TS")


class Reason(Struct, frozen=True):
    code: str = ""  # empty when no simple reason holds
    values: Values = {}


def reason_for(view: View, move: Move) -> Reason:
    """Return the strongest true reason for a legal move, whatever the other moves are."""
    return next(reasons_of(Count(view), move), Reason())


def because(code: str, **values: str | int) -> Reason:
    return Reason(code, values)


def reasons_of(count: Count, move: Move) -> Iterator[Reason]:
    verb, what = split_move(move)
    if len(count.view.legal) == 1:
        yield because("only_move")
    if verb in ("hide", "call"):
        yield from _for_trump(count, what[-1])
    elif verb == "ask":
        yield from _for_asking(count)
    elif count.is_cutting:
        yield from _for_cutting(count, move)
    elif count.best is None:
        yield from _for_leading(count, move)
    elif count.beats(move):
        yield from _for_winning(count, move)
    else:
        yield from _for_yielding(count, move)
    if all_alike(count):
        yield because("all_alike")


def _for_trump(count: Count, suit: Suit) -> Iterator[Reason]:
    hand = count.view.hand
    cards = of_suit(hand, suit)
    if len(cards) > 1 and len(cards) == max(_lengths(hand)):
        yield because("long_trump", suit=suit, count=len(cards))
    if tops := [card for card in cards if _is_highest(count, card)]:
        yield because("high_trump", suit=suit, card=tops[0])
    if "T" + suit in cards:
        yield because("ten_trump", suit=suit)


def _for_asking(count: Count) -> Iterator[Reason]:
    if not count.partner_ahead:
        if ten := _ten_in_trick(count):
            yield because("ask_for_ten", ten=ten)
        yield because("ask_to_win")
    if hidden := count.view.hidden:
        yield because("ask_for_own", suit=suit_of(hidden))


def _for_cutting(count: Count, card: Card) -> Iterator[Reason]:
    if is_ten(card) and count.takes_tens(count.seat):
        yield because("cut_with_ten", suit=suit_of(card))
    yield from _for_trump(count, suit_of(card))


def _for_leading(count: Count, card: Card) -> Iterator[Reason]:
    view, suit = count.view, suit_of(card)
    ten, held, sure = "T" + suit, of_suit(view.hand, suit), count.is_sure(card)
    if count.looks_safe(card):
        yield from _for_the_pile(count, card)
        if sure and is_ten(card) and count.takes_tens(count.seat):
            yield because("ten_home")
        if ten in count.unseen:
            yield because("hunt_ten", ten=ten)
        if sure:
            yield from _for_a_sure_trick(count, card)
        yield because("top_card")
    if suit == count.trump:
        out = len(of_suit(count.unseen.elements(), suit))
        may_follow = any((seat, suit) not in count.voids for seat in count.opponents_to_come)
        if may_follow and 0 < out < 2 * len(held):
            yield because("draw_trumps", count=len(held), left=len(held) + out)
    else:
        for partner in _partners_to_come(count):
            if (partner, suit) in count.voids and may_trump(count, partner) and not count.is_exposed(suit):
                yield because("partner_void", seat=partner, suit=suit)
        yield from _for_emptying(count, card)
    if is_ten(card):
        return
    if ten in held and rank_of(card) > _TEN and not _is_highest(count, card):
        yield because("clear_the_way", ten=ten)
    if ten not in count.unseen and ten not in held:
        yield because("no_ten_left", suit=suit)
    if ten in count.unseen and rank_of(card) > _TEN:
        yield because("cover_ten", ten=ten)
    if rank_of(card) < _TEN and suit != count.trump:
        lengths = _lengths(view.hand)
        if len(held) == max(lengths) > min(lengths):
            yield because("lead_long", suit=suit, count=len(held))
        if len(held) == min(lengths) < max(lengths) and may_trump(count, count.seat):
            yield because("lead_short", suit=suit)
        if spared := [own for own in view.hand if is_ten(own) and not count.is_top(own)]:
            yield because("keep_ten", ten=spared[0])


def _for_winning(count: Count, card: Card) -> Iterator[Reason]:
    """Yield the reasons for a card that goes ahead in the trick."""
    assert count.best
    view, sure, ten = count.view, count.is_sure(card), _ten_in_trick(count)
    led = suit_of(view.trick.cards[0])
    takes_tens = count.takes_tens(count.seat)
    if is_ten(card) and takes_tens:
        if sure:
            yield because("ten_home")
        if count.is_void and count.looks_safe(card):
            yield because("trump_with_ten", suit=led)
    yield from _for_the_pile(count, card)
    if count.partner_ahead and count.is_sure(count.best):
        if all(count.beats(other) for other in view.legal if is_card(other)) and _is_lowest(count, card):
            yield because("must_overtake")
        return
    if ten and takes_tens and sure:
        yield because("win_ten", ten=ten)
    if ten:
        yield because("guard_ten" if count.partner_ahead else "fight_for_ten", ten=ten)
    if sure:
        yield from _for_a_sure_trick(count, card)
    if count.is_void:
        yield because("trump_in", suit=led)
    if count.looks_safe(card):
        yield because("top_card")
    covers = not count.is_void and rank_of(card) > _TEN > rank_of(count.best)
    if covers and "T" + led in count.unseen and count.opponents_to_come:
        yield because("cover_ten", ten="T" + led)
    yield from _for_keeping_a_ten(count, card)
    if not count.partner_ahead and _is_cheapest_winner(count, card):
        yield because("go_ahead", card=count.best)


def _for_yielding(count: Count, card: Card) -> Iterator[Reason]:
    """Yield the reasons for a card that leaves the trick to somebody else."""
    view, best, winner = count.view, count.best, count.view.trick.winner
    assert best and winner is not None
    partner_safe = count.partner_ahead and count.looks_safe(best)
    if is_ten(card):
        if count.partner_ahead and count.takes_tens(winner):
            if count.is_sure(best):
                yield because("feed_sure", seat=winner, card=best)
            if partner_safe:
                yield because("feed_likely", seat=winner, card=best)
        return
    if count.is_void:
        yield from _for_emptying(count, card)
    if not partner_safe:
        yield from _for_keeping_a_ten(count, card)
    if not _is_lowest(count, card):
        return
    if count.partner_ahead:
        yield because("partner_winning", seat=winner, card=best)
    winners = [other for other in view.legal if not is_card(other) or count.beats(other)]
    if not winners:
        yield because("cannot_win", card=best)
    if not count.tens_at_stake and suit_of(card) != count.trump and count.is_void and count.trump:
        yield because("keep_trumps")
    if partners := _partners_to_come(count):
        yield because("partner_to_come", seat=partners[-1])
    if not count.tens_at_stake:
        yield because("nothing_at_stake")


def _for_the_pile(count: Count, card: Card) -> Iterator[Reason]:
    """Yield Dehla Pakad's own reasons for a card that goes ahead."""
    view = count.view
    if not view.rules.has_pile or not count.tens_at_stake:
        return
    if count.takes_tens(count.seat):
        yield because("take_pile", count=count.tens_at_stake + is_ten(card))
    if view.pile.seat is not None and view.pile.seat == view.trick.winner and not count.partner_ahead:
        yield because("stop_pile", seat=view.pile.seat)


def _for_a_sure_trick(count: Count, card: Card) -> Iterator[Reason]:
    view, rules = count.view, count.view.rules
    level = view.tens_won == (rules.tens // 2, rules.tens // 2)
    if level and rules.tie == "tricks" and view.tricks_won[team_of(count.seat)] == rules.tricks // 2:
        yield because("deciding_trick", count=rules.tricks // 2 + 1)
    has_choice = count.best and sum(is_card(other) and count.beats(other) for other in view.legal) > 1
    yield because("win_cheaply" if has_choice and _is_cheapest_winner(count, card) else "sure_trick")


def _for_keeping_a_ten(count: Count, card: Card) -> Iterator[Reason]:
    if is_ten(card) or not _is_lowest(count, card):
        return
    for ten in filter(is_ten, count.view.legal):
        if not (count.beats(ten) and count.looks_safe(ten)):
            yield because("keep_ten", ten=ten)


def _for_emptying(count: Count, card: Card) -> Iterator[Reason]:
    suit = suit_of(card)
    is_last = len(of_suit(count.view.hand, suit)) == 1 and not is_ten(card) and suit != count.trump
    if is_last and of_suit(count.unseen, suit) and may_trump(count, count.seat):
        yield because("empty_suit", suit=suit)


def _ten_in_trick(count: Count) -> Card | None:
    return next(filter(is_ten, count.view.trick.cards), None)


def _lengths(hand: tuple[Card, ...]) -> list[int]:
    return [len(cards) for suit in SUITS if (cards := of_suit(hand, suit))]


def _partners_to_come(count: Count) -> list[int]:
    players = count.view.rules.players
    return [(count.seat + step) % players for step in range(2, players - len(count.view.trick.cards), 2)]


def may_trump(count: Count, seat: int) -> bool:
    """Whether a void could still let that seat trump, for all that the player knows."""
    if count.trump is None:
        return True
    cards = count.view.hand if seat == count.seat else count.unseen
    return bool(of_suit(cards, count.trump)) and (seat, count.trump) not in count.voids


def _is_highest(count: Count, card: Card) -> bool:
    """Whether no unseen card outranks it. Unlike `Count.is_top`, its twin may be out."""
    return all(rank_of(other) <= rank_of(card) for other in of_suit(count.unseen, suit_of(card)))


def _is_lowest(count: Count, card: Card) -> bool:
    """Whether the seat has nothing smaller in the suit, but for a ten."""
    held = of_suit(count.view.hand, suit_of(card))
    return all(rank_of(other) >= rank_of(card) or is_ten(other) for other in held)


def _is_cheapest_winner(count: Count, card: Card) -> bool:
    held = of_suit(count.view.hand, suit_of(card))
    return not any(rank_of(other) < rank_of(card) and count.beats(other) for other in held)


def all_alike(count: Count) -> bool:
    """Whether the legal cards are one suit, with no ten among them and no live card between them."""
    legal = count.view.legal
    if of_suit(filter(is_card, legal), legal[0][-1]) != legal or any(map(is_ten, legal)):
        return False
    ranks = list(map(rank_of, legal))
    live = of_suit((*count.unseen, *count.view.trick.cards), suit_of(legal[0]))
    return not any(min(ranks) <= rank_of(other) <= max(ranks) for other in live)
