"""What a player who counts cards knows about the open trick."""

from collections import Counter

from ..rules import Card, Suit, View
from ..rules.cards import is_ten, rank_of, suit_of
from ..rules.position import team_of


def unseen_cards(view: View) -> Counter[Card]:
    """The cards that the seat neither holds nor has seen played."""
    unseen = Counter(view.rules.pack)
    played = [card for trick in (*view.tricks, view.trick) for card in trick.cards]
    for card in (*played, *view.hand, *([view.hidden] if view.hidden else [])):
        unseen[card] -= 1
        if unseen[card] <= 0:
            unseen.pop(card)
    return unseen


class Count:
    """The card count of the player to move: unseen cards, known voids, and the state of the open trick."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        trick, players = view.trick, view.rules.players
        self.view, self.seat = view, view.seat
        self.unseen = unseen_cards(view)
        self.voids = view.voids()
        self.trump = view.trump.suit if view.trump else None
        self.opponents_to_come = [
            (self.seat + step) % players for step in range(1, players - len(trick.cards), 2)
        ]
        self.partner_to_come = len(trick.cards) + 2 < players
        self.best = None if trick.winner is None else trick.cards[(trick.winner - trick.leader) % players]
        self.partner_ahead = trick.winner is not None and team_of(trick.winner) == team_of(self.seat)
        self.tens_at_stake = len(view.pile.tens) + sum(map(is_ten, trick.cards))
        self.is_void = trick.led is not None and all(suit_of(card) != trick.led for card in view.hand)
        self.is_cutting = self.is_void and self.trump is None and view.rules.method.when_void == "cut"

    def beats(self, card: Card) -> bool:
        """Whether the card would take the lead in the trick."""
        return self.is_cutting or self.view.trick_with(card).winner == self.seat

    def takes_tens(self, winner: int | None) -> bool:
        """Whether that seat takes the tens by winning this trick. Dehla Pakad may leave them in the pile."""
        view = self.view
        return (
            not view.rules.has_pile or winner == view.pile.seat or len(view.tricks) + 1 == view.rules.tricks
        )

    def is_exposed(self, suit: Suit) -> bool:
        """Whether an opponent who has still to play has shown a void in this suit."""
        return any((opponent, suit) in self.voids for opponent in self.opponents_to_come)

    def is_top(self, card: Card) -> bool:
        """Whether no unseen card of its suit beats it. An unseen twin beats it, since the later card wins."""
        return not any(
            suit_of(other) == suit_of(card) and rank_of(other) >= rank_of(card) for other in self.unseen
        )

    def looks_safe(self, card: Card) -> bool:
        """Whether the card, once ahead, stays ahead unless an opponent has a void not yet shown."""
        if not self.opponents_to_come:
            return True
        led = self.view.trick.led or suit_of(card)
        exposed = self.is_exposed(led)
        if suit_of(card) == self.trump:
            return self.is_top(card) or (led != self.trump and not exposed)
        return self.is_top(card) and not exposed

    def is_sure(self, card: Card) -> bool:
        """Whether the card, once ahead, stays ahead however the unseen cards lie."""
        suit = suit_of(card)
        trumps_out = any(suit_of(other) == self.trump for other in self.unseen)
        for opponent in self.opponents_to_come:
            may_trump = self.trump is None or (trumps_out and (opponent, self.trump) not in self.voids)
            may_top = not self.is_top(card) and (opponent, suit) not in self.voids
            if may_top or (may_trump and suit != self.trump):
                return False
        return True
