"""What most needs saying, above whatever else is on show."""

from msgspec import Struct

from mendikot_protocol.events import PollKind
from mendikot_protocol.replies import PollInfo, State

from ..device import Input
from ..session import news, waiting
from ..session.people import people_at
from ..session.session import Session
from ..text import CardName, Joint, Text, listed, msg, plural, sentences
from ..text.terms import Tone, clock
from . import coach
from .offers import ActionId

LONELY_SECONDS = 90


class Banner(Struct, frozen=True, omit_defaults=True):
    text: Text
    tone: Tone
    actions: tuple[str, ...] = ()  # the IDs of the offers that answer it


def banner_of(session: Session, input_: Input) -> Banner | None:
    notice = session.notices.current
    told = Banner(notice.text, notice.tone) if notice else None
    return (
        _standing(session, input_)
        or (told if told and told.tone is not Tone.NEWS else _absence(session, input_) or told)
        or (_lonely(input_) if is_lonely(session) else None)
    )


def question(poll: PollInfo, state: State) -> Text:
    if poll.kind == PollKind.UNDO and state.view:
        if cards := [card for seat, card in news.recent_plays(state.view) if seat == poll.seat]:
            return msg("May {name} take back {card}?", name=poll.name, card=CardName(cards[-1]))
        return msg("May {name} take back a card?", name=poll.name)
    if poll.kind == PollKind.CLAIM:
        return msg(
            "May {name} take over from {other}?", name=poll.name, other=state.table.seats[poll.seat].name
        )
    return msg("Do you agree to what {name} asks?", name=poll.name)


def asked(session: Session, poll: PollInfo) -> Text:
    """The poll's question. On a shared device, an undo also says whose answer it needs."""
    state = session.players.state
    assert state
    voters = [player.name for player in session.players.all if player.person in poll.voters]
    if voters and session.turns.shared and poll.kind == PollKind.UNDO:
        return msg("{names}: {question}", names=listed(voters), question=question(poll, state))
    return question(poll, state)


def waiting_on(state: State) -> Text:
    """The poll as it is told to those who are not being asked."""
    poll, people = state.table.polls[0], people_at(state.table)
    joint = Joint.AND if poll.kind == PollKind.UNDO else Joint.OR
    voters = listed((people.get(voter, "") for voter in poll.voters), joint)
    return sentences(question(poll, state), msg("Waiting for {names}.", names=voters))


def reminder(session: Session) -> Text | None:
    """Why someone who is reading a page or a review should come back to the table."""
    players, table = session.players, session.table
    if poll := waiting.open_poll(players):
        return asked(session, poll)
    awaited = waiting.awaited(players.state)
    if table is None or not (awaited and all(map(players.at, awaited)) and waiting.others_here(players)):
        return None
    if table.phase == "playing":
        return msg("It is your turn at the table.")
    return msg("The others are ready to play on.") if any(seat.ready for seat in table.seats) else None


def is_lonely(session: Session) -> bool:
    """Whether a host has waited a good while in the lobby with nobody from another device."""
    players, table = session.players, session.table
    alone = table is not None and table.match is None and not waiting.others_here(players)
    return alone and players.age >= LONELY_SECONDS and bool(players.all[0].addresses)


def _standing(session: Session, input_: Input) -> Banner | None:
    """Something that stays true until someone acts."""
    players = session.players
    if players.host_closed:
        return Banner(news.HOST_CLOSED, Tone.NEWS)
    if tries := players.tries:
        return Banner(
            msg("Connection lost. Trying again ({tries})… Your seat is safe.", tries=tries), Tone.WARN
        )
    if poll := waiting.open_poll(players):
        seconds = max(0, poll.seconds - players.age)
        how = None if input_ is Input.TOUCH else msg("Press y or n ({seconds}).", seconds=seconds)
        return Banner(sentences(asked(session, poll), how), Tone.ASK, (ActionId.YES, ActionId.NO))
    # Only a touch screen needs buttons. Elsewhere the question is asked beside the hand.
    if input_ is Input.TOUCH and (warned := session.turns.warning):
        answers = ActionId.THINK_AGAIN, ActionId.PLAY_ANYWAY
        return Banner(coach.warning(*warned, session.names), Tone.ASK, answers)
    return (
        Banner(waiting_on(players.state), Tone.NEWS) if players.state and players.state.table.polls else None
    )


def _absence(session: Session, input_: Input) -> Banner | None:
    """Who is holding up the table, or may soon."""
    players, table = session.players, session.table
    if table is None or table.pause or not (missing := waiting.missing(players)):
        return None
    seat, actions = table.seats[missing[0]], (ActionId.STAND_IN.of(missing[0]),) * bool(players.seated)
    remedy = msg("Press b to let a bot stand in.") if actions and input_ is not Input.TOUCH else None
    if seat.away is None:
        return Banner(sentences(msg("{name} is taking a while.", name=seat.name), remedy), Tone.NEWS, actions)
    away = [table.seats[number].name for number in missing if table.seats[number].away is not None]
    text = plural(
        "{names} is away ({time}).",
        "{names} are away ({time}).",
        len(away),
        names=listed(away),
        time=clock(seat.away + players.age),
    )
    return Banner(sentences(text, remedy), Tone.WARN, actions)


def _lonely(input_: Input) -> Banner:
    if input_ is Input.TOUCH:
        return Banner(msg("Nobody can join?"), Tone.ASK, (ActionId.INVITE,))
    if input_ is Input.LINES:
        return Banner(msg("Nobody can join? Type invite for help."), Tone.ASK, (ActionId.INVITE,))
    return Banner(msg("Nobody can join? Press m, then choose How others can join."), Tone.ASK)
