"""What can be done during a match."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo

from ..core.actions import Action, ActionContext
from ..core.offers import ActionId, Offer
from ..core.session import news, waiting
from ..core.session.connection import Connection
from ..core.session.session import Session
from ..study import coach
from ..study.feature import looking_back_actions
from ..text import listed, msg
from ..text.terms import move_name
from . import rule_actions, seats

HINT_SECONDS = 7  # a little longer than the server waits for its worker

_CONTINUE = Offer(ActionId.CONTINUE, msg("Continue the match"), "continue", "p", main=True)
_NEXT_ROUND = Offer(ActionId.NEXT_ROUND, msg("Next round"), "next", main=True)
_REMATCH = Offer(ActionId.REMATCH, msg("Rematch"), "rematch", main=True)
_FINISH = Offer(ActionId.FINISH, msg("Finish this decided round"), "finish", "f", msg("finish"))
_HINT = Offer(ActionId.HINT, msg("Give me an idea"), "idea", "i", msg("idea"))
_UNDO = Offer(ActionId.UNDO, msg("Undo my last card"), "undo", "u", msg("undo"))
_PAUSE = Offer(ActionId.PAUSE, msg("Pause the match"), "pause", "p")
_SET_ASIDE = Offer(
    ActionId.SET_ASIDE, msg("Set it aside and start a new match"), "new", "n", msg("new match")
)
_TO_LOBBY = Offer(
    ActionId.TO_LOBBY, msg("Change partners or rules in the lobby"), "lobby", "n", msg("new partners")
)
_PACE = Offer(ActionId.CHOOSE_VALUE.of("pace"), msg("Change the pace"), "pace")
_ALLOW_HINTS = Offer(ActionId.CHOOSE_VALUE.of("hints"), msg("Allow or forbid ideas"), "ideas")
_END_MATCH = Offer(ActionId.END_MATCH, msg("End the match and go to the lobby"), "lobby")

_LOOK = Offer(ActionId.LOOK, msg("Look at cards out of turn"), "look")
_LOOK_BY_KEY = Offer(ActionId.LOOK, _LOOK.label, "look", "c", msg("look out of turn"))
_STOP = Offer(ActionId.STOP_LOOKING, msg("Cover my cards"), "cover", main=True, back=True)
_DO_NOT_LOOK = Offer(ActionId.STOP_LOOKING, msg("Never mind"), "cover", main=True, back=True)


def actions(context: ActionContext, table: TableInfo, with_menu: bool = True) -> Iterator[Action]:
    session = context.session
    host, seated, me = session.host, session.players.seated, session.turns.me
    me = me if me in seated or not seated else seated[0]
    yield from coach.answers(session)
    if seated and table.pause:
        yield context.sending(_CONTINUE, requests.Pause(False), seated[0])
    elif seated:
        yield from _playing(context, table, me)
        if with_menu and table.phase != "match_over":
            yield context.sending(_PAUSE, requests.Pause(True), me)
    yield from seats.claiming(context, table)
    if host and table.pause and table.pause.by is None:
        yield context.sending(_SET_ASIDE, requests.EndMatch(), host)
    elif host and table.phase == "match_over":
        yield context.sending(_TO_LOBBY, requests.EndMatch(), host)
    if with_menu:
        yield from looking_back_actions(context, table)
    if seated and not table.pause:
        yield from coach.switching(session, table, me) if with_menu else ()
        yield from _stand_ins(session, table, me, with_menu)
    if not with_menu:
        return
    yield from seats.sharing(context, in_lobby=False)
    if host:
        yield Action(_PACE, rule_actions.choose_value, (context, "pace"))
        yield Action(_ALLOW_HINTS, rule_actions.choose_value, (context, "hints"))
        yield from rule_actions.bot_levels(context, table)
        if table.phase != "match_over":
            yield Action(_END_MATCH, _end_match, (context, host))


def unlisted(context: ActionContext) -> Iterator[Action]:
    turns = context.session.turns
    yield Action(Offer(ActionId.LIFT_CURTAIN, msg("show my cards")), turns.lift_curtain)
    for move in turns.legal:
        yield Action(Offer(ActionId.MOVE.of(move), move_name(move)), turns.play, (move,))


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
    if table.hints and session.turns.legal:
        yield Action(_HINT, _hint, (session, position))
    may_undo = table.phase == "playing" and not (table.policy and table.policy.duplicate)
    if may_undo and not waiting.undo_pending(session.players.state) and (last := _last_to_play(session)):
        offer = _UNDO
        if session.turns.shared:
            offer = replace(_UNDO, label=msg("Undo {name}'s last card", name=last.name))
        yield context.sending(offer, requests.Undo(position), last)


def _last_to_play(session: Session) -> Connection | None:
    view, players = session.turns.view, session.players
    if view and view.tricks and len(players.all) == 1:
        return players.all[0]  # everyone has played to a finished trick
    plays = news.recent_plays(view) if view else []
    return next((player for seat, _ in reversed(plays) if (player := players.at(seat))), None)


async def _hint(session: Session, position: int) -> None:
    session.send(requests.GetHint(position))
    await session.until(lambda: session.turns.hint or not session.turns.legal, HINT_SECONDS)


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


def _stand_ins(session: Session, table: TableInfo, me: Connection, with_menu: bool) -> Iterator[Action]:
    """They share one key, which goes to the first."""
    seats = table.seats
    own = [player.seat for player in session.players.all if player.seat is not None]

    def switching(offer: Offer, *numbers: int) -> Action:
        return Action(offer, _switch, (session, table, me, numbers))

    if covered := [number for number in own if seats[number].stand_in]:
        label = msg(
            "Stop the bot playing for {names}", names=listed(seats[number].name for number in covered)
        )
        main = table.phase == "playing" and covered == own
        yield switching(Offer(ActionId.STOP_OWN_BOT, label, "back", "b", msg("stop the bot"), main), *covered)
    for number in waiting.missing(session.players):
        label = msg("Let a bot stand in for {name}", name=seats[number].name)
        yield switching(Offer(ActionId.STAND_IN.of(number), label, "bot", "b", msg("bot stands in")), number)
    if not with_menu:
        return
    for number, seat in enumerate(seats):
        if seat.stand_in and number not in own:
            label = msg("Stop the bot and wait for {name}", name=seat.name)
            yield switching(Offer(ActionId.STOP_BOT.of(number), label, "wait", "b"), number)
    if me.seat is not None and not seats[me.seat].stand_in and table.phase != "match_over":
        label = msg("Let a bot play for {name} for a while", name=seats[me.seat].name)
        yield switching(Offer(ActionId.TAKE_A_BREAK, label, "break", "b"), me.seat)


def _switch(session: Session, table: TableInfo, me: Connection, numbers: tuple[int, ...]) -> None:
    for number in numbers:
        session.send(requests.StandIn(number, not table.seats[number].stand_in), me)
