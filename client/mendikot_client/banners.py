"""What most needs saying, above whatever else is on show."""

from .session import Session
from .words import news
from .words.terms import clock, listed

LONELY_SECONDS = 90


def standing_notice(session: Session) -> tuple[str, str] | None:
    """Something that stays true until someone acts, with its tone."""
    table = session.table
    if session.tries:
        return f"Connection lost. Trying again ({session.tries})… Your seat and cards are safe.", "warn"
    if table is None:
        return None
    if poll := session.poll:
        return (
            f"{news.question(poll, session.names)} Press y or n ({max(0, poll.seconds - session.age)}).",
            "ask",
        )
    for poll in table.polls:
        voters = listed(
            (news.people_at(table).get(voter, "") for voter in poll.voters),
            "and" if poll.kind == "undo" else "or",
        )
        return f"{news.question(poll, session.names)} Waiting for {voters} to say.", "news"
    return None


def absence(session: Session) -> tuple[str, str] | None:
    """Who is holding up the table, or may soon."""
    table = session.table
    if table is None or table.pause or not (missing := session.missing()):
        return None
    seat = table.seats[missing[0]]
    why = (
        "No sign of them for a while"
        if seat.away is None
        else f"Away for {clock(seat.away + session.age)}, seat kept"
    )
    return (
        f"{why}. Press b to let a bot stand in for {seat.name}"
        if session.party.seated
        else f"{why}: {seat.name}"
    ), "warn"


def is_lonely(session: Session) -> bool:
    """Whether a host has waited a good while in the lobby with nobody from another computer."""
    alone = session.table is not None and session.table.match is None and not session.others_here()
    return alone and session.age >= LONELY_SECONDS and bool(session.party.links[0].addresses)
