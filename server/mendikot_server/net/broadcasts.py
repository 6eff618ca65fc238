"""Sending the list of tables, the standings, the addresses and the call, unasked, to those who want them."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from mendikot_protocol.replies import Addresses, Call, Reply, Tables

from ..live.tables import LiveTables
from ..store.database import StoreError
from .peer import Peer

log = logging.getLogger(__name__)

DELAY_SECONDS = 0.25  # gathers a burst of changes into one message, and keeps the work off a move's path


class _Follower:
    def __init__(self, table_id: Callable[[], int | None]) -> None:
        self.table_id = table_id
        self.last_sent: dict[type[Reply], Reply] = {}


class Broadcasts:
    def __init__(self, tables: LiveTables, news: Sequence[Callable[[], Reply | None]]) -> None:
        self._tables, self._news = tables, news
        self._followers: dict[Peer, _Follower] = {}
        self._timer: asyncio.TimerHandle | None = None
        tables.observers.append(self.send_soon)

    def follow(self, peer: Peer, table_id: Callable[[], int | None]) -> None:
        """Send this peer the list and the standings, and again whenever they change.

        The features' news goes at once, since it decides what the very first menu has.
        """
        self._followers[peer] = follower = _Follower(table_id)
        self.send_soon()
        with suppress(StoreError):  # it is tried again with the rest
            for reply in self._latest_news():
                follower.last_sent[type(reply)] = reply
                peer.send(reply)

    def unfollow(self, peer: Peer) -> None:
        self._followers.pop(peer, None)

    def send_soon(self) -> None:
        if self._followers and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(DELAY_SECONDS, self._send_changes)

    def send_addresses(self, addresses_for: Callable[[Peer], Addresses]) -> None:
        for peer in self._followers:
            peer.send(addresses_for(peer))

    def send_call(self, call: Call, asker: Peer | None) -> None:
        for peer in {*self._followers, *filter(None, [asker])}:
            peer.send(call)

    def close(self) -> None:
        self._followers.clear()
        if self._timer:
            self._timer.cancel()

    def _latest_news(self) -> list[Reply]:
        return [reply for source in self._news if (reply := source())]

    def _send_changes(self) -> None:
        self._timer = None
        try:
            summaries, standings = self._tables.summaries(), self._tables.standings()
            news = self._latest_news()
        except StoreError as error:
            log.error("%s", error)
            return
        for peer, follower in self._followers.items():
            for reply in (Tables(summaries, follower.table_id()), standings, *news):
                if follower.last_sent.get(type(reply)) != reply:
                    follower.last_sent[type(reply)] = reply
                    peer.send(reply)
