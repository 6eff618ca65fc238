"""The parts of a round. All of them are immutable; `round.py` gives the next position."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from .cards import Card, Move, Suit, of_suit, rank_of, suit_of
from .options import Rules
from .trump import Trump


def team_of(seat: int) -> int:
    return seat % 2


class Deal(Struct, frozen=True):
    """Everything that chance decides in a round."""

    dealer: int
    hands: tuple[tuple[Card, ...], ...]  # by seat, in the order dealt
    drawn: Card | None = None


class Trick(Struct, frozen=True):
    leader: int
    cards: tuple[Card, ...] = ()
    winner: int | None = None  # so far, until the trick is complete

    @property
    def led(self) -> Suit | None:
        return suit_of(self.cards[0]) if self.cards else None

    def plays(self, players: int) -> list[tuple[int, Card]]:
        """Each card with the seat that played it."""
        return [((self.leader + turn) % players, card) for turn, card in enumerate(self.cards)]


class Pile(Struct, frozen=True):
    """The tricks lying in the middle in Dehla Pakad."""

    tricks: int = 0
    tens: tuple[Card, ...] = ()
    seat: int | None = None  # takes the pile by winning the next trick too


class PublicFacts(Struct, frozen=True, kw_only=True):
    """What everyone at the table has seen of a round."""

    rules: Rules
    dealer: int
    to_move: int | None  # None once the round is over
    trick: Trick
    tricks: tuple[Trick, ...] = ()
    trump: Trump | None = None
    second_deal: int | None = None  # how many cards had been played before it
    tens: tuple[tuple[Card, ...], tuple[Card, ...]] = ((), ())  # taken, by team
    tricks_won: tuple[int, int] = (0, 0)
    pile: Pile = Pile()

    @property
    def eldest(self) -> int:
        return (self.dealer + 1) % self.rules.players

    @property
    def played(self) -> int:
        """How many cards have been played."""
        return len(self.tricks) * self.rules.players + len(self.trick.cards)

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def tens_won(self) -> tuple[int, int]:
        return len(self.tens[0]), len(self.tens[1])

    def trick_with(self, card: Card) -> Trick:
        """The trick if this card were played to it next, under the trump known now."""
        trick, players = self.trick, self.rules.players
        winner = (trick.leader + len(trick.cards)) % players
        # Only the card winning so far has to be beaten, so a discard made before trump was known stays one.
        if trick.winner is not None and not self._beats(
            card, trick.cards[(trick.winner - trick.leader) % players]
        ):
            winner = trick.winner
        return Trick(trick.leader, (*trick.cards, card), winner)

    def _beats(self, card: Card, best: Card) -> bool:
        if suit_of(card) == suit_of(best):
            return rank_of(card) >= rank_of(best)  # of two identical cards, the later
        return self.trump is not None and suit_of(card) == self.trump.suit


class Round(PublicFacts, frozen=True, kw_only=True):
    """The whole state of a round, every hand included. Players get a `View` of it."""

    deal: Deal
    hands: tuple[tuple[Card, ...], ...]
    hidden: Card | None = None
    moves: tuple[Move, ...] = ()

    @property
    def awaits_blind_card(self) -> bool:
        """Whether the card to hide is still to be drawn. Until then nobody has looked at their hand."""
        return self.rules.is_blind and not self.moves

    def holding(self, seat: int, hand: tuple[Card, ...]) -> Self:
        """The same round with another hand in that seat."""
        return replace(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))

    def is_void(self) -> bool:
        """Whether the player to move cannot follow the suit led."""
        led = self.trick.led
        return led is not None and self.to_move is not None and not of_suit(self.hands[self.to_move], led)
