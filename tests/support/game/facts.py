"""Checks a hint's reason against the facts. It uses the rules, and nothing of the bots or of `study`.

A claim of certainty is tried on the real deal: every legal way for the trick to end is played out.
"""

from collections import Counter

from mendikot_shared.rules import legal_moves, play

ORDER = "23456789TJQKA"


def rank(card):
    return ORDER.index(card[0])


def tens(cards):
    return [card for card in cards if card[0] == "T"]


def suited(cards, suit):
    return [card for card in cards if card[1] == suit]


def on_top(round_):
    """The seat that is ahead in the trick last played to."""
    return (round_.trick if round_.trick.cards else round_.tricks[-1]).winner


class Facts:
    """A position with every hand showing, and the move that was suggested in it."""

    def __init__(self, round_, move):
        self.round, self.move, self.rules = round_, move, round_.rules
        self.me, self.legal = round_.to_move, legal_moves(round_)
        self.cards = [legal for legal in self.legal if len(legal) == 2]
        self.hand, self.table = round_.hands[self.me], round_.trick.cards
        self.suit = move[-1]
        self.led = self.table[0][1] if self.table else None
        self.trump = round_.trump and round_.trump.suit
        self.leader = round_.trick.winner
        self.best = dict(round_.trick.plays(self.rules.players)).get(self.leader)
        self.void = bool(self.table) and not suited(self.hand, self.led)
        self.later = [
            (self.me + step) % self.rules.players for step in range(1, self.rules.players - len(self.table))
        ]
        mine = [*self.hand, *([round_.hidden] if round_.hidden and self.me == round_.eldest else [])]
        gone = [card for trick in (*round_.tricks, round_.trick) for card in trick.cards]
        self.out = list((Counter(self.rules.pack) - Counter(mine + gone)).elements())
        self.stake = tens([*self.table, *round_.pile.tens])
        self.lengths = Counter(card[1] for card in self.hand)

    def ours(self, seat):
        return seat is not None and seat % 2 == self.me % 2

    def goes_ahead(self, card=None):
        return on_top(play(self.round, card or self.move)) == self.me

    def cannot_be_beaten(self):
        """Whether no opponent can go ahead after the move, whatever anybody plays."""
        seen = set()

        def holds(round_):
            key = round_.played, on_top(round_), round_.trump, round_.moves[-1] == "ask"
            if not self.ours(on_top(round_)) or not round_.trick.cards:
                return self.ours(on_top(round_))
            key += (dict(round_.trick.plays(self.rules.players))[on_top(round_)],)
            if key in seen:
                return True
            seen.add(key)
            return all(holds(play(round_, move)) for move in legal_moves(round_))

        return holds(play(self.round, self.move))

    def collects(self, seat):
        """Whether that seat takes the tens home by winning this trick."""
        is_last = len(self.round.tricks) == self.rules.tricks - 1
        return self.rules.game == "mendikot" or is_last or self.round.pile.seat == seat

    def is_highest_left(self, card):
        return all(rank(other) < rank(card) for other in suited(self.out, card[1]))

    def is_small(self):
        """No ten, and no smaller card of the suit could have gone instead."""
        spare = [card for card in suited(self.hand, self.suit) if card[0] != "T"]
        return self.move == min(spare, key=rank, default=None) and not self.goes_ahead()

    def is_smallest_winner(self):
        return self.move == min(filter(self.goes_ahead, suited(self.cards, self.suit)), key=rank)

    def chooses_trump(self, suit):
        cuts = self.move in self.cards and not self.trump and play(self.round, self.move).trump
        return suit == self.suit and (self.move[:4] in ("hide", "call") or (cuts and cuts.how == "cut"))

    def may_trump_later(self):
        return self.suit != self.trump and (not self.trump or suited(self.hand, self.trump))

    def has_shown_void(self, seat, suit):
        """Whether everyone saw that seat fail to follow the suit, or fail to trump after asking."""
        tricks, trump = (*self.round.tricks, self.round.trick), self.round.trump
        failed = any(
            who == seat and trick.cards[0][1] == suit != card[1]
            for trick in tricks
            for who, card in trick.plays(self.rules.players)
        )
        asked = trump and (trump.how, trump.seat, trump.suit) == ("asked", seat, suit)
        return (failed or asked) and not suited(self.round.hands[seat], suit)

    def all_alike(self):
        """Whether each card left in the round is above all the legal cards, or below them all."""
        others = suited([*self.out, *self.table], self.suit)
        sides = [
            {(rank(card) > rank(other)) - (rank(card) < rank(other)) for card in self.cards}
            for other in others
        ]
        one_suit = suited(self.cards, self.suit) == list(self.legal)
        return one_suit and not tens(self.cards) and all(side in ({1}, {-1}) for side in sides)


# For each reason, all that its sentence says or implies.
CLAIMS = {
    "only_move": lambda f: f.legal == (f.move,),
    "all_alike": lambda f: f.all_alike(),
    "long_trump": lambda f, suit, count: (
        f.chooses_trump(suit) and count == f.lengths[suit] == max(f.lengths.values()) > 1
    ),
    "high_trump": lambda f, suit, card: (
        f.chooses_trump(suit)
        and card in suited(f.hand, suit)
        and all(rank(other) <= rank(card) for other in suited([*f.out, *f.hand], suit))
    ),
    "ten_trump": lambda f, suit: f.chooses_trump(suit) and "T" + suit in f.hand,
    "cut_with_ten": lambda f, suit: f.chooses_trump(suit) and f.move == "T" + suit and f.goes_ahead(),
    "ask_for_ten": lambda f, ten: CLAIMS["ask_to_win"](f) and ten in tens(f.table),
    "ask_to_win": lambda f: f.move == "ask" and not f.ours(f.leader) and not any(map(f.goes_ahead, f.cards)),
    "ask_for_own": lambda f, suit: f.move == "ask" and f.me == f.round.eldest and f.round.hidden[1] == suit,
    "take_pile": lambda f, count: (
        f.rules.game == "dehla-pakad"
        and f.collects(f.me)
        and f.goes_ahead()
        and count == len(f.stake + tens([f.move])) > 0
    ),
    "stop_pile": lambda f, seat: (
        seat == f.leader == f.round.pile.seat and not f.ours(seat) and f.stake and f.goes_ahead()
    ),
    "ten_home": lambda f: tens([f.move]) and f.goes_ahead() and f.collects(f.me) and f.cannot_be_beaten(),
    "trump_with_ten": lambda f, suit: tens([f.move]) and CLAIMS["trump_in"](f, suit) and f.collects(f.me),
    "win_ten": lambda f, ten: (
        ten in tens(f.table) and f.goes_ahead() and f.collects(f.me) and f.cannot_be_beaten()
    ),
    "fight_for_ten": lambda f, ten: ten in tens(f.table) and not f.ours(f.leader) and f.goes_ahead(),
    "guard_ten": lambda f, ten: ten in tens(f.table) and f.ours(f.leader) and f.goes_ahead() and f.later,
    "deciding_trick": lambda f, count: (
        f.rules.tie == "tricks"
        and len(f.round.tens[0]) == len(f.round.tens[1]) == 2 * f.rules.packs
        and count == f.round.tricks_won[f.me % 2] + 1
        and count - 1 <= f.rules.tricks / 2 < count
        and f.cannot_be_beaten()
    ),
    "win_cheaply": lambda f: CLAIMS["sure_trick"](f) and f.is_smallest_winner(),
    "sure_trick": lambda f: f.goes_ahead() and f.cannot_be_beaten(),
    "top_card": lambda f: f.goes_ahead() and f.is_highest_left(f.move),
    "hunt_ten": lambda f, ten: (
        not f.table and f.is_highest_left(f.move) and ten in tens(suited(f.out, f.suit))
    ),
    "trump_in": lambda f, suit: f.void and suit == f.led and f.suit == f.trump and f.goes_ahead(),
    "cover_ten": lambda f, ten: (
        ten in tens(suited(f.out, f.suit)) and rank(f.move) > rank(ten) and f.goes_ahead() and f.later
    ),
    "go_ahead": lambda f, card: card == f.best and not f.ours(f.leader) and f.is_smallest_winner(),
    "must_overtake": lambda f: f.ours(f.leader) and all(map(f.goes_ahead, f.cards)),
    "feed_sure": lambda f, seat, card: CLAIMS["feed_likely"](f, seat, card) and f.cannot_be_beaten(),
    "feed_likely": lambda f, seat, card: (
        tens([f.move])
        and (seat, card) == (f.leader, f.best)
        and f.ours(seat)
        and f.collects(seat)
        and not f.goes_ahead()
        and (f.cannot_be_beaten() or card[1] != f.led or f.is_highest_left(card))
    ),
    "keep_ten": lambda f, ten: ten in tens(f.cards) and not tens([f.move]),
    "partner_winning": lambda f, seat, card: (
        (seat, card) == (f.leader, f.best) and f.ours(seat) and f.is_small()
    ),
    "cannot_win": lambda f, card: (
        card == f.best and not f.ours(f.leader) and not any(map(f.goes_ahead, f.cards)) and f.is_small()
    ),
    "keep_trumps": lambda f: f.void and suited(f.cards, f.trump) and f.suit != f.trump and not f.stake,
    "partner_to_come": lambda f, seat: seat in f.later and f.ours(seat) and f.is_small(),
    "nothing_at_stake": lambda f: f.table and not f.stake and f.is_small(),
    "empty_suit": lambda f, suit: suited(f.hand, suit) == [f.move] and f.may_trump_later(),
    "partner_void": lambda f, seat, suit: (
        not f.table
        and seat in f.later
        and f.ours(seat)
        and f.suit == suit != f.trump
        and f.has_shown_void(seat, suit)
        and (not f.trump or suited(f.out, f.trump))
    ),
    "draw_trumps": lambda f, count, left: (
        not f.table
        and f.suit == f.trump
        and count == f.lengths[f.suit] == left - len(suited(f.out, f.suit)) < left
    ),
    "clear_the_way": lambda f, ten: (
        not f.table
        and ten in tens(suited(f.hand, f.suit))
        and any(rank(other) > rank(f.move) > rank(ten) for other in suited(f.out, f.suit))
    ),
    "no_ten_left": lambda f, suit: not f.table and suit == f.suit and "T" + suit not in [*f.out, *f.hand],
    "lead_long": lambda f, suit, count: (
        not f.table
        and suit == f.suit
        and count == f.lengths[suit] == max(f.lengths.values())
        and f.move[0] <= "9"
    ),
    "lead_short": lambda f, suit: (
        not f.table and suit == f.suit and f.lengths[suit] == min(f.lengths.values()) and f.may_trump_later()
    ),
}


def is_true(round_, move, reason, values):
    return bool(CLAIMS[reason](Facts(round_, move), **values))
