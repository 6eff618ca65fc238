"""Answering the requests of an evening with real cards."""

import time
from functools import partial
from random import Random

from mendikot_protocol import requests
from mendikot_protocol.errors import Code

from ..net.context import Asker
from ..net.peer import Peer
from ..store.people import Links
from ..table.model import require
from . import sheets
from .real_cards import board
from .runner import EveningRunner
from .store import Evenings


def answer(runner: EveningRunner, people: Links, peer: Peer, person: int, request: requests.Request) -> bool:
    """Return False for a request that any evening answers."""
    evening, rng, organises = runner.evening, runner.rng, runner.organiser == person
    name = entrant.name if (entrant := evening.entrant(person)) else runner.tables.lobby.table.name_of(person)
    match request:
        case requests.GetGame():
            peer.send(board.game_tables(evening, request.game, people.faces))
        case requests.SetPlaying():
            runner.change(partial(sheets.set_playing, person=person, on=request.on))
        case requests.EnterRound():
            seated = map(people.person_of, sheets.sheet_of(evening, request.game, request.table).seats)
            require(organises or people.person_of(person) in seated, Code.NOT_SEATED)
            runner.change(lambda old: sheets.enter_round(old, request, name, time.time(), rng))
        case requests.CorrectRound():
            require(organises, Code.NOT_ORGANISER)
            runner.change(lambda old: sheets.correct_round(old, request, name, time.time(), rng))
        case requests.StartGame():
            require(organises, Code.NOT_ORGANISER)
            runner.change(partial(sheets.start_game, game=request.game))
        case requests.StopTable():
            require(organises, Code.NOT_ORGANISER)
            runner.change(partial(sheets.stop_table, request=request, rng=rng))
        case _:
            require(not isinstance(request, requests.PauseEvening | requests.GetDeal), Code.NOT_NOW)
            return False
    return True


def answer_about_ended(
    store: Evenings,
    runner: EveningRunner | None,
    asker: Asker,
    request: requests.GetGame | requests.CorrectRound,
    rng: Random,
) -> None:
    """A mistake may come to light days later, when the evening's room has long gone."""
    evening, people = store.find(request.evening or 0), store.links(knowing=filter(None, [asker.person]))
    require(evening and evening.plan.real_cards and evening.over, Code.BAD_VALUE)
    assert evening
    if isinstance(request, requests.CorrectRound):
        organiser = people.person_of(evening.founder or 0)
        require(asker.is_owner or asker.person == organiser, Code.NOT_ORGANISER)
        name = people.names.get(asker.person or 0, "")
        old, evening = evening, sheets.correct_round(evening, request, name, time.time(), rng)
        if runner and runner.evening.id == old.id:
            runner.change_soon(lambda _: evening)
        else:
            store.save(old, evening)
    asker.peer.send(board.game_tables(evening, request.game, people.faces))
