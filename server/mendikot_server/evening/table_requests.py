"""The requests that are made at one of an evening's tables."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mendikot_protocol import limits, requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.replies import Said
from mendikot_protocol.text import tidy

from ..net.peer import Peer
from ..table.model import require
from . import by_name, machine
from .entry_desk import EntryDesk
from .runner import EveningRunner

PODIUM_SECONDS = 60  # for which a client that shows no board cannot take the podium from the others

_ORGANISERS = (
    requests.PlanEvening,
    requests.EnterPeople,
    requests.Start,
    requests.Remove,
    requests.PauseEvening,
    requests.Announce,
    requests.HurryTable,
    requests.EndEvening,
)


class Asked(NamedTuple):
    peer: Peer
    person: int
    name: str
    request: requests.Request


def answer(evening: EveningRunner, asked: Asked, desk: EntryDesk, close: Callable[[], None]) -> bool:
    """Return False if the request is the table's own. `close` ends the evening for good."""
    peer, person, _, request = asked
    match request:
        case requests.GetDeal():
            peer.send(evening.deal_plays(request.game, request.deal))
        case requests.ChoosePartner():
            require(request.of is None or evening.organiser == person, Code.NOT_ORGANISER)
            chooser = request.of or person
            evening.change(partial(machine.choose_partner, person=chooser, partner=request.person))
        case requests.TakeCharge() if evening.evening.phase is not EveningPhase.GATHERING:
            require(evening.evening.entrant(person), Code.NOT_NOW)
            evening.change(lambda old: old.but(founder=person))
        case requests.SpreadOut():
            raise RefusalError(Code.EVENING_ON)
        case _ if isinstance(request, _ORGANISERS):
            require(evening.organiser == person, Code.NOT_ORGANISER)
            _organise(evening, asked, desk, close)
        case _:
            return False
    return True


def _organise(evening: EveningRunner, asked: Asked, desk: EntryDesk, close: Callable[[], None]) -> None:
    _, person, name, request = asked
    phase = evening.evening.phase
    match request:
        case requests.PlanEvening():
            require(phase is EveningPhase.GATHERING, Code.NOT_NOW)
            require(len(evening.evening.active) <= request.plan.most_entrants, Code.EVENING_FULL)
            evening.change(lambda old: old.but(plan=request.plan))
        case requests.EnterPeople():
            desk.answer(evening, request)
        case requests.Start() if phase is EveningPhase.OVER:
            require(asyncio.get_running_loop().time() - evening.phase_began >= PODIUM_SECONDS, Code.NOT_NOW)
            close()
        case requests.Start():
            here = by_name.without_absent(evening.evening, evening.tables.present())
            evening.change(lambda _: machine.start(here, evening.tables.lobby.table, evening.rng))
        case requests.Remove():
            require(request.person != person and evening.evening.entrant(request.person), Code.BAD_VALUE)
            _remove(evening, request.person)
        case requests.PauseEvening():
            evening.change(partial(machine.pause, on=request.on))
        case requests.Announce():
            _announce(evening, Said(person, name, tidy(request.text)))
        case requests.HurryTable():
            evening.change(partial(machine.hurry, table_id=request.table))
        case requests.EndEvening():
            # The evening may have ended by itself while the organiser was being asked if they were sure.
            under_way = EveningPhase.PLAYING, EveningPhase.BETWEEN
            require(request.phase == phase or (request.phase in under_way and phase in under_way), Code.STALE)
            if phase in under_way:
                evening.change(machine.end)
            else:
                close()


def _remove(evening: EveningRunner, person: int) -> None:
    for runner in evening.tables.runners.values():
        if runner.table.member(person):
            listener = runner.listeners.get(person)
            runner.release(person)
            if listener:
                listener.close(Code.REMOVED)
    evening.let_go(person)


def _announce(evening: EveningRunner, said: Said) -> None:
    """An announcement is chat, which every client shows. It stays on the board until the next game."""
    require(said.text, Code.BAD_VALUE)
    require(len(said.text) <= limits.MAX_CHAT_LENGTH, Code.TOO_LONG)
    require(evening.announcements.spend(), Code.SLOW_DOWN)
    evening.change(lambda old: old.but(announcement=said.text))
    for _, listener, _ in evening.tables.listeners():
        listener.send(said)
