"""A match, and a history of matches, of the usual length and of ten times that.

python -m tests.benchmarks.server.length
"""

from contextlib import AsyncExitStack, closing
from random import Random
from statistics import median
from time import perf_counter

from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.store.journal import Journal
from mendikot_server.table import play
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules
from tests.benchmarks.server.figures import peak_mib, run, spread
from tests.benchmarks.server.players import Client, RealFoursome
from tests.support.game.rounds import random_round
from tests.support.process import server_process

CASES = {  # rounds of the match in play, and earlier matches
    "Usual: 10 rounds, after 100 matches": (10, 100),
    "Long match: 100 rounds": (100, 100),
    "Long history: 1,000 matches": (10, 1000),
}
ROUNDS_A_MATCH = 7
STARTS = 7
TURNS, MOVES = 40, 13  # ten more rounds are timed, the cases taking turns


def save_history(folder, matches):
    rng, rules = Random(0), Rules()
    rounds = [random_round(rules, rng) for _ in range(ROUNDS_A_MATCH)]
    with closing(Database(folder / HOSTED_FILE)) as database:
        database.sql.execute("PRAGMA synchronous = OFF")
        journal = Journal(database)
        table = saved = journal.add(new_table(0, rules, "easy", "instant"))
        for _ in range(matches):
            table = play.set_deal(table, rounds[0].deal, rng)
            for number, round_ in enumerate(rounds, 1):
                table = play.with_round(table.with_match(number=number), round_)
                journal.save(saved, saved := table)
        journal.discard(table.id)


async def prepare(folder, rounds, matches):
    """The four players' tokens."""
    save_history(folder, matches)
    async with server_process(folder) as server:
        table = RealFoursome.seated(server.port)
        table.play(52 * rounds)
    return [client.token for client in table.clients]


async def start_up(folder, token):
    began = perf_counter()
    async with server_process(folder) as server:
        Client(server.port).join(token=token)
        return perf_counter() - began


async def main(folder):
    folders = {name: folder / str(number) for number, name in enumerate(CASES)}
    tokens = {name: await prepare(folders[name], *case) for name, case in CASES.items()}
    starts = [{name: await start_up(folders[name], tokens[name][0]) for name in CASES} for _ in range(STARTS)]
    async with AsyncExitStack() as stack:
        servers = {name: await stack.enter_async_context(server_process(folders[name])) for name in CASES}
        tables = {name: returned(servers[name], tokens[name]) for name in CASES}
        for _ in range(TURNS):
            for table in tables.values():
                table.play(MOVES)
        for name in CASES:
            size = (folders[name] / HOSTED_FILE).stat().st_size / 2**20
            print(f"{name}\n    a move: {spread(tables[name].seconds)}")
            print(f"    from the command to a player's cards: {median(s[name] for s in starts):.3f} s")
            print(f"    {peak_mib(servers[name].pid):.1f} MiB of memory, {size:.1f} MiB on disk")
    print("(no slower per move; start-up and memory no worse than linear)")


def returned(server, tokens):
    clients = [Client(server.port).join(token=token) for token in tokens]
    for client in clients:
        client.wait(lambda state: all(seat["away"] is None for seat in state["table"]["seats"]))
    return RealFoursome(clients)


if __name__ == "__main__":
    run(main)
