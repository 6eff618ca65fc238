"""The state machine's entry point. Every change to a table is one call of `step`."""

from collections.abc import Callable
from typing import Any, TypeAlias

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.setup import PACES

from . import lobby, play, polls, seating
from .model import Moment, Table, require

# A timed match is stepped this often. A much longer gap is a laptop that slept, which does not count.
CLOCK_STEP_SECONDS = 5

Change: TypeAlias = Callable[[Table], Table]

HANDLERS: dict[type[requests.Request], Callable[[Table, int, Any, Moment], Table]] = {
    requests.Sit: lobby.sit,
    requests.Swap: lobby.swap,
    requests.MixPartners: lobby.mix_partners,
    requests.Remove: lobby.remove,
    requests.SetRules: lobby.set_rules,
    requests.SetTable: lobby.set_table,
    requests.SetBot: lobby.set_bot,
    requests.EndMatch: lobby.end_match,
    requests.Start: play.start_match,
    requests.Move: play.move,
    requests.Ready: play.ready,
    requests.Finish: play.finish,
    requests.Pause: play.pause,
    requests.GetHint: play.hint,
    requests.SetCoach: play.set_coach,
    requests.GetCoaching: play.coaching,
    requests.StandIn: seating.set_stand_in,
    requests.Undo: polls.undo,
    requests.Vote: polls.vote,
    requests.Withdraw: polls.withdraw,
}


def step(table: Table, moment: Moment, change: Change = lambda table: table) -> Table:
    """Let time pass, make the change, and do whatever follows by itself. Raises RefusalError."""
    table = change(pass_time(table, moment.now))
    if table.orders.hurried and table.unfinished:
        table = seating.hand_to_bots(table)
    host = table.host
    table = table.but(founder=table.founder or host, deputy=host)
    return play.go_on(polls.settle(table), moment.rng)


def pass_time(table: Table, now: float) -> Table:
    if table.match and table.running:
        table = table.with_match(clock=table.match.clock + min(now - table.now, 2 * CLOCK_STEP_SECONDS))
    return polls.expire(table.but(now=now, events=()))


def answer(table: Table, person: int, request: requests.Request, moment: Moment) -> Table:
    require(type(request) in HANDLERS, Code.NOT_NOW)  # it is for a feature that this table has no part in
    check_player(table, person)
    return step(table, moment, lambda table: HANDLERS[type(request)](table, person, request, moment))


def check_player(table: Table, person: int) -> None:
    member = table.member(person)
    require(member and not member.watching, Code.ONLY_WATCHING)


def bot_to_move(table: Table) -> int | None:
    seat = table.match.round.to_move if table.match else None
    if seat is not None and table.seats[seat].bot_plays and table.running and not table.polls:
        return seat
    return None


def bot_due(table: Table) -> float:
    """Return the time at which the bot should play, which leaves a finished trick on show for a while."""
    assert table.match
    if table.orders.hurried or not table.has_player_present():
        return table.now
    pace, round_ = PACES[table.pace], table.match.round
    resting = round_.tricks and not round_.trick.cards
    return table.waiting_since + pace.bot + (pace.rest if resting else 0)


def next_deadline(table: Table) -> float | None:
    """Return the next time at which `step` has something to do even if nobody asks."""
    deadlines = [poll.expires for poll in table.polls]
    match = table.match
    if match and match.round.rules.minutes and table.running:
        left = 60 * match.round.rules.minutes - match.clock
        deadlines += [table.now + min(left, CLOCK_STEP_SECONDS)] if left > 0 else []
    if match and match.result and table.left_to_bots:
        deadlines.append(table.now)
    return min(deadlines, default=None)
