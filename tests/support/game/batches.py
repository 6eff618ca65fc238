"""Real deals as a batch."""

import numpy as np

from mendikot_shared.bots.batch import Batch
from mendikot_shared.bots.bits import ASK_RANK, card_bits, code_of
from mendikot_shared.rules.cards import ASK, RANKS, SUITS, call, hide
from mendikot_shared.rules.trump import FIRST_DEAL


def batch_of(rules, deals):
    """The deals must have the last seat as dealer, so that seats count from the eldest."""
    bits = np.stack([card_bits(sum(deal.hands, ())) for deal in deals], axis=-1)
    by_seat = bits.reshape(rules.players, rules.tricks, 4, len(deals))
    parts = np.split(by_seat, [FIRST_DEAL if rules.method.two_deals else rules.tricks], axis=1)
    drawn = np.array([code_of(deal.drawn or deal.hands[0][0]) for deal in deals])
    return Batch(rules, *(part.sum(axis=1, dtype=np.uint32) for part in parts)).start(drawn)


def move_of(code, opening):
    suit, rank = divmod(code, 16)
    if rank == ASK_RANK:
        return ASK
    card = RANKS[rank] + SUITS[suit]
    return {"call": call(SUITS[suit]), "hide": hide(card), None: card}[opening]
