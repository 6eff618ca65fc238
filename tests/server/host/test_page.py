"""The host's page, as its session in the server shows it."""

import io
import json
import os
import zipfile

import pytest

from mendikot_player.core.session import notices
from mendikot_player.table import advice
from mendikot_player.table.help import page_code
from mendikot_server.host import screen, tickets
from mendikot_server.host.advice import likely_causes
from mendikot_server.people.owner import owner_key
from tests.support.devices import english, enrol, running_server, start, until
from tests.support.pages import pages_at, quiet, words


def link(kind, key):
    """What the page stores of a link."""
    return {kind: json.dumps({"key": key})}


async def hosts_page(night):
    page = night.page(hosts=True, stored=link("owner", tickets.issue(night.folder)))
    return await page.shows("HostScene")


async def shows(page, condition):
    """The page is drawn each second, and also whenever it does anything."""
    return await until(lambda: page.do("") or condition(page.scene))


def here(scene):
    return [(one["name"], words(one["tag"] or ())) for one in scene["people"]]


def asked(scene):
    return [words(one["question"]) for one in scene["questions"]]


async def is_refused(page):
    await until(lambda: page.dialog)
    return words(page.dialog["title"]) == "This page is the host's" and "HostScene" not in "".join(page.sent)


async def set_password(page, password, *way):
    page.do("password")
    await page.choose(*way)
    await page.answer(password)


async def test_a_ticket_opens_it_once_and_that_browser_keeps_it(tmp_path):
    async with pages_at(tmp_path) as night:
        stored = link("owner", tickets.issue(tmp_path))
        host = await night.page(hosts=True, stored=stored).shows("HostScene")
        assert await is_refused(night.page(hosts=True, stored=stored))
    async with pages_at(tmp_path) as night:
        await night.page(hosts=True, stored=host.stored).shows("HostScene")
    async with pages_at(tmp_path / "another") as night:
        assert await is_refused(night.page(hosts=True, stored=host.stored))


async def test_a_ticket_lapses_and_is_cleared_away(tmp_path):
    used, _ = tickets.issue(tmp_path), tickets.issue(tmp_path)
    for file in tmp_path.glob("*/*"):
        os.utime(file, (0, file.stat().st_mtime - tickets.TICKET_SECONDS - 1))
    assert not tickets.spend(tmp_path, used)
    fresh = tickets.issue(tmp_path)
    assert tickets.spend(tmp_path, fresh) and not list(tmp_path.glob("*/*"))


async def test_neither_loopback_nor_a_seat_nor_the_codes_key_opens_it(tmp_path):
    async with pages_at(tmp_path, password="mango") as night:
        key = night.service.admission.join_key
        guest = await night.page(stored=link("join", key)).join("Asha")
        host_slot = f"host/{night.service.server_id}"
        tries = [{}, guest.stored, *(link(kind, key) for kind in ("owner", host_slot))]
        for stored in [*tries, link("owner", "../owner.key")]:
            page = night.page(address="127.0.0.1", hosts=True, stored=stored)
            assert await is_refused(page)
            assert owner_key(tmp_path) not in "".join(page.sent)
        page.do("stop")
        await quiet()
        assert not night.stop.is_set()


async def test_it_shows_who_is_here_and_closing_it_ends_no_game(tmp_path):
    async with pages_at(tmp_path) as night:
        host = await hosts_page(night)
        asha, ravi = await night.laptop("Asha"), await night.page().join("Ravi")
        await start(asha)
        ravi.sleep()
        await shows(host, lambda scene: here(scene) == [("Asha", "host"), ("Ravi", "asleep")])
        host.sleep()
        await quiet()
        assert asha.table.phase == "playing" and night.service.people_connected() == 2


async def test_one_tap_answers_a_question_and_another_lets_everyone_in(tmp_path):
    names = ["Asha", "Ravi", "Meena", "Dev"]
    enrol(tmp_path, names)
    async with pages_at(tmp_path) as night:
        host = await hosts_page(night)
        asha, ravi, *_ = [await night.page().pick(name) for name in names]
        await shows(
            host, lambda scene: asked(scene) == [f"Is this {name}, on a new device?" for name in names]
        )
        first, second, *_ = host.scene["questions"]
        host.do(first["yes"]["id"])
        await until(lambda: "The owner allowed it." in "".join(asha.sent))
        host.do(second["no"]["id"])
        await until(lambda: "You were not let in as" in "".join(ravi.sent))
        assert "Someone said no" not in "".join(ravi.sent)
        host.do(second["yes"]["id"])  # too late
        host.do((await shows(host, lambda scene: len(asked(scene)) == 2 and scene["let_in"]))["id"])
        await shows(host, lambda scene: not asked(scene))
        assert [name for name, _ in here(host.scene)] == ["Asha", "Ravi 2", "Meena", "Dev"]


async def test_its_yes_moves_a_hand_but_not_while_that_person_is_awake(tmp_path):
    async with pages_at(tmp_path) as night:
        host, old = await hosts_page(night), await night.page().join("Asha")
        old.do("start")
        hand = await until(lambda: old.hand)
        new = await night.page().pick("Asha")
        await shows(host, lambda scene: len(here(scene)) == 2)
        assert asked(host.scene) == []
        old.sleep()
        (question,) = await shows(host, lambda scene: scene["questions"])
        assert words(question["meaning"]) == "Yes gives that device Asha's seat and career."
        host.do(question["yes"]["id"])
        await until(lambda: new.dialog or new.hand == hand)
        await shows(host, lambda scene: [name for name, _ in here(scene)] == ["Asha"])


async def test_it_is_asked_for_a_seat_that_nobody_else_can_give_for_as_long_as_it_is_open(
    tmp_path, monkeypatch
):
    async def claim():
        await ravi.take("claim")
        await until(lambda: ravi.dialog)
        ravi.do("0")

    monkeypatch.setattr(notices, "NOTICE_SECONDS", 0)  # Ravi is told what he waits for once a notice has gone
    async with pages_at(tmp_path) as night:
        host, asha = await hosts_page(night), await night.page().join("Asha")
        asha.do("start")
        await until(lambda: asha.hand)
        asha.sleep()
        host.sleep()
        ravi = await night.page().join("Ravi")
        await claim()
        await until(lambda: ravi.dialog and "seat code" in words(ravi.dialog.get("question", ())))
        ravi.do("close")
        host.wake()
        for answer, outcome in (
            ("no", lambda: "The owner said no." in "".join(ravi.sent)),
            ("yes", lambda: ravi.hand),
        ):
            await claim()
            await ravi.is_told("Ask the host to say yes")
            (question,) = await shows(host, lambda scene: scene["questions"])
            host.do(question[answer]["id"])
            await until(outcome)


async def test_it_has_the_owners_family_list(tmp_path):
    enrol(tmp_path, ["Asha"])
    async with pages_at(tmp_path) as night:
        host, ravi = await hosts_page(night), await night.page().join("Ravi")
        host.do("family")
        await host.choose("Ravi", "Rename")
        await host.answer("Asha")
        await until(lambda: host.dialog and host.dialog["text"])  # which says why not
        await host.choose("Ravi", "Rename")
        await host.answer("Ravindra")
        await until(lambda: ravi.seated == ["Ravindra"])


async def test_whoever_plays_in_its_browser_is_the_owner_and_needs_no_password(tmp_path):
    async with pages_at(tmp_path, password="mango") as night:
        host = await hosts_page(night)
        player = await night.page(stored=host.stored).join("Asha")
        await night.page(stored=host.stored, watch=True).shows("TableScene")
        await player.menu("Family")


async def test_a_phone_that_it_makes_the_owners_has_the_page_until_it_is_removed(tmp_path, monkeypatch):
    issued, issue = [], tickets.issue
    async with pages_at(tmp_path) as night:
        host = await hosts_page(night)
        monkeypatch.setattr(tickets, "issue", lambda folder: issued.append(issue(folder)) or issued[-1])
        host.do("owners_phone")
        await until(lambda: host.dialog)
        host.do("close")
        phone = await night.page(stored=link("owner", issued[0])).join("Asha")
        late = await night.page(stored=link("owner", issued[0])).shows("Entry")
        assert "has been used" in words(late.scene["problem"])
        assert owner_key(tmp_path) not in json.dumps(phone.stored)
        remote = await night.page(hosts=True, stored=phone.stored).shows("HostScene")
        host.do("family")
        await host.choose("Asha", "Device 1", "Remove this device")
        remote.do("stop")
        await until(lambda: remote.dialog and remote.scene.get("type") != "HostScene")
        assert not night.stop.is_set()


async def test_the_password_is_set_changed_and_removed_and_lasts_through_a_restart(tmp_path):
    async with pages_at(tmp_path) as night:
        host, admission = await hosts_page(night), night.service.admission
        asha, plain = await night.page().join("Asha"), host.scene["code"]
        await set_password(host, "x" * 101)
        assert "too long" in words(host.dialog["question"]) and not admission.has_password
        await host.answer(" mango ")
        old_key = admission.join_key
        await shows(host, lambda scene: scene["code"]["rows"] != plain["rows"])
        assert host.scene["code"]["url"] == plain["url"]
        await set_password(host, "jamun", "Change the password")
        await until(lambda: admission.join_key in json.dumps(asha.stored))
    async with pages_at(tmp_path) as night:
        await night.page(stored=asha.stored).shows("TableScene")
        stale = await night.page(stored=link("join", old_key)).shows("Entry")
        assert stale.people == {}
        stale.do("join", "Ravi")
        await stale.answer("mango")
        await stale.answer("jamun")
        await stale.shows("TableScene")
        host = await hosts_page(night)
        host.do("password")
        await host.choose("Remove the password")
    async with pages_at(tmp_path) as night:
        await night.page().join("Dev")


async def test_a_password_that_is_given_at_the_start_holds_for_that_run_only(tmp_path):
    async with running_server(tmp_path, password="mango") as night:
        assert night.service.admission.has_password
    async with running_server(tmp_path) as night:
        assert not night.service.admission.has_password


async def test_with_a_password_scanning_a_guests_code_is_enough_even_after_wrong_guesses(tmp_path):
    async with pages_at(tmp_path, password="mango") as night:
        laptop = await night.laptop("Asha")
        laptop.endpoint.has_page = True
        code = page_code(laptop)
        address, _, key = code.url.partition("#")
        assert (address, len(key)) == (code.address, 22)
        for _ in range(20):
            await night.page(address="192.168.1.9", stored=link("join", "wrong")).shows("Entry")
        scanner = await night.page(address="192.168.1.9", stored=link("join", key)).shows("Entry")
        assert list(scanner.people) == ["Asha"]
        await scanner.join("Ravi")
        await night.page(stored=link("join", key), watch=True).shows("TableScene")
        assert "mango" not in json.dumps(scanner.stored)


async def test_a_copy_is_offered_once_and_holds_no_ticket(tmp_path):
    async with pages_at(tmp_path) as night:
        host = await hosts_page(night)
        tickets.issue(tmp_path)
        host.do("save_copy")
        key = (await until(lambda: host.scene["pickup"]))["key"].encode()
        names = zipfile.ZipFile(io.BytesIO(night.downloads.take(key))).namelist()
        assert {"hosted.sqlite", "owner.key"} <= set(names) and not any(
            name.startswith(".") for name in names
        )
        assert night.downloads.take(key) is None
        host.do("save_copy")  # a second tap, while the first copy is on its way
        await quiet()
        host.do("not_fetched")
        assert "Try again" in words((await until(lambda: host.dialog))["blocks"][0]["text"])
        assert "Saving" not in json.dumps(host.scene["offers"])


async def test_stop_asks_first_if_anyone_is_here(tmp_path):
    async with pages_at(tmp_path) as night:
        host, _ = await hosts_page(night), await night.laptop("Asha")
        host.do("stop")
        await host.choose("Not now")
        assert not host.scene["is_stopping"]
        host.do("stop")
        await host.choose("Stop")
        await night.stop.wait()
        assert host.scene["is_stopping"]


async def test_it_follows_the_address_and_advises_until_another_device_comes(tmp_path, monkeypatch):
    async with pages_at(tmp_path) as night:
        host = await hosts_page(night)
        assert "Connect it to the Wi-Fi" in words(host.scene["advice"]["lines"][0])
        night.service._context.set_addresses(("192.168.1.77",))
        await shows(host, lambda scene: scene["code"]["url"] == "http://192.168.1.77:10410/")
        assert host.scene["advice"] is None
        monkeypatch.setattr(screen, "NO_GUESTS_SECONDS", 0)
        assert "firewall" in words((await shows(host, lambda scene: scene["advice"]))["lines"][0])
        await night.page().shows("Entry")
        await shows(host, lambda scene: not scene["advice"])


CURES = {"win32": "set this one to Private", "darwin": "Network > Firewall", "linux": "ufw allow 99/tcp"}


@pytest.mark.parametrize("platform", CURES)
def test_the_advice_is_for_this_system_only(platform, monkeypatch):
    monkeypatch.setattr("sys.platform", platform)
    causes = likely_causes("192.168.1.20:99", 99)
    said = " ".join(map(english, causes))
    assert [system for system, cure in CURES.items() if cure in said] == [platform]
    assert "Local Network" not in said and advice.SAME_WIFI in causes
