"""A watching screen that shows a season or a past night in place of its table."""

from mendikot_protocol import requests
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Night, Refused, Reply, Season, Seasons
from mendikot_protocol.season import OnTelevision

from ..core.session.connection import Connection
from ..core.session.session import Session

_ITS_REQUESTS = type_of(requests.GetSeason), type_of(requests.GetNight)


class Television:
    """It shows what was last asked for, from a phone or on this screen itself."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.shown: Season | Night | None = None
        self._wanted: OnTelevision | None = None
        self._from_a_phone: OnTelevision | None = None

    def show(self, what: OnTelevision | None) -> None:
        self._wanted, self.shown = what, self.shown if what else None
        self._fetch()
        self._session.updates.announce()

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        wanted = self._wanted
        match reply:
            case Seasons() if reply.on_television != self._from_a_phone:
                self._from_a_phone = reply.on_television
                self.show(reply.on_television)
            case Seasons():
                self._fetch()  # a round may have been played or corrected
            case None if self._from_a_phone and not player.tries:
                self._from_a_phone = None  # a server that has started again says nothing of what it showed
                self.show(None)
            case Season() if wanted and reply.season.id == wanted.season:
                self.shown = reply
            case Night() if wanted and reply.standings.since == wanted.night:
                self.shown = reply
        return isinstance(reply, Refused) and reply.request in _ITS_REQUESTS

    def _fetch(self) -> None:
        player, wanted = self._session.players.all[0], self._wanted
        if wanted and wanted.season is not None:
            player.send(requests.GetSeason(wanted.season))
        elif wanted and wanted.night is not None:
            player.send(requests.GetNight(wanted.night))
