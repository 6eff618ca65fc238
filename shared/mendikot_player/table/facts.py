"""The facts beside the table: trump, tens and tricks. No name appears here, so none can displace them."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from mendikot_shared.rules import Card, Suit, View
from mendikot_shared.rules.cards import TENS
from mendikot_shared.rules.position import Trick, team_of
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


class PastTrick(Struct, frozen=True):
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
    last_trick: PastTrick | None


def facts_of(view: View, memory: Memory | None) -> Facts:
    rules = view.rules
    return Facts(
        trump=_trump(view, memory),
        tens=view.tens,
        tens_in_pile=view.pile.tens if rules.has_pile else None,
        tens_in_play=_tens_in_play(rules.packs, view.tens[0] + view.tens[1] + view.pile.tens),
        tricks=view.tricks_won,
        majority=rules.tricks // 2 + 1,
        last_trick=_last_trick(view.tricks[-1]) if view.tricks else None,
    )


@lru_cache(maxsize=256)  # every phone at a table asks the same after each card
def _tens_in_play(packs: int, taken: tuple[Card, ...]) -> tuple[Card, ...]:
    in_play = list(TENS * packs)
    for ten in taken:
        if ten in in_play:
            in_play.remove(ten)
    return tuple(in_play)


def _last_trick(trick: Trick) -> PastTrick:
    winner = trick.winner or 0
    return PastTrick(trick.cards, (winner - trick.leader) % len(trick.cards), team_of(winner))


def _trump(view: View, memory: Memory | None) -> TrumpFacts:
    if trump := view.trump:
        known = _known_trump(trump.suit, trump.how, trump.card)
        return replace(known, unseen=_unseen(memory)) if memory else known
    if view.hidden:
        card = CardName(view.hidden)
        return TrumpFacts(card, (msg("You hid {card}", card=card),), face_down=True, hidden=view.hidden)
    if view.face_down:
        note = msg("Hidden blind") if view.rules.is_blind else msg("Hidden card")
        return TrumpFacts(msg("hidden"), (note,), face_down=True)
    opening = {"hide": msg("Being hidden"), "call": msg("Being called")}.get(view.rules.method.opening or "")
    return TrumpFacts(msg("not yet"), (opening or msg("Not yet"),))


@lru_cache(maxsize=256)
def _known_trump(suit: Suit, how: str, card: Card | None) -> TrumpFacts:
    notes: list[Text] = [_HOW_TRUMP_CAME[how]] if how in _HOW_TRUMP_CAME else []
    if card and how in _CARD_THAT_SET_TRUMP:
        notes.insert(0, _CARD_THAT_SET_TRUMP[how].fill(card=CardName(card)))
    return TrumpFacts(msg_in("suit alone", "{suit:cap}", suit=SuitName(suit)), tuple(notes), suit)


def _unseen(memory: Memory) -> Text:
    if not memory.trumps:
        return msg("Unseen: none")
    # Translators: the trumps that are still in other hands: "Unseen: A Q 7".
    return msg("Unseen: {ranks}", ranks=listed(map(rank_face, memory.trumps), Joint.SPACE))
