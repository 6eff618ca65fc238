"""Who is at a table."""

from msgspec.structs import replace

from mendikot_protocol.replies import Onlooker, State, TableInfo

from ...text import BotName, Text, Verbatim, msg

# Translators: beside a player who is in another house, and plays over the internet.
FAR_AWAY = msg("far away")
# What a table calls a watcher who gave no name, such as a television.
WATCHER = "Watcher"


def is_nameless(name: str) -> bool:
    """Whether it is a watcher's stock name. The table numbers any after the first."""
    return name.rstrip(" 0123456789") == WATCHER


def named_onlookers(table: TableInfo) -> tuple[Onlooker, ...]:
    """Those without a seat, less any television."""
    return tuple(one for one in table.onlookers if not (one.watching and is_nameless(one.name)))


def people_at(table: TableInfo) -> dict[int, str]:
    """Everyone's name, by ID."""
    seated = {seat.person: seat.name for seat in table.seats if seat.person is not None}
    return seated | {onlooker.person: onlooker.name for onlooker in table.onlookers}


def faces_at(table: TableInfo) -> dict[int | None, str]:
    """Everyone's face, by ID."""
    return {one.person: one.face for one in table.seats} | {one.person: one.face for one in table.onlookers}


def seat_names(table: TableInfo) -> list[str]:
    return [seat.name for seat in table.seats]


def with_bot_names(state: State) -> State:
    """The same state, with each bot's name marked as one."""
    table = state.table
    if None not in [seat.person for seat in table.seats]:
        return state
    seats = [replace(seat, name=BotName(seat.name)) if seat.person is None else seat for seat in table.seats]
    return replace(state, table=replace(table, seats=tuple(seats)))


def free_seats(table: TableInfo) -> list[int]:
    """The seats that a latecomer could take over."""
    return [number for number, seat in enumerate(table.seats) if seat.person is None or seat.away is not None]


def host_name(table: TableInfo) -> Text:
    name = people_at(table).get(table.host or -1)
    return Verbatim(name) if name else msg("The host")
