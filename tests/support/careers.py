"""A data folder that is full of old matches, and careers opened on it."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from random import Random

from mendikot_client.device import laptop
from mendikot_client.hosting import Analyst, laptop_careers
from mendikot_player.core.profile import SeatToken
from mendikot_protocol.replies import Mover
from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.store.history import Holder
from mendikot_server.store.journal import Journal
from mendikot_server.store.people import Roster
from mendikot_server.store.rows import encoded
from mendikot_server.study.verdicts import REVIEWS_FILE
from mendikot_shared.bots import choose
from mendikot_shared.rules import Rules, Tally, play, score_round, shuffle, start, view_of

ROUNDS_A_MATCH = 5
BOT_NAMES = "Kiran", "Tara", "Mohan", "Leela"


def careless_round(seed):
    """Seat 0 plays at random among easy bots. Returns the round, and the numbers of each seat's moves."""
    rng = Random(seed)
    round_, numbers = start(Rules(), shuffle(Rules(), seed % 4, rng)), [[], [], [], []]
    while not round_.is_over:
        view = view_of(round_, round_.to_move)
        numbers[view.seat].append(len(round_.moves))
        round_ = play(round_, choose(view, "easy", rng) if view.seat else rng.choice(view.legal))
    return round_, numbers


def save_matches(folder, names, rounds, file=HOSTED_FILE, different=20):
    """Save a match a day, with these people in the first seats. The folder's laptop is the first person's."""
    samples = [careless_round(seed) for seed in range(min(rounds, different))]
    with closing(Database(folder / file)) as database, database.sql as sql:
        devices, tokens = zip(*map(Roster(database).enrol, names), strict=True)
        people, server = [device.person for device in devices], Journal(database).server_id
        laptop(folder).profile.keep_seat_token(server, names[0], SeatToken(people[0].id, tokens[0]))
        holders = [Holder(one.id, one.name) for one in people]
        holders += [Holder(None, name) for name in BOT_NAMES[len(people) :]]
        for count in range(rounds):
            (match, number), (round_, numbers) = divmod(count, ROUNDS_A_MATCH), samples[count % len(samples)]
            when = time.time() - 86400 * (rounds // ROUNDS_A_MATCH - match + 1) + 300 * number
            if not number:
                tally = Tally()
                sql.execute("INSERT INTO matches VALUES (?, ?, ?, NULL)", (match, encoded(Rules()), when))
            tally = (result := score_round(round_, tally)).tally
            movers = [
                Mover(
                    seat, "person" if person else "bot", name, person, None if person else "easy", tuple(own)
                )
                for seat, (holder, own) in enumerate(zip(holders, numbers, strict=True))
                for person, name in [(holder.person, holder.name)]
            ]
            row = (
                match,
                number + 1,
                encoded(round_.deal),
                encoded(holders),
                encoded(result),
                when,
                encoded(movers),
            )
            sql.execute(
                "INSERT INTO rounds (match, number, deal, holders, result, finished, movers)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                row,
            )
            moves = [(match, number + 1, place, move, when) for place, move in enumerate(round_.moves)]
            sql.executemany(
                "INSERT INTO moves (match, round, number, move, clock, played) VALUES (?, ?, ?, ?, 0, ?)",
                moves,
            )
            if number == ROUNDS_A_MATCH - 1:
                winner = int(tally.score[1] > tally.score[0])
                sql.execute("UPDATE matches SET winner = ? WHERE id = ?", (winner, match))
    return [round_ for round_, _ in samples]


@asynccontextmanager
async def laptop_with_careers(folder):
    analyst = Analyst(folder)
    device = laptop(folder, analyst.analyse)
    careers = laptop_careers(folder, device.profile)
    try:
        yield replace(device, careers=careers)
    finally:
        await careers.close()
        await analyst.close()


async def worked_out(career):
    async with asyncio.timeout(100):
        await career.counted()
        while (overview := await career.overview()).waiting:
            await asyncio.sleep(0.05)
    return overview


def share_verdicts(folder, tmp_path_factory):
    """Let a data folder use the verdicts that other tests have waited for. A round's take seconds."""
    (shared := tmp_path_factory.getbasetemp() / "verdicts").mkdir(exist_ok=True)
    folder.mkdir(exist_ok=True)
    (folder / REVIEWS_FILE.parent).symlink_to(shared)
