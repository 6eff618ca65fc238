"""What most needs saying, above whatever else is on show."""

from msgspec import Struct

from ..core.input import Cue, Input
from ..core.offers import ActionId
from ..core.session import news, waiting
from ..core.session.session import Session
from ..text import Text, Tone, clock, listed, msg, plural, sentences
from . import polls

LONELY_SECONDS = 90

NO_TABLE = msg("You are not at a table. Choose one to play at.")

# A tunnel that has been started again has another address, which no number of tries will find.
ASK_FOR_A_LINK = msg("Still trying. If this lasts, ask the host for a new link.")
TRIES_BEFORE_DOUBT = 15


class Banner(Struct, frozen=True, omit_defaults=True):
    text: Text
    tone: Tone
    actions: tuple[str, ...] = ()  # the IDs of the offers that answer it
    faces: tuple[str, ...] = ()  # drawn before the text


def banner_of(session: Session, input_: Input) -> Banner | None:
    notice = session.notices.current
    told = Banner(notice.text, notice.tone) if notice else None
    return (
        _standing(session, input_)
        or (told if told and told.tone is not Tone.NEWS else _absence(session, input_) or told)
        or (
            Banner(input_.cues[Cue.NOBODY_CAN_JOIN], Tone.ASK, (ActionId.INVITE,))
            if is_lonely(session)
            else None
        )
        or (Banner(NO_TABLE, Tone.NEWS) if session.table is None else None)
    )


def unless_lonely(banner: Banner | None) -> Banner | None:
    """With real cards one device is enough, so it is no fault that nobody else has joined."""
    return None if banner and ActionId.INVITE in banner.actions else banner


def with_reaction(session: Session, usual: Banner | None) -> Banner | None:
    """Away from the cards a reaction shows on the notices' line, unless that has more than news on it."""
    latest, table = session.reactions.latest, session.table
    if not (latest and table) or (usual and (usual.actions or usual.tone is not Tone.NEWS)):
        return usual
    reacted = latest.reacted
    senders = [seat.face for number, seat in enumerate(table.seats) if number == reacted.seat]
    senders += [one.face for one in table.onlookers if one.person == reacted.person]
    return Banner(latest.line, Tone.CHAT, faces=(*senders, reacted.reaction))


def reminder(session: Session) -> Text | None:
    """Why someone who is reading a page or a review should come back to the table."""
    players, table = session.players, session.table
    if poll := waiting.open_poll(players):
        return polls.asked(session, poll)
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
    return alone and players.age >= LONELY_SECONDS and bool(players.all[0].addresses) and not session.is_far


def _standing(session: Session, input_: Input) -> Banner | None:
    """Something that stays true until someone acts."""
    players = session.players
    if players.host_closed:
        return Banner(news.HOST_CLOSED, Tone.NEWS)
    if tries := players.tries:
        lost = (
            msg("Connection lost. Trying again ({tries})… Your seat is safe.")
            if players.seated
            else msg("Connection lost. Trying again ({tries})…")
        )
        is_long = session.is_far and tries >= TRIES_BEFORE_DOUBT
        return Banner(ASK_FOR_A_LINK if is_long else lost.fill(tries=tries), Tone.WARN)
    if poll := waiting.open_poll(players):
        seconds = max(0, poll.seconds - players.age)
        how = input_.cue(Cue.ANSWER, seconds=seconds) if poll.seconds else input_.cue(Cue.YES_OR_NO)
        return Banner(sentences(polls.asked(session, poll), how), Tone.ASK, (ActionId.YES, ActionId.NO))
    # Only a touch screen needs buttons. Elsewhere the question is asked beside the hand.
    if input_.is_touch and (doubt := session.turns.doubt):
        answers = ActionId.THINK_AGAIN, ActionId.PLAY_ANYWAY
        return Banner(doubt.text, Tone.ASK, answers)
    if text := polls.waiting_on(session, input_):
        return Banner(text, Tone.NEWS, (ActionId.WITHDRAW,) if waiting.own_poll(players) else ())
    return None


def _absence(session: Session, input_: Input) -> Banner | None:
    """Who is holding up the table, or may soon."""
    players, table = session.players, session.table
    if table is None or table.pause or not (missing := waiting.missing(players)):
        return None
    seat, actions = table.seats[missing[0]], (ActionId.STAND_IN.of(missing[0]),) * bool(players.seated)
    remedy = input_.cue(Cue.STAND_IN) if actions else None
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
