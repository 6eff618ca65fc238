"""A numpy copy of the rules, for many deals at once. A property test checks it against `rules`.

All the deals of a batch are at the same card of the same trick. Arrays with a row for each player go by
place in the open trick, the leader first, so the player to move has the same row in every deal.
"""

from copy import copy
from typing import Self

import numpy as np

from ..rules import Rules
from ..rules.trump import FIRST_DEAL
from .bits import ALL_RANKS, ASK_RANK, BOTH, EACH_SUIT, NONE, TEN, TEN_BIT, TOPS, Array, bit_of, ranks_in

# The rows of Batch.evidence: what a player has been seen to do in a suit. The first four are Batch.shown.
VOID, PLAYED, LED, DISCARDED, SPENT, DOUBTED, DENIED = range(7)


class Batch:
    """Rounds in progress. Seats are counted from the eldest, so the eldest's team is team 0."""

    def __init__(self, rules: Rules, hands: Array, later: Array) -> None:
        """`hands` and `later` are the first and second deal by seat. `start` then begins the rounds."""
        size = hands.shape[-1]
        self.rules = rules
        self.opening: str | None = rules.method.opening  # while the eldest has yet to hide or call
        self.trick = self.turn = 0
        self.deal = np.arange(size)  # which of the original deals each one continues
        self.hands: Array = hands.copy()
        self.later: Array = later.copy()  # not yet in hand: the second deal, or the hidden card
        self.live: Array = np.bitwise_or.reduce(hands | later)  # not yet played
        self.drawn = np.zeros(size, np.int8)  # the suit of the card drawn at random
        self.leader = np.zeros(size, np.int8)
        self.trump, self.led, self.best_suit, self.best_rank, self.ahead, self.maker, self.pile_seat = (
            np.full((7, size), NONE, np.int8)  # `ahead` is a place in the trick, `maker` who made trump
        )
        self.must_trump = np.zeros(size, np.bool_)
        self.at_stake = np.zeros(size, np.uint8)  # tens in the trick and the pile
        self.tens, self.tricks = np.zeros((2, 2, size), np.uint8)
        self.shown = np.zeros((4, *hands.shape), np.uint8)
        self.spent = np.zeros_like(hands)  # ranks that a player has played
        self.doubted = np.zeros_like(hands)  # ranks that a player would probably have played by now
        self.denied = np.zeros_like(hands)  # doubted ranks that could have won a trick with a ten at stake

    def start(self, drawn: Array) -> Self:
        """Begin the rounds. `drawn` is the code of the card drawn at random, to show or to hide blind."""
        self.drawn = (drawn >> 4).astype(np.int8)
        if self.rules.is_blind:
            self.play(drawn)
        self._run_automatic_steps()
        return self

    def __len__(self) -> int:
        return len(self.deal)

    @property
    def is_over(self) -> bool:
        return self.trick == self.rules.tricks

    @property
    def seat(self) -> Array:
        """Who is to move."""
        return (self.leader + self.turn) % self.rules.players

    @property
    def hidden(self) -> Array:
        """The face-down card, in the deals where the player to move chose it and so knows it."""
        waiting: Array = self.later[self.turn]
        return waiting * (self.rules.method.opening == "hide" and not self.rules.is_blind)

    @property
    def unseen(self) -> Array:
        own: Array = self.hands[self.turn] | self.hidden
        return self.live & ~own

    @property
    def evidence(self) -> Array:
        return np.concatenate([self.shown, [self.spent, self.doubted, self.denied]])

    def take(self, deals: Array) -> Self:
        """A new batch of some of the deals, which may repeat."""
        part = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(part, name, value.take(deals, axis=-1))
        return part

    def legal(self) -> Array:
        """The ranks that may be played in each suit, with ASK_RANK in the suit led where asking is open."""
        if self.opening == "call":
            return np.ones_like(self.live)
        ranks = ranks_in(self.hands[self.turn])
        if self.turn == 0:
            return ranks
        is_led = self.led == EACH_SUIT
        following = ranks * is_led
        is_void = ~following.any(axis=0)
        if self.rules.method.when_void == "ask":
            trumps = ranks * (self.must_trump & (self.trump == EACH_SUIT))
            ranks = np.where(trumps.any(axis=0), trumps, ranks)
            ranks |= (is_led & (self.trump == NONE)) * np.uint32(1 << ASK_RANK)
        return np.where(is_void, ranks, following)

    def ask(self, asking: Array) -> None:
        """Turn up the hidden card in some deals. The same player is still to move."""
        self._turn_up(asking)
        self.must_trump = asking

    def play(self, moves: Array) -> None:
        """Make one legal move, other than asking, in every deal."""
        suit, rank = (moves >> 4).astype(np.int8), (moves & 15).astype(np.int8)
        if self.opening == "call":
            self._make_trump(np.ones(len(self), np.bool_), suit)
        else:
            card = self.hands[self.turn] & bit_of(rank) * BOTH * (suit == EACH_SUIT)
            card &= -card  # one of a pair of twins
            self.hands[self.turn] ^= card
            if self.opening == "hide":
                self.later[self.turn] = card
            else:
                self._add_to_trick(suit, rank)
                self.live ^= card
        self.opening = None
        self._run_automatic_steps()

    def points(self) -> Array:
        """What finished rounds score under `points` scoring: above 0 for team 0, below it for team 1."""
        tens, tricks = self.tens.astype(np.int8), self.tricks.astype(np.int8)
        tie = np.sign(tricks[0] - tricks[1]) if self.rules.tie == "tricks" else 1
        winner = np.where(tens[0] == tens[1], tie, np.sign(tens[0] - tens[1]))
        return np.where(tricks.all(axis=0), np.where(tens.all(axis=0), winner, 2 * winner), 3 * winner)

    def _add_to_trick(self, suit: Array, rank: Array) -> None:
        if self.turn == 0:
            self.led, wins = suit, np.ones(len(self), np.bool_)
        else:
            if self.rules.method.when_void == "cut":
                self._make_trump((self.trump == NONE) & (suit != self.led), suit)
            wins = np.where(suit == self.best_suit, rank >= self.best_rank, suit == self.trump)
        self._note_evidence(suit, rank, wins)
        self.best_suit = np.where(wins, suit, self.best_suit)
        self.best_rank = np.where(wins, rank, self.best_rank)
        self.ahead = np.where(wins, np.int8(self.turn), self.ahead)
        self.at_stake += rank == TEN
        self.must_trump = np.zeros(len(self), np.bool_)
        self.turn += 1
        if self.turn == self.rules.players:
            self._close_trick()

    def _note_evidence(self, suit: Array, rank: Array, wins: Array) -> None:
        """Note what the card tells the table about the hand that it came from."""
        shown, doubted = self.shown[:, self.turn], self.doubted[self.turn]
        in_suit, in_led, in_trump = suit == EACH_SUIT, self.led == EACH_SUIT, self.trump == EACH_SUIT
        bit, is_void = bit_of(rank), suit != self.led
        shown[PLAYED] += in_suit
        self.spent[self.turn] |= bit * in_suit
        if self.turn == 0:
            shown[LED] += in_suit
            # Whoever leads a loser probably had no winner to cash.
            tops = TOPS[0].take(ranks_in(self.live))
            doubted |= tops * ~(tops == bit * in_suit).any(axis=0, where=in_suit)
            return
        shown[VOID] |= (in_led | (in_trump & self.must_trump)) & ~in_suit & is_void
        shown[DISCARDED] += in_suit & is_void & ~wins
        partner_ahead = self.ahead % 2 == self.turn % 2
        higher = ALL_RANKS & -bit_of(self.best_rank + 1)
        beaters = np.where(self.best_suit == EACH_SUIT, higher, in_trump * np.uint32(ALL_RANKS))
        could_play = in_led | is_void
        passed_up = beaters * (could_play & ~wins & ~partner_ahead)
        doubted |= passed_up
        self.denied[self.turn] |= passed_up * (self.at_stake > 0)
        doubted |= (bit - 1) * (in_suit & ~wins & (rank != TEN))
        unbeaten = (self.turn + 1 == self.rules.players) | ~(beaters & ranks_in(self.live)).any(
            axis=0, where=in_led
        )
        doubted |= (could_play & (partner_ahead & unbeaten & (rank != TEN))) * np.uint32(TEN_BIT)

    def _close_trick(self) -> None:
        players, size = self.rules.players, len(self)
        winner = (self.leader + self.ahead) % players
        won = winner % 2 == np.arange(2)[:, None]
        self.trick += 1
        takes = (winner == self.pile_seat) | (self.is_over or not self.rules.has_pile)
        self.tricks += won
        self.tens += self.at_stake * (won & takes)
        self.at_stake *= ~takes
        self.pile_seat = np.where(takes, np.int8(NONE), winner)

        places = (np.arange(players)[:, None, None] + self.ahead) % players
        turned = places * (4 * size) + np.arange(4 * size).reshape(4, size)
        self.hands, self.later, self.spent, self.doubted, self.denied = (
            by_place.take(turned)
            for by_place in (self.hands, self.later, self.spent, self.doubted, self.denied)
        )
        self.shown = self.shown.reshape(len(self.shown), -1).take(turned, axis=1)
        self.leader, self.turn = winner, 0
        self.led, self.best_suit, self.best_rank, self.ahead = np.full((4, size), NONE, np.int8)

    def _run_automatic_steps(self) -> None:
        """Turn up the hidden card, show the drawn one or make the second deal, where one is due."""
        method = self.rules.method
        if self.opening or self.is_over:
            return
        if method.opening == "hide":
            hand = self.hands[self.turn]
            due = ~hand.any(axis=0)
            if method.when_void == "turn-up" and self.turn:
                due = ~hand.any(axis=0, where=self.led == EACH_SUIT)
            self._turn_up(due & (self.trump == NONE))
        elif self.turn == 0:
            if method.drawn and self.trick == (0 if method.drawn == "shown" else FIRST_DEAL):
                self.trump = np.where(self.trump == NONE, self.drawn, self.trump)
            if method.two_deals and self.trick <= FIRST_DEAL:
                self._pick_up(self.trump != NONE)

    def _make_trump(self, where: Array, suit: Array) -> None:
        self.trump = np.where(where, suit, self.trump)
        self.maker = np.where(where, self.seat, self.maker)

    def _turn_up(self, where: Array) -> None:
        if where.any():
            self._make_trump(where, self.later.any(axis=0).argmax(axis=0).astype(np.int8))
            self._pick_up(where)

    def _pick_up(self, where: Array) -> None:
        """Put the waiting cards in hand. What was known of a hand may then be wrong."""
        arriving = self.later * where
        self.hands |= arriving
        self.later ^= arriving
        renewed = arriving != 0 if self.rules.method.opening == "hide" else arriving.any(axis=(0, 1))
        self.shown[VOID] *= ~renewed
        self.doubted *= ~renewed
        self.denied *= ~renewed
