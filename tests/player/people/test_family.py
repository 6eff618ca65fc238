"""The owner's Family list, worked on each front end in turn. Everyone else is on a phone."""

import asyncio
import json
import re
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest

from mendikot_player.people.family import namesakes
from mendikot_protocol.people import FamilyEntry
from mendikot_server.people.owner import owner_key
from tests.support.devices import enrol, until
from tests.support.pages import pages_at, words
from tests.support.terminal import BIN
from tests.support.window import window


class OnThePage:
    def __init__(self, page):
        self.page, self.menu, self.choose, self.answer = page, page.menu, page.choose, page.answer

    async def sees(self, text):
        def shown(dialog):
            details = (choice.get("detail") for choice in dialog.get("choices", ()))
            return map(words, filter(None, (dialog.get("title"), dialog.get("text"), *details)))

        await until(lambda: any(text in line for line in shown(self.page.dialog or {})))


class OnTheScreen:
    def __init__(self, screen):
        self._screen, self.menu, self.choose, self.sees = screen, screen.menu, screen.choose, screen.sees

    async def answer(self, typed):
        await self.sees("Type, then press")
        await self._screen.press(*typed, "enter")


class InPlain:
    def __init__(self, process):
        self._process, self._said = process, ""

    async def menu(self, label):
        await self.answer("menu")
        await self.choose(label)

    async def choose(self, *labels):
        for label in labels:
            await self.answer((await self._hear(rf"(?m)^(\d+)\) {re.escape(label)}"))[1])

    async def answer(self, typed):
        self._said = ""
        self._process.stdin.write(f"{typed}\n".encode())

    async def sees(self, text):
        await self._hear(re.escape(text))

    async def _hear(self, pattern):
        """A list has been read out whole once its prompt follows."""
        async with asyncio.timeout(30):
            while not (found := re.search(f"{pattern}(?s:.*)> ", self._said)):
                self._said += (await self._process.stdout.read(65536)).decode()
        return found


@asynccontextmanager
async def on_the_page(night):
    link = {"owner": json.dumps({"key": owner_key(night.folder)})}
    yield OnThePage(await night.page(stored=link).join("Asha"))


@asynccontextmanager
async def on_the_screen(night):
    async with window(await night.laptop("Asha", owner=True)) as screen:
        yield OnTheScreen(screen)


@asynccontextmanager
async def in_plain(night):
    """A client on the server's own folder is the owner's."""
    command = BIN / "mendikot-client", str(night.address), "--name", "Asha", "--plain", "--no-discovery"
    process = await asyncio.create_subprocess_exec(
        *command, "--data-dir", night.folder, stdin=PIPE, stdout=PIPE
    )
    try:
        await (plain := InPlain(process)).sees("Asha")
        yield plain
    finally:
        process.kill()
        await process.communicate()


@pytest.fixture(params=[on_the_page, on_the_screen, in_plain])
def owner_at(request):
    return request.param


async def roster(night):
    return sorted((await night.page().shows("Entry")).people)


async def is_signed_out(page):
    return "signed out" in words((await page.shows("Entry")).scene["problem"])


async def test_everyone_who_is_waiting_is_let_in_at_once(tmp_path, owner_at):
    enrol(tmp_path, ["Nani", "Dev"])
    async with pages_at(tmp_path) as night, owner_at(night) as owner:
        guests = {name: await night.page().pick(name) for name in ("Nani", "Dev")}
        await owner.menu("Family")
        await owner.sees("Nani and Dev")
        await owner.choose("Let in everyone who is waiting")
        await until(lambda: guests["Dev"].seated == ["Asha", "Nani", "Dev"])
        assert await roster(night) == ["Asha", "Dev", "Nani"]


async def test_namesakes_are_joined_only_when_the_owner_says_so_and_can_be_parted(tmp_path, owner_at):
    async with pages_at(tmp_path) as night, owner_at(night) as owner:
        first, second = [await (await night.page().join(name)).leave() for name in ("Ravi", "Ravi 2")]
        await owner.menu("Family")
        await owner.choose("Are Ravi and Ravi 2 one person?", "No", "Are Ravi and Ravi 2 one person?")
        assert await roster(night) == ["Asha", "Ravi", "Ravi 2"]
        await owner.choose("Yes", "Ravi", "Part from someone")
        assert await roster(night) == ["Asha", "Ravi"]
        for page, other in ((first, "Ravi 2"), (second, "Ravi")):
            await (await page.join("")).is_told(f"The owner has joined you and {other}.")
            await page.leave()
        await owner.choose("Ravi 2", "Back", "Done")
        assert await roster(night) == ["Asha", "Ravi", "Ravi 2"]


async def test_anyone_can_be_joined_renamed_and_forgotten(tmp_path, owner_at):
    enrol(tmp_path, ["Kamala"])
    async with pages_at(tmp_path) as night, owner_at(night) as owner:
        nani = await night.page().join("Nani")
        await owner.menu("Family")
        await owner.choose("Nani", "Join with someone", "Kamala", "Yes", "Rename")
        await owner.answer("asha")
        await owner.sees("Someone here has that name already.")
        await owner.choose("Nani", "Rename")
        await owner.answer("Ba")
        await until(lambda: nani.seated == ["Asha", "Ba"])
        await owner.choose("Forget Ba", "No", "Forget Ba")
        assert await roster(night) == ["Asha", "Ba"]
        await owner.choose("Yes")
        assert (await is_signed_out(nani), await roster(night)) == (True, ["Asha"])


async def test_a_device_is_confirmed_and_then_removed(tmp_path, owner_at):
    enrol(tmp_path, ["Nani"])
    async with pages_at(tmp_path) as night:
        dev, nani = await night.page().join("Dev"), await night.page().pick("Nani")
        await dev.take("yes")
        await nani.is_told("Dev said yes.")
        async with owner_at(night) as owner:
            await owner.menu("Family")
            await owner.choose("Nani")
            await owner.sees("not confirmed")
            await owner.choose("Device 2")
            await owner.sees("Dev said yes.")
            await owner.choose("It is really theirs", "Device 2", "Remove this device")
            assert await is_signed_out(nani)
            # It does not come back by itself, as Nani or as a namesake.
            reloaded = await night.page(stored=nani.stored).shows("Entry")
            assert (reloaded.picked, sorted(reloaded.people)) == (None, ["Asha", "Dev", "Nani"])


async def test_the_owner_takes_charge_keeps_someone_out_and_lets_them_back(tmp_path, owner_at):
    async with pages_at(tmp_path) as night:
        dev = await night.page().join("Dev")
        async with owner_at(night) as owner:
            await until(lambda: dev.seated == ["Dev", "Asha"])
            assert "start" in dev.offers and "family" not in dev.offers
            await owner.menu("Become the host")
            await until(lambda: "start" not in dev.offers)
            await owner.menu("Keep out tonight")
            await owner.choose("Dev")
            (await dev.shows("Entry")).do("join")
            await until(lambda: "stay out for tonight" in words(dev.scene["problem"] or ()))
            await owner.menu("Family")
            await owner.choose("Dev", "Let back in tonight", "Back")
            assert "Dev" in (await dev.join("")).seated


async def test_one_of_five_hundred_is_found_by_part_of_their_name(tmp_path, owner_at):
    enrol(tmp_path, [*(f"Cousin {number:x}z" for number in range(499)), "Zubin Mama"])
    async with pages_at(tmp_path) as night, owner_at(night) as owner:
        await owner.menu("Family")
        await owner.choose("Find a name")
        await owner.answer("MAMA")
        await owner.choose("Zubin Mama", "Forget Zubin Mama", "Yes", "Done")
        assert "Zubin Mama" not in await roster(night)


async def test_a_guest_who_was_refused_is_not_put_forward_as_a_namesake(tmp_path):
    async with pages_at(tmp_path) as night, on_the_page(night) as owner:
        guest = await night.page().pick("Asha")
        await owner.page.take("no")
        await guest.is_told("You were not let in as Asha")
        await owner.menu("Family")
        await owner.sees("Family")
        assert sorted(words(one["label"]) for one in owner.page.dialog["choices"]) == [
            "Asha",
            "Asha 2",
            "Done",
        ]


async def test_only_the_owners_first_screen_has_the_list_and_it_takes_no_seat(tmp_path):
    enrol(tmp_path, ["Nani"])
    async with pages_at(tmp_path) as night, on_the_page(night) as owner:
        other = await (await night.page().join("Dev")).leave()
        page = await owner.page.leave()
        assert ("family" in page.offers, "family" in other.offers) == (True, False)
        other.do("family")
        await until(lambda: "Only the owner" in words(other.scene.get("problem") or ()))
        await other.pick("Nani", "career")
        await until(lambda: other.dialog)
        await page.pick("Dev", "family")
        await page.choose("Let in everyone who is waiting")
        await until(lambda: "Nothing yet" in words((other.dialog or {}).get("text") or ()))
        assert night.service.people_connected() == 0
        await page.choose("Asha", "Device 1", "Remove this device")
        await until(lambda: "signed out" in words(page.scene.get("problem") or ()))
        assert "family" not in page.offers


def test_namesakes_differ_only_in_case_or_a_number_and_have_a_name_of_their_own():
    names = "Ravi 2", "ravi", "Ravi", "Ravina", "Player", "Player 2", "7", "8", "નાની", "નાની 3"
    people = [
        FamilyEntry(number, name, "owl", number, (), (), False, False) for number, name in enumerate(names)
    ]
    found = [(one.name, other.name) for one, other in namesakes(people)]
    assert found == [("Ravi", "ravi"), ("Ravi 2", "ravi"), ("નાની 3", "નાની")]
