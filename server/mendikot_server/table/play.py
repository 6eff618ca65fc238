"""A match: deals, moves, results and rematches."""

from functools import reduce
from random import Random

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import EventKind, MoverKind
from mendikot_protocol.replies import Event, PauseInfo
from mendikot_shared import bots
from mendikot_shared.rules import Deal, IllegalMoveError, Move, Round, Tally, play, shuffle, start, view_of
from mendikot_shared.rules.cards import HIDE_BLIND
from mendikot_shared.rules.scoring import is_decided, match_winner, score_round

from .guards import a_match, host_in_lobby, match_at, on_turn, own_seat
from .model import MadeBy, Match, Moment, Policy, Table, require
from .movers import in_public, made_by, unrecorded
from .seating import end_stand_in, forget, is_awaited, with_hand_seen


def start_match(table: Table, person: int, _: requests.Start, moment: Moment) -> Table:
    host_in_lobby(table, person)
    require(table.has_player_present(), Code.NOBODY_SEATED)
    for number, seat in enumerate(table.seats):
        # A host who starts while someone is away does not mean to wait for them.
        if seat.person is not None and not table.is_present(seat.person):
            table = table.with_seat(number, stand_in=True)
    return _new_match(table, moment.rng)


def move(table: Table, person: int, request: requests.Move, _: Moment) -> Table:
    seat = on_turn(table, person, request.position)
    return make_move(end_stand_in(table, seat), request.move)


def make_move(table: Table, chosen: Move) -> Table:
    """Make a move for the seat whose turn it is, whether a person or a bot chose it."""
    match = a_match(table)
    before = match.round
    try:
        after = play(before, chosen)
    except IllegalMoveError as error:
        raise RefusalError(Code(error.reason)) from None
    assert before.to_move is not None
    movers = (*match.movers, made_by(table, before.to_move))
    return with_round(table, after, movers).with_events(*_what_happened(before, chosen, after))


def with_round(table: Table, round_: Round, movers: tuple[MadeBy, ...] | None = None) -> Table:
    """Put a position on the table, and score it if it is the round's last."""
    movers = unrecorded(round_) if movers is None else movers
    table = table.with_match(round=round_, movers=movers).but(waiting_since=table.now, asked_undo=())
    if not round_.is_over:
        return table
    match = a_match(table)
    result = score_round(round_, match.before)
    if table.policy and match.number < len(table.policy.deals):
        result = replace(result, next_dealer=table.policy.deals[match.number].dealer)
    return table.with_match(result=result)


def finish(table: Table, person: int, request: requests.Finish, moment: Moment) -> Table:
    """Play out a round that is already decided, so that its record stays whole."""
    seat = own_seat(table, person)
    match = match_at(table, request.position)
    round_, movers = match.round, match.movers
    require(not round_.is_over, Code.ROUND_OVER)
    require(not table.duplicate, Code.FIXED)
    require(is_decided(round_, match.before), Code.NOT_DECIDED)
    while round_.to_move is not None:
        movers += (MadeBy(round_.to_move, MoverKind.SKIPPED),)
        round_ = play(round_, bots.choose(view_of(round_, round_.to_move), "easy", moment.rng))
    return with_round(table, round_, movers).with_events(
        Event(EventKind.FINISHED, seat, table.name_of(person)), Event(EventKind.ROUND_OVER)
    )


def ready(table: Table, person: int, request: requests.Ready, _: Moment) -> Table:
    seat = own_seat(table, person)
    match = match_at(table, request.position)
    require(match.round.is_over and person not in match.ready, Code.NOT_NOW)
    return table.with_seat(seat, stand_in=False).with_match(ready=(*match.ready, person))


def pause(table: Table, person: int, request: requests.Pause, _: Moment) -> Table:
    seat, name = own_seat(table, person), table.name_of(person)
    require(not table.orders.held, Code.FIXED)
    require(table.unfinished and request.on == (table.pause is None), Code.NOT_NOW)
    table = table.but(pause=PauseInfo(name) if request.on else None, waiting_since=table.now)
    return table.with_events(Event(EventKind.PAUSED if request.on else EventKind.RESUMED, seat, name))


def hint(table: Table, person: int, request: requests.GetHint, _: Moment) -> Table:
    """Allow a hint, and let the others see that one was taken."""
    require(table.hints, Code.HINTS_OFF)
    return table.with_events(
        Event(EventKind.HINTED, on_turn(table, person, request.position), table.name_of(person))
    )


def go_on(table: Table, rng: Random) -> Table:
    """Between rounds: end the match if it is won, and deal again once everyone is ready."""
    match = table.match
    if match is None or match.result is None or table.pause:
        return table
    if table.policy:
        return _go_on_with_set_deals(table, match, table.policy)
    rules = match.round.rules
    winner = match_winner(rules, match.tally.score, match.clock, match.number)
    if match.winner is None and winner is not None:
        return _won(table, winner)
    if not _all_ready(table, match):
        return table
    if match.winner is None:
        deal = shuffle(rules, match.result.next_dealer, rng)
        return _dealt(table, start(rules, deal), match.id, match.number + 1, match.tally, match.clock)
    for seat in table.seats:
        if seat.person is not None and seat.stand_in and not table.is_present(seat.person):
            table = forget(table, seat.person)
    return _new_match(table.but(rules=rules), rng)


def set_deal(table: Table, deal: Deal, rng: Random) -> Table:
    """Begin a match with these cards."""
    return _dealt(table, start(table.rules, deal), rng.getrandbits(48), 1, Tally(), 0)


def with_policy(table: Table, policy: Policy, rng: Random) -> Table:
    """Put a table whose seats are filled under a policy, and deal its first deal."""
    return set_deal(table.but(policy=policy), policy.deals[0], rng)


def set_coach(table: Table, person: int, request: requests.SetCoach, _: Moment) -> Table:
    seat, member = own_seat(table, person), table.member(person)
    require(table.hints or not request.on, Code.HINTS_OFF)
    if member and member.coached == request.on:
        return table
    kind = EventKind.COACH_ON if request.on else EventKind.COACH_OFF
    return table.with_member(person, coached=request.on).with_events(Event(kind, seat, table.name_of(person)))


def coaching(table: Table, person: int, request: requests.GetCoaching, _: Moment) -> Table:
    member = table.member(person)
    require(table.hints, Code.HINTS_OFF)
    require(member and member.coached, Code.NOT_NOW)
    seat = on_turn(table, person, request.position)
    return table.with_events(Event(EventKind.COACHED, seat, table.name_of(person)))


def _go_on_with_set_deals(table: Table, match: Match, policy: Policy) -> Table:
    if table.played_out:
        first, second = match.tally.score
        return table if match.winner is not None or first == second else _won(table, int(second > first))
    # The journal saves one round at a time, so the step that ends a round never deals the next.
    just_ended = Event(EventKind.ROUND_OVER) in table.events
    if just_ended or not (_all_ready(table, match) or table.left_to_bots):
        return table
    round_ = start(match.round.rules, policy.deals[match.number])
    return _dealt(table, round_, match.id, match.number + 1, match.tally, match.clock)


def _won(table: Table, winner: int) -> Table:
    # Whoever was ready for another round has not yet asked for a rematch.
    ended = table.with_match(winner=winner, ready=()).but(base=table.base + 1, waiting_since=table.now)
    return ended.with_events(Event(EventKind.MATCH_OVER))


def _all_ready(table: Table, match: Match) -> bool:
    anyone_ready = any(person in match.ready for person in table.players_present())
    return anyone_ready and not any(is_awaited(table, seat) for seat in range(len(table.seats)))


def _new_match(table: Table, rng: Random) -> Table:
    return set_deal(table, shuffle(table.rules, rng.randrange(table.rules.players), rng), rng)


def _dealt(table: Table, round_: Round, match_id: int, number: int, before: Tally, clock: float) -> Table:
    movers = unrecorded(round_)
    if round_.awaits_blind_card:
        round_, movers = play(round_, HIDE_BLIND), (MadeBy(round_.eldest, MoverKind.SKIPPED),)
    match = Match(id=match_id, number=number, round=round_, movers=movers, before=before, clock=clock)
    table = table.but(match=match, base=table.position + 1, waiting_since=table.now, asked_undo=())
    table = reduce(with_hand_seen, range(len(table.seats)), table)
    return table.with_events(
        Event(EventKind.DEALT, round_.dealer), *([Event(EventKind.TRUMP)] if round_.trump else [])
    )


def _what_happened(before: Round, chosen: Move, after: Round) -> list[Event]:
    events = [Event(EventKind.MOVED, before.to_move, move=in_public(chosen))]
    if len(after.tricks) > len(before.tricks):
        winner = after.tricks[-1].winner
        events.append(Event(EventKind.TRICK, winner))
        if after.rules.has_pile and not after.pile.tricks:
            events.append(Event(EventKind.PILE, winner))
    if after.trump and not before.trump:
        events.insert(
            1 if after.trump.how == "cut" else len(events), Event(EventKind.TRUMP, after.trump.seat)
        )
    if after.second_deal != before.second_deal:
        events.append(Event(EventKind.SECOND_DEAL))
    if after.is_over:
        events.append(Event(EventKind.ROUND_OVER))
    return events
