"""Finding people who are entered by name in the roster, or adding them to it."""

import logging
from collections import Counter
from collections.abc import Sequence

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg
from mendikot_protocol import limits
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.requests import EnterPeople
from mendikot_protocol.text import name_key, tidy

from ..live.tables import LiveTables
from ..rate_limit import RateLimit
from ..store.people import Person, Roster
from ..table.model import require
from . import by_name
from .runner import EveningRunner
from .store import Evenings

log = logging.getLogger(__name__)


class EntryDesk:
    def __init__(self, store: Evenings, roster: Roster, tables: LiveTables) -> None:
        self._store, self._roster, self._tables = store, roster, tables
        # The roster is for good, and anyone can organise an evening, so nobody may fill it.
        self._new_names = RateLimit(limits.NEWCOMERS_PER_HOUR / 3600, limits.NEW_NAME_BURST)

    def answer(self, evening: EveningRunner, request: EnterPeople) -> None:
        """Enter all of them or none. A new name is never quietly a namesake, or a known person."""
        known, names = [self._known(person) for person in request.people], list(map(tidy, request.names))
        require(known or names, Code.BAD_VALUE)
        require(all(0 < len(name) <= limits.MAX_NAME_LENGTH for name in names), Code.BAD_NAME)
        self._check_room(evening, known, names)
        require(len(set(map(name_key, names))) == len(names), Code.NAME_TAKEN)
        for name in names:
            if namesake := self._roster.named(name):
                raise RefusalError(Code.NAME_TAKEN, namesake)
        require(self._new_names.spend(len(names)), Code.SLOW_DOWN)
        self._enter(evening, known, names)

    def enter_list(self, evening: EveningRunner, names: Sequence[str]) -> None:
        """The owner's list means the people who have those names, whenever it is read."""
        found = {name: self._roster.named(name) for name in names}
        known = [person for id_ in found.values() if id_ and (person := self._roster.person(id_))]
        new = [name for name, id_ in found.items() if id_ is None]
        self._check_room(evening, known, new)
        self._enter(evening, known, new)
        self._warn_of_namesakes(known)

    def take_off_list(self, evening: EveningRunner, names: Sequence[str]) -> None:
        people, merged = set(filter(None, map(self._roster.named, names))), self._store.links().merged
        evening.change(lambda old: by_name.without(old, people, merged))

    def _warn_of_namesakes(self, people: Sequence[Person]) -> None:
        """There is nobody to ask which of them a file means."""
        counts = Counter(name_key(one.name) for one in self._roster.listed())
        for name in (one.name for one in people if counts[name_key(one.name)] > 1):
            warning = msg(
                "More than one person here is called {name}. The one who played last is in the evening. "
                "Join or rename them in the Family list."
            )
            log.warning("%s", PlayerError(warning.fill(name=name)))

    def _known(self, id_: int) -> Person:
        person = self._roster.person(id_)
        require(person and id_ not in self._store.links([id_]).waiting, Code.BAD_VALUE)
        assert person
        require(not person.kept_out or person.kept_out <= self._tables.night_began(), Code.KEPT_OUT)
        return person

    def _check_room(self, evening: EveningRunner, known: Sequence[Person], new: Sequence[str]) -> None:
        by_name.check_room(evening.evening, [one.id for one in known], len(new), self._store.links().merged)

    def _enter(self, evening: EveningRunner, known: Sequence[Person], new: Sequence[str]) -> None:
        people = {one.id: one.name for one in known} | self._roster.add_people(new)
        merged = self._store.links().merged
        evening.change(lambda old: by_name.enter(old, people, merged))
