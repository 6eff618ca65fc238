"""From the last card of an evening's game, until all forty people have their cards at their next table.

python -m tests.benchmarks.server.reseating

Forty clients on TCP play a progressive evening of one-deal games on a server in another process. The last
card of each game is held back until everything else is quiet. The time includes the draw, its saves, and this
one process reading forty sockets. At the pace `instant` people are moved at once. At any other they first
have time to read the result, so there the time is until all forty have been told their next table and
partner.
"""

import asyncio
from statistics import median
from time import perf_counter

from mendikot_protocol import replies, requests
from tests.benchmarks.server.figures import run
from tests.support.peer import Peer
from tests.support.process import server_process

PEOPLE, GAMES = 40, 11


class Guest:
    """Plays the first legal card, but for the one that ends a round."""

    def __init__(self, peer):
        self.peer, self.told, self.moved = peer, 0, 0  # when each last happened

    @property
    def has_last_card(self):
        view = self.peer.state.view
        return bool(view and view.legal and view.played == 51)

    async def play(self):
        peer, table, upcoming, answered = self.peer, self.peer.state.table.id, (), None
        while True:
            reply = await peer.expect()
            if isinstance(reply, replies.Board):
                self.told = perf_counter() if reply.upcoming and not upcoming else self.told
                upcoming = reply.upcoming
            state = peer.state
            if state.table.id != table:
                table, self.moved = state.table.id, perf_counter()
            if (
                state.view
                and state.view.legal
                and not self.has_last_card
                and answered != (table, state.table.position)
            ):
                answered = table, state.table.position
                peer.send(peer.next_move())


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.01)


async def measure(folder, pace, what):
    flags = "--evening", "progressive", "--games", GAMES, "--deals", 1, "--pace", pace
    async with server_process(folder / pace, *flags) as server:
        guests, tasks, seconds = [], [], []
        for number in range(PEOPLE):
            guests.append(Guest(await (await Peer.connect(server.port)).join(f"Guest {number}")))
            tasks.append(asyncio.create_task(guests[-1].play()))
        guests[0].peer.send(requests.Start())
        for _ in range(GAMES - 1):
            await until(lambda: sum(guest.has_last_card for guest in guests) == PEOPLE // 4)
            *others, last = (guest.peer for guest in guests if guest.has_last_card)
            for peer in others:
                peer.send(peer.next_move())
            await asyncio.sleep(0.5)
            began = perf_counter()
            last.send(last.next_move())
            await until(lambda began=began: min(getattr(guest, what) for guest in guests) > began)
            seconds.append(max(getattr(guest, what) for guest in guests) - began)
            for guest in guests:
                if guest.peer.state.table.played_out:
                    guest.peer.send(requests.Ready(guest.peer.state.table.position))
        for task in tasks:
            task.cancel()
    usual, worst = 1000 * median(seconds), 1000 * max(seconds)
    print(f"{pace}: all {what} in a median {usual:.0f} ms, at worst {worst:.0f} ms ({len(seconds)} games)")


async def main(folder):
    await measure(folder, "instant", "moved")
    await measure(folder, "normal", "told")


if __name__ == "__main__":
    run(main)
