"""Who sits where: choosing and swapping seats, telling whoever was moved, and removing someone."""

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules.position import team_of

from ..core.actions import ActionContext
from ..core.dialogs import Choice
from ..core.offers import Group, Offer
from ..core.session.people import faces_at, people_at
from ..core.session.session import Session
from ..text import Joint, TeamName, Text, Verbatim, listed, msg, sentences
from .changes import TableChanges
from .house_rules import level_name

KEEP_OUT = Offer("keep_out", msg("Keep out tonight"), "bar", group=Group.HOST)
KEEP_OUT_WHOM = msg("Who must stay out?"), msg("None of their devices can join again tonight.")


def others_at(session: Session, table: TableInfo) -> list[tuple[int, str]]:
    """The ID and name of everyone at another device."""
    return [(person, name) for person, name in people_at(table).items() if not session.players.of(person)]


def partners_of(table: TableInfo, number: int) -> Text:
    others = (seat for seat in range(team_of(number), len(table.seats), 2) if seat != number)
    return listed((table.seats[seat].name for seat in others), Joint.COMMA)


class SeatChanges(TableChanges):
    """Whoever has been moved is told."""

    def _compare(self, before: TableInfo, table: TableInfo) -> None:
        if before.match or table.match:
            return
        was, now = _places(before), _places(table)
        moved = [person for person in was if now.get(person, was[person]) != was[person]]
        if person := next(filter(self._session.players.of, moved), None):
            self._session.notices.tell(self._news(before, table, was[person], now[person]))

    def _news(self, before: TableInfo, table: TableInfo, old: int, new: int) -> Text:
        shared, other = self._session.turns.shared, before.seats[new] if new < len(before.seats) else None
        if other is None or other.person is None or _places(table).get(other.person) != old:
            what = msg("The seats have changed.")
        elif shared:
            what = msg(
                "{name} and {other} have changed places.", name=table.seats[new].name, other=other.name
            )
        else:
            what = msg("You and {other} have changed places.", other=other.name)
        side = msg("You play for {team:marked}, with {names}.")
        return sentences(
            what, None if shared else side.fill(team=TeamName(team_of(new)), names=partners_of(table, new))
        )


def _places(table: TableInfo) -> dict[int, int]:
    return {seat.person: number for number, seat in enumerate(table.seats) if seat.person is not None}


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
        return Choice(Verbatim(seat.name), detail, face=seat.face)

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


async def remove(context: ActionContext, table: TableInfo, keep_out: bool) -> None:
    people = others_at(context.session, table)
    question, text = KEEP_OUT_WHOM if keep_out else (msg("Who has gone home?"), None)
    choices = [Choice(Verbatim(name), face=faces_at(table)[person]) for person, name in people]
    if (index := await context.choose(question, choices, text)) is not None:
        context.session.send(requests.Remove(people[index][0], keep_out), context.session.host)
