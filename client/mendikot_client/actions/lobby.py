"""What can be done in the lobby."""

from collections.abc import Iterator
from functools import partial

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import RANGES, possible
from mendikot_shared.rules.position import team_of

from .. import house_rules
from ..front import Choice
from ..naming import ask_name
from ..words import news, options
from ..words.terms import TEAMS
from .action import Action, Sitting


def actions(sitting: Sitting, table: TableInfo) -> Iterator[Action]:
    session, host = sitting.session, sitting.session.host
    if session.me.watch:
        return
    if host:
        yield Action("start", "Start the game", sitting.sending(requests.Start(), host), main=True)
        yield Action("rules", "Change a rule", partial(_change_a_rule, sitting))
    yield Action("seat", "Choose a seat, and so a partner", partial(_choose_seat, sitting, table))
    yield Action("add", "Add a player at this keyboard", partial(add_player, sitting), "+", "add player")
    if len(session.party.links) > 1:
        yield Action("drop", "Remove a player at this keyboard", partial(drop_player, sitting), "-")
    if host:
        yield Action("swap", "Swap two seats", partial(_swap, sitting, table))
        yield Action(
            "shuffle", "Shuffle the partners", sitting.sending(requests.MixPartners("shuffle"), host)
        )
        yield Action("rotate", "Rotate the partners", sitting.sending(requests.MixPartners("rotate"), host))
        yield from bot_levels(sitting, table)
        if _others(sitting, table):
            yield Action("remove", "Remove someone who has gone home", partial(_remove, sitting, table))


def bot_levels(sitting: Sitting, table: TableInfo) -> Iterator[Action]:
    if any(seat.person is None for seat in table.seats):
        yield Action("bots", "Set how well a bot plays", partial(_set_level, sitting, table))


async def add_player(sitting: Sitting) -> None:
    party = sitting.session.party
    if name := await ask_name(sitting.front, "Who else is at this keyboard?"):
        await party.add(name)
        party.note_companions()


async def sit(sitting: Sitting, seat: int) -> None:
    party = sitting.session.party
    if link := await sitting.which("Who sits there?", [link for link in party.links if link.seat != seat]):
        sitting.session.send(requests.Sit(seat), link)


async def choose_value(sitting: Sitting, row: str) -> None:
    table = sitting.session.table
    if table is None:
        return
    values, now = house_rules.offered(table, row), house_rules.setting(table, row)
    choices = [Choice(options.describe(row, value)[0], options.meaning(row, value)) for value in values]
    choices += [Choice("Another number")] if row in RANGES else []
    index = await sitting.front.choose(
        options.LABELS[row], choices, start=values.index(now) if now in values else 0
    )
    if index == len(values):
        await type_number(sitting, row)
    elif index is not None:
        set_value(sitting, row, values[index])


async def type_number(sitting: Sitting, row: str, begun: str = "") -> None:
    what = "First to what score" if row == "target" else "How many minutes"
    if typed := await sitting.front.ask(f"{what}? ({possible(row)})", begun=begun):
        set_value(sitting, row, typed)


def set_value(sitting: Sitting, row: str, value: object) -> None:
    session = sitting.session
    if session.table:
        session.send(house_rules.change(session.table, row, value), session.host)


async def choose_seat(sitting: Sitting, table: TableInfo, question: str, seats: list[int]) -> int | None:
    def about(number: int) -> Choice:
        seat = table.seats[number]
        who = f"{seat.level} bot" if seat.person is None else "away" if seat.away is not None else ""
        return Choice(seat.name, ", ".join(filter(None, (TEAMS[team_of(number)], who))))

    index = await sitting.front.choose(question, [about(number) for number in seats])
    return None if index is None else seats[index]


async def _change_a_rule(sitting: Sitting) -> None:
    if table := sitting.session.table:
        rows = house_rules.ROWS
        choices = [
            Choice(options.LABELS[row], options.describe(row, house_rules.setting(table, row))[0])
            for row in rows
        ]
        if (index := await sitting.front.choose("Change which rule?", choices)) is not None:
            await choose_value(sitting, rows[index])


async def _choose_seat(sitting: Sitting, table: TableInfo) -> None:
    seat = await choose_seat(sitting, table, "Change places with whom?", list(range(len(table.seats))))
    if seat is not None:
        await sit(sitting, seat)


async def _swap(sitting: Sitting, table: TableInfo) -> None:
    seats = list(range(len(table.seats)))
    if (one := await choose_seat(sitting, table, "Who moves?", seats)) is None:
        return
    seats.remove(one)
    if (other := await choose_seat(sitting, table, "Changing places with whom?", seats)) is not None:
        sitting.session.send(requests.Swap(one, other), sitting.session.host)


async def _set_level(sitting: Sitting, table: TableInfo) -> None:
    bots = [number for number, seat in enumerate(table.seats) if seat.person is None]
    if (seat := await choose_seat(sitting, table, "Which bot?", bots)) is None:
        return
    choices = [Choice(level.capitalize(), options.LEVELS[level]) for level in LEVELS]
    if (
        index := await sitting.front.choose(f"How well should {table.seats[seat].name} play?", choices)
    ) is not None:
        sitting.session.send(requests.SetBot(seat, LEVELS[index]), sitting.session.host)


async def drop_player(sitting: Sitting) -> None:
    party = sitting.session.party
    link = await sitting.which("Who is leaving?", list(party.links))
    if link and link in party.links and len(party.links) > 1:
        await party.remove(link)


async def _remove(sitting: Sitting, table: TableInfo) -> None:
    people = _others(sitting, table)
    if (
        index := await sitting.front.choose("Who has gone home?", [Choice(name) for _, name in people])
    ) is not None:
        sitting.session.send(requests.Remove(people[index][0]), sitting.session.host)


def _others(sitting: Sitting, table: TableInfo) -> list[tuple[int, str]]:
    return [
        (person, name)
        for person, name in news.people_at(table).items()
        if not sitting.session.party.of(person)
    ]
