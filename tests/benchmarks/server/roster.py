"""How soon a roster of 500 people opens.

python -m tests.benchmarks.server.roster

A fifth of the people have a second device, and half have Gujarati names. On the wire the time is from
connecting until the roster is decoded. For a phone it is from opening the page's WebSocket until its first
scene is decoded, which leaves out the browser's drawing. A server's first phone also waits for its imports,
so that one is given apart. The baseline is a roster of one.
"""

import json
import socket
from contextlib import closing
from time import perf_counter

from mendikot_protocol import VERSION, replies, requests
from mendikot_server.people.owner import owner_key
from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.store.people import Roster
from tests.benchmarks.page.sockets import PhoneSocket
from tests.benchmarks.server.figures import run, spread
from tests.support.peer import Peer
from tests.support.process import server_process

TIMES = 100


def save_people(folder, count):
    with closing(Database(folder / HOSTED_FILE)) as database:
        database.sql.execute("PRAGMA synchronous = OFF")
        roster = Roster(database)
        for number in range(count):
            first, _ = roster.enrol(f"{'હંસાબેન પટેલ' if number % 2 else 'Ravi Deshpande'} {number}")
            if number % 5 == 4:
                roster.let_in(roster.enrol("Phone")[0].id, first.id, ["Asha"], confirmed=True, untold=False)


async def on_the_wire(port, kind, *asked):
    began = perf_counter()
    peer = await Peer.connect(port)
    peer.send(requests.Hello(VERSION), *asked)
    people = (await peer.expect(kind)).people
    seconds = perf_counter() - began
    peer.hang_up()
    return seconds, len(people)


def as_a_scene(port):
    began = perf_counter()
    phone = PhoneSocket(port)
    phone.wait(lambda: True)
    people = json.loads(phone.body[1:])["screen"]["scene"]["people"]
    seconds = perf_counter() - began
    phone.socket.shutdown(socket.SHUT_RDWR)
    phone.socket.close()
    return seconds, len(people)


def report(what, measured, count):
    seconds, listed = zip(*measured, strict=True)
    assert set(listed) == {count}
    print(f"  {what}: {spread(seconds, 'times')}")


async def measure(folder, count):
    save_people(folder, count)
    print(f"A roster of {count}:")
    async with server_process(folder) as server:
        port = server.port
        report(
            "on the wire",
            [await on_the_wire(port, replies.Roster, requests.GetRoster()) for _ in range(TIMES)],
            count,
        )
        print(f"  the server's first phone: {1000 * as_a_scene(port)[0]:.0f} ms")
        report("as a phone's first scene", [as_a_scene(port) for _ in range(TIMES)], count)
        owner = await Peer.connect(port)
        await owner.join("Owner", key=owner_key(folder), sit=False)
        asked = requests.Join("Owner", owner.joined.token, sit=False), requests.GetFamily()
        report(
            "the owner's list",
            [await on_the_wire(port, replies.Family, *asked) for _ in range(TIMES)],
            count + 1,
        )
        owner.hang_up()


async def main(folder):
    for count in (1, 500):
        await measure(folder / str(count), count)
    print("(within 100 ms)")


if __name__ == "__main__":
    run(main)
