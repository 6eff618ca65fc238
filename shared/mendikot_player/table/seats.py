"""Who sits where: choosing and swapping seats, and removing someone."""

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules.position import team_of

from ..core.actions import ActionContext
from ..core.dialogs import Choice
from ..core.session.people import people_at
from ..core.session.session import Session
from ..text import TeamName, Text, Verbatim, msg
from .house_rules import level_name


def others_at(session: Session, table: TableInfo) -> list[tuple[int, str]]:
    """The ID and name of everyone at another device."""
    return [(person, name) for person, name in people_at(table).items() if not session.players.of(person)]


async def choose_seat(
    context: ActionContext, table: TableInfo, question: Text, seats: list[int]
) -> int | None:
    def about(number: int) -> Choice:
        seat, team = table.seats[number], TeamName(team_of(number))
        if seat.person is None:
            detail = msg("{team:marked}, {level} bot", team=team, level=level_name(seat.level))
        else:
            detail = (
                msg("{team:marked}", team=team)
                if seat.away is None
                else msg("{team:marked}, away", team=team)
            )
        return Choice(Verbatim(seat.name), detail)

    index = await context.choose(question, [about(number) for number in seats])
    return None if index is None else seats[index]


async def sit(context: ActionContext, seat: int) -> None:
    elsewhere = [player for player in context.session.players.all if player.seat != seat]
    if player := await context.which(msg("Who sits there?"), elsewhere):
        context.session.send(requests.Sit(seat), player)


async def change_places(context: ActionContext, table: TableInfo) -> None:
    seat = await choose_seat(context, table, msg("Change places with whom?"), list(range(len(table.seats))))
    if seat is not None:
        await sit(context, seat)


async def swap(context: ActionContext, table: TableInfo) -> None:
    seats = list(range(len(table.seats)))
    if (one := await choose_seat(context, table, msg("Who moves?"), seats)) is None:
        return
    seats.remove(one)
    if (other := await choose_seat(context, table, msg("Changing places with whom?"), seats)) is not None:
        context.session.send(requests.Swap(one, other), context.session.host)


async def remove(context: ActionContext, table: TableInfo) -> None:
    people = others_at(context.session, table)
    index = await context.choose(msg("Who has gone home?"), [Choice(Verbatim(name)) for _, name in people])
    if index is not None:
        context.session.send(requests.Remove(people[index][0]), context.session.host)
