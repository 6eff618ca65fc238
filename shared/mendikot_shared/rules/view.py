"""What one seat may know of a round. People, bots and hints all get this, and nothing else."""

from msgspec.structs import replace

from .cards import HIDE_BLIND, Card, Move, Suit, suit_of
from .position import PublicFacts, Round
from .round import legal_moves


class View(PublicFacts, frozen=True, kw_only=True):
    """The public facts and one seat's own cards. No field can hold another hand."""

    face_down: bool = False  # the eldest's hidden card is lying on the table
    seat: int | None = None  # None for a watcher
    hand: tuple[Card, ...] = ()
    hidden: Card | None = None  # only in the view of the seat that chose it
    legal: tuple[Move, ...] = ()  # only on the seat's own turn

    def public(self) -> "View":
        """The same moment, as a watcher sees it."""
        return _from_facts(self, face_down=self.face_down)

    def voids(self) -> set[tuple[int, Suit]]:
        """The (seat, suit) pairs known to be missing from a hand now."""
        players, shown = self.rules.players, set()
        for number, trick in enumerate((*self.tricks, self.trick)):
            for turn, (seat, card) in enumerate(trick.plays(players)):
                played = number * players + turn
                if played < (self.second_deal or 0):
                    continue
                suits = {suit_of(trick.cards[0])}
                if trump := self.trump:
                    if trump.how == "asked" and played == trump.since:
                        suits.add(trump.suit)
                    if self.rules.method.opening == "hide" and seat == self.eldest and played < trump.since:
                        # The hidden card has since returned to the eldest's hand.
                        suits.discard(trump.suit)
                if suit_of(card) != trick.led:
                    shown |= {(seat, suit) for suit in suits - {suit_of(card)}}
        return shown


def view_of(round_: Round, seat: int | None) -> View:
    """Return a seat's view, or a watcher's for None. It starts from public facts, so it holds no secret."""
    public = _from_facts(round_, face_down=round_.hidden is not None)
    return public if seat is None else with_own_cards(public, round_, seat)


def with_own_cards(public: View, round_: Round, seat: int) -> View:
    if round_.awaits_blind_card:
        # The hand is not shown yet, or the eldest would see which card left it.
        return replace(public, seat=seat, legal=(HIDE_BLIND,) if seat == round_.eldest else ())
    return replace(
        public,
        seat=seat,
        hand=round_.hands[seat],
        hidden=round_.hidden if seat == round_.eldest and not round_.rules.is_blind else None,
        legal=legal_moves(round_) if seat == round_.to_move else (),
    )


def _from_facts(facts: PublicFacts, face_down: bool) -> View:
    return View(
        rules=facts.rules,
        dealer=facts.dealer,
        to_move=facts.to_move,
        trick=facts.trick,
        tricks=facts.tricks,
        trump=facts.trump,
        second_deal=facts.second_deal,
        tens=facts.tens,
        tricks_won=facts.tricks_won,
        pile=facts.pile,
        face_down=face_down,
    )
