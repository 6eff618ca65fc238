"""The draw for a large room, game after game, in processor time. Nothing else runs on the server meanwhile.

python -m tests.benchmarks.server.draw [PEOPLE]

It times all that the end of a game asks of the machine, and then one person's leaving and coming back once
the seats are announced. It counts the partners and opponents that anyone had more than once.
"""

import sys
from collections import Counter
from random import Random
from statistics import median
from time import process_time

from mendikot_protocol.evening import Plan
from mendikot_server.evening import machine
from mendikot_server.evening.model import Entrant, Evening, GameTable
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules


def timed(seconds, change, *arguments):
    began = process_time()
    evening = change(*arguments)
    seconds.append(process_time() - began)
    return evening


def measure(people, format_, games):
    luck, draws, changes = Random(games), [], []
    entrants = tuple(Entrant(n, f"Guest {n}") for n in range(1, people + 1))
    evening = Evening(id=1, plan=Plan(format_, games), room=1, entrants=entrants)
    evening = timed(draws, machine.start, evening, new_table(1, Rules(), "easy", "instant"), luck)
    while not evening.over:
        timed(changes, machine.enter, timed(changes, machine.leave, evening, 1), entrants[0])
        tables = [GameTable(n, n, seats) for n, seats in enumerate(evening.upcoming)]
        opened = machine.open_game(evening, tables)
        evening = timed(draws, machine.finish_game, opened, range(people + 1), {}, luck)
    seatings = [seats for seating in evening.past for seats in seating]
    partners = Counter(frozenset(seats[t::2]) for seats in seatings for t in (0, 1) if all(seats[t::2]))
    met = Counter(frozenset((a, b)) for seats in seatings for a in seats[::2] for b in seats[1::2] if a and b)
    draws.pop()  # the last game's end draws nothing
    print(
        f"{format_}, {games} games:"
        f" median {1000 * median(draws):.0f} ms, at worst {1000 * max(draws):.0f} ms;"
        f" a change at worst {1000 * max(changes):.0f} ms;"
        f" the same partner at most {max(partners.values())} times, opponent {max(met.values())}"
    )


if __name__ == "__main__":
    for format_ in ("progressive", "pairs"):
        for games in (4, 12, 32, 63, 99):
            measure(int(sys.argv[1]) if sys.argv[1:] else 128, format_, games)
