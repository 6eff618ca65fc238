"""Answering those who look back. Years of nights may have to be read, so it lets moves in between them."""

import asyncio
import logging
import time
from collections import Counter
from itertools import islice
from typing import TypeAlias

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.limits import MAX_LOOKS_WAITING, NIGHTS_PER_PAGE
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Night, Nights, Refused, Reply, Season
from mendikot_protocol.season import Earned, NightInfo

from ..net.context import Asker
from ..net.peer import Peer
from ..store.database import Database, explained
from ..store.nights import spans
from ..store.people import Links, links
from ..table.model import require
from ..tasks import spawn
from . import scoring, store
from .rankings import Ranking, Rankings, nights_in, season_rows
from .steps import between_moves

log = logging.getLogger(__name__)

MOST_WINNERS_NAMED = 4

Look: TypeAlias = requests.GetSeason | requests.GetNights | requests.GetNight


class Reader:
    def __init__(self, database: Database) -> None:
        self._database, self._sql = database, database.sql
        self._turn = asyncio.Lock()
        self._looks: dict[asyncio.Task[None], Peer] = {}
        self._latest: tuple[int, Season] | None = None  # a whole room opens the same season at once

    def answer_soon(self, asker: Asker, request: Look) -> None:
        require(Counter(self._looks.values())[asker.peer] < MAX_LOOKS_WAITING, Code.SLOW_DOWN)
        look = spawn(self._answer(asker, request))
        self._looks[look] = asker.peer
        look.add_done_callback(self._looks.pop)

    def stop(self) -> None:
        for look in self._looks:
            look.cancel()

    async def _answer(self, asker: Asker, request: Look) -> None:
        try:
            async with self._turn:
                with explained(self._database.path):
                    reply = await self._reply(asker, request)
        except RefusalError as refusal:
            reply = Refused(refusal.code, type_of(request))
        except Exception:
            log.exception("A %s request failed.", type_of(request))
            reply = Refused(Code.SERVER_FAULT, type_of(request))
        asker.peer.send(replace(reply, request_id=request.request_id))

    async def _reply(self, asker: Asker, request: Look) -> Reply:
        match request:
            case requests.GetSeason():
                return replace(await self._season(request.season), you=asker.person)
            case requests.GetNights():
                return await self._nights(request.before)
            case requests.GetNight():
                return await self._night(request.since, asker.person)

    async def _season(self, id_: int) -> Season:
        version = self._database.standings_version
        if self._latest is None or (self._latest[0], self._latest[1].season.id) != (version, id_):
            season, people = store.find(self._sql, id_), links(self._sql)
            nights = await between_moves(Rankings(self._sql, people).of_all(nights_in(self._sql, id_)))
            counted = sum(scoring.counts(night.ranks) for night in nights)
            self._latest = version, Season(season, counted, season_rows(season, nights, people))
        return self._latest[1]

    async def _nights(self, before: int | None) -> Nights:
        marks, people = store.Marks(self._sql), links(self._sql)
        earlier = (span for span in spans(self._sql, time.time()) if before is None or span.began < before)
        page = list(islice(earlier, NIGHTS_PER_PAGE + 1))
        rankings = await between_moves(Rankings(self._sql, people).of_all(page[:NIGHTS_PER_PAGE]))
        nights = [
            NightInfo(int(span.began), len(night.ranks), _winners(night, people), marks.season_of(span))
            for span, night in zip(page, rankings, strict=False)
        ]
        return Nights(tuple(nights), more=len(page) > NIGHTS_PER_PAGE)

    async def _night(self, since: int, you: int | None) -> Night:
        (span,), rankings = store.nights_since(self._sql, [since]), Rankings(self._sql, links(self._sql))
        standings, ranking = await between_moves(rankings.whole(span))
        season = store.Marks(self._sql).season_of(span)
        worth = scoring.worth(ranking.ranks) if season and scoring.counts(ranking.ranks) else {}
        earned = tuple(Earned(rank, scoring.hundredths(worth[rank])) for rank in sorted(worth))
        return Night(standings, season, earned, you)


def _winners(night: Ranking, people: Links) -> tuple[str, ...]:
    """So many that they cannot all be named are not named at all."""
    names = [people.names.get(one) or night.names[one] for one, rank in night.ranks.items() if rank == 1]
    return tuple(sorted(names)) if len(names) <= MOST_WINNERS_NAMED else ()
