"""What most needs saying, above whatever else is on show."""

from mendikot_protocol.replies import PollInfo, State

from .session import Session
from .words import news
from .words.terms import clock, listed

LONELY_SECONDS = 90

Banner = tuple[str, str]  # text and tone


def standing_notice(session: Session) -> Banner | None:
    """Something that stays true until someone acts."""
    state = session.state
    if session.host_closed:
        return news.HOST_CLOSED
    if session.tries:
        return f"Connection lost. Trying again ({session.tries})… Your seat is safe.", "warn"
    if poll := session.poll:
        return f"{asked(session, poll)} Press y or n ({max(0, poll.seconds - session.age)}).", "ask"
    return (waiting_on(state), "news") if state and state.table.polls else None


def waiting_on(state: State) -> str:
    """For those who are not being asked."""
    poll, people = state.table.polls[0], news.people_at(state.table)
    voters = listed((people.get(voter, "") for voter in poll.voters), "and" if poll.kind == "undo" else "or")
    return f"{news.question(poll, state)} Waiting for {voters}."


def asked(session: Session, poll: PollInfo) -> str:
    """At a shared keyboard, an undo says whose answer it needs."""
    voters = [link.name for link in session.party.links if link.person in poll.voters]
    whom = f"{listed(voters)}: " if voters and session.shared and poll.kind == "undo" else ""
    return whom + news.question(poll, session.state) if session.state else ""


def absence(session: Session) -> Banner | None:
    """Who is holding up the table, or may soon."""
    table = session.table
    if table is None or table.pause or not (missing := session.missing()):
        return None
    seat, remedy = table.seats[missing[0]], " Press b to let a bot stand in." * bool(session.party.seated)
    if seat.away is None:
        return f"{seat.name} is taking a while.{remedy}", "news"
    away = [table.seats[number].name for number in missing if table.seats[number].away is not None]
    verb = "is" if len(away) == 1 else "are"
    return f"{listed(away)} {verb} away ({clock(seat.away + session.age)}).{remedy}", "warn"


def summons(session: Session) -> str:
    """Why someone who is reading a page or a review should come back to the table."""
    table, awaited = session.table, session.awaited()
    if session.poll:
        return asked(session, session.poll)
    if table is None or not (awaited and all(map(session.party.at, awaited)) and session.others_here()):
        return ""
    if table.phase == "playing":
        return news.YOUR_TURN
    return news.OTHERS_READY if any(seat.ready for seat in table.seats) else ""


def crowding(session: Session) -> str:
    """In the lobby, for people who found no seat."""
    standing = (
        [person.name for person in session.table.onlookers if not person.watching] if session.table else []
    )
    remedy = "The host can raise Players, or anyone can open another table from the menu."
    return f"No seat yet for {listed(standing)}. {remedy}" if standing else ""


def is_lonely(session: Session) -> bool:
    """Whether a host has waited a good while in the lobby with nobody from another computer."""
    alone = session.table is not None and session.table.match is None and not session.others_here()
    return alone and session.age >= LONELY_SECONDS and bool(session.party.links[0].addresses)
