"""Asking the tests' server about people: their sign-ins, their rows and their careers."""

import asyncio
from types import SimpleNamespace

from mendikot_player.core.errors import PlayerError
from mendikot_player.core.profile import SeatToken
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import State, You
from mendikot_server.career.devices import PhoneCareers
from mendikot_server.career.service import CareerService
from mendikot_server.evening.store import sealed_matches

SHORT = {"players": 6, "packs": 1, "target": 99}  # rounds of few cards, in a match that does not end


def has_seen_cards(visitor):
    return any(isinstance(reply, State) and reply.view and reply.view.hand for reply in visitor.heard)


def events(visitor, kind):
    states = (reply for reply in visitor.heard if isinstance(reply, State))
    return [event for state in states for event in state.events if event.kind == kind]


def waiting(visitor):
    return visitor.last(You).waiting


def names(server):
    return [one.name for one in server.roster().people]


def rows(visitor):
    return {row.name: row for row in visitor.ask(ask.GetStandings()).rows if not row.bot}


def play_round(server, people):
    """Play to the next deal."""
    number = people[0].table.match.round
    server.play(people, until=lambda: people[0].table.match.round > number)


def known(server, *names):
    """These people have played a round together, and are back in the lobby."""
    people = server.match(*names, **SHORT)
    play_round(server, people)
    people[0].ask(ask.EndMatch())
    return people


def asking(server, person, name=None, **fields):
    """A new device at a new address says that it is this person."""
    return server.join(name or person.name, same_as=person.person, updates=True, **fields)


def in_career(server, token, use, to_play=False):
    """Give what `use` makes of the career that a phone with this token opens, or None if it is refused."""

    async def opened():
        service = CareerService(server.folder, [server.settings.database], sealed_matches)
        profile = SimpleNamespace(seat_token=lambda *_: SeatToken(0, token))
        try:
            return await use(await PhoneCareers(service, server.context, profile).open("", to_play))
        except PlayerError:
            return None
        finally:
            await service.close()

    return asyncio.run(opened())


def career_rounds(server, token):
    async def count(career):
        return (await career.overview()).summary.totals.rounds

    return in_career(server, token, count)


def relatives(server, token):
    """Give each name in a career's list of the family, with its rounds."""
    found = in_career(server, token, lambda career: career.family())
    return sorted((one.name, one.totals.rounds) for one in found)
