"""Saying who one is. A name never proves it: the server asks those who can tell."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.people import RosterEntry
from mendikot_protocol.text import distinct, name_key

from ..core.actions import ActionContext, ask_name
from ..core.dialogs import Choice, Suggestion
from ..core.errors import TurnedAwayError
from ..core.frontend import Frontend
from ..core.session.connection import Arrival, Connection, Endpoint
from ..text import Text, msg, sentences
from .roster import fetch_roster, last_here, pick, roster_now

# What a table calls someone who gave no name. A name is the same for every reader, so it is not translated.
PLAYER, GUEST = "Player", "Guest"

WHO_ARE_YOU = msg("Who are you?")


class Named(NamedTuple):
    name: str
    same_as: int | None = None  # if they were picked from the roster


async def who_are_you(frontend: Frontend, people: Sequence[RosterEntry], default: str) -> Named | None:
    """Nobody is picked at first, so that Enter alone never says that one is somebody else."""
    known = {f"person:{one.person}": one for one in people}
    suggestions = tuple(Suggestion(one.name, key, last_here(one), one.face) for key, one in known.items())
    answer = await ask_name(
        frontend, WHO_ARE_YOU if people else msg("What is your name?"), default, suggestions
    )
    if picked := known.get(answer or ""):
        return Named(picked.name, picked.person)
    return Named(answer) if answer else None


async def add_by_name(context: ActionContext, name: str, arrival: Arrival) -> Connection | None:
    """If the name is taken, ask whether it is theirs, or else for another. None if they give up."""
    add, taken = context.session.players.add, []
    while True:
        try:
            return await add(name, arrival._replace(unique_name=True))
        except TurnedAwayError as turned_away:
            if turned_away.code != Code.NAME_TAKEN:
                raise
            namesake = turned_away.person
        people = await roster_now(context, arrival.key)
        name = next((one.name for one in people if one.person == namesake), name)  # as the roster spells it
        if (
            same := await is_really(context, name, msg("Someone of that name has been here before."))
        ) is None:
            return None
        if same:
            return await add(name, arrival._replace(same_as=namesake))
        taken.append(name)
        question = sentences(
            msg("Someone here is called {name} already.", name=name), msg("What shall we call you?")
        )
        numbered = distinct(taken[0], taken)
        if (other := await ask_name(context.frontend, question, numbered)) is None:
            return None
        name = numbered if name_key(other) in map(name_key, taken) else other
        arrival = arrival._replace(displace=False)


async def set_aside_token(endpoint: Endpoint, picked: Named) -> None:
    """After a no or a new name, the token that a device keeps under a name may be someone else's."""
    profile, server = endpoint.profile, endpoint.server
    if not (picked.same_as and (token := profile.seat_token(server, picked.name))):
        return
    roster = await fetch_roster(endpoint.transport, requests.GetRoster(token.token, endpoint.password))
    for one in roster.people:
        # Of namesakes from release 2, the token has no other name to be kept under.
        if one.person == roster.you != picked.same_as and name_key(one.name) != name_key(picked.name):
            profile.share_seat_token(server, picked.name, one.name)
            profile.keep_seat_token(server, picked.name, None)


async def is_really(context: ActionContext, name: str, text: Text | None = None) -> bool | None:
    """No comes first, so that Enter alone never makes two people one."""
    choices = (
        Choice(msg("No, I am someone else"), key="n"),
        Choice(msg("Yes, I am {name}", name=name), key="y"),
    )
    index = await context.choose(msg("Are you {name}?", name=name), choices, text)
    return None if index is None else index == 1


async def identify(context: ActionContext, newcomers: Sequence[Connection]) -> None:
    """Let someone who came in under a new name say who they really are."""
    session = context.session
    if (player := await context.which(msg("Who was here before?"), newcomers)) is None:
        return
    here = {one.you.name for one in session.players.all if one.you}
    people = [one for one in await roster_now(context) if one.name not in here]
    found = await pick(context.frontend, WHO_ARE_YOU, people, [Choice(msg("No, I am new"))])
    if isinstance(found, RosterEntry):
        session.send(requests.Identify(found.person), player)
