"""Each rule's name, and what each of its values means. A row is one line of the lobby's rules."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_protocol.replies import TableInfo
from mendikot_protocol.setup import PACES
from mendikot_shared.rules import Rules
from mendikot_shared.rules.options import CHOICES, OPTIONS, PRESETS, applies

from ..core.profile import Preset
from ..text import Text, Verbatim, msg, msg_in, plural

LABELS: dict[str, Text] = {
    "preset": msg("Preset"),
    "game": msg("Game"),
    "players": msg("Players"),
    "packs": msg("Packs"),
    "trump": msg("Trump (hukum)"),
    "tie": msg("If tens tie"),
    "scoring": msg("Scoring"),
    # Translators: the score that wins the match follows this label.
    "target": msg("First to"),
    "minutes": msg("Clock"),
    "hide": msg("Hidden card"),
    # Translators: how many rounds the match lasts follows this label.
    "deals": msg_in("rule", "Rounds"),
    # Translators: what happens when the dealer's team loses every trick follows this label.
    "whitewashed": msg_in("rule", "Whitewashed"),
    "direction": msg("Direction"),
    "pace": msg("Pace"),
    # Translators: the game's word for hints.
    "hints": msg("Ideas"),
}

LEVEL_NAMES: dict[str, Text] = {
    "easy": msg_in("bot level", "easy"),
    "family": msg_in("bot level", "family"),
    "club": msg_in("bot level", "club"),
    "expert": msg_in("bot level", "expert"),
}

LEVELS: dict[str, Text] = {
    # Translators: whom a bot of each level suits.
    "easy": msg("suits children and first games"),
    "family": msg("suits those who play now and then"),
    "club": msg("suits regulars who count the cards"),
    "expert": msg("suits those who beat the club bot"),
}
_UNKNOWN = msg("a choice that this version does not know.")

_RARE = ("deals", "whitewashed", "direction")  # these come last, as few families change them
ROWS = ("preset", *(option for option in OPTIONS if option not in _RARE), "pace", "hints", *_RARE)

_OFFERED: dict[str, tuple[object, ...]] = CHOICES | {
    "minutes": (None, 10, 20, 30, 45, 60),
    "deals": (None, 4, 8, 12),
    "pace": tuple(PACES),
    "hints": (True, False),
}


class _Value(NamedTuple):
    name: Text
    meaning: Text  # a whole clause, shown after the name and a colon


_VALUES: dict[str, dict[object, _Value]] = {
    "preset": {
        "classic": _Value(msg("Classic"), msg("four players, cut hukum, first to 5.")),
        "band-hukum": _Value(msg("Band hukum"), msg("four players and a hidden trump card, first to 5.")),
        "quick": _Value(msg("Quick"), msg("the classic game, first to 3.")),
        "north-indian": _Value(
            msg("North Indian"), msg("Dehla Pakad, cut from the first five cards, and played for a kot.")
        ),
        "six": _Value(msg("Six players"), msg("two teams of three, with two packs.")),
        "eight": _Value(msg("Eight players"), msg("two teams of four, with two packs.")),
        None: _Value(msg("Your own"), msg("these rules are none of the presets.")),
    },
    "game": {
        "mendikot": _Value(msg("Mendikot"), msg("whoever wins a trick takes its tens at once.")),
        "dehla-pakad": _Value(
            msg("Dehla Pakad"),
            msg("tricks pile up in the middle until one player wins two running and takes the pile's tens."),
        ),
    },
    "players": {
        4: _Value(
            Verbatim(4), msg("two teams of two, with partners facing each other. Bots take the empty seats.")
        ),
        6: _Value(Verbatim(6), msg("two teams of three, in alternate seats. Bots take the empty seats.")),
        8: _Value(Verbatim(8), msg("two teams of four, in alternate seats. Bots take the empty seats.")),
    },
    "packs": {
        1: _Value(
            Verbatim(1),
            msg(
                "four tens to catch. Six or eight players leave out the twos, and may use two packs instead."
            ),
        ),
        2: _Value(
            Verbatim(2),
            msg("eight tens to catch, and 13 cards each. Of two identical cards, the later wins."),
        ),
    },
    "trump": {
        "cut": _Value(
            msg_in("trump rule", "Cut"),
            msg("no trump at first. The first card played by someone who cannot follow suit sets trump."),
        ),
        "band": _Value(
            # Translators: band hukum, the closed trump.
            msg_in("trump rule", "Band"),
            msg("the first player hides a card. When someone cannot follow suit, it is turned up as trump."),
        ),
        "band-ask": _Value(
            msg_in("trump rule", "Band (ask)"),
            msg(
                "a card is hidden. Someone who cannot follow suit may ask to see it, "
                "and must then play a trump."
            ),
        ),
        "open": _Value(
            msg_in("trump rule", "Open"),
            msg("a card drawn at random is shown before play, and its suit is trump."),
        ),
        "call": _Value(
            msg_in("trump rule", "Call"),
            msg("the first player looks at five cards and names trump. Then the rest are dealt."),
        ),
        "cut-five": _Value(
            msg_in("trump rule", "Cut from five"),
            msg("play starts with five cards each. The rest are dealt once someone has cut."),
        ),
    },
    "hide": {
        "chosen": _Value(
            msg_in("hidden card", "Chosen"), msg("the first player chooses which card to hide.")
        ),
        "blind": _Value(
            msg_in("hidden card", "Blind"),
            msg("it is drawn from the first player's hand before anyone looks, so nobody knows trump."),
        ),
    },
    "tie": {
        "tricks": _Value(
            msg("More tricks"),
            msg("when both teams take the same number of tens, the team with more tricks wins."),
        ),
        "non-dealers": _Value(
            msg("Non-dealers"), msg("when both teams take the same number of tens, the dealer's team loses.")
        ),
    },
    "scoring": {
        "points": _Value(
            msg("Points"),
            msg("1 for a round, 2 for all the tens (a mendikot), 3 for every trick (a whitewash)."),
        ),
        "kots": _Value(
            msg("Kots"),
            msg("only a kot scores. That is all the tens in one round, or seven rounds won running."),
        ),
    },
    "minutes": {None: _Value(msg_in("clock", "None"), msg("the match is played to the target."))},
    "deals": {None: _Value(msg_in("rounds", "No limit"), msg("the match lasts as many rounds as it takes."))},
    "whitewashed": {
        "deals-again": _Value(
            msg("Deals again"), msg("a dealer whose team loses every trick deals again, as after any loss.")
        ),
        "partner-deals": _Value(
            msg("Partner deals"), msg("a dealer whose team loses every trick passes the deal to a partner.")
        ),
    },
    "direction": {
        "anticlockwise": _Value(msg("Anticlockwise"), msg("the next player sits on your right.")),
        "clockwise": _Value(msg("Clockwise"), msg("the next player sits on your left.")),
    },
    "pace": {
        "slow": _Value(
            msg("Slow"), msg("bots take their time, and each trick stays on the table for longer.")
        ),
        "normal": _Value(msg("Normal"), msg("bots play at about the speed of people.")),
        "fast": _Value(msg("Fast"), msg("short pauses, for those who know the game.")),
        "instant": _Value(msg("Instant"), msg("no pauses at all.")),
    },
    "hints": {
        True: _Value(
            msg_in("ideas", "Allowed"),
            msg("anyone may ask for an idea on their turn, and the others see that they did."),
        ),
        False: _Value(msg_in("ideas", "Off"), msg("nobody can ask the computer for an idea.")),
    },
}


def value_name(row: str, value: object) -> Text:
    if known := _VALUES.get(row, {}).get(value):
        return known.name
    if row == "minutes" and isinstance(value, int):
        # Translators: minutes, as short as can be.
        return plural("{count} min", "{count} min", value)
    return Verbatim(value.name if isinstance(value, Preset) else str(value))


def meaning(row: str, value: object) -> Text | None:
    """What a value means, without its name. A number speaks for itself."""
    if known := _VALUES.get(row, {}).get(value):
        return known.meaning
    if isinstance(value, Preset):
        return in_brief(value.rules)
    return None if row in ("target", "minutes", "deals") else _UNKNOWN


def explanation(row: str, value: object) -> Text:
    """A sentence about a value that can stand by itself."""
    name, means = value_name(row, value), meaning(row, value)
    if row == "target":
        return msg("The first team to reach {score} wins the match. Any number up to 99 will do.", score=name)
    if means is None and row == "deals":
        return msg("After this many rounds the team that is ahead wins. If the score is level, play goes on.")
    if means is None:
        return msg("When time is up the round is finished, and the team that is ahead wins.")
    if row == "minutes":
        return msg("No clock: the match is played to the target.")
    if row in ("players", "packs"):
        # Translators: "Players 4: two teams of two."
        return msg("{rule} {number}: {meaning}", rule=LABELS[row], number=name, meaning=means)
    # Translators: "Quick: the classic game, first to 3."
    return msg("{name}: {meaning}", name=name, meaning=means)


def goal(rules: Rules) -> Text:
    """What ends the match, as a label."""
    if rules.minutes:
        return plural("{count} minute", "{count} minutes", rules.minutes)
    if rules.deals:
        return plural("{count} round", "{count} rounds", rules.deals)
    if rules.scoring == "kots":
        return plural("first to {count} kot", "first to {count} kots", rules.target)
    return msg("first to {score}", score=rules.target)


def game_name(rules: Rules) -> Text:
    return value_name("game", rules.game)


def in_brief(rules: Rules) -> Text:
    method = value_name("trump", rules.trump)
    # Translators: "Mendikot, 4 players, 1 pack, trump: cut, first to 5".
    usual = msg(
        "{game}, {players}, {packs}, trump: {trump:lower}, {goal}",
        game=game_name(rules),
        players=plural("{count} player", "{count} players", rules.players),
        packs=plural("{count} pack", "{count} packs", rules.packs),
        trump=msg("{method}, blind", method=method) if rules.is_blind else method,
        goal=goal(rules),
    )
    # Translators: {rules} is a list such as "Mendikot, 4 players, 1 pack, trump: cut, first to 5".
    return msg("{rules}, clockwise", rules=usual) if rules.is_clockwise else usual


def rows(table: TableInfo) -> list[str]:
    """The rows that make a difference under the table's other rules."""
    return [row for row in ROWS if applies(table.rules, row)]


def setting(table: TableInfo, row: str, own: Sequence[Preset]) -> object:
    """`own` are the presets saved on this device. One of those is its own value, and any other is a name."""
    if row == "preset":
        presets = [*PRESETS.items(), *((preset, preset.rules) for preset in own)]
        return next((value for value, rules in presets if rules == table.rules), None)
    return getattr(table.rules if row in OPTIONS else table, row)


def offered(table: TableInfo, row: str, own: Sequence[Preset]) -> tuple[object, ...]:
    if row == "preset":
        return *own, *PRESETS
    if row == "target":
        return (1, 3, 5, 8) if table.rules.scoring == "kots" else (3, 5, 8)
    return _OFFERED[row]


def neighbour(table: TableInfo, row: str, step: int, own: Sequence[Preset]) -> object:
    values, now = offered(table, row, own), setting(table, row, own)
    return values[(values.index(now) + step) % len(values)] if now in values else values[0]


def level_name(level: str) -> Text:
    return LEVEL_NAMES.get(level) or Verbatim(level)
