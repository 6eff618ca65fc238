"""What the coach says at a table."""

from collections.abc import Sequence

from mendikot_protocol.replies import Why
from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import is_card

from ..text import Text, msg, plural, sentences
from . import hints
from .reasons import REASONS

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
    "short_trump": plural(
        "That makes {suit} trump, and you hold only {count}.",
        "That makes {suit} trump, and you hold only {count}.",
        0,
    ),
}
_COSTLY = msg("That looks costly.")  # for a warning that only a newer server knows


def warning(move: Move, why: Why, names: Sequence[str]) -> Text:
    question = msg("Play it anyway?") if is_card(move) else msg("Do it anyway?")
    return sentences(hints.filled(WARNINGS.get(why.code), why.values, names) or _COSTLY, question)


def praise(why: Why, names: Sequence[str], in_public: bool) -> Text:
    """A reason tells of the hand, so it is left out where others share the screen."""
    reason = None if in_public else hints.filled(REASONS.get(why.code), why.values, names)
    # Translators: {reason} is the second half of a hint, such as "the other team cannot beat it".
    return msg("Good move: {reason}.", reason=reason) if reason else msg("Good move!")
