"""Changing a table's rules, pace and bots, saving presets, and telling guests of a change."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from msgspec.structs import asdict

from mendikot_protocol import requests
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.replies import TableInfo
from mendikot_protocol.text import tidy
from mendikot_shared.bots import LEVELS
from mendikot_shared.letters import clipped
from mendikot_shared.rules import Rules, RulesError
from mendikot_shared.rules.options import OPTIONS, PRESETS, change_rule

from ..core.actions import Action, ActionContext, Unlisted
from ..core.dialogs import DONE, Choice, Menu, Prompt
from ..core.errors import PlayerError
from ..core.offers import ActionId, Group, Offer
from ..core.profile import Preset
from ..core.session.people import host_name
from ..text import Joint, Text, listed, msg, msg_in
from . import house_rules
from .changes import TableChanges
from .house_rules import LENGTHS, RULES, Length
from .seats import choose_seat

MAX_PRESETS = 100

Entry: TypeAlias = tuple[Choice, Callable[[], Awaitable[None]]]  # a row of the rules, and how it is changed

_CHOOSE_BOT = Offer(ActionId.CHOOSE_BOT, msg("Set how well a bot plays"), "bots", group=Group.HOST)

_SAVE = Offer(ActionId.SAVE_PRESET, msg("Save these rules as your own preset"), "preset", group=Group.PLAY)


def bot_levels(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    if any(seat.person is None for seat in table.seats):
        yield Action(_CHOOSE_BOT, _choose_bot, (context, table))


def unlisted(context: ActionContext, table: TableInfo, typed: str) -> Unlisted:
    """The host can point at a rule or a bot in the lobby. Anyone else is told who can."""
    calls: Unlisted = {}
    own, steps = context.session.profile.presets(), ((ActionId.NEXT_VALUE, 1), (ActionId.PREVIOUS_VALUE, -1))
    for row in house_rules.rows(table):
        calls[ActionId.CHOOSE_VALUE.of(row)] = partial(choose_value, context, row)
        for id_, step in steps:
            value = house_rules.neighbour(table, row, step, own)
            calls[id_.of(row)] = partial(_set_value, context, row, value)
    length = house_rules.length_of(table.rules)
    calls[ActionId.TYPE_VALUE.of("length")] = partial(_type_number, context, length.rule, typed)
    for seat in range(len(table.seats)):
        calls[ActionId.CHOOSE_BOT.of(seat)] = partial(choose_level, context, table, seat)
        for id_, step in steps:
            calls[id_.of(seat)] = partial(_step_level, context, table, seat, step)
    why = msg("Only the host, {name}, can change that.", name=host_name(table))
    return calls if context.session.host else dict.fromkeys(calls, partial(context.session.notices.warn, why))


async def choose_rule(context: ActionContext) -> None:
    shows_all = False

    async def show_all() -> None:
        nonlocal shows_all
        shows_all = True

    def entries(table: TableInfo) -> list[Entry]:
        if shows_all:
            return rule_entries(context, table, house_rules.rows(table))
        return [*rule_entries(context, table, house_rules.FIRST_ROWS), (Choice(msg("More rules")), show_all)]

    await edit_rules(context, entries)


def rule_entries(context: ActionContext, table: TableInfo, rows: Iterable[str]) -> list[Entry]:
    own = context.session.profile.presets()
    return [
        (rule_choice(row, house_rules.setting(table, row, own)), partial(choose_value, context, row))
        for row in rows
    ]


async def edit_rules(context: ActionContext, entries_of: Callable[[TableInfo], list[Entry]]) -> None:
    """The list comes back after each change, at the same row, until it is closed."""
    session, index, problem = context.session, 0, None
    while (table := session.table) and table.match is None:
        entries = entries_of(table)
        choices = DONE, *(choice for choice, _ in entries)
        menu = Menu(msg("Rules"), choices, problem, min(index, len(entries)), is_question=False)
        if not (index := await context.frontend.choose(menu) or 0):
            return
        try:
            await entries[index - 1][1]()
            problem = None
        except PlayerError as error:
            problem = error.text
        await session.settled()


def rule_choice(row: str, value: object) -> Choice:
    return Choice(RULES[row].label, house_rules.value_name(row, value))


async def choose_value(context: ActionContext, row: str) -> None:
    table = context.session.table
    if table is None:
        return
    own = context.session.profile.presets()
    values, now = house_rules.offered(table, row, own), house_rules.setting(table, row, own)
    choices = [
        Choice(house_rules.value_name(row, value), house_rules.meaning(row, value)) for value in values
    ]
    choices += [Choice(msg("Another number"))] if row == "length" else []
    start = values.index(now) if now in values else 0
    index = await context.frontend.choose(
        Menu(RULES[row].label, tuple(choices), None, start, is_question=False, tiles=row == "length")
    )
    if index == len(values):
        await _choose_own_length(context)
    elif index is not None:
        _set_value(context, row, values[index])


def preset_actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    profile = context.session.profile
    preset = house_rules.setting(table, "preset", profile.presets())
    if preset is None:
        yield Action(_SAVE, _save_preset, (context, table.rules))
    elif isinstance(preset, Preset):
        label = msg("Forget the preset {name}", name=preset.name)
        forget = Offer(ActionId.FORGET_PRESET, label, "forget", group=Group.PLAY)
        yield Action(forget, profile.keep_preset, (preset.name, None))


class RuleChanges(TableChanges):
    """Guests are told of new rules."""

    def _compare(self, before: TableInfo, table: TableInfo) -> None:
        if not self._session.host and (changes := _changes(before, table)):
            # Translators: "Asha changed the rules. Trump (hukum): Band, First to: 3."
            news = msg("{name} changed the rules. {changes}.")
            self._session.notices.tell(news.fill(name=host_name(table), changes=listed(changes, Joint.COMMA)))


async def _choose_own_length(context: ActionContext) -> None:
    how = msg("The match ends at a score, after so many rounds, or by the clock.")
    choices = tuple(Choice(RULES[rule].label) for rule in LENGTHS)
    index = await context.frontend.choose(Menu(RULES["length"].label, choices, how, is_question=False))
    if index is not None:
        await _type_number(context, list(LENGTHS)[index])


async def _type_number(context: ActionContext, row: str, begun: str = "") -> None:
    question = LENGTHS[row].question.fill(least=OPTIONS[row][0], most=OPTIONS[row][-1])
    if typed := await context.frontend.ask(Prompt(question, begun=begun)):
        _set_value(context, row, typed)


def _set_value(context: ActionContext, row: str, value: object) -> None:
    session = context.session
    if session.table:
        session.send(_change(session.table, row, value), session.host)


def _change(table: TableInfo, row: str, value: object) -> requests.Request:
    """Raises PlayerError, saying what is possible."""
    if row == "pace":
        return requests.SetTable(pace=str(value))
    if row == "hints":
        return requests.SetTable(hints=bool(value))
    if isinstance(value, Preset):
        return requests.SetRules(asdict(value.rules))
    if isinstance(value, Length):
        row, value = value.rule, value.number
    try:
        rules = PRESETS[str(value)] if row == "preset" else change_rule(table.rules, row, value)
    except RulesError as error:
        raise PlayerError(_why_impossible(error.option, value)) from None
    return requests.SetRules(asdict(rules))


def _why_impossible(option: str, value: object) -> Text:
    if number := RULES[option].number:
        allowed = OPTIONS[option]
        return number.refusal.fill(typed=clipped(str(value), 40), least=allowed[0], most=allowed[-1])
    if option == "packs":
        return msg("Four players use one pack: choose 1 pack, or 6 or 8 players for 2.")
    return msg("Those rules do not go together.")


async def _choose_bot(context: ActionContext, table: TableInfo) -> None:
    bots = [number for number, seat in enumerate(table.seats) if seat.person is None]
    if (seat := await choose_seat(context, table, msg("Which bot?"), bots)) is not None:
        await choose_level(context, table, seat)


async def choose_level(
    context: ActionContext, table: TableInfo, seat: int, question: Text | None = None
) -> None:
    choices = [
        Choice(msg_in("level alone", "{level:cap}", level=name), suits)
        for name, suits in house_rules.BOT_LEVELS.values()
    ]
    question = question or msg("How well should {name} play?", name=table.seats[seat].name)
    now = table.seats[seat].level
    start = LEVELS.index(now) if now in LEVELS else 0
    if (index := await context.choose(question, choices, start=start)) is not None:
        context.session.send(requests.SetBot(seat, LEVELS[index]), context.session.host)


def _step_level(context: ActionContext, table: TableInfo, number: int, step: int) -> None:
    seat = table.seats[number]
    if seat.person is None:
        level = LEVELS.index(seat.level) + step if seat.level in LEVELS else 0
        context.session.send(requests.SetBot(number, LEVELS[level % len(LEVELS)]), context.session.host)


async def _save_preset(context: ActionContext, rules: Rules) -> None:
    profile = context.session.profile
    typed = await context.frontend.ask(Prompt(msg("What shall these rules be called?")))
    if not (name := clipped(tidy(typed or ""), MAX_NAME_LENGTH)):
        return
    if any(preset.name.casefold() == name.casefold() for preset in profile.presets()):
        question = msg("Replace the preset {name}?", name=name)
        if not await context.confirm(question, None, msg("Replace it"), msg("Keep it"), harmless=False):
            return
    elif len(profile.presets()) >= MAX_PRESETS:
        raise PlayerError(msg("A device keeps at most {most} presets. Forget one first.", most=MAX_PRESETS))
    profile.keep_preset(name, rules)
    if Preset(name, rules) not in profile.presets():
        raise PlayerError(msg("The preset could not be saved. Is the disk full?"))
    context.session.notices.tell(msg("Saved. {name} is among the presets on this device.", name=name))


def _changes(before: TableInfo, after: TableInfo) -> list[Text]:
    if (before.rules, before.pace, before.hints) == (after.rules, after.pace, after.hints):
        return []
    return [
        msg("{rule}: {value}", rule=RULES[row].label, value=house_rules.value_name(row, value))
        for row in house_rules.rows(after)
        if row != "preset"
        if (value := house_rules.setting(after, row, ())) != house_rules.setting(before, row, ())
    ]
