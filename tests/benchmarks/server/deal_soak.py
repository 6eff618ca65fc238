"""The soak's daily deals: first tries played through kills, cut connections and a disk that fills up."""

import asyncio
import sys
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from itertools import count
from random import Random

from mendikot_client.net.address import Address
from mendikot_client.net.tcp import TcpTransport, probe
from mendikot_player.core.profile import MemoryStore, Profile
from mendikot_player.core.session.connection import Arrival, Connection, Endpoint
from mendikot_protocol import requests
from mendikot_protocol.replies import Refused, State
from mendikot_server.career.store import tries
from mendikot_server.career.store.file import opened
from mendikot_server.store.database import HOSTED_FILE
from mendikot_shared.career.deals import SEAT, code_of
from mendikot_shared.career.sums import net_points
from tests.benchmarks.server.bad_wifi import BadWifi
from tests.benchmarks.server.ledger import Ledger
from tests.support.namespaces import namespace
from tests.support.process import server_process

PEOPLE = 4
DISK_BYTES = 32 * 2**20
AGAIN_CHANCE = 0.3  # of a second try, which must change nothing
NUDGE_SECONDS = 0.2  # after which a request that was refused or lost is sent again
PATIENCE_SECONDS = 120
EMPTY_THE_LOG = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('PRAGMA wal_checkpoint(TRUNCATE)')"
NOT_SAVED = "times that a player was told of the full disk"
LOST_RACES = {"stale", "not_saved", "no_such_table"}


class DealPlayer:
    """Plays the same deals as everyone else, one after another and at random."""

    def __init__(self, endpoint, name, soak, rng):
        self.connection, self.moves_seen = Connection(endpoint, name, self._heard), 0
        self._soak, self._rng, self._codes = soak, rng, map(code_of, count())
        self._left, self._position, self._request = None, (None, 0), None

    async def play(self):
        self._ask(next(self._codes), fresh=False)
        while True:
            await asyncio.sleep(NUDGE_SECONDS)
            self._act()

    def _ask(self, code, fresh):
        self.connection.private_table = requests.OpenPrivate("deal", code)
        self._request = requests.OpenPrivate("deal", code, fresh)
        self.connection.send(self._request)

    def _heard(self, _, reply):
        soak = self._soak
        kinds = [event.kind for event in reply.events] if isinstance(reply, State) else []
        if "not_saved" in kinds or (isinstance(reply, Refused) and reply.code == "not_saved"):
            soak.counted[NOT_SAVED] += 1
        if isinstance(reply, Refused) and reply.code not in LOST_RACES:
            soak.ledger.faults.append(f"{self.connection.name} was refused: {reply}")
        if isinstance(reply, State) and reply.table.id != self._left:
            self._note(reply)
            self._act()

    def _note(self, state):
        soak, table, key = self._soak, state.table, (self.connection.person, self._request.about)
        (last_table, last), self._position = self._position, (table.id, table.position)
        if last_table == table.id and table.position < last:
            soak.ledger.faults.append(f"{self.connection.name} was taken back to {table.position}")
        self.moves_seen += self._position != (last_table, last)
        if (table.private == "deal") == self._request.fresh:
            soak.ledger.faults.append(f"{self.connection.name} was given a {table.private} table for {key}")
        if table.private == "deal":
            soak.first_tries[key].add(table.match.id)
            soak.ledger.shown[table.match.id, 1].add((table.position, state.view))
            soak.ledger.people[table.match.id].add(SEAT)
            if table.match.result:
                soak.points[key] = net_points(table.match.result, SEAT)

    def _act(self):
        state = self.connection.state
        if state is None or state.table.id == self._left or self.connection.refusal == "no_such_table":
            self.connection.send(self._request)
        elif state.view.is_over:
            self._left, again = state.table.id, not self._request.fresh and self._rng.random() < AGAIN_CHANCE
            self._soak.counted["second tries"] += again
            self._ask(self._request.about if again else next(self._codes), fresh=again)
        elif state.view.legal:
            move = self._rng.choice(state.view.legal)
            self._soak.ledger.sent[state.table.match.id, 1].add((self.connection.person, state.view, move))
            self.connection.send(requests.Move(state.table.position, move))


class DealSoak:
    def __init__(self, folder, seed):
        self._folder, self._rng, self._wifi = folder, Random(seed), BadWifi()
        self.ledger, self.counted, self._players = Ledger(), Counter(), []
        self.first_tries, self.points = defaultdict(set), {}  # by (person, code)

    async def run(self, kills):
        with namespace("--mount", f'mount -t tmpfs -o size={DISK_BYTES} tmpfs "$1"', self._folder) as disk:
            self._disk, folder = disk, disk.path(self._folder)
            async with self._wifi, AsyncExitStack() as connections:
                for life in range(kills + 1):
                    async with AsyncExitStack() as stack:
                        await self._start_server(stack)
                        if not life:
                            await self._gather(connections)
                        await (self._live(folder / "filler") if life < kills else self._finish_a_deal())
                    (folder / "filler").unlink(missing_ok=True)
                    self.counted["kills"] += 1
            # SQLite would follow the path's link out of the namespace, so the files are read from a copy.
            for file in folder.glob("hosted.sqlite*"):
                (self._folder / file.name).write_bytes(file.read_bytes())
        self.audit()

    def audit(self):
        self.counted += self.ledger.audit(self._folder / HOSTED_FILE, only_shown=True)
        self.ledger.faults += [
            f"{key} had two first tries" for key, ids in self.first_tries.items() if len(ids) > 1
        ]
        with opened(self._folder) as sql:
            tries.take_in(sql, self._folder, None)
            rows = sql.execute("SELECT who, code, points FROM tries")
            kept = {(int(who.partition("@")[0]), code): points for who, code, points in rows}
        self.ledger.faults += [f"the career lacks {one}" for one in self.points.items() - kept.items()]
        self.counted["first tries finished"] = len(self.points)

    async def _start_server(self, stack):
        server = await stack.enter_async_context(server_process(self._folder, inside=self._disk.prefix))
        self._wifi.server_port = server.port
        stack.callback(setattr, self._wifi, "server_port", None)

    async def _gather(self, connections):
        address = Address("127.0.0.1", self._wifi.port)
        server = (await probe(address)).server
        for number in range(PEOPLE):
            endpoint = Endpoint(TcpTransport(address), server, Profile(MemoryStore()))
            self._players.append(player := DealPlayer(endpoint, f"Player {number}", self, self._rng))
            await player.connection.open(Arrival(sit=False))
            connections.push_async_callback(player.connection.close, leave=False)
            connections.callback(asyncio.create_task(player.play()).cancel)

    async def _live(self, filler):
        """The disk fills in each life, and every second server is killed while it is still full."""
        rng = self._rng
        await self._see_moves(rng.randrange(2, 30))
        # SQLite writes over its old log, and so would not notice the disk for hundreds of moves.
        await asyncio.to_thread(
            self._disk.run, sys.executable, "-c", EMPTY_THE_LOG, self._folder / HOSTED_FILE
        )
        with suppress(OSError):
            filler.write_bytes(bytes(DISK_BYTES))
        goal = self.counted[NOT_SAVED] + rng.randrange(1, 8)
        await until(lambda: self.counted[NOT_SAVED] >= goal)
        self.counted["times that the disk was full"] += 1
        if self.counted["kills"] % 2:
            self.counted["kills with the disk full"] += 1
            return
        filler.unlink()
        if lines := [line for line in self._wifi.lines if line.is_healthy]:
            rng.choice(lines).cut()
            self.counted["connections cut"] += 1
        await self._see_moves(rng.randrange(2, 10))

    async def _finish_a_deal(self):
        await self._see_moves(60)

    async def _see_moves(self, many):
        """The proof that nothing is stuck: everyone sees play go on."""
        goals = {player: player.moves_seen + many for player in self._players}
        await until(lambda: all(player.moves_seen >= goal for player, goal in goals.items()))


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.01)
