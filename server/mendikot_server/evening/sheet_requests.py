"""Answering the requests of an evening with real cards."""

import time
from functools import partial

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import GameTables

from ..net.peer import Peer
from ..store.people import Links
from ..table.model import require
from . import sheets
from .real_cards import board
from .runner import EveningRunner


def answer(runner: EveningRunner, people: Links, peer: Peer, person: int, request: requests.Request) -> bool:
    """Return False for a request that any evening answers."""
    evening, rng, organises = runner.evening, runner.rng, runner.organiser == person
    name = entrant.name if (entrant := evening.entrant(person)) else runner.tables.lobby.table.name_of(person)
    match request:
        case requests.GetGame():
            require(1 <= request.game <= len(evening.games), Code.BAD_VALUE)
            peer.send(GameTables(request.game, board.tables_of(evening, request.game, people.faces)))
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
