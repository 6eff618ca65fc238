"""Hints: asking for one, and its one sentence that a child can follow, an instruction and a reason.

docs/protocol.md lists the reasons. The review gives the same ones for a good or a better move.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Hint, Reply, Why
from mendikot_shared.rules.cards import SUITS, is_card, split_move

from ..core.actions import Action, inserted
from ..core.offers import ActionId, Group, Offer
from ..core.session.connection import Connection
from ..core.session.refusals import refusal
from ..core.session.turns import Advice
from ..table.feature import Feature
from ..text import CardName, Message, SuitName, Text, Value, msg, same_plural
from ..text.render import PLACEHOLDER
from .reasons import REASONS

HINT_SECONDS = 7  # a little longer than the server waits for its worker

HINT = Offer(ActionId.HINT, msg("Give me a hint"), "hint", "i", msg("hint"), group=Group.PLAY)
_NO_REASON = msg("there is no simple reason, but it tends to work out best")

WARNINGS = {
    # Translators: the coach's warnings, before a move is made. {name} is an opponent, who played {card}.
    "loses_ten": msg("{name}'s {card:bare} will catch your {ten:bare}."),
    "leaves_ten": msg("{name}'s {card:bare} will take {ten}, and you can stop it."),
    "gave_ten": msg("The other team is winning, and may catch your {ten:bare}."),
    "risked_ten": msg("The other team may well catch your {ten:bare}."),
    "missed_ten": msg("That leaves the other team ahead, with {ten} at stake."),
    "missed_trick": msg("That lets go a trick that your team needs."),
    "missed_feed": msg("Your partner is winning, so this is a good time for {ten}."),
    "beat_partner": msg("Your partner is winning already, and that beats their card."),
    "short_trump": same_plural("That makes {suit} trump, and you hold only {count}."),
}


class HintParts(NamedTuple):
    verb: str  # a key of _INSTRUCTIONS
    move: Value  # the card or the suit that follows it
    why: Text


_INSTRUCTIONS = {
    # Translators: the first half of a hint. {move} is a card, except after "Call", where it is a suit.
    "play": msg("Play {move}"),
    "hide": msg("Hide {move}"),
    "call": msg("Call {move}"),
    "ask": msg("Ask for the hidden card"),
    "": msg("Try this move"),  # a kind of move that only a newer server knows
    "lead": msg("Lead {move}"),
    "cut": msg("Cut with {move}"),
    "trump": msg("Trump with {move}"),
    "bring_home": msg("Bring {move} home"),
    "give": msg("Give {move} to your partner"),
}
# Some reasons have a verb of their own for playing a card.
_VERBS = {
    "cut": ("cut_with_ten",),
    "bring_home": ("ten_home",),
    "trump": ("trump_with_ten", "trump_in"),
    "give": ("feed_sure", "feed_likely", "ten_to_partner"),
    "lead": (
        "hunt_ten",
        "partner_void",
        "draw_trumps",
        "clear_the_way",
        "no_ten_left",
        "lead_long",
        "lead_short",
    ),
}


def explain_hint(hint: Hint, names: Sequence[str]) -> Text:
    """A newer server may give a deciding reason that is unknown here. Then its general one is used."""
    why = hint.why if hint.why and hint.why.code in REASONS else Why(hint.reason, hint.values)
    return explain(hint.move, why.code, why.values, names)


def explain(move: str, reason: str, values: Mapping[str, str | int], names: Sequence[str]) -> Text:
    """The sentence for a hint. Whatever a server sends, this answers and does not raise."""
    advice = advise(move, reason, values, names)
    instruction = _INSTRUCTIONS[advice.verb].fill(move=advice.move)
    # Translators: a hint: "Play 5♣: it is the only card you may play."
    return msg("{instruction}: {reason}.", instruction=instruction, reason=advice.why)


def advise(move: str, reason: str, values: Mapping[str, str | int], names: Sequence[str]) -> HintParts:
    """The parts of a hint. A reason that is unknown, or does not fit its move or values, is not given."""
    verb, named = _verb_and_name(move)
    own_verb = next((own for own, reasons in _VERBS.items() if reason in reasons), None)
    why = filled(REASONS.get(reason), values, names)
    if why is None or (own_verb and not is_card(move)):
        return HintParts(verb, named, _NO_REASON)
    return HintParts(own_verb or verb, named, why)


def filled(message: Message | None, values: Mapping[str, str | int], names: Sequence[str]) -> Text | None:
    """The message with these values, unless it needs one that is missing or makes no sense."""
    known = readable_values(values, names)
    return message.fill(**known) if message and _needs(message) <= known.keys() else None


def readable_values(values: Mapping[str, str | int], names: Sequence[str] = ()) -> dict[str, Value]:
    """A reason's values as a message takes them, less any that make no sense."""
    known: dict[str, Value] = {}
    for key, value in values.items():
        match key, value:
            case "card" | "ten", str(card) if is_card(card):
                known[key] = CardName(card)
            case "rival", str(move) if named := _verb_and_name(move)[1]:
                known[key] = named
            case "suit" | "other", str(suit) if suit in tuple(SUITS):
                known[key] = SuitName(suit)
            case "seat", int(seat) if 0 <= seat < len(names):
                known["name"] = names[seat]
            case "count" | "left", int(number) if 0 < number < 100:
                known[key] = number
    return known


def _verb_and_name(move: str) -> tuple[str, Value]:
    verb, what = split_move(move)
    if verb in ("play", "hide") and is_card(what):
        return verb, CardName(what)
    if verb == "call" and what in tuple(SUITS):
        return verb, SuitName(what)
    return verb if verb == "ask" else "", ""


def _needs(message: Message) -> set[str]:
    return {found[1] for found in PLACEHOLDER.finditer(message.many or message.english)}


class Hints(Feature):
    def hear(self, player: Connection, reply: Reply | None) -> bool:
        session = self.session
        if isinstance(reply, Hint) and session.table and reply.position == session.table.position:
            session.turns.advice = Advice(
                reply.move, msg("Hint: {hint}", hint=explain_hint(reply, session.names))
            )
        return False

    def actions(self, usual: list[Action]) -> list[Action]:
        table = self.session.table
        if not (table and table.hints and self.session.turns.legal):
            return usual
        return inserted(usual, [Action(HINT, self._ask, (table.position,))], (ActionId.UNDO, ActionId.PAUSE))

    def why_not_offered(self, asked: str) -> Text | None:
        if asked not in (HINT.key, HINT.word) or self.session.table is None:
            return None
        return (
            msg("You can ask for a hint on your turn.")
            if self.session.table.hints
            else refusal(Code.HINTS_OFF)
        )

    async def _ask(self, position: int) -> None:
        turns = self.session.turns
        self.session.send(requests.GetHint(position))
        await self.session.until(lambda: turns.advice or not turns.legal, HINT_SECONDS)
