"""Giving each bot a name that no other table has had tonight, and a face of its own at its table.

The standings know a bot by its name, so two bots of one name would share a row.
"""

import logging
import time
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from mendikot_player.text import BotName, Verbatim
from mendikot_player.text.language import languages, renderer_for
from mendikot_player.text.names import BOTS
from mendikot_protocol.people import FACES
from mendikot_protocol.text import name_key

from ..store.database import StoreError
from ..store.journal import Journal
from ..store.rows import DamagedRowError, decoded, encoded
from ..table.model import Bot, Member, Table

log = logging.getLogger(__name__)

SAVE_USE_SECONDS = 60 * 60  # a name's last use is saved no more often than this

_KEY = "bot_names"


class _Use(NamedTuple):
    table: int
    when: float


class BotNames:
    """`running` has the IDs of the tables in memory, whose bots keep their names from night to night."""

    def __init__(self, journal: Journal, running: Container[int], night_began: Callable[[], float]) -> None:
        self._journal, self._running, self._night_began = journal, running, night_began
        self._uses: dict[str, _Use] = {}
        with suppress(DamagedRowError):
            self._uses = decoded(journal.recall(_KEY), dict[str, _Use])

    def give(self, table: Table) -> Table:
        """Name a table's bots, and keep those names from every other table. This never fails."""
        if table.private:  # it is in no standings
            return _with_own_bots(table, (), table.members)
        if any(self._uses[name].table != table.id for name in _names(table) if name in self._uses):
            self._forget_earlier_nights()
        taken = {name for name, use in self._uses.items() if use.table != table.id}
        table = _with_own_bots(table, taken, table.members)
        now = time.time()
        if unsaved := [name for name in _names(table) if not self._is_saved(name, now)]:
            self._uses |= dict.fromkeys(unsaved, _Use(table.id, now))
            try:
                self._journal.remember(_KEY, encoded(self._uses))
            except StoreError as error:
                log.error("%s", error)  # they are saved with the next names that are given
        return table

    def propose(self, tables: Sequence[Table]) -> list[Table]:
        """Name the bots of tables that are not open yet, with names that are free for now."""
        taken, named = set(self._uses), []
        everyone = [member for table in tables for member in table.members]  # one board lists them all
        for table in tables:
            named.append(_with_own_bots(table, taken, everyone))
            taken.update(_names(named[-1]))
        return named

    def _is_saved(self, name: str, now: float) -> bool:
        return name in self._uses and abs(now - self._uses[name].when) < SAVE_USE_SECONDS

    def _forget_earlier_nights(self) -> None:
        with suppress(StoreError):
            began, uses = self._night_began(), self._uses.items()
            self._uses = {name: use for name, use in uses if use.when > began or use.table in self._running}


def _names(table: Table) -> list[str]:
    return [bot.name for bot, seat in zip(table.bots, table.seats, strict=False) if seat.person is None]


def _with_own_bots(table: Table, taken: Collection[str], members: Sequence[Member]) -> Table:
    """A bot keeps its name and its face unless someone else has them."""
    bots, people = list(table.bots), {name_key(member.name) for member in members}
    places = [number for number, seat in enumerate(table.seats) if seat.person is None]
    for number in places:
        others = [bots[place] for place in places if place != number]
        names = {*taken, *(bot.name for bot in others)}
        name = next(
            one for one in _candidates(bots[number]) if one not in names and not _is_among(one, people)
        )
        bots[number] = Bot(name, _free_face(table, bots[number], others))
    return table.but(bots=tuple(bots))


def _candidates(bot: Bot) -> Iterator[str]:
    yield bot.name
    yield from BOTS
    for number in count(2):
        yield from (f"{name} {number}" for name in BOTS)


def _is_among(name: str, keys: Collection[str]) -> bool:
    """Whether a bot's name is one of these, in any language that it is shown in."""
    if all(key.isascii() for key in keys):
        return name_key(name) in keys
    return any(name_key(renderer_for(code).text(Verbatim(BotName(name)))) in keys for code in languages())


def _free_face(table: Table, bot: Bot, others: Sequence[Bot]) -> str:
    """A crowd of onlookers may have every face, and then it is enough that no other seat has it."""
    seated = table.seated
    in_seats = {other.face for other in others} | {one.face for one in table.members if one.id in seated}
    in_room = {member.face for member in table.members}
    # People are given the first faces, so a bot that takes a late one seldom has to change again.
    return min((bot.face, *reversed(FACES)), key=lambda face: (face in in_seats, face in in_room))
