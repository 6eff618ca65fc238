"""What can be done at a table that is only keeping score, and setting one up."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from mendikot_protocol import requests
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.real_cards import Scores
from mendikot_protocol.replies import TableInfo
from mendikot_protocol.text import tidy
from mendikot_shared.letters import clipped
from mendikot_shared.rules.position import team_of

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice, Menu, Prompt
from ..core.offers import Group, Offer, Place
from ..core.session.updates import ChangedError
from ..table import house_rules, rule_actions
from ..text import Joint, TeamName, Text, listed, msg
from . import rounds
from .scorepad import name_of, sheet_of

# How the trump is chosen, and how quickly bots play, make no difference to a score.
_NOT_SCORED = ("trump", "hide", "pace", "hints", "direction")
_IN_ORDER = msg("Name them in the order of play. Partners sit apart, so the teams take turns.")

_AGAIN = Offer("score_again", msg("Start another match"), "start", main=True, group=Group.PLAY)
_CORRECT = Offer("correct_round", msg("Correct a round"), "correct", "c", msg("correct"), group=Group.PLAY)
_DEALER = Offer(
    "set_dealer", msg("Change who deals"), "dealer", "d", msg("dealer"), group=Group.PLAY, place=Place.MENU
)
_NAMES = Offer("name_players", msg("Change the names"), "names", group=Group.PEOPLE)
_STOP = Offer("stop_scoring", msg("Stop keeping score"), "end", group=Group.HOST)


def actions(
    context: ActionContext,
    scores: Scores,
    latest: Callable[[], Scores | None],
    just_entered: rounds.JustEntered,
) -> Iterator[Action]:
    me, number = context.session.turns.me, len(scores.entered) + 1
    if me.watch:
        return
    if scores.winner is None:
        # The ID names the round, so that a tap on its way never lands on the next.
        label = msg("Enter round {round}", round=number)
        offer = Offer(f"enter_round:{scores.game}-{number}", label, "round", main=True, group=Group.PLAY)
        yield Action(offer, _enter, (context, scores, latest, just_entered))
    else:
        yield context.sending(_AGAIN, requests.StartGame(scores.game + 1), me)
    if scores.entered:
        yield Action(_CORRECT, _correct, (context, scores))
    yield Action(_DEALER, _change_dealer, (context, scores))
    yield Action(_NAMES, _rename, (context, scores))
    if context.session.host:
        yield Action(_STOP, _stop, (context, scores))


async def begin(context: ActionContext) -> None:
    """Show the players and the rules, and let each be changed, until they are accepted or given up."""
    session, typed, row = context.session, dict[int, str](), 0
    while (table := session.table) and table.match is None:
        seated = (seat.name if seat.person else "" for seat in table.seats)
        names = tuple(typed.get(number, name) for number, name in enumerate(seated))
        rules = listed((house_rules.game_name(table.rules), house_rules.goal(table.rules)), Joint.COMMA)
        choices = (
            Choice(msg("Start keeping score"), is_done=True),
            *_seats(names),
            Choice(msg("Rules"), rules),
        )
        menu = Menu(msg("Who is playing?"), choices, _IN_ORDER, min(row, len(choices) - 1))
        if (chosen := await context.frontend.choose(menu)) is None:
            return
        if (row := chosen) == 0:
            session.send(requests.KeepScore(names), session.host)
            return
        if row > len(names):
            await rule_actions.edit_rules(context, lambda table: _rule_entries(context, table))
            row = 0
        else:
            typed[row - 1] = await _ask_name(context, names, row - 1)
            row = (row + 1) % (len(names) + 1)  # so that Enter goes round the table


def _rule_entries(context: ActionContext, table: TableInfo) -> list[rule_actions.Entry]:
    rows = (row for row in house_rules.rows(table) if row not in _NOT_SCORED)
    return rule_actions.rule_entries(context, table, rows)


def _seats(names: tuple[str, ...]) -> Sequence[Choice]:
    return [Choice(listed([name_of(names, seat)]), TeamName(team_of(seat))) for seat in range(len(names))]


async def _ask_name(context: ActionContext, names: tuple[str, ...], seat: int) -> str:
    question = msg("Who is player {number}?", number=seat + 1)
    typed = await context.frontend.ask(Prompt(question, names[seat], longest=MAX_NAME_LENGTH))
    return clipped(tidy(typed or ""), MAX_NAME_LENGTH) or names[seat]


async def _enter(
    context: ActionContext,
    scores: Scores,
    latest: Callable[[], Scores | None],
    just_entered: rounds.JustEntered,
) -> None:
    session, title = context.session, msg("Who won round {round}?", round=len(scores.entered) + 1)
    with suppress(ChangedError):  # someone else has entered it, and the table shows who
        async with session.updates.while_unchanged(lambda: (now := latest()) and now.entered):
            request = await rounds.enter_next(
                context, session.turns.me, sheet_of(scores), title, just_entered
            )
        if request:
            session.send(request)


async def _correct(context: ActionContext, scores: Scores) -> None:
    if request := await rounds.correct(context, sheet_of(scores), may_take_back=True):
        context.session.send(request)


async def _choose_seat(context: ActionContext, scores: Scores, question: Text, start: int = 0) -> int | None:
    return await context.choose(question, _seats(scores.names), start=start)


async def _change_dealer(context: ActionContext, scores: Scores) -> None:
    if (seat := await _choose_seat(context, scores, msg("Who deals next?"), scores.dealer)) is not None:
        context.session.send(requests.SetDealer(seat))


async def _rename(context: ActionContext, scores: Scores) -> None:
    if (seat := await _choose_seat(context, scores, msg("Whose name shall change?"))) is not None:
        name = await _ask_name(context, scores.names, seat)
        context.session.send(requests.KeepScore((*scores.names[:seat], name, *scores.names[seat + 1 :])))


async def _stop(context: ActionContext, scores: Scores) -> None:
    question, text = msg("Stop keeping score?"), msg("This score is not kept.")
    if not scores.entered or await context.confirm(question, text, msg("Yes"), msg("No"), harmless=False):
        context.session.send(requests.StopScoring(), context.session.host)
