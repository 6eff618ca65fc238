"""Turns a view into a batch of one deal.

Replaying the round in a `Batch` gives the same result, as a test checks. But numpy is slow on one deal,
and plain integers do the work ten times faster.
"""

import numpy as np

from ..rules import View
from ..rules.cards import SUITS, is_ten, rank_of, suit_of
from ..rules.position import Trick
from .batch import DISCARDED, LED, PLAYED, VOID, Batch
from .bits import ALL_RANKS, NONE, TEN, TEN_BIT, TWIN, Array

_SPENT, _DOUBTED, _DENIED = range(4, 7)  # these rows follow those of Batch.shown


def batch_from(view: View, hands: Array, later: Array) -> Batch:
    """The view's position, with these cards in hand and still to come, by seat counted from the eldest."""
    rules, trick, trump = view.rules, view.trick, view.trump

    def from_eldest(seat: int | None) -> int:
        return NONE if seat is None else (seat - view.eldest) % rules.players

    batch = Batch(rules, hands, later)
    places = [(from_eldest(trick.leader) + place) % rules.players for place in range(rules.players)]
    batch.hands, batch.later = hands[places], later[places]
    evidence = np.array(_Evidence(view).by_seat, np.uint32)[places].transpose(2, 0, 1)[..., None]
    batch.shown = evidence[:_SPENT].astype(np.uint8)
    batch.spent, batch.doubted, batch.denied = np.ascontiguousarray(evidence[_SPENT:])
    batch.trick, batch.turn = len(view.tricks), len(trick.cards)
    batch.leader[0], batch.pile_seat[0] = from_eldest(trick.leader), from_eldest(view.pile.seat)
    batch.at_stake[0] = len(view.pile.tens) + sum(map(is_ten, trick.cards))
    teams = [view.eldest % 2, view.dealer % 2]
    batch.tens[:, 0], batch.tricks[:, 0] = np.take(view.tens_won, teams), np.take(view.tricks_won, teams)
    if trump or view.face_down:
        batch.opening = None
    if trump:
        batch.trump[0], batch.maker[0] = SUITS.index(trump.suit), from_eldest(trump.seat)
        batch.must_trump[0] = (trump.how, trump.since) == ("asked", view.played)
    if trick.winner is not None:
        batch.ahead[0] = ahead = (trick.winner - trick.leader) % rules.players
        batch.led[0], batch.best_suit[0] = (SUITS.index(suit_of(trick.cards[at])) for at in (0, ahead))
        batch.best_rank[0] = rank_of(trick.cards[ahead])
    return batch


class _Evidence:
    """What the cards played say of each hand, as `by_seat[seat][suit][row]`. See `Batch._note_evidence`."""

    def __init__(self, view: View) -> None:
        self._view, self._trump, self._played, self._at_stake = view, NONE, 0, 0
        self.by_seat = [[[0] * (_DENIED + 1) for _ in SUITS] for _ in range(view.rules.players)]
        self._live = [0] * len(SUITS)
        for card in view.rules.pack:
            suit, bit = SUITS.index(suit_of(card)), 1 << rank_of(card)
            self._live[suit] |= bit << TWIN if self._live[suit] & bit else bit
        self._note_new_cards()
        pile_seat = None
        for trick in (*view.tricks, view.trick):
            self._note_trick(trick)
            if not view.rules.has_pile or trick.winner == pile_seat:
                self._at_stake, pile_seat = 0, None
            else:
                pile_seat = trick.winner

    def _note_trick(self, trick: Trick) -> None:
        view, players = self._view, self._view.rules.players
        led = best_suit = best_rank = ahead = NONE
        for turn, card in enumerate(trick.cards):
            suit, rank = SUITS.index(suit_of(card)), rank_of(card)
            hand, bit = self.by_seat[(trick.leader + turn - view.eldest) % players], 1 << rank
            hand[suit][PLAYED] += 1
            hand[suit][_SPENT] |= bit
            wins = turn == 0 or (rank >= best_rank if suit == best_suit else suit == self._trump)
            if turn == 0:
                led = suit
                self._note_lead(hand, suit, bit)
            else:
                beaters = [ALL_RANKS * (other == self._trump) for other in range(len(SUITS))]
                beaters[best_suit] = ALL_RANKS & -(2 << best_rank)
                unbeaten = turn + 1 == players or not beaters[led] & self._live[led]
                partner_ahead = ahead % 2 == turn % 2
                for other in (led,) if suit == led else range(len(SUITS)):
                    passed_up = 0 if wins or partner_ahead else beaters[other]
                    hand[other][_DOUBTED] |= passed_up | TEN_BIT * (
                        partner_ahead and unbeaten and rank != TEN
                    )
                    hand[other][_DENIED] |= passed_up * (self._at_stake > 0)
                hand[suit][_DOUBTED] |= (bit - 1) * (not wins and rank != TEN)
                if suit != led:
                    self._note_void(hand, led, suit, wins)
            if wins:
                best_suit, best_rank, ahead = suit, rank, turn
            self._live[suit] ^= bit << TWIN if self._live[suit] & bit << TWIN else bit
            self._at_stake += rank == TEN
            self._played += 1
            self._note_new_cards()

    def _note_lead(self, hand: list[list[int]], suit: int, bit: int) -> None:
        hand[suit][LED] += 1
        tops = [1 << (live & ALL_RANKS).bit_length() >> 1 for live in self._live]
        if bit != tops[suit]:
            for rows, top in zip(hand, tops, strict=True):
                rows[_DOUBTED] |= top

    def _note_void(self, hand: list[list[int]], led: int, suit: int, wins: bool) -> None:
        trump = self._view.trump
        hand[led][VOID] = 1
        hand[suit][DISCARDED] += not wins
        if trump and (trump.how, trump.since) == ("asked", self._played) and suit != self._trump:
            hand[self._trump][VOID] = 1

    def _note_new_cards(self) -> None:
        """Trump may become known before the next card, and cards that come into a hand undo its evidence."""
        view, renewed = self._view, []
        if view.trump and view.trump.since == self._played:
            self._trump = SUITS.index(view.trump.suit)
            if view.rules.method.opening == "hide":
                renewed = [self.by_seat[0][self._trump]]
        if view.second_deal == self._played:
            renewed = [rows for hand in self.by_seat for rows in hand]
        for rows in renewed:
            rows[VOID] = rows[_DOUBTED] = rows[_DENIED] = 0
