"""What can be done during a match."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Record, write_record

from ..core.actions import Action, ActionContext, Unlisted
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session import news, waiting
from ..core.session.connection import Connection
from ..core.session.session import Session
from ..core.session.turns import Turns
from ..text import Text, listed, msg, plural
from . import rule_actions

_THINK_AGAIN = Offer(
    ActionId.THINK_AGAIN,
    msg("No, choose again"),
    "no",
    "n",
    msg("no"),
    urgent=True,
    group=Group.PLAY,
    place=Place.BANNER,
)
_ANYWAY = Offer(
    ActionId.PLAY_ANYWAY,
    msg("Yes, go ahead"),
    "yes",
    "y",
    msg("yes"),
    urgent=True,
    group=Group.PLAY,
    place=Place.BANNER,
)
_CONTINUE = Offer(ActionId.CONTINUE, msg("Continue the match"), "continue", "p", main=True, group=Group.PLAY)
_NEXT_ROUND = Offer(ActionId.NEXT_ROUND, msg("Next round"), "next", main=True, group=Group.PLAY)
_REMATCH = Offer(ActionId.REMATCH, msg("Rematch"), "rematch", main=True, group=Group.PLAY)
_FINISH = Offer(
    ActionId.FINISH, msg("Finish this decided round"), "finish", "f", msg("finish"), group=Group.PLAY
)
_UNDO = Offer(
    ActionId.UNDO, msg("Undo my last card"), "undo", "u", msg("undo"), group=Group.PLAY, place=Place.ICON
)
_PAUSE = Offer(ActionId.PAUSE, msg("Pause the match"), "pause", "p", group=Group.LEAVE)
_SET_ASIDE = Offer(
    ActionId.SET_ASIDE,
    msg("Set it aside and start a new match"),
    "new",
    "n",
    msg("new match"),
    group=Group.HOST,
)
_TO_LOBBY = Offer(
    ActionId.TO_LOBBY,
    msg("Change partners or rules in the lobby"),
    "lobby",
    "n",
    msg("new partners"),
    group=Group.HOST,
    place=Place.BODY,
)
_PACE = Offer(ActionId.CHOOSE_VALUE.of("pace"), msg("Change the pace"), "pace", group=Group.HOST)
_ALLOW_HINTS = Offer(
    ActionId.CHOOSE_VALUE.of("hints"), msg("Allow or forbid hints"), "hints", group=Group.HOST
)
_END_MATCH = Offer(ActionId.END_MATCH, msg("End the match and go to the lobby"), "lobby", group=Group.HOST)

_LOOK = Offer(ActionId.LOOK, msg("Look at cards out of turn"), "look", group=Group.PLAY)
_LOOK_BY_KEY = replace(_LOOK, key="c", short=msg("look out of turn"))
_STOP = Offer(ActionId.STOP_LOOKING, msg("Cover my cards"), "cover", main=True, back=True, group=Group.PLAY)
_DO_NOT_LOOK = replace(_STOP, label=msg("Never mind"))
_LAST_TRICK = Offer(
    ActionId.LAST_TRICK, msg("Show the last trick"), "last", "l", group=Group.PLAY, place=Place.MENU
)
_SAVE = Offer(
    ActionId.SAVE_RECORD,
    msg("Save a record of this match"),
    "save",
    "w",
    group=Group.LOOK_BACK,
    place=Place.MENU,
)


def actions(
    context: ActionContext, table: TableInfo, show_last_trick: Callable[[], object]
) -> Iterator[Action]:
    session, host = context.session, context.session.host
    me, view, playing = speaker(session), session.turns.view, table.phase == "playing"
    yield from _play_on(context, table)
    if me and not table.pause and table.phase != "match_over":
        yield context.sending(_PAUSE, requests.Pause(True), me)
    if view and view.tricks:
        yield Action(
            replace(_LAST_TRICK, short=msg("last trick")) if playing else _LAST_TRICK, show_last_trick
        )
    if session.history.rounds:
        offer = replace(_SAVE, short=msg("save record")) if table.phase == "match_over" else _SAVE
        yield Action(offer, _save, (context, table))
    if me and not table.pause:
        yield from _stand_ins(session, table, me)
        yield from _other_stand_ins(session, table, me)
    if host:
        yield Action(_PACE, rule_actions.choose_value, (context, "pace"))
        yield Action(_ALLOW_HINTS, rule_actions.choose_value, (context, "hints"))
        yield from rule_actions.bot_levels(context, table)
        if table.phase != "match_over":
            yield Action(_END_MATCH, _end_match, (context, host))


def buttons(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    """Yield only the actions that can have a button in mid-round."""
    yield from _play_on(context, table)
    if not table.pause and (me := speaker(context.session)):
        yield from _stand_ins(context.session, table, me)


def speaker(session: Session) -> Connection | None:
    """The seated person who speaks for this device."""
    seated, me = session.players.seated, session.turns.me
    return me if me in seated else next(iter(seated), None)


def _play_on(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    session, turns = context.session, context.session.turns
    if doubt := turns.doubt:
        yield Action(_THINK_AGAIN, turns.think_again)
        yield Action(_ANYWAY, turns.play, (doubt.move,))
    if (me := speaker(session)) and table.pause:
        yield context.sending(_CONTINUE, requests.Pause(False), me)
    elif me:
        yield from _playing(context, table, me)
    if table.pause and table.pause.by is None and (host := session.host):
        yield context.sending(_SET_ASIDE, requests.EndMatch(), host)
    elif table.phase == "match_over" and (host := session.host):
        yield context.sending(_TO_LOBBY, requests.EndMatch(), host)


def unlisted(turns: Turns) -> Unlisted:
    moves = {ActionId.MOVE.of(move): partial(turns.play, move) for move in turns.legal}
    return {ActionId.LIFT_CURTAIN: turns.lift_curtain, **moves}


def stop_looking(context: ActionContext) -> Iterator[Action]:
    turns = context.session.turns
    if turns.looker:
        yield Action(_STOP if turns.curtain.lifted else _DO_NOT_LOOK, turns.look, (None,))


def start_looking(context: ActionContext) -> Iterator[Action]:
    turns = context.session.turns
    if turns.may_look and not turns.looker:
        # While a hand is on show, the key stands for clubs.
        yield Action(_LOOK if turns.curtain.lifted else _LOOK_BY_KEY, _look, (context,))


def _playing(context: ActionContext, table: TableInfo, me: Connection) -> Iterator[Action]:
    session, position = context.session, table.position
    waiting_for = session.players.seated if table.phase != "playing" else ()
    if unready := [player for player in waiting_for if not table.seats[player.seat or 0].ready]:
        offer = _NEXT_ROUND if table.phase == "round_over" else _REMATCH
        yield context.sending(offer, requests.Ready(position), *unready)
    if table.match and table.match.decided:
        yield Action(_FINISH, _finish, (context, me))
    may_undo = table.phase == "playing" and not (table.policy and table.policy.duplicate)
    if may_undo and not waiting.undo_pending(session.players.state) and (last := _last_to_play(session)):
        offer = _UNDO
        if session.turns.shared:
            offer = replace(_UNDO, label=msg("Undo {name}'s last card", name=last.name))
        yield context.sending(offer, requests.Undo(position), last)


def why_no_undo(table: TableInfo) -> Text:
    if table.policy and table.policy.duplicate:
        return msg("In duplicate, no card is taken back.")
    if table.match and table.match.result:
        return msg("The round is over, so no card can be taken back.")
    return msg("There is no card of yours to take back.")


def _last_to_play(session: Session) -> Connection | None:
    view, players = session.turns.view, session.players
    if view and view.tricks and len(players.all) == 1:
        return players.all[0]  # everyone has played to a finished trick
    plays = news.recent_plays(view) if view else []
    return next((player for seat, _ in reversed(plays) if (player := players.at(seat))), None)


async def _finish(context: ActionContext, player: Connection) -> None:
    session = context.session
    text = msg("Its points can no longer change. The last cards will be played for everyone.")
    round_ = session.table and session.table.match and session.table.match.round
    if await context.confirm(msg("Finish this round?"), text, msg("Finish it"), msg("Play on")):
        table = session.table
        if table and table.match and table.match.round == round_:
            session.send(requests.Finish(table.position), player)


async def _end_match(context: ActionContext, host: Connection) -> None:
    text = msg("This ends it for everyone. The rounds already finished still count in tonight's standings.")
    if await context.confirm(msg("End the match?"), text, msg("End it"), msg("Play on"), harmless=False):
        context.session.send(requests.EndMatch(), host)


async def _look(context: ActionContext) -> None:
    turns = context.session.turns
    turns.lower_curtain()  # whoever has the turn is about to hand the device over
    if player := await context.which(msg("Who wants to look?"), turns.may_look):
        turns.look(player)


def _stand_ins(session: Session, table: TableInfo, me: Connection) -> Iterator[Action]:
    """These offers share one key, which goes to the first."""
    seats, switch = table.seats, partial(_switch_stand_ins, session, table, me)
    own = [player.seat for player in session.players.all if player.seat is not None]
    if covered := [number for number in own if seats[number].stand_in]:
        names = listed(seats[number].name for number in covered)
        label = msg("Stop the bot playing for {names}", names=names)
        main = table.phase == "playing" and covered == own
        offer = Offer(ActionId.STOP_OWN_BOT, label, "back", "b", msg("stop the bot"), main, group=Group.PLAY)
        yield Action(offer, switch, tuple(covered))
    for number in waiting.missing(session.players):
        label, short = msg("Let a bot stand in for {name}", name=seats[number].name), msg("bot stands in")
        id_ = ActionId.STAND_IN.of(number)
        offer = Offer(id_, label, "bot", "b", short, group=Group.PEOPLE, place=Place.BANNER)
        yield Action(offer, switch, (number,))


def _other_stand_ins(session: Session, table: TableInfo, me: Connection) -> Iterator[Action]:
    seats, switch = table.seats, partial(_switch_stand_ins, session, table, me)
    for number, seat in enumerate(seats):
        if seat.stand_in and not session.players.at(number):
            label = msg("Stop the bot and wait for {name}", name=seat.name)
            offer = Offer(ActionId.STOP_BOT.of(number), label, "wait", "b", group=Group.PEOPLE)
            yield Action(offer, switch, (number,))
    if me.seat is not None and not seats[me.seat].stand_in and table.phase != "match_over":
        label = msg("Let a bot play for {name} for a while", name=seats[me.seat].name)
        yield Action(Offer(ActionId.TAKE_A_BREAK, label, "break", "b", group=Group.LEAVE), switch, (me.seat,))


def _switch_stand_ins(session: Session, table: TableInfo, me: Connection, *seats: int) -> None:
    for seat in seats:
        session.send(requests.StandIn(seat, not table.seats[seat].stand_in), me)


def record_of(context: ActionContext, table: TableInfo) -> Record:
    return Record(table.rules, tuple(round_.record for round_ in context.session.history.rounds))


async def _save(context: ActionContext, table: TableInfo) -> None:
    record = record_of(context, table)
    lead = plural(
        "The record of {count} finished round is in",
        "The record of {count} finished rounds is in",
        len(record.rounds),
    )
    await context.save("json", write_record(record).decode(), lead)
