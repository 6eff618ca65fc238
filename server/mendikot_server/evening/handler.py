"""The requests that concern a whole room: an evening's, and spreading a crowd over several tables."""

import asyncio
from functools import partial

from mendikot_protocol import limits, requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.replies import Said
from mendikot_protocol.text import tidy

from ..live.runner import Runner
from ..net.context import Context
from ..net.peer import Peer
from ..net.rate_limit import RateLimit
from ..table.guards import host_in_lobby
from ..table.model import require
from . import machine
from .runner import EveningRunner

PODIUM_SECONDS = 60  # for which a client that shows no board cannot take the podium from the others

_ORGANISERS = (
    requests.PlanEvening,
    requests.Start,
    requests.Remove,
    requests.PauseEvening,
    requests.Announce,
    requests.HurryTable,
    requests.EndEvening,
)


class EveningRequests:
    def __init__(self, context: Context, peer: Peer) -> None:
        self._context, self._peer = context, peer
        self._announcements = RateLimit(limits.CHATS_PER_SECOND, limits.CHAT_BURST)

    def handle(self, runner: Runner, person: int, request: requests.Request) -> bool:
        """Return False for a request that is the table's own business."""
        evening = self._context.evening.at(runner)
        if evening is None:
            return self._at_ordinary_table(runner, person, request)
        match request:
            case requests.GetDeal():
                self._peer.send(evening.deal_plays(request.game, request.deal))
            case requests.ChoosePartner():
                evening.change(partial(machine.choose_partner, person=person, partner=request.person))
            case requests.SpreadOut():
                raise RefusalError(Code.EVENING_ON)
            case _ if isinstance(request, _ORGANISERS):
                require(evening.organiser == person, Code.NOT_ORGANISER)
                self._organise(evening, runner, person, request)
            case _:
                return False
        return True

    def _at_ordinary_table(self, runner: Runner, person: int, request: requests.Request) -> bool:
        match request:
            case requests.PlanEvening():
                host_in_lobby(runner.table, person)
                self._context.evening.plan(runner, request.plan).catch_up()
            case requests.SpreadOut():
                host_in_lobby(runner.table, person)
                self._context.tables.spread_out(runner)
            case requests.Start() | requests.Remove():
                return False
            case _:
                require(
                    not isinstance(request, (*_ORGANISERS, requests.GetDeal, requests.ChoosePartner)),
                    Code.NOT_NOW,
                )
                return False
        return True

    def _organise(
        self, evening: EveningRunner, runner: Runner, person: int, request: requests.Request
    ) -> None:
        phase = evening.evening.phase
        match request:
            case requests.PlanEvening():
                require(phase is EveningPhase.GATHERING, Code.NOT_NOW)
                evening.change(lambda old: old.but(plan=request.plan))
            case requests.Start() if phase is EveningPhase.OVER:
                require(
                    asyncio.get_running_loop().time() - evening.phase_began >= PODIUM_SECONDS, Code.NOT_NOW
                )
                self._context.evening.close()
            case requests.Start():
                evening.change(partial(machine.start, lobby=evening.room.lobby.table, rng=evening.rng))
            case requests.Remove():
                require(request.person != person and evening.evening.entrant(request.person), Code.BAD_VALUE)
                self._remove(evening, request.person)
            case requests.PauseEvening():
                evening.change(partial(machine.pause, on=request.on))
            case requests.Announce():
                self._announce(evening, Said(person, runner.table.name_of(person), tidy(request.text)))
            case requests.HurryTable():
                evening.change(partial(machine.hurry, table_id=request.table))
            case requests.EndEvening():
                # The evening may have ended by itself while the organiser was being asked if they were sure.
                under_way = EveningPhase.PLAYING, EveningPhase.BETWEEN
                require(
                    request.phase == phase or (request.phase in under_way and phase in under_way), Code.STALE
                )
                if phase in under_way:
                    evening.change(machine.end)
                else:
                    self._context.evening.close()

    def _remove(self, evening: EveningRunner, person: int) -> None:
        for runner in evening.room.runners.values():
            if runner.table.member(person):
                listener = runner.listeners.get(person)
                runner.release(person)
                if listener:
                    listener.close(Code.REMOVED)
        self._context.evening.left(person)

    def _announce(self, evening: EveningRunner, said: Said) -> None:
        """It is sent as chat, which every client shows, and it stays on the board until the next game."""
        require(said.text, Code.BAD_VALUE)
        require(len(said.text) <= limits.MAX_CHAT_LENGTH, Code.TOO_LONG)
        require(self._announcements.spend(), Code.SLOW_DOWN)
        evening.change(lambda old: old.but(announcement=said.text))
        for _, listener, _ in evening.room.listeners():
            listener.send(said)
