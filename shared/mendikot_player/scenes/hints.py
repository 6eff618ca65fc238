"""A hint in one sentence that a child can follow: an instruction and a reason.

docs/learning.md lists the reasons. The review gives the same ones for a good or a better move.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mendikot_shared.rules.cards import SUITS, is_card, split_move

from ..text import CardName, Message, SuitName, Text, msg, plural
from ..text.render import PLACEHOLDER
from ..text.values import Value


class Instruction(Enum):
    PLAY = auto()
    HIDE = auto()
    CALL = auto()
    ASK = auto()
    UNKNOWN = auto()  # a kind of move that only a newer server knows
    # A reason may put the playing of a card in one of these ways.
    LEAD = auto()
    CUT = auto()
    TRUMP = auto()
    BRING_HOME = auto()
    GIVE = auto()


class Advice(NamedTuple):
    instruction: Instruction
    move: Value  # the card or the suit that the instruction names
    why: Text


_INSTRUCTIONS = {
    # Translators: the first half of a hint. {move} is a card, except after "Call", where it is a suit.
    Instruction.PLAY: msg("Play {move}"),
    Instruction.HIDE: msg("Hide {move}"),
    Instruction.CALL: msg("Call {move}"),
    Instruction.ASK: msg("Ask for the hidden card"),
    Instruction.UNKNOWN: msg("Try this move"),
    Instruction.LEAD: msg("Lead {move}"),
    Instruction.CUT: msg("Cut with {move}"),
    Instruction.TRUMP: msg("Trump with {move}"),
    Instruction.BRING_HOME: msg("Bring {move} home"),
    Instruction.GIVE: msg("Give {move} to your partner"),
}

_INSTRUCTION_FOR_REASON = {
    "cut_with_ten": Instruction.CUT,
    "ten_home": Instruction.BRING_HOME,
    **dict.fromkeys(("trump_with_ten", "trump_in"), Instruction.TRUMP),
    **dict.fromkeys(("feed_sure", "feed_likely"), Instruction.GIVE),
    **dict.fromkeys(
        (
            "hunt_ten",
            "partner_void",
            "draw_trumps",
            "clear_the_way",
            "no_ten_left",
            "lead_long",
            "lead_short",
        ),
        Instruction.LEAD,
    ),
}

_NO_REASON = msg("there is no simple reason, but it tends to work out best")

# The count of a plural message is filled in with its other values.
REASONS = {
    # Translators: the second half of a hint, as are the clauses that follow. "It" is the card to play, {card}
    # and {ten} are other cards, and {name} is a player.
    "only_move": msg("it is the only card you may play"),
    "all_alike": msg("the cards you may play are all as good as each other"),
    "long_trump": plural(
        "you hold {count} {suit}, and your longest suit makes a good trump",
        "you hold {count} {suit}, and your longest suit makes a good trump",
        0,
    ),
    "high_trump": msg("with {suit} as trump, no card ranks above your {card:bare}"),
    "ten_trump": msg("with {suit} as trump, your ten of {suit} is easier to bring home"),
    "cut_with_ten": msg("it makes {suit} trump, so your ten goes ahead at once"),
    "ask_for_ten": msg("only a trump lets you win {ten}"),
    "ask_to_win": msg("the other team is winning, and only a trump lets you beat them"),
    "ask_for_own": msg("that turns your {suit} into trumps"),
    "take_pile": plural(
        "if it wins this trick, you take the pile with a ten in it",
        "if it wins this trick, you take the pile with {count} tens in it",
        0,
    ),
    "stop_pile": msg("it goes ahead of {name}, who is about to take the pile"),
    "ten_home": msg("the other team cannot beat it"),
    "trump_with_ten": msg("only someone else with no {suit} could take it from you"),
    "win_ten": msg("it wins {ten} for your team, for sure"),
    "fight_for_ten": msg("{ten} is in this trick, and this puts you ahead"),
    "guard_ten": msg("{ten} is in this trick, and your partner's card could be beaten"),
    "deciding_trick": plural(
        "tens are level, and this makes {count} trick, enough to win the round",
        "tens are level, and this makes {count} tricks, enough to win the round",
        0,
    ),
    "win_cheaply": msg("it is your smallest card that wins, so you keep the bigger ones"),
    "sure_trick": msg("the other team cannot beat it"),
    "top_card": msg("nobody else has a higher card of that suit"),
    "hunt_ten": msg("nobody else has a higher one, and it may catch {ten}"),
    "trump_in": msg("you have no {suit}, and it puts you ahead"),
    "cover_ten": msg("it is above {ten}, so the other team cannot win this trick with it"),
    "go_ahead": msg("it is your smallest card that takes the lead from {card}"),
    "must_overtake": msg("you cannot help beating your partner, so use a small card"),
    "feed_sure": msg("the other team cannot beat their {card:bare}"),
    "feed_likely": msg("only a surprise trump can beat their {card:bare}"),
    "keep_ten": msg("it keeps your {ten:bare} back for a safer trick"),
    "partner_winning": msg("your partner is ahead with {card}, so you need not play higher"),
    "cannot_win": msg("you cannot beat {card}, so do not spend more than you must"),
    "keep_trumps": msg("there is no ten in this trick yet, so save your trumps"),
    "partner_to_come": msg("your partner has still to play, so keep your bigger cards"),
    "nothing_at_stake": msg("there is no ten in this trick yet, so keep your bigger cards"),
    "empty_suit": msg("it is the last of your {suit}, so next time you may trump them"),
    "partner_void": msg("your partner {name} has no {suit}, and may trump it"),
    "draw_trumps": plural(
        "you hold {count} of the {left} trumps left, and this makes others use theirs",
        "you hold {count} of the {left} trumps left, and this makes others use theirs",
        0,
    ),
    "clear_the_way": msg("it may pull out a bigger card, and clear the way for your {ten:bare}"),
    "no_ten_left": msg("no ten of {suit} is left to lose"),
    "lead_long": plural(
        "you hold {count} {suit}, so you can spare a small one",
        "you hold {count} {suit}, so you can spare a small one",
        0,
    ),
    "lead_short": msg("you are short of {suit}, and once they are gone you may trump"),
}


def explain(move: str, reason: str, values: Mapping[str, str | int], names: Sequence[str]) -> Text:
    """The sentence for a hint. Whatever a server sends, this answers and does not raise."""
    advice = advise(move, reason, values, names)
    instruction = _INSTRUCTIONS[advice.instruction].fill(move=advice.move)
    # Translators: a hint: "Play 5♣: it is the only card you may play."
    return msg("{instruction}: {reason}.", instruction=instruction, reason=advice.why)


def advise(move: str, reason: str, values: Mapping[str, str | int], names: Sequence[str]) -> Advice:
    """The parts of a hint. A reason that is unknown, or does not fit its move or values, is not given."""
    instruction, named = _plain_instruction(move)
    why, known = REASONS.get(reason), readable_values(values, names)
    if why is None or not _needs(why) <= known.keys():
        return Advice(instruction, named, _NO_REASON)
    if reason in _INSTRUCTION_FOR_REASON and not is_card(move):
        return Advice(instruction, named, _NO_REASON)
    return Advice(_INSTRUCTION_FOR_REASON.get(reason, instruction), named, why.fill(**known))


def readable_values(values: Mapping[str, str | int], names: Sequence[str] = ()) -> dict[str, Value]:
    """A reason's values as a message takes them, less any that make no sense."""
    known: dict[str, Value] = {}
    for key, value in values.items():
        match key, value:
            case "card" | "ten", str(card) if is_card(card):
                known[key] = CardName(card)
            case "suit", str(suit) if suit in tuple(SUITS):
                known[key] = SuitName(suit)
            case "seat", int(seat) if 0 <= seat < len(names):
                known["name"] = names[seat]
            case "count" | "left", int(number) if 0 < number < 100:
                known[key] = number
    return known


def _plain_instruction(move: str) -> tuple[Instruction, Value]:
    match split_move(move):
        case "play", card if is_card(card):
            return Instruction.PLAY, CardName(card)
        case "hide", card if is_card(card):
            return Instruction.HIDE, CardName(card)
        case "call", suit if suit in tuple(SUITS):
            return Instruction.CALL, SuitName(suit)
        case "ask", _:
            return Instruction.ASK, ""
    return Instruction.UNKNOWN, ""


def _needs(message: Message) -> set[str]:
    return {found[1] for found in PLACEHOLDER.finditer(message.many or message.english)}
