"""Who someone is. A name never shows it: they are asked, and then the players or the seat code vouch."""

from collections.abc import Iterator, Sequence
from functools import partial

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import PersonInfo, TableInfo
from mendikot_protocol.text import distinct, name_key

from ..core.actions import Action, ActionContext, ask_name
from ..core.dialogs import Choice, Menu, Prompt
from ..core.errors import TurnedAwayError
from ..core.offers import Group, Offer
from ..core.session.connection import Arrival, Connection
from ..core.session.people import absent, people_at
from ..core.session.session import Session
from ..text import msg, sentences
from ..text.typed import latin_digits

MAX_CODE_LENGTH = 50

_IDENTIFY = Offer("identify", msg("I was here on another device"), "me", group=Group.PEOPLE)


def actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    """Only a newcomer can be someone else, and only if a seat is waiting or they have a namesake."""
    players = context.session.players
    newcomers = [
        player
        for player in players.all
        if player.is_new and not player.watch and not _is_asking(context.session, player)
        if absent(table) or player.name != player.given_name
    ]
    if newcomers:
        yield Action(_IDENTIFY, _identify, (context, table, newcomers))


async def add_by_name(context: ActionContext, name: str, arrival: Arrival) -> Connection | None:
    """If the name is taken, ask whether it is theirs, or else for another. None if they give up."""
    add, unique = context.session.players.add, arrival._replace(unique_name=True)
    while True:
        try:
            return await add(name, unique)
        except TurnedAwayError as refusal:
            if refusal.code != Code.NAME_TAKEN:
                raise
            owner = refusal.person
        if (same := await is_really(context, name)) is None:
            return None
        if same:
            return await _add_as(context, name, arrival._replace(same_as=owner))
        question = sentences(
            msg("Someone here is called {name} already.", name=name), msg("What shall we call you?")
        )
        suggestion = distinct(name, [name])
        if (other := await ask_name(context.frontend, question, suggestion)) is None:
            return None
        if other == suggestion or name_key(other) == name_key(name):
            return await add(name, arrival)  # the server knows which number is free
        name, unique = other, unique._replace(displace=False)


async def is_really(context: ActionContext, name: str) -> bool | None:
    """No comes first, so that Enter alone never makes two people one."""
    choices = (
        Choice(msg("No, I am someone else"), key="n"),
        Choice(msg("Yes, I am {name}", name=name), key="y"),
    )
    index = await context.choose(msg("Are you {name}, on another device?", name=name), choices)
    return None if index is None else index == 1


async def offer_absent(context: ActionContext, player: Connection) -> None:
    """Ask a newcomer whether they are one of those who are away, since their device may have forgotten."""
    table = context.session.table if player.is_new else None
    if table and (people := absent(table)) and (same_as := await _which_of(context, people)):
        await _be_vouched_for(context, player, same_as.person, by_code=nobody_can_vouch(table, player))


async def identify(context: ActionContext, table: TableInfo, player: Connection, same_as: int) -> None:
    if (by_code := await wants_code(context, table, player)) is not None:
        await _be_vouched_for(context, player, same_as, by_code)


async def wants_code(context: ActionContext, table: TableInfo, player: Connection) -> bool | None:
    """Whether the seat code is to vouch for them, or else the players. None if they think better of it."""
    if nobody_can_vouch(table, player):
        return True
    ways = (
        Choice(msg("Ask the players")),
        Choice(msg("Type the seat code"), msg("shown on the host's computer")),
    )
    index = await context.frontend.choose(Menu(msg("Someone has to vouch for you"), ways, is_question=False))
    return None if index is None else index == 1


async def ask_code(context: ActionContext) -> str | None:
    question = msg("What is the seat code on the host's computer?")
    code = await context.frontend.ask(Prompt(question, context.server.seat_code if context.server else ""))
    return latin_digits(code)[:MAX_CODE_LENGTH] if code else None


async def _identify(context: ActionContext, table: TableInfo, newcomers: Sequence[Connection]) -> None:
    if (player := await context.which(msg("Who was here before?"), newcomers)) is None:
        return
    # A phone that has lost its storage may still look connected, so those who seem present are listed too.
    away = absent(table)
    people = [PersonInfo(*one) for one in people_at(table).items() if not context.session.players.of(one[0])]
    watchers = [onlooker.person for onlooker in table.onlookers if onlooker.watching]
    people = sorted((one for one in people if one.person not in watchers), key=lambda one: one not in away)
    if same_as := await _which_of(context, people):
        await identify(context, table, player, same_as.person)


async def _which_of(context: ActionContext, people: Sequence[PersonInfo]) -> PersonInfo | None:
    yes = (Choice(msg("Yes, I am {name}", name=one.name)) for one in people)
    index = await context.choose(msg("Were you here on another device?"), [Choice(msg("No, I am new")), *yes])
    return people[index - 1] if index else None


async def _add_as(context: ActionContext, name: str, arrival: Arrival) -> Connection:
    session, same_as = context.session, arrival.same_as
    assert same_as is not None
    with session.expecting(Code.NOBODY_TO_ASK):
        player = await session.players.add(name, arrival)
        await session.until(partial(_is_answered, session, player))
    if player.refusal == Code.NOBODY_TO_ASK:
        await _be_vouched_for(context, player, same_as, by_code=True)
    return player


async def _be_vouched_for(context: ActionContext, player: Connection, same_as: int, by_code: bool) -> None:
    session = context.session
    code = await ask_code(context) if by_code else None
    if by_code and code is None:
        return
    session.send(requests.Identify(same_as, code), player)
    await session.until(partial(_is_answered, session, player))


def nobody_can_vouch(table: TableInfo, player: Connection) -> bool:
    return all(seat.person in (None, player.person) or seat.away is not None for seat in table.seats)


def _is_asking(session: Session, player: Connection) -> bool:
    return session.table is not None and any(poll.person == player.person for poll in session.table.polls)


def _is_answered(session: Session, player: Connection) -> bool:
    # Someone who is not at this table is vouched for with only an event to show for it.
    vouched = player.state and any(event.kind == EventKind.IDENTIFIED for event in player.state.events)
    return bool(player.refusal or vouched) or not player.is_new or _is_asking(session, player)
