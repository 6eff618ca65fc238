"""Matches played through kills of the real server and a failing network, by the client's own connection.

    python -m tests.benchmarks.server.soak [--kills 200] [--cuts 1000] [--deal-kills 24] [--seed 0]

Every view that anyone is shown, and every move that anyone sends, is written down. At the end the saved
rounds are replayed, and with the saved undos must account for all of them. Daily deals follow, on a disk that
fills up (`deal_soak.py`).
"""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mendikot_client.files.store import FileStore
from mendikot_client.net.address import Address
from mendikot_client.net.tcp import TcpTransport, probe
from mendikot_player.core.profile import Profile
from mendikot_player.core.session.connection import Arrival, Connection, Endpoint
from mendikot_protocol import limits, requests
from mendikot_protocol.replies import Refused, State
from mendikot_server.store.database import HOSTED_FILE
from tests.benchmarks.server.bad_wifi import SOON_SECONDS, BadWifi
from tests.benchmarks.server.deal_soak import DealSoak, until
from tests.benchmarks.server.ledger import Ledger
from tests.support.process import QUIET, server_process, start_command

TABLES = (  # how many people, and their rules; bots take the other seats
    (4, {"trump": "band-ask", "target": 3}),
    (2, {"game": "dehla-pakad", "trump": "cut-five", "target": 3}),
    (3, {"players": 6, "trump": "call", "minutes": 1}),
    (1, {"players": 8, "packs": 1, "trump": "band", "target": 2}),
)
FLAGS = ("--bots", "easy")
LONG_LIFE_EVERY = 25  # kills; such a server lives to see a silent connection time out
EARLY_KILL_EVERY = 10  # kills; the next server is also killed while it starts
UNDO_CHANCE = 0.1  # at each turn
LOST_RACES = {  # the refusals that a request may fairly get, since the table can change while it travels
    "move": {"stale", "undo_pending", "not_seated"},
    "ready": {"stale", "not_now", "not_seated"},
    "undo": {"stale", "undo_pending", "not_seated", "cannot_undo", "already_asked"},
    "vote": {"not_asked", "not_seated"},
    "withdraw": {"not_asked"},
    "claim": {"not_now", "seat_taken", "already_asked", "nobody_to_ask", "seen_another_hand", "slow_down"},
}


class Player:
    """Plays at random, sometimes twice over. It asks to undo, votes, and claims a seat if it has none."""

    def __init__(self, endpoint, name, ledger, rng, watch=False):
        self.connection = Connection(endpoint, name, self._heard, watch)
        self._ledger, self._rng, self._watch, self.position = ledger, rng, watch, 0
        self._table, self._hands_seen, self._seat, self._claimed = None, {}, None, set()

    def _heard(self, _, reply):
        if isinstance(reply, Refused) and reply.code not in LOST_RACES.get(reply.request, ()):
            self._fault(f"was refused: {reply}")
        if isinstance(reply, State) and reply.view:
            self._check(reply)
            self._note(reply)
            asyncio.get_running_loop().call_later(self._rng.uniform(0, 0.01), self._act, reply)

    def _fault(self, what):
        self._ledger.faults.append(f"{self.connection.name} {what}")

    def _check(self, state):
        table, seat = state.table, state.seat
        if self._table not in (None, table.id) or state.view.seat != seat:
            self._fault(f"was moved to table {table.id}, or shown the view of seat {state.view.seat}")
        if self._table and seat not in (None, self._seat):
            self._ledger.take_overs += 1
            if seat not in self._claimed:
                self._fault(f"was given seat {seat} without asking for it")
        if state.view.hand and self._hands_seen.setdefault((table.match.id, table.match.round), seat) != seat:
            self._fault("was shown two hands of one round")
        if table.position < self.position:
            self._fault(f"was taken back from {self.position} to {table.position}")
        if any(event.move and event.move.startswith("hide ") for event in state.events):
            self._fault("was told the hidden card")

    def _note(self, state):
        table = state.table
        self._table, self._seat, self.position = table.id, state.seat, table.position
        self._ledger.shown[table.match.id, table.match.round].add((table.position, state.view))
        self._ledger.people[table.match.id].add(state.seat)

    def _act(self, state):
        table, view, rng, send = state.table, state.view, self._rng, self.connection.send
        me, key = self.connection.person, (table.match.id, table.match.round)
        for poll in table.polls:
            if me in poll.voters:
                send(requests.Vote(poll.id, rng.random() < 0.8))
            elif poll.person == me and rng.random() < 0.1:
                send(requests.Withdraw(poll.id))
        if state.seat is None:
            away = [number for number, seat in enumerate(table.seats) if seat.away is not None]
            if away and not self._watch and not table.polls:
                self._claimed.add(seat := rng.choice(away))
                send(requests.Claim(seat))
        elif view.is_over:
            if not table.seats[state.seat].ready:
                send(requests.Ready(table.position))
        elif view.legal:
            if rng.random() < UNDO_CHANCE:
                self._ledger.undos_asked[key].add((me, table.position))
                send(requests.Undo(table.position))
            for move in rng.choices(view.legal, k=rng.choice([1, 1, 2])):
                self._ledger.sent[key].add((me, view, move))
                send(requests.Move(table.position, move))


class Soak:
    def __init__(self, folder, seed):
        self._folder, self._rng, self._wifi = folder, Random(seed), BadWifi()
        self.ledger, self.counted, self._players = Ledger(), Counter(), []

    async def run(self, kills, cuts):
        async with self._wifi, AsyncExitStack() as connections:
            for life in range(1, kills + 1):
                async with AsyncExitStack() as stack:
                    await self._start_server(stack)
                    if life == 1:
                        await self._gather(connections)
                    await self._live(-(-cuts // kills), long=life % LONG_LIFE_EVERY == 0)
                self.counted["kills in play"] += 1
                if life % EARLY_KILL_EVERY == 0:
                    await self._kill_while_starting()
            async with AsyncExitStack() as stack:
                await self._start_server(stack)
                # The proof that nothing is stuck: with the faults over, everyone sees play go on.
                goals = {player: player.position + 10 for player in self._players}
                await until(lambda: all(player.position > goal for player, goal in goals.items()))
        self.counted += self.ledger.audit(self._folder / HOSTED_FILE)
        if (log := self._folder / "server.log").exists():
            self.ledger.faults.append(log.read_text())

    async def _start_server(self, stack):
        self._wifi.server_port = (await stack.enter_async_context(server_process(self._folder, *FLAGS))).port
        stack.callback(setattr, self._wifi, "server_port", None)

    async def _gather(self, connections):
        address = Address("127.0.0.1", self._wifi.port)
        server = (await probe(address)).server

        async def arrive(table, watch=False):
            name = f"Player {len(self._players)}"
            player = Player(
                Endpoint(TcpTransport(address), server, Profile(FileStore(self._folder / name))),
                name,
                self.ledger,
                self._rng,
                watch,
            )
            await player.connection.open(Arrival(player.connection.watch, table=table))
            connections.push_async_callback(player.connection.close, leave=False)
            self._players.append(player)
            return player.connection

        hosts = [await arrive(None) for _ in TABLES]
        first = hosts[0].state.table.id
        for host in hosts[1:]:
            host.send(requests.OpenTable())
        await until(lambda: len({host.state.table.id for host in hosts}) == len(hosts))
        for host, (people, rules) in zip(hosts, TABLES, strict=True):
            for _ in range(people - 1):
                await arrive(host.state.table.id)
            host.send(requests.SetRules(rules))
        await arrive(first, watch=True)
        for host in hosts:
            host.send(requests.Start())
        await until(lambda: all(player.position for player in self._players))
        for host in hosts:
            await arrive(host.state.table.id)  # to stand, and take over from whoever drops out

    async def _live(self, cuts, long):
        rng = self._rng
        for _ in range(cuts):
            await asyncio.sleep(rng.uniform(0, 0.2))
            self._spoil(await self._a_healthy_line())
        if long:
            (await self._a_healthy_line()).stall(limits.SILENCE_SECONDS + rng.uniform(0.5, 3))
            self.counted["connections stalled past the silence limit"] += 1
            await asyncio.sleep(limits.SILENCE_SECONDS + 3)
        await asyncio.sleep(rng.uniform(SOON_SECONDS, 0.4))

    async def _a_healthy_line(self):
        await until(lambda: any(line.is_healthy for line in self._wifi.lines))
        return self._rng.choice([line for line in self._wifi.lines if line.is_healthy])

    def _spoil(self, line):
        rng = self._rng
        ways = {
            "connections cut": line.cut,
            "connections cut unknown to the server": lambda: line.cut(tell_server=False),
            "connections cut at the next request": lambda: line.cut_after(rng.randrange(30), to_server=True),
            "connections cut at the next reply": lambda: line.cut_after(rng.randrange(500), to_server=False),
            "connections stalled": lambda: line.stall(rng.uniform(0.05, 0.5)),
        }
        way = rng.choice(list(ways))
        ways[way]()
        self.counted[way] += 1

    async def _kill_while_starting(self):
        process = await start_command(self._folder, "--port", 0, "--pace", "instant", *QUIET, *FLAGS)
        await asyncio.sleep(self._rng.uniform(0.05, 0.25))
        process.kill()
        await process.communicate()
        self.counted["kills while starting"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for flag, default in (("--kills", 200), ("--cuts", 1000), ("--deal-kills", 24), ("--seed", 0)):
        parser.add_argument(flag, type=int, default=default)
    args = parser.parse_args()
    parts = (("Matches", Soak, (args.kills, args.cuts)), ("Daily deals", DealSoak, (args.deal_kills,)))
    failed = [report(title, kind, args.seed, sizes) for title, kind, sizes in parts if sizes[0]]
    return any(failed)


def report(title, kind, seed, sizes):
    """Run one part, and return whether it met a fault."""
    began = time.monotonic()
    with TemporaryDirectory() as folder:
        soak = kind(Path(folder), seed)
        asyncio.run(soak.run(*sizes))
    faults = soak.ledger.faults
    print(title, *(f"{count:8,} {what}" for what, count in sorted(soak.counted.items())), sep="\n")
    print(f"{len(faults):8,} faults in {time.monotonic() - began:.0f} s", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
