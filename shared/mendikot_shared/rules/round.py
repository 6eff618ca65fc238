"""Playing a round: deal, find the legal moves, make one."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from . import trump_steps
from .cards import HIDE_BLIND, Card, Move, hide, in_order, is_card, is_ten, of_suit, split_move, without
from .options import Rules
from .position import Deal, Pile, Round, Trick, team_of
from .trump import FIRST_DEAL


class IllegalMoveError(ValueError):
    """`reason` is round_over, must_hide, must_call, not_now, not_in_hand, must_follow or must_trump."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def first_deal(rules: Rules, hands: Sequence[tuple[Card, ...]]) -> list[tuple[Card, ...]]:
    """The cards that each seat holds at the start."""
    return [hand[:FIRST_DEAL] if rules.method.two_deals else hand for hand in hands]


def shuffle(rules: Rules, dealer: int, rng: Random) -> Deal:
    cards = rng.sample(rules.pack, len(rules.pack))
    hands = tuple(tuple(cards[seat :: rules.players]) for seat in range(rules.players))
    drawn = rng.choice(rng.choice(first_deal(rules, hands))) if rules.method.drawn else None
    return Deal(dealer, hands, drawn)


def start(rules: Rules, deal: Deal) -> Round:
    eldest = (deal.dealer + 1) % rules.players
    hands = tuple(in_order(hand) for hand in first_deal(rules, deal.hands))
    dealt = Round(
        rules=rules, dealer=deal.dealer, to_move=eldest, trick=Trick(eldest), deal=deal, hands=hands
    )
    return trump_steps.run_automatic_steps(dealt)


def legal_moves(round_: Round) -> tuple[Move, ...]:
    """The moves open to the player to move, without repeats."""
    if round_.to_move is None:
        return ()
    if opening := trump_steps.opening_moves(round_):
        return opening
    hand = tuple(dict.fromkeys(round_.hands[round_.to_move]))
    if not round_.trick.cards:
        return hand
    return (
        of_suit(hand, round_.trick.led)
        or of_suit(hand, trump_steps.owed_suit(round_))
        or hand + trump_steps.void_moves(round_)
    )


def play(round_: Round, move: Move) -> Round:
    """The position after a move. Raises IllegalMoveError."""
    if move == HIDE_BLIND and round_.awaits_blind_card:
        # The first card dealt is as random as any, and tables that share a deal then share this card too.
        move = hide(round_.deal.hands[round_.eldest][0])
    legal = legal_moves(round_)
    if move not in legal:
        hand = () if round_.to_move is None else round_.hands[round_.to_move]
        raise IllegalMoveError(why_illegal(move, legal, hand, round_.trick))
    after = (
        _play_card(trump_steps.cut_if_void(round_, move), move)
        if is_card(move)
        else trump_steps.declare(round_, move)
    )
    return trump_steps.run_automatic_steps(replace(after, moves=(*round_.moves, move)))


def replay(rules: Rules, deal: Deal, moves: Iterable[Move]) -> Round:
    round_ = start(rules, deal)
    for move in moves:
        round_ = play(round_, move)
    return round_


def why_illegal(move: Move, legal: Sequence[Move], hand: Sequence[Card], trick: Trick) -> str:
    """The reason that a move is not among the legal ones, from what the mover can see."""
    if not legal:
        return "round_over"
    verb, card = split_move(move)
    wanted, _ = split_move(legal[0])
    if verb == wanted != "call" and card not in hand:
        return "not_in_hand"
    if wanted != "play":
        return f"must_{wanted}"
    if verb != "play":
        return "not_now"
    return "must_follow" if of_suit(hand, trick.led) else "must_trump"


def take_back(round_: Round, seat: int) -> Round | None:
    """The position before a seat's last card. None if a card has been turned up or dealt since then."""
    position, earlier = start(round_.rules, round_.deal), None
    for move in round_.moves:
        if position.to_move == seat and is_card(move):
            earlier = position
        position = play(position, move)
    if earlier is None or round_.is_over:
        return None
    return earlier if (earlier.hidden, earlier.second_deal) == (round_.hidden, round_.second_deal) else None


def _play_card(round_: Round, card: Card) -> Round:
    seat, players = round_.to_move, round_.rules.players
    assert seat is not None
    trick = round_.trick_with(card)
    round_ = round_.holding(seat, without(round_.hands[seat], card))
    if len(trick.cards) < players:
        return replace(round_, trick=trick, to_move=(seat + 1) % players)
    return _close_trick(round_, trick)


def _close_trick(round_: Round, trick: Trick) -> Round:
    winner = trick.winner
    assert winner is not None
    team, is_last = team_of(winner), len(round_.tricks) + 1 == round_.rules.tricks
    tens, won = list(round_.tens), list(round_.tricks_won)
    won[team] += 1
    pile = Pile(round_.pile.tricks + 1, round_.pile.tens + tuple(filter(is_ten, trick.cards)), winner)
    if not round_.rules.has_pile or round_.pile.seat == winner or is_last:
        tens[team] += pile.tens
        pile = Pile()
    return replace(
        round_,
        trick=Trick(winner),
        tricks=(*round_.tricks, trick),
        to_move=None if is_last else winner,
        tens=tuple(tens),
        tricks_won=tuple(won),
        pile=pile,
    )
