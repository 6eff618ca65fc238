"""Samples deals that agree with everything that one seat has seen."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ..rules import Card, View
from ..rules.cards import SUITS, suit_of
from ..rules.trump import FIRST_DEAL
from .batch import Batch
from .bits import Array, card_bits, count
from .counting import unseen_cards
from .from_view import batch_from

_SPENT, _HELD, _WAITING = range(3)  # waiting is face down, or still to be dealt
_SUIT_SETS = (np.arange(1, 16)[:, None] >> np.arange(4) & 1).astype(np.float32)  # [set, suit]


class Place(NamedTuple):
    """A place for unseen cards: a seat's hand, or the cards that are waiting to join it."""

    seat: int  # counted from the eldest, as in a batch
    size: int
    in_hand: bool  # or else face down, or still to be dealt


class DealSampler:
    """Places the cards that a seat cannot see. `position` is the seat's view as a batch of one deal."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, players = view, view.rules.players
        plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays(players)]
        known = [(_SPENT, *play) for play in plays] + [(_HELD, view.seat, card) for card in view.hand]
        unseen, voids = unseen_cards(view), view.voids()
        if view.hidden:
            known.append((_WAITING, view.seat, view.hidden))
        if view.trump and view.rules.method.opening == "hide" and view.seat != view.eldest:
            returned = str(view.trump.card)
            if (view.eldest, returned) not in plays[view.trump.since :]:
                known.append((_HELD, view.eldest, returned))
                unseen[returned] -= 1
            if _eldest_lacked_trump(view, plays):
                voids.add((view.eldest, view.trump.suit))
        self.cards = list(unseen.elements())
        bits = card_bits([*(card for *_, card in known), *self.cards])
        self._unseen_bits = bits[len(known) :]
        self._known = np.zeros((3, players, len(SUITS), 1), np.uint32)
        for (state, seat, _), card in zip(known, bits, strict=False):
            self._known[state, (seat - view.eldest) % players, :, 0] |= card
        self.places = _places(view, Counter(seat for _, seat, _ in known))
        self._allowed = np.ones((len(self.places), len(SUITS)), np.float32)
        for row, place in zip(self._allowed, self.places, strict=True):
            if place.in_hand:
                row[:] = [((place.seat + view.eldest) % players, suit) not in voids for suit in SUITS]
        # `position` places the unseen cards arbitrarily, so only the seat's own knowledge may be read.
        anyhow = np.repeat(np.arange(len(self.places)), [place.size for place in self.places])
        self.position = batch_from(view, *self._lay_out(anyhow[:, None])[_HELD:])

    def sample(self, size: int, rng: np.random.Generator, odds: Array | None = None) -> tuple[Array, Array]:
        """The place of each unseen card as [card, deal], and the deals' log weights.

        With the weights, a deal is as likely as the product of `odds[card, place]`, which default to 1.
        """
        if not self.cards:
            return np.empty((0, size), np.intp), np.zeros(size)
        suits = [SUITS.index(suit_of(card)) for card in self.cards]
        odds = self._allowed.T[suits] * (1 if odds is None else odds)
        room = np.array([place.size for place in self.places], np.float32)
        # Scale the places until each expects as many cards as it has room for; the weights then stay even.
        pull = np.ones_like(room)
        for _ in range(12):
            chance = odds * pull / (odds @ pull)[:, None]
            pull *= room / chance.sum(axis=0)
        expected = np.maximum(chance[::-1].cumsum(axis=0)[::-1], 1e-9)
        # Hall's condition: the cards of any set of suits must fit in the places open to that set.
        opens = (_SUIT_SETS @ self._allowed.T > 0).astype(np.float32)
        needed = _SUIT_SETS[:, suits].sum(axis=1, keepdims=True)
        rooms = np.repeat(room[:, None], size, axis=1)
        where, log_weights = np.empty((len(suits), size), np.intp), np.zeros(size)
        places, deals = np.arange(len(room))[:, None], np.arange(size)
        has_voids, per_room = not self._allowed.all(), (chance / expected)[..., None]
        for card, (suit, luck) in enumerate(zip(suits, rng.random((len(suits), size)), strict=True)):
            shares = rooms * per_room[card]
            if has_voids:
                needed -= _SUIT_SETS[:, suit, None]
                shares *= opens.T @ (opens @ rooms <= needed) == 0
            ladder = shares.cumsum(axis=0)
            where[card] = place = (ladder <= luck * ladder[-1]).sum(axis=0)
            log_weights += np.log(odds[card, place] * ladder[-1] / shares[place, deals])
            rooms -= places == place
        return where, log_weights

    def deals(self, where: Array) -> Batch:
        """The present position in each sampled deal."""
        spent, hands, later = self._lay_out(where)
        batch = self.position.take(np.zeros(where.shape[1], np.intp))
        batch.deal = np.arange(len(batch))
        batch.hands, batch.later = np.roll([hands, later], -int(self.position.leader[0]), axis=1)
        batch.live = np.bitwise_or.reduce(hands | later)
        if self.view.rules.method.drawn and not self.view.trump:
            batch.drawn = _drawn_suits(spent | hands)
        return batch

    def hands(self, where: Array) -> Array:
        """What each seat holds in each sampled deal, as [seat, suit, deal]."""
        held: Array = self._lay_out(where)[_HELD]
        return held

    def _lay_out(self, where: Array) -> Array:
        cards = np.repeat(self._known, where.shape[1], axis=-1)
        for number, place in enumerate(self.places):
            there = self._unseen_bits.T @ (where == number).astype(np.uint32)
            cards[_HELD if place.in_hand else _WAITING, place.seat] |= there
        return cards


def _places(view: View, known: Counter[int]) -> list[Place]:
    rules, places = view.rules, []
    for place in range(rules.players):
        seat = (place + view.eldest) % rules.players
        waiting = rules.tricks - FIRST_DEAL if rules.method.two_deals and view.second_deal is None else 0
        waiting += view.face_down and place == 0 and not view.hidden
        places += [Place(place, rules.tricks - known[seat] - waiting, True), Place(place, waiting, False)]
    return [place for place in places if place.size]


def _eldest_lacked_trump(view: View, plays: list[tuple[int, Card]]) -> bool:
    """Whether the eldest was void in the hidden card's suit, which leaves it their only trump."""
    assert view.trump
    trump, players = view.trump, view.rules.players

    def trump_led(number: int) -> bool:
        return number % players > 0 and suit_of(plays[number - number % players][1]) == trump.suit

    return (trump.seat == view.eldest and trump_led(trump.since)) or any(
        seat == view.eldest and trump_led(number) and suit_of(card) != trump.suit
        for number, (seat, card) in enumerate(plays[: trump.since])
    )


def _drawn_suits(first_deal: Array) -> Array:
    """The suit of a card of each first deal, spread evenly over the deals."""
    ladder = count(first_deal).sum(axis=0).cumsum(axis=0)
    drawn: Array = (ladder <= np.arange(ladder.shape[1], dtype=ladder.dtype) % ladder[-1]).sum(axis=0)
    return drawn.astype(np.int8)
