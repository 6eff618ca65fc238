"""A hint in one sentence that a child can follow. docs/learning.md lists the reasons."""

from collections.abc import Mapping, Sequence

from mendikot_shared.rules.cards import is_card, split_move
from mendikot_shared.rules.notation import SUIT_NAMES

from .terms import face

_NO_REASON = ("{do}", "there is no simple reason, but it tends to work out best")

# What to do, and why. {do} is the move as an order, {move} its card, and {name} the player in `seat`.
REASONS = {
    "only_move": ("{do}", "it is the only card you may play"),
    "all_alike": ("{do}", "the cards you may play are all as good as each other"),
    "long_trump": ("{do}", "you hold {count} {suit}, and your longest suit makes a good trump"),
    "high_trump": ("{do}", "with {suit} as trump, no card ranks above your {card}"),
    "ten_trump": ("{do}", "with {suit} as trump, your ten of {suit} is easier to bring home"),
    "cut_with_ten": ("Cut with {move}", "it makes {suit} trump, so your ten goes ahead at once"),
    "ask_for_ten": ("{do}", "only a trump lets you win {ten}"),
    "ask_to_win": ("{do}", "the other team is winning, and only a trump lets you beat them"),
    "ask_for_own": ("{do}", "that turns your {suit} into trumps"),
    "take_pile": ("{do}", "if it wins this trick, you take the pile with {tens} in it"),
    "stop_pile": ("{do}", "it goes ahead of {name}, who is about to take the pile"),
    "ten_home": ("Bring {move} home", "the other team cannot beat it"),
    "trump_with_ten": ("Trump with {move}", "only someone else with no {suit} could take it from you"),
    "win_ten": ("{do}", "it wins {ten} for your team, for sure"),
    "fight_for_ten": ("{do}", "{ten} is in this trick, and this puts you ahead"),
    "guard_ten": ("{do}", "{ten} is in this trick, and your partner's card could be beaten"),
    "deciding_trick": ("{do}", "tens are level, and this makes {count} tricks, enough to win the round"),
    "win_cheaply": ("{do}", "it is your smallest card that wins, so you keep the bigger ones"),
    "sure_trick": ("{do}", "the other team cannot beat it"),
    "top_card": ("{do}", "nobody else has a higher card of that suit"),
    "hunt_ten": ("Lead {move}", "nobody else has a higher one, and it may catch {ten}"),
    "trump_in": ("Trump with {move}", "you have no {suit}, and it puts you ahead"),
    "cover_ten": ("{do}", "it is above {ten}, so the other team cannot win this trick with it"),
    "go_ahead": ("{do}", "it is your smallest card that takes the lead from {card}"),
    "must_overtake": ("{do}", "you cannot help beating your partner, so use a small card"),
    "feed_sure": ("Give {move} to your partner", "the other team cannot beat their {card}"),
    "feed_likely": ("Give {move} to your partner", "only a surprise trump can beat their {card}"),
    "keep_ten": ("{do}", "it keeps your {ten} back for a safer trick"),
    "partner_winning": ("{do}", "your partner is ahead with {card}, so you need not play higher"),
    "cannot_win": ("{do}", "you cannot beat {card}, so do not spend more than you must"),
    "keep_trumps": ("{do}", "there is no ten in this trick yet, so save your trumps"),
    "partner_to_come": ("{do}", "your partner has still to play, so keep your bigger cards"),
    "nothing_at_stake": ("{do}", "there is no ten in this trick yet, so keep your bigger cards"),
    "empty_suit": ("{do}", "it is the last of your {suit}, so next time you may trump them"),
    "partner_void": ("Lead {move}", "your partner {name} has no {suit}, and may trump it"),
    "draw_trumps": (
        "Lead {move}",
        "you hold {count} of the {left} trumps left, and this makes others use theirs",
    ),
    "clear_the_way": ("Lead {move}", "it may pull out a bigger card, and clear the way for your {ten}"),
    "no_ten_left": ("Lead {move}", "no ten of {suit} is left to lose"),
    "lead_long": ("Lead {move}", "you hold {count} {suit}, so you can spare a small one"),
    "lead_short": ("Lead {move}", "you are short of {suit}, and once they are gone you may trump"),
}


def explain(move: str, reason: str, values: Mapping[str, str | int], names: Sequence[str]) -> str:
    """The sentence for a hint. Whatever a server sends, this answers and does not raise."""
    return "{}: {}.".format(*advice(move, reason, values, names))


def advice(move: str, reason: str, values: Mapping[str, str | int], names: Sequence[str]) -> tuple[str, str]:
    """The two halves of a hint: what to do, and why."""
    words = {"do": _order(move), **_words(values, names)}
    if is_card(move):
        words["move"] = face(move)
    try:
        do, why = (half.format_map(words) for half in REASONS[reason])
    except KeyError:
        do, why = (half.format_map(words) for half in _NO_REASON)
    return do, why


def _order(move: str) -> str:
    verb, what = split_move(move)
    if verb in ("play", "hide") and is_card(what):
        return f"{verb.title()} {face(what)}"
    if verb == "call" and what in SUIT_NAMES:
        return f"Call {SUIT_NAMES[what]}"
    return "Ask for the hidden card" if verb == "ask" else "Try this move"


def _words(values: Mapping[str, str | int], names: Sequence[str]) -> dict[str, str]:
    """The values that make sense, as words. A sentence that needs any other is not used."""
    words: dict[str, str] = {}
    for key, value in values.items():
        match key, value:
            case "card" | "ten", str(card) if is_card(card):
                words[key] = face(card)
            case "suit", str(suit) if suit in SUIT_NAMES:
                words[key] = SUIT_NAMES[suit]
            case "seat", int(seat) if 0 <= seat < len(names):
                words["name"] = names[seat]
            case "count" | "left", int(number) if 0 < number < 100:
                words[key] = str(number)
    if count := words.get("count"):
        words["tens"] = "a ten" if count == "1" else f"{count} tens"
    return words
