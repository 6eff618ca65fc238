"""Turns a view into a batch of one deal, and into the plays that led to it.

Replaying the round in a `Batch` gives the same result, as a test checks. But numpy is slow on one deal,
and plain integers do the work ten times faster.
"""

import numpy as np

from ..rules import View
from ..rules.cards import SUITS, is_ten, rank_of, suit_of
from ..rules.position import Trick
from .batch import DENIED, DISCARDED, DOUBTED, LED, PLAYED, SPENT, VOID, Batch
from .bits import ALL_RANKS, NONE, TEN, TEN_BIT, TWIN, Array
from .features import neighbours
from .plays import Plays


def batch_from(view: View, hands: Array, later: Array) -> Batch:
    """The view's position, with these cards in hand and still to come, by seat counted from the eldest."""
    rules, trick, trump = view.rules, view.trick, view.trump

    def from_eldest(seat: int | None) -> int:
        return NONE if seat is None else (seat - view.eldest) % rules.players

    batch = Batch(rules, hands, later)
    places = [(from_eldest(trick.leader) + place) % rules.players for place in range(rules.players)]
    batch.hands, batch.later = hands[places], later[places]
    evidence = np.array(_Evidence(view).by_seat, np.uint32)[places].transpose(2, 0, 1)[..., None]
    batch.shown = evidence[:SPENT].astype(np.uint8)
    batch.spent, batch.doubted, batch.denied = np.ascontiguousarray(evidence[SPENT:])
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


def plays_in(view: View) -> Plays:
    """Every card that has been played, in order. There must be one."""
    live, evidence, *facts = zip(*_Evidence(view).plays, strict=True)
    by_play = np.array(evidence, np.uint32).reshape(len(live), -1, len(SUITS), DENIED + 1)
    return Plays(np.array(live, np.uint32).T, by_play.transpose(3, 1, 2, 0), *np.array(facts, np.int8))


class _Evidence:
    """What the cards played say of each hand, as `by_seat[seat][suit][row]`. See `Batch._note_evidence`."""

    def __init__(self, view: View) -> None:
        self._view, self._trump, self._played, self._at_stake = view, NONE, 0, 0
        self.by_seat = [[[0] * (DENIED + 1) for _ in SUITS] for _ in range(view.rules.players)]
        self.plays: list[tuple[list[int] | int, ...]] = []  # the fields of `Plays`
        self._tens, self._tricks = [0, 0], [0, 0]  # by team
        self._pile_seat: int | None = None
        self._live = [0] * len(SUITS)
        for card in view.rules.pack:
            suit, bit = SUITS.index(suit_of(card)), 1 << rank_of(card)
            self._live[suit] |= bit << TWIN if self._live[suit] & bit else bit
        self._note_new_cards()
        for trick in view.tricks:
            self._note_trick(trick)
            self._note_winner(trick.winner or 0)
        self._note_trick(view.trick)

    def _note_trick(self, trick: Trick) -> None:
        view, players = self._view, self._view.rules.players
        led = best_suit = best_rank = ahead = NONE
        for turn, card in enumerate(trick.cards):
            suit, rank = SUITS.index(suit_of(card)), rank_of(card)
            hand, bit = self.by_seat[(trick.leader + turn - view.eldest) % players], 1 << rank
            trump = NONE if self._is_made_now("cut") else self._trump  # a cut is chosen with no trump
            self._note_play(trick.leader, turn, ahead, (suit, rank, trump, led, best_suit, best_rank))
            hand[suit][PLAYED] += 1
            hand[suit][SPENT] |= bit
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
                    hand[other][DOUBTED] |= passed_up | TEN_BIT * (partner_ahead and unbeaten and rank != TEN)
                    hand[other][DENIED] |= passed_up * (self._at_stake > 0)
                hand[suit][DOUBTED] |= (bit - 1) * (not wins and rank != TEN)
                if suit != led:
                    self._note_void(hand, led, suit, wins)
            if wins:
                best_suit, best_rank, ahead = suit, rank, turn
            self._live[suit] ^= bit << TWIN if self._live[suit] & bit << TWIN else bit
            self._at_stake += rank == TEN
            self._played += 1
            self._note_new_cards()

    def _note_winner(self, seat: int) -> None:
        self._tricks[seat % 2] += 1
        if not self._view.rules.has_pile or seat == self._pile_seat:
            self._tens[seat % 2] += self._at_stake
            self._at_stake, self._pile_seat = 0, None
        else:
            self._pile_seat = seat

    def _note_play(self, leader: int, turn: int, ahead: int, cards: tuple[int, ...]) -> None:
        view, players, seat = self._view, self._view.rules.players, leader + turn
        hands = (self.by_seat[place] for place in neighbours(seat - view.eldest, players))
        ours, theirs = seat % 2, 1 - seat % 2
        self.plays.append(
            (
                self._live.copy(),
                [row for hand in hands for rows in hand for row in rows],
                *(*cards, turn, sum(self._tricks)),
                (ahead - turn) % players if turn else NONE,
                NONE if self._pile_seat is None else (self._pile_seat - seat) % players,
                *(
                    self._at_stake,
                    self._tens[ours],
                    self._tens[theirs],
                    self._tricks[ours],
                    self._tricks[theirs],
                ),
                view.rules.method.two_deals and (view.second_deal is None or self._played < view.second_deal),
            )
        )

    def _note_lead(self, hand: list[list[int]], suit: int, bit: int) -> None:
        hand[suit][LED] += 1
        tops = [1 << (live & ALL_RANKS).bit_length() >> 1 for live in self._live]
        if bit != tops[suit]:
            for rows, top in zip(hand, tops, strict=True):
                rows[DOUBTED] |= top

    def _note_void(self, hand: list[list[int]], led: int, suit: int, wins: bool) -> None:
        hand[led][VOID] = 1
        hand[suit][DISCARDED] += not wins
        if self._is_made_now("asked") and suit != self._trump:
            hand[self._trump][VOID] = 1

    def _is_made_now(self, how: str) -> bool:
        trump = self._view.trump
        return trump is not None and (trump.how, trump.since) == (how, self._played)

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
            rows[VOID] = rows[DOUBTED] = rows[DENIED] = 0
