"""The facts beside the table: trump, tens and tricks. No name appears here, so none can displace them."""

from msgspec import Struct

from mendikot_shared.rules import Card, Suit, View
from mendikot_shared.rules.cards import TENS
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.memory import Memory

from ..text import CardName, Joint, SuitName, Text, listed, msg, msg_in
from ..text.names import rank_face

_HOW_TRUMP_CAME = {
    # Translators: these say how the trump suit was found, and follow its name.
    "cut": msg("from a cut"),
    "turned-up": msg("turned up"),
    "asked": msg("asked for"),
    "drawn": msg("drawn"),
    "called": msg("called"),
}
_CARD_THAT_SET_TRUMP = {
    "turned-up": msg("{card} turned up"),
    "asked": msg("{card} asked for"),
    "drawn": msg("{card} drawn"),
}


class TrumpFacts(Struct, frozen=True, omit_defaults=True):
    brief: Text  # the suit's name, or a word or two while there is no trump
    notes: tuple[Text, ...]  # how it came to be, or why there is none: wordings, the fullest first
    suit: Suit | None = None
    face_down: bool = False
    hidden: Card | None = None  # only for the person who hid it
    unseen: Text | None = None  # the memory aid's list of the trumps in other hands


class LastTrick(Struct, frozen=True):
    cards: tuple[Card, ...]  # in the order played
    winner: int  # the place among them of the card that won
    team: int


class Facts(Struct, frozen=True):
    trump: TrumpFacts
    tens: tuple[tuple[Card, ...], tuple[Card, ...]]  # taken, by team
    tens_in_pile: tuple[Card, ...] | None  # None in a game with no pile
    tens_in_play: tuple[Card, ...]
    tricks: tuple[int, int]
    majority: int  # of the round's tricks
    last_trick: LastTrick | None


def facts_of(view: View, memory: Memory | None) -> Facts:
    rules, last = view.rules, None
    in_play = list(TENS * rules.packs)
    for ten in (*view.tens[0], *view.tens[1], *view.pile.tens):
        if ten in in_play:
            in_play.remove(ten)
    if view.tricks:
        trick, winner = view.tricks[-1], view.tricks[-1].winner or 0
        last = LastTrick(trick.cards, (winner - trick.leader) % rules.players, team_of(winner))
    pile = view.pile.tens if rules.has_pile else None
    majority = rules.tricks // 2 + 1
    return Facts(_trump(view, memory), view.tens, pile, tuple(in_play), view.tricks_won, majority, last)


def _trump(view: View, memory: Memory | None) -> TrumpFacts:
    if trump := view.trump:
        notes: list[Text] = [_HOW_TRUMP_CAME[trump.how]] if trump.how in _HOW_TRUMP_CAME else []
        if trump.card and trump.how in _CARD_THAT_SET_TRUMP:
            notes.insert(0, _CARD_THAT_SET_TRUMP[trump.how].fill(card=CardName(trump.card)))
        name = msg_in("suit alone", "{suit:cap}", suit=SuitName(trump.suit))
        return TrumpFacts(name, tuple(notes), trump.suit, unseen=_unseen(memory) if memory else None)
    if view.hidden:
        card = CardName(view.hidden)
        return TrumpFacts(card, (msg("You hid {card}", card=card),), face_down=True, hidden=view.hidden)
    if view.face_down:
        note = msg("Hidden blind") if view.rules.is_blind else msg("Hidden card")
        return TrumpFacts(msg("hidden"), (note,), face_down=True)
    opening = {"hide": msg("Being hidden"), "call": msg("Being called")}.get(view.rules.method.opening or "")
    return TrumpFacts(msg("not yet"), (opening or msg("Not yet"),))


def _unseen(memory: Memory) -> Text:
    if not memory.trumps:
        return msg("Unseen: none")
    # Translators: the trumps that are still in other hands: "Unseen: A Q 7".
    return msg("Unseen: {ranks}", ranks=listed(map(rank_face, memory.trumps), Joint.SPACE))
