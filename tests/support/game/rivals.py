"""Checks the reasons that name a rival move, and a hint's manners, by the rules alone."""

from mendikot_shared.rules import Tally, play
from mendikot_shared.rules.scoring import result_of
from tests.support.game.facts import CLAIMS, Facts, rank, suited, tens


def is_settled(round_):
    """Whether every way to share out the tens and tricks that are left gives one result."""
    rules, (our_tens, their_tens), (ours, theirs) = round_.rules, round_.tens_won, round_.tricks_won
    results = {
        (result.winner, result.points)
        for taken in range(our_tens, rules.tens - their_tens + 1)
        for won in range(ours, rules.tricks - theirs + 1)
        if (won > ours or taken == our_tens)
        and (won < rules.tricks - theirs or taken == rules.tens - their_tens)
        for result in [
            result_of(rules, round_.dealer, (taken, rules.tens - taken), (won, rules.tricks - won), Tally())
        ]
    }
    return len(results) == 1


def share(f, suit):
    return f.lengths[suit] / max(1, f.lengths[suit] + len(suited(f.out, suit)))


def top_rank(f, suit):
    return max(map(rank, suited(f.hand, suit)), default=-1)


def above(f, card):
    return sum(rank(other) >= rank(card) for other in suited(f.out, card[1]))


# For each reason, all that its sentence says or implies, given the rival's card or suit as `r`.
CONTRASTS = {
    "decided": lambda f, r: is_settled(f.round),
    "level": lambda f, r, rival: (
        rival in f.legal and rival != f.move
    ),  # the benchmark measures the tie itself
    "trumped": lambda f, r, card, suit: CLAIMS["cannot_win"](f, card) and card[1] == suit == f.trump != f.led,
    "trump_share": lambda f, r, suit, count, left: (
        f.chooses_trump(suit)
        and count == f.lengths[suit] == left - len(suited(f.out, suit))
        and share(f, suit) > share(f, r[-1])
    ),
    "strong_trump": lambda f, r, suit, other: (
        f.chooses_trump(suit) and other == r[-1] and top_rank(f, suit) > top_rank(f, other)
    ),
    "smaller": lambda f, r, card: card == r and rank(f.move[-2:]) < rank(card),
    "keep_winner": lambda f, r, card: card == r != f.move and f.is_highest_left(card),
    "harder_to_beat": lambda f, r, card: (
        card == r
        and f.goes_ahead()
        and f.later
        and any(rank(card) <= rank(other) < rank(f.move) for other in suited(f.out, f.suit))
    ),
    "avoid_void": lambda f, r, seat, suit: (
        not f.table
        and f.suit != suit == r[-1] != f.trump
        and not f.ours(seat)
        and f.has_shown_void(seat, suit)
    ),
    "save_trump": lambda f, r, card: card == r and card[1] == f.trump != f.suit,
    "use_trump": lambda f, r, suit: not f.table and f.suit == f.trump != suit == r[-1],
    "shelter_ten": lambda f, r, ten, suit: (
        ten in f.hand and ten == "T" + suit != r and f.suit != suit == r[-1]
    ),
    "shorter_suit": lambda f, r, suit, other: (
        (suit, other) == (f.suit, r[-1]) and f.lengths[suit] < f.lengths[other] and f.may_trump_later()
    ),
    "longer_suit": lambda f, r, suit, other: (
        (suit, other) == (f.suit, r[-1]) and f.lengths[suit] > f.lengths[other]
    ),
    "keep_better": lambda f, r, card: card == r and above(f, card) < above(f, f.move),
    "ten_to_partner": lambda f, r, card: (
        tens([f.move]) and card == f.best and f.ours(f.leader) and not f.goes_ahead()
    ),
    "keep_hidden": lambda f, r: "ask" in f.legal and f.move != "ask",
}


def holds(round_, move, reason, rival):
    facts = Facts(round_, move)
    if reason.code in CONTRASTS:
        return bool(CONTRASTS[reason.code](facts, rival and rival[-2:], **reason.values))
    return bool(CLAIMS[reason.code](facts, **reason.values))


def breaks_manners(round_, move):
    """Name the way in which a move wastes a card, if it does so where another move would not."""
    f = Facts(round_, move)
    if move not in f.cards or not f.table:
        return None
    others = [card for card in f.cards if card[0] != "T"]
    if tens([move]):
        lost = not f.goes_ahead() and not f.ours(f.leader)
        return "a ten under an opponent's card" if lost and others else None
    lower = [card for card in suited(others, f.suit) if rank(card) < rank(move)]
    if any(not f.goes_ahead() or (not f.later and f.goes_ahead(card)) for card in lower):
        return "a bigger card than it takes"
    if not f.later and f.ours(f.leader) and f.collects(f.leader) and play(round_, move).trump == round_.trump:
        if any(card[1] != f.trump and not f.goes_ahead(card) for card in tens(f.cards)):
            return "a ten kept from a partner who has won"
        if f.goes_ahead() and not all(map(f.goes_ahead, f.cards)):
            return "over a partner who has won"
    return None
