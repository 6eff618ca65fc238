"""Plain Monte Carlo, the usual strong bot of card programs, over the line protocol of arena.py.

It samples deals that agree with the voids shown, plays each legal card out on each deal with the arena's
tips in all four seats, and takes the best average of points. It needs numba: see the `train` extra.

python -m tests.benchmarks.monte_carlo [--deals 1000] [--check]
"""

import argparse
import json
import random
import sys

import numpy as np
from numba import njit

from mendikot_shared.bots.sampling import DealSampler

from . import arena
from .fast_tips import NO_SUIT, PACK, SUIT, SUITS, TENS, tips
from .pipe_bot import view_from


def number_of(card):
    return 4 * arena.rank(card) + SUITS.index(card[1])


def set_of(cards):
    return sum(1 << number_of(card) for card in cards)


@njit(cache=True)
def play_out(hands, seat, opening):
    """Team 0's points when a round starts with the given cards and the tips play the rest."""
    hands, lacked = hands.copy(), np.zeros(4, np.int64)
    live, trump, tens, tricks = PACK, NO_SUIT, 0, 0
    led = best = winner = at_stake = 0
    for played in range(52):
        turn = played & 3
        if played < len(opening):
            card = opening[played]
        else:
            exposed = (lacked[seat + 1 & 3] if turn < 3 else 0) | (lacked[seat + 3 & 3] if turn == 0 else 0)
            partner_ahead = winner & 1 == seat & 1
            card = tips(
                hands[seat], live ^ hands[seat], exposed, turn, led, trump, best, partner_ahead, at_stake
            )
        suit = card & 3
        hands[seat] ^= 1 << card
        live ^= 1 << card
        if turn == 0:
            led, at_stake = suit, 0
        elif suit != led:
            lacked[seat] |= SUIT << led
            trump = suit if trump == NO_SUIT else trump
        if turn == 0 or (card > best if suit == best & 3 else suit == trump):
            best, winner = card, seat
        at_stake += TENS >> card & 1
        seat = seat + 1 & 3 if turn < 3 else winner
        if turn == 3 and winner & 1 == 0:
            tens, tricks = tens + at_stake, tricks + 1
    points = 3 if tricks in (0, 13) else 2 if tens in (0, 4) else 1
    return points if tens > 2 or (tens == 2 and tricks >= 7) else -points


@njit(cache=True)
def average(deals, weights, eldest, opening):
    total = 0.0
    for deal in range(len(deals)):
        total += weights[deal] * play_out(deals[deal], eldest, opening)
    return total / weights.sum()


def answer(line, deals):
    rng = np.random.default_rng(random.Random(json.dumps(line)).getrandbits(64))
    view = view_from(line)
    sampler = DealSampler(view)
    # The weights make every deal that fits the voids equally likely.
    where, log_weights = sampler.sample(deals, rng)
    hands = np.zeros((deals, 4), np.int64)
    for seat, card in [*line["plays"], *((view.seat, card) for card in view.hand)]:
        hands[:, seat] |= set_of([card])
    unseen = np.array([set_of([card]) for card in sampler.cards])
    for number, place in enumerate(sampler.places):
        hands[:, (place.seat + view.eldest) % 4] |= unseen @ (where == number)
    weights, played = np.exp(log_weights - log_weights.max()), [number_of(card) for _, card in line["plays"]]
    side = -1 if view.seat % 2 else 1
    # Of cards with the same average, the last and so the lowest is played.
    return max(
        reversed(view.legal),
        key=lambda card: side * average(hands, weights, view.eldest, np.array([*played, number_of(card)])),
    )


def check(rounds):
    """The compiled playout must end as the arena's does, after an opening of random cards."""
    rng = random.Random(1)
    for number in range(rounds):
        cards, dealer, length, opening = rng.sample(arena.PACK, 52), number % 4, rng.randrange(40), []

        def bot(line, length=length, opening=opening):
            if len(line["plays"]) >= length:
                return arena.tips(line)
            card = arena.at_random(line)
            opening[:] = [*(number_of(card) for _, card in line["plays"]), number_of(card)]
            return card

        deal = [cards[seat::4] for seat in range(4)]
        expected = arena.play_round(deal, dealer, [bot, bot])
        hands = np.array([set_of(hand) for hand in deal])
        if play_out(hands, (dealer + 1) % 4, np.array(opening, np.int64)) != expected:
            raise SystemExit(f"round {number} ends differently: {deal}")
    print(f"{rounds} rounds end as in the arena")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--check", action="store_true", help="compare that many playouts with the arena's")
    args = parser.parse_args()
    if args.check:
        return check(args.deals)
    for line in sys.stdin:
        print(answer(json.loads(line), args.deals), flush=True)
    return None


if __name__ == "__main__":
    main()
