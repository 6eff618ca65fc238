"""The house rules, each described once. A row is one line of the lobby's rules."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Rules
from mendikot_shared.rules.options import OPTIONS, PRESETS, applies, change_rule

from ..core.profile import Preset
from ..text import Message, Text, Verbatim, msg, msg_in, plural

_UNKNOWN = msg("a choice that this version does not know.")


class _Value(NamedTuple):
    name: Text
    meaning: Text  # a whole clause, shown after the name


class Number(NamedTuple):
    """What a rule needs if it takes any number in a range."""

    usual: tuple[int, ...]
    explanation: Message
    question: Message
    refusal: Message


class HouseRule(NamedTuple):
    label: Text
    values: dict[object, _Value]
    flag: Message | None = None  # the help for its flag, if it is one of the game's options
    number: Number | None = None
    rare: bool = False  # few families change it, so it comes last


class Length(NamedTuple):
    """What ends a match. Its three rules exclude one another, so they share one row."""

    rule: str
    number: int
    name: Text


BOT_LEVELS = {
    # Translators: a bot's level, and whom it suits.
    "easy": _Value(msg_in("bot level", "easy"), msg("suits children and first games")),
    "family": _Value(msg_in("bot level", "family"), msg("suits those who play now and then")),
    "club": _Value(msg_in("bot level", "club"), msg("suits regulars who count the cards")),
    "expert": _Value(msg_in("bot level", "expert"), msg("wins a little more often than the club bot")),
}

RULES = {
    "preset": HouseRule(
        msg("Preset"),
        {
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
    ),
    "game": HouseRule(
        msg("Game"),
        {
            "mendikot": _Value(msg("Mendikot"), msg("whoever wins a trick takes its tens at once.")),
            "dehla-pakad": _Value(
                msg("Dehla Pakad"),
                msg(
                    "tricks pile up in the middle until one player wins two running and "
                    "takes the pile's tens."
                ),
            ),
        },
        flag=msg("which game: {values}"),
    ),
    "players": HouseRule(
        msg("Players"),
        {
            4: _Value(
                Verbatim(4),
                msg("two teams of two, with partners facing each other. Bots take the empty seats."),
            ),
            6: _Value(Verbatim(6), msg("two teams of three, in alternate seats. Bots take the empty seats.")),
            8: _Value(Verbatim(8), msg("two teams of four, in alternate seats. Bots take the empty seats.")),
        },
        flag=msg("how many seats: {values}"),
    ),
    "packs": HouseRule(
        msg("Packs"),
        {
            1: _Value(
                Verbatim(1),
                msg(
                    "four tens to catch. Six or eight players leave out the twos, and may "
                    "use two packs instead."
                ),
            ),
            2: _Value(
                Verbatim(2),
                msg("eight tens to catch, and 13 cards each. Of two identical cards, the later wins."),
            ),
        },
        flag=msg("how many packs (four players use 1): {values}"),
    ),
    "trump": HouseRule(
        msg("Trump (hukum)"),
        {
            "cut": _Value(
                msg_in("trump rule", "Cut"),
                msg("no trump at first. The first card played by someone who cannot follow suit sets trump."),
            ),
            "band": _Value(
                # Translators: band hukum, the closed trump.
                msg_in("trump rule", "Band"),
                msg(
                    "the first player hides a card. When someone cannot follow suit, it "
                    "is turned up as trump."
                ),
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
        flag=msg("how trump is found: {values} (katte means cut, and hide means band)"),
    ),
    "hide": HouseRule(
        msg("Hidden card"),
        {
            "chosen": _Value(
                msg_in("hidden card", "Chosen"), msg("the first player chooses which card to hide.")
            ),
            "blind": _Value(
                msg_in("hidden card", "Blind"),
                msg("it is drawn from the first player's hand before anyone looks, so nobody knows trump."),
            ),
        },
        flag=msg("how the hidden card of band and band-ask is picked: {values}"),
    ),
    "tie": HouseRule(
        msg("If tens tie"),
        {
            "tricks": _Value(
                msg("More tricks"),
                msg("when both teams take the same number of tens, the team with more tricks wins."),
            ),
            "non-dealers": _Value(
                msg("Non-dealers"),
                msg("when both teams take the same number of tens, the dealer's team loses."),
            ),
        },
        flag=msg("who wins when the tens are level: {values}"),
    ),
    "scoring": HouseRule(
        msg("Scoring"),
        {
            "points": _Value(
                msg("Points"),
                msg("1 for a round, 2 for all the tens (a mendikot), 3 for every trick (a whitewash)."),
            ),
            "kots": _Value(
                msg("Kots"),
                msg("only a kot scores. That is all the tens in one round, or seven rounds won running."),
            ),
        },
        flag=msg("what a round scores: {values}"),
    ),
    # Translators: how long a match lasts.
    "length": HouseRule(msg("Length"), {}),
    "target": HouseRule(
        # Translators: the score that wins the match follows this label.
        msg("First to"),
        {},
        flag=msg("the score that wins a match: {values}"),
        number=Number(
            (3, 5, 8),
            msg("The first team to reach {score} wins the match. Any number up to 99 will do."),
            msg("First to what score? (a whole number from {least} to {most})"),
            msg("Target cannot be {typed}: choose a whole number from {least} to {most}."),
        ),
    ),
    "minutes": HouseRule(
        msg("Clock"),
        {},
        flag=msg("play against the clock, not to a target: {values}"),
        number=Number(
            (10, 20, 30, 45, 60),
            msg("When time is up the round is finished, and the team that is ahead wins."),
            msg("How many minutes? (a whole number from {least} to {most})"),
            msg("Minutes cannot be {typed}: choose a whole number from {least} to {most}."),
        ),
    ),
    "deals": HouseRule(
        # Translators: how many rounds the match lasts follows this label.
        msg_in("rule", "Rounds"),
        {},
        flag=msg("play this many rounds, not to a target: {values}"),
        number=Number(
            (4, 8, 12),
            msg("After this many rounds the team that is ahead wins. If the score is level, play goes on."),
            msg("How many rounds? (a whole number from {least} to {most})"),
            msg("Rounds cannot be {typed}: choose a whole number from {least} to {most}."),
        ),
    ),
    "whitewashed": HouseRule(
        # Translators: what happens when the dealer's team loses every trick follows this label.
        msg_in("rule", "Whitewashed"),
        {
            "deals-again": _Value(
                msg("Deals again"),
                msg("a dealer whose team loses every trick deals again, as after any loss."),
            ),
            "partner-deals": _Value(
                msg("Partner deals"),
                msg("a dealer whose team loses every trick passes the deal to a partner."),
            ),
        },
        flag=msg("who deals after the dealer's team loses every trick: {values}"),
        rare=True,
    ),
    "direction": HouseRule(
        msg("Direction"),
        {
            "anticlockwise": _Value(msg("Anticlockwise"), msg("the next player sits on your right.")),
            "clockwise": _Value(msg("Clockwise"), msg("the next player sits on your left.")),
        },
        flag=msg("which way play goes round the table: {values}"),
        rare=True,
    ),
    "pace": HouseRule(
        msg("Pace"),
        {
            "slow": _Value(
                msg("Slow"), msg("bots take their time, and each trick stays on the table for longer.")
            ),
            "normal": _Value(msg("Normal"), msg("bots play at about the speed of people.")),
            "fast": _Value(msg("Fast"), msg("short pauses, for those who know the game.")),
            "instant": _Value(msg("Instant"), msg("no pauses at all.")),
        },
    ),
    "hints": HouseRule(
        # Translators: the game's word for hints.
        msg("Hints"),
        {
            True: _Value(
                msg_in("hints", "Allowed"),
                msg("anyone may ask for a hint on their turn, and the others see that they did."),
            ),
            False: _Value(msg_in("hints", "Off"), msg("nobody can ask the computer for a hint.")),
        },
    ),
}
FIRST_ROWS = "preset", "players", "trump", "length"  # the others are shown on request
LENGTHS = {rule: number for rule in ("target", "deals", "minutes") if (number := RULES[rule].number)}
_ROWS = (
    *FIRST_ROWS,
    *sorted((row for row in RULES if row not in (*FIRST_ROWS, *LENGTHS)), key=lambda row: RULES[row].rare),
)


def value_name(row: str, value: object) -> Text:
    if known := RULES[row].values.get(value):
        return known.name
    if isinstance(value, Length):
        return msg_in("length alone", "{length:cap}", length=value.name)
    return Verbatim(value.name if isinstance(value, Preset) else str(value))


def meaning(row: str, value: object) -> Text | None:
    """What a value means, without its name. A length speaks for itself."""
    if known := RULES[row].values.get(value):
        return known.meaning
    if isinstance(value, Preset):
        return in_brief(value.rules)
    return None if isinstance(value, Length) else _UNKNOWN


def explanation(row: str, value: object) -> Text:
    """A sentence about a value that can stand by itself."""
    if isinstance(value, Length):
        return LENGTHS[value.rule].explanation.fill(score=value.number)
    name, means = value_name(row, value), meaning(row, value) or _UNKNOWN
    if row in ("players", "packs"):
        # Translators: "Players 4: two teams of two."
        return msg("{rule} {number}: {meaning}", rule=RULES[row].label, number=name, meaning=means)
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


def length_of(rules: Rules) -> Length:
    rule = "minutes" if rules.minutes else "deals" if rules.deals else "target"
    return Length(rule, getattr(rules, rule), goal(rules))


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
    return [row for row in _ROWS if applies(table.rules, row)]


def setting(table: TableInfo, row: str, own: Sequence[Preset]) -> object:
    """`own` are the presets saved on this device. One of those is its own value, and any other is a name."""
    if row == "preset":
        presets = [*PRESETS.items(), *((preset, preset.rules) for preset in own)]
        return next((value for value, rules in presets if rules == table.rules), None)
    if row == "length":
        return length_of(table.rules)
    return getattr(table.rules if row in OPTIONS else table, row)


def offered(table: TableInfo, row: str, own: Sequence[Preset]) -> tuple[object, ...]:
    if row == "preset":
        return *own, *PRESETS
    if row == "length":
        usual = [("target", 1)] * (table.rules.scoring == "kots")
        usual += [(rule, number) for rule, kind in LENGTHS.items() for number in kind.usual]
        return tuple(length_of(change_rule(table.rules, rule, number)) for rule, number in usual)
    return tuple(RULES[row].values)


def neighbour(table: TableInfo, row: str, step: int, own: Sequence[Preset]) -> object:
    values, now = offered(table, row, own), setting(table, row, own)
    return values[(values.index(now) + step) % len(values)] if now in values else values[0]


def level_name(level: str) -> Text:
    return BOT_LEVELS[level].name if level in BOT_LEVELS else Verbatim(level)
