"""Planning an evening, and choosing its rules and its bots."""

from functools import partial

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.evening import COUNTS, FORMATS, Plan
from mendikot_protocol.replies import TableInfo

from ..core.dialogs import Choice, Menu, Prompt
from ..table import house_rules, rule_actions
from ..table.house_rules import level_name
from ..text import Text, Verbatim, msg
from . import evening_words
from .board import EveningContext

_USUAL_COUNTS = range(1, 9)
# An evening settles these rules, and its plan has the hints.
_SETTLED = ("preset", "players", "packs", "scoring", "length", "whitewashed", "hints")
_CARDS = (
    Choice(msg("Ordinary"), msg("each table has its own")),
    Choice(msg("Duplicate"), msg("the same at every table")),
    Choice(msg("Real cards"), msg("real ones, with the scores entered here")),
)
_DUPLICATE, _REAL_CARDS = 1, 2  # their places there


async def plan_evening(context: EveningContext) -> None:
    """Show the plan, and let each of its rows be changed, until it is accepted or given up."""
    board = context.board
    plan, start = board.plan if board else Plan("progressive"), 0
    while True:
        choices = (
            Choice(msg("Use this plan"), is_done=True),
            Choice(msg("Partners"), evening_words.FORMAT_MEANINGS[plan.format]),
            Choice(msg("Games"), Verbatim(plan.games)),
            Choice(msg("Rounds in a game"), Verbatim(plan.deals)),
            Choice(msg("Cards"), _CARDS[_cards(plan)].detail),
            *[rule_actions.rule_choice("hints", plan.hints)] * (not plan.real_cards),
        )
        menu = Menu(msg("Plan the evening"), choices, evening_words.duration(plan), start, is_question=False)
        if not (row := await context.frontend.choose(menu)):
            break
        plan, start = await _changed(context, plan, row, choices[row].label), row
    if row == 0:
        context.session.send(requests.PlanEvening(plan), context.session.host)
        await context.session.until(lambda: context.board)  # a line typed ahead is meant for the room


async def choose_rule(context: EveningContext) -> None:
    def entries(table: TableInfo) -> list[rule_actions.Entry]:
        rows = (row for row in house_rules.rows(table) if row not in _SETTLED)
        if context.board and context.board.plan.real_cards:
            return rule_actions.rule_entries(context, table, (row for row in rows if row != "pace"))
        # The evening's bots all take the level of the lobby's last seat.
        last, question = len(table.seats) - 1, msg("How well should the bots play?")
        bots = Choice(msg("Bots"), level_name(table.seats[last].level))
        change_bots = partial(rule_actions.choose_level, context, table, last, question)
        return [*rule_actions.rule_entries(context, table, rows), (bots, change_bots)]

    await rule_actions.edit_rules(context, entries)


def _cards(plan: Plan) -> int:
    return _REAL_CARDS if plan.real_cards else int(plan.duplicate)


async def _with_cards(context: EveningContext, plan: Plan, title: Text) -> Plan:
    index = await context.frontend.choose(Menu(title, _CARDS, None, _cards(plan), is_question=False))
    if index is None:
        return plan
    real = index == _REAL_CARDS
    return replace(plan, duplicate=index == _DUPLICATE, real_cards=real, hints=plan.hints and not real)


async def _changed(context: EveningContext, plan: Plan, row: int, title: Text) -> Plan:
    field = ("format", "games", "deals", "cards", "hints")[row - 1]
    if field == "cards":
        return await _with_cards(context, plan, title)
    now = getattr(plan, field)
    options: dict[object, Choice]
    if field == "format":
        options = {
            f: Choice(evening_words.FORMAT_NAMES[f], evening_words.FORMAT_MEANINGS[f]) for f in FORMATS
        }
    elif field == "hints":
        options = {allowed: Choice(house_rules.value_name("hints", allowed)) for allowed in (False, True)}
    else:
        options = {n: Choice(Verbatim(n), _minutes(replace(plan, **{field: n}))) for n in _USUAL_COUNTS}
        options[None] = Choice(msg("Another number"))
    values = list(options)
    start = values.index(now if now in values else None)
    index = await context.frontend.choose(
        Menu(title, tuple(options.values()), None, start, is_question=False)
    )
    if index is None:
        return plan
    return replace(
        plan, **{field: await _ask_count(context, now) if values[index] is None else values[index]}
    )


def _minutes(plan: Plan) -> Text:
    return msg("about {minutes} minutes in all", minutes=plan.minutes)


async def _ask_count(context: EveningContext, now: int) -> int:
    question = msg("How many? (a whole number from {least} to {most})", least=COUNTS[0], most=COUNTS[-1])
    while typed := (await context.frontend.ask(Prompt(question, str(now))) or "").strip():
        if typed.isdecimal() and len(typed) < 9 and int(typed) in COUNTS:
            return int(typed)
    return now
