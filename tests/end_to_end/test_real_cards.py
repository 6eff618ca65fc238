"""A season of three nights with real cards: the real command, one phone, and sums worked out here."""

import asyncio
import csv
import sys
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from fractions import Fraction
from random import Random

import pytest

from tests.support.callers import SocketPage, greeted
from tests.support.devices import until
from tests.support.pages import Page, words
from tests.support.process import run_command, server_process

MEMBERS = [
    "Asha",
    "Ravi",
    "Meena",
    "Dev",
    "Kiran",
    "Nani",
    "Ali",
    "Mia",
    "Sunil",
    "Tara",
    "Uma",
    "Om",
    "Zoya",
]
LATECOMER, GAMES, ROUNDS = "Lalit", 3, 2

# By what the phone offers for a winner: the points, and the tens that it took.
WINS = {"2 tens": (1, 2), "3 tens": (1, 3), "4 tens": (2, 4), "Every trick": (3, 4)}

# Runs the command that follows as it would have run so many weeks ago.
WEEKS_AGO = """import runpy, sys, time
weeks, now, sys.argv = int(sys.argv[1]), time.time, sys.argv[2:]
time.time = lambda: now() - weeks * 7 * 24 * 3600
runpy.run_path(sys.argv[0], run_name="__main__")"""


class Wire:
    """Carries a page to a server in another process."""

    def __init__(self, socket):
        self._socket, self._outgoing = socket, asyncio.Queue()

    def open_page(self, page):
        self._page = page
        return self

    def receive(self, text):
        self._outgoing.put_nowait(f"m{text}")

    async def write(self):
        while True:
            await self._socket.write(await self._outgoing.get())

    async def read(self):
        while line := await self._socket.read():
            self._page.send(line[1:]) if line[0] == "m" else self._outgoing.put_nowait("!")


@asynccontextmanager
async def phone_at_club(folder, weeks_ago, stored):
    """The server is killed on the way out."""
    flags = "--real-cards", "--people", folder / "members.txt", "--games", GAMES, "--deals", ROUNDS
    inside = sys.executable, "-c", WEEKS_AGO, str(weeks_ago)
    async with server_process(folder, *flags, "--season", "Winter", inside=inside) as server:
        wire = Wire(socket := await greeted(await SocketPage().open(server.port)))
        phone, tasks = (
            Page(wire, stored=stored),
            [asyncio.create_task(it()) for it in (wire.read, wire.write)],
        )
        try:
            await until(lambda: phone.scene)
            if phone.scene["type"] == "Entry":
                await (phone.pick("Sheela") if stored else phone.join("Sheela"))
            yield await phone.shows("Room")
        finally:
            server.process.kill()
            stored |= phone.stored
            for task in tasks:
                task.cancel()
            await socket.close()


def headline(phone):
    return words(phone.body["headline"])


async def press(phone, id_):
    await until(lambda: (phone.main or "").startswith(id_) and not phone.dialog)
    phone.do(phone.main)


async def tap_result(phone, team, how):
    """Each team has a list of its own, under its names."""
    choices = (await until(lambda: phone.dialog))["choices"]
    start = [place for place, choice in enumerate(choices) if choice.get("group")][team]
    phone.do(str(next(n for n in range(start, len(choices)) if words(choices[n]["label"]) == how)))


class Notebook:
    """What the club's secretary would write down: by game, who sat where and how each round went."""

    def __init__(self, luck):
        self.games, self._luck = [], luck

    async def start_game(self, phone, present):
        await until(lambda: headline(phone) == f"Seats for game {len(self.games) + 1} of {GAMES}")
        tables = [[[one["name"] for one in team] for team in it["teams"]] for it in phone.body["tables"]]
        out = set(present).difference(*(team for table in tables for team in table))
        assert (len(tables), len(out)) == divmod(len(present), 4)
        self.games.append({"tables": tables, "out": out, "rounds": [[] for _ in tables]})
        await press(phone, "start_game")

    async def enter(self, phone, count):
        rounds = self.games[-1]["rounds"]
        for _ in range(count):
            table = self._luck.choice(
                playing := [n for n, so_far in enumerate(rounds) if len(so_far) < ROUNDS]
            )
            await press(phone, "enter_round")
            if len(playing) > 1:
                await phone.choose(f"Table {table + 1}, round {len(rounds[table]) + 1} of")
            rounds[table].append((self._luck.randrange(2), self._luck.choice(list(WINS))))
            await tap_result(phone, *rounds[table][-1])
            await until(lambda: self._shown(phone) or not headline(phone).startswith("Game"))

    def _shown(self, phone):
        scores = [
            [sum(WINS[how][0] for won, how in it if won == team) for team in (0, 1)]
            for it in self.games[-1]["rounds"]
        ]
        return [table["score"] for table in phone.body["tables"]] == scores

    async def correct_the_first_round(self, phone):
        team, _ = self.games[0]["rounds"][1][0]
        self.games[0]["rounds"][1][0] = 1 - team, "Every trick"
        await phone.take("correct_round")
        await phone.choose("Game 1", "Table 2", "Round 1")
        await tap_result(phone, 1 - team, "Every trick")
        await phone.is_told("Corrected by Sheela.")

    def ranking(self):
        """Give each person's rank, points and tens."""
        played, out = defaultdict(list), Counter(name for game in self.games for name in game["out"])
        for game in self.games:
            for table, rounds in zip(game["tables"], game["rounds"], strict=True):
                for team, names in enumerate(table):
                    points = sum(WINS[how][0] for won, how in rounds if won == team)
                    tens = sum(WINS[how][1] if won == team else 4 - WINS[how][1] for won, how in rounds)
                    for name in names:
                        played[name].append((points, tens))
        assert max(out.values()) == 1 and LATECOMER not in out
        totals = {
            name: [
                sum(each) + out[name] * Fraction(sum(each), len(each)) for each in zip(*games, strict=True)
            ]
            for name, games in played.items()
        }
        return {name: (rank_among(own, totals), *own) for name, own in totals.items()}


def rank_among(own, everyone):
    return 1 + sum(other > own for other in everyone.values())


def season_of(nights):
    """Give each person's rank and total. A night's places earn from 100 down to 0, and level people share."""
    totals = defaultdict(lambda: [Fraction(0), 0])
    for night in nights:
        ranks = [rank for rank, *_ in night.values()]
        for name, (rank, *_) in night.items():
            places = range(rank, rank + ranks.count(rank))
            totals[name][0] += sum(Fraction(100 * (len(ranks) - n), len(ranks) - 1) for n in places) / len(
                places
            )
            totals[name][1] += rank == 1
    return {name: (rank_among(own, totals), own[0]) for name, own in totals.items()}


def assert_equal(text, wanted, *columns):
    rows = list(csv.DictReader(text.lstrip("\ufeff").splitlines()))
    assert [int(row["rank"]) for row in rows] == sorted(rank for rank, *_ in wanted.values())
    assert {row["name"]: tuple(float(row[it]) for it in ("rank", *columns)) for row in rows} == {
        name: pytest.approx(tuple(map(float, figures)), abs=0.0501) for name, figures in wanted.items()
    }


async def standings(folder, *flags):
    status, _, errors = await run_command(folder, "--standings", folder / "out.csv", *flags)
    assert (status, errors) == (0, "")
    return (folder / "out.csv").read_text(encoding="utf-8")


async def first_half(phone, book, is_known):
    await phone.take("set_playing")
    await until(lambda: len(phone.body["people"]) == len(MEMBERS))
    await press(phone, "start")
    await book.start_game(phone, MEMBERS)
    await book.enter(phone, 4)
    await phone.take("enter_people")
    await phone.answer(LATECOMER)
    if is_known:
        await phone.choose("The same person")
    await book.enter(phone, 2)
    await book.start_game(phone, [*MEMBERS, LATECOMER])
    await book.enter(phone, 3)


async def second_half(phone, book):
    await book.enter(phone, 3)
    await book.start_game(phone, [*MEMBERS, LATECOMER])
    await book.enter(phone, 6)
    await until(lambda: phone.body["podium"])
    await book.correct_the_first_round(phone)
    await phone.take("save_ranking")
    assert_equal((await until(lambda: phone.downloads))[0]["text"], book.ranking(), "points", "tens")


async def test_three_nights_from_one_phone_with_a_latecomer_a_correction_and_a_kill(tmp_path):
    (tmp_path / "members.txt").write_text("\n".join(MEMBERS))
    stored, books = {}, [Notebook(Random(night)) for night in range(3)]
    for weeks_ago, book in zip((2, 1), books, strict=False):
        async with phone_at_club(tmp_path, weeks_ago, stored) as phone:
            await first_half(phone, book, is_known=weeks_ago < 2)
            await second_half(phone, book)
    async with phone_at_club(tmp_path, 0, stored) as phone:
        await first_half(phone, books[2], is_known=True)
    async with phone_at_club(tmp_path, 0, stored) as phone:
        await second_half(phone, books[2])
    nights = [book.ranking() for book in books]
    assert_equal(await standings(tmp_path), nights[2], "points", "tens")
    assert_equal(await standings(tmp_path, "--season", "Winter"), season_of(nights), "points")
