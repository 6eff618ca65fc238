"""Invitations: making them, coming in by them, and withdrawing them."""

import asyncio
import json

import pytest

from mendikot_protocol import VERSION, replies, requests
from mendikot_server.people.owner import owner_key
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from tests.support.callers import fetch
from tests.support.devices import until
from tests.support.far import FAR, NAME, URL, first_screen
from tests.support.pages import Page, pages_at, words
from tests.support.process import server_process
from tests.support.terminal import run_client
from tests.support.window import window

HELLO = requests.Hello(VERSION)


@pytest.fixture
async def owner(service, dial, tmp_path):
    return await (await dial(service)).join("Asha", key=owner_key(tmp_path))


async def ask(owner, request):
    owner.send(request)
    return await owner.expect(replies.Invitations)


async def invite(owner, **fields):
    return (await ask(owner, requests.Invite(**fields))).invitations[-1]


async def test_only_the_owner_invites_and_each_person_has_one_link(service, owner, dial):
    ravi = await (await dial(service)).join("Ravi")
    for request in (
        requests.GetInvitations(),
        requests.Invite(),
        requests.Share(True),
        requests.WithdrawInvitation("k"),
    ):
        assert await ravi.code(request) == "not_owner"
    for _ in range(2):
        await invite(owner)
        await invite(owner, person=ravi.joined.person)
    now = await ask(owner, requests.Invite(name=" Mira "))
    assert (now.door, now.url, [one.name for one in now.invitations]) == ("proxy", URL, ["", "Ravi", "Mira"])
    assert await owner.code(requests.Invite(name="ravi")) == "name_taken"
    assert await owner.code(requests.Invite(name=" ")) == "bad_name"
    assert await owner.code(requests.Invite(person=5)) == "bad_value"


async def test_a_personal_invitation_signs_in_its_person_again_and_again_and_nobody_else(
    service, owner, afar
):
    mira = await invite(owner, name="Mira")
    asking = await afar(service)
    asking.send(HELLO, requests.GetRoster(password=mira.key))
    roster = await asking.expect(replies.Roster)
    assert [one.name for one in roster.people] == ["Mira"] and roster.invited == mira.person
    for name in "Mira", "Someone":
        peer = await (await afar(service)).join(name, password=mira.key, updates=True, client=name)
        you = await peer.expect(replies.You)
        assert (you.name, you.waiting, peer.joined.join_key) == ("Mira", None, None)
    as_asha = requests.Join("Asha", password=mira.key, same_as=owner.joined.person)
    assert await (await afar(service)).code(HELLO, as_asha) == "not_invited"
    beside = await (await afar(service)).join("Dev", password=mira.key, client="Someone")
    assert [seat.name for seat in beside.state.table.seats if seat.person] == ["Asha", "Mira", "Dev"]


async def test_it_moves_no_hand_and_brings_back_no_removed_device_or_forgotten_person(service, owner, afar):
    mira = await invite(owner, name="Mira")
    first = await (await afar(service)).join("Mira", password=mira.key)
    owner.send(requests.Start())
    await first.expect(replies.State, lambda state: state.view)
    second = await (await afar(service)).join("Mira", password=mira.key)
    assert second.state.seat is None and not second.state.view.hand
    owner.send(requests.RemoveDevice(int(first.joined.token.partition(".")[0])))
    assert await first.code() == "signed_out"
    retry = requests.Join("Mira", token=first.joined.token, password=mira.key, unique_name=True)
    assert await (await afar(service)).code(HELLO, retry) == "name_taken"
    owner.send(requests.Forget(mira.person))
    assert not (await ask(owner, requests.GetInvitations())).invitations
    assert await (await afar(service)).code(HELLO, requests.Join("Mira", password=mira.key)) == "not_invited"


async def test_withdrawing_shuts_out_newcomers_and_watchers_but_no_known_device(service, owner, afar):
    key = (await invite(owner)).key
    ravi = await (await afar(service)).join("Ravi", password=key, updates=True)
    watcher = await (await afar(service)).join("Eve", password=key, watch=True)
    assert not (await ask(owner, requests.WithdrawInvitation(key))).invitations
    assert await watcher.code() == "not_invited"
    assert (await ravi.expect(replies.Addresses)).join_key is None
    assert (await invite(owner)).key != key
    assert await (await afar(service)).code(HELLO, requests.Join("Eve", password=key)) == "not_invited"
    for watch in True, False:
        await (await afar(service)).join("Ravi", token=ravi.joined.token, password=key, watch=watch)


async def test_an_invitation_outlives_a_restart_and_a_new_address(tmp_path, afar):
    settings = {"database": tmp_path / "hosted.sqlite", "bind": "127.0.0.1", "port": 0}
    async with Service(Settings(**settings, **FAR | {"public_url": "https://old.example.org/"})) as service:
        key = service.invite_anyone()
    async with Service(Settings(**settings, **FAR)) as service:
        assert service.links() == [(None, f"{URL}#{key}")]
        await (await afar(service)).join("Ravi", password=key)


async def test_a_preview_names_nobody_and_the_page_then_greets_its_person(service, owner):
    mira = await invite(owner, name="Mira")
    page = (await fetch(service.door.port, host=NAME, origin=None, user_agent="WhatsApp/2")).body.decode()
    assert (
        'og:title" content="Come and play Mendikot"' in page
        and f'og:image" content="{URL}icons/512.png' in page
    )
    assert "Mira" not in page and "Asha" not in page
    assert (await fetch(service.door.port, "/icons/512.png", host=NAME, origin=None)).status == 200
    *_, frame = await first_screen(service.door.port, {"join": json.dumps({"key": mira.key})})
    scene = frame["screen"]["scene"]
    assert (scene["picked"], scene["question"]) == (str(mira.person), None)
    assert "Asha" not in json.dumps(frame)


async def test_the_owners_menu_at_a_table_makes_and_withdraws_a_link(tmp_path):
    async with pages_at(tmp_path) as night:
        await night.service.door.open_for_proxy(URL)
        asha = await night.page(stored={"owner": json.dumps({"key": owner_key(tmp_path)})}).join("Asha")
        await night.laptop("Ravi")
        await asha.menu("Invite someone far away")
        await asha.choose("Invite one person")
        await asha.answer("ravi")
        await until(lambda: asha.dialog and asha.dialog["type"] == "Page")
        assert night.service.links() == [("Ravi", asha.dialog["blocks"][1]["text"])]
        asha.do("close")
        await asha.choose("The link for Ravi", "Withdraw it")
        await until(lambda: not night.service.links())


async def test_an_owner_in_a_terminal_gets_the_link_in_one_piece(tmp_path):
    url = "https://several-rather-lengthy-randomised-words.tunnel.example.org/"
    async with pages_at(tmp_path) as night:
        await night.service.door.open_for_proxy(url)
        asha = await night.laptop("Asha", owner=True)
        asha.endpoint.has_page = True
        async with window(asha) as screen:
            await screen.menu("Invite someone far away", "Invite anyone")
            await screen.sees("Whoever has this link")
            ((_, link),) = night.service.links()
            assert f"widen this window to {len(link) + 4} columns" in screen.text(columns=80)
            assert link in (wide := screen.text(columns=len(link) + 4)) and "widen" not in wide
        typed = "far\n3\n2\n"
        said = await asyncio.to_thread(
            run_client, tmp_path, night.address, "--name", "Dev", "--plain", typed=typed
        )
        assert link in said.stdout, said.stdout


async def test_a_phone_with_a_personal_invitation_makes_nobody_else_that_person(service, owner):
    mira, phones = await invite(owner, name="Mira"), service.door._site.phones
    page = await Page(phones, stored={"join": json.dumps({"key": mira.key})}).pick("Mira")
    (await page.leave()).do("join", "Dev")
    assert "for one person" in words(await until(lambda: page.scene.get("problem")))
    await page.pick("Mira")


async def test_a_restart_does_not_bring_back_a_link_for_anyone_that_was_withdrawn(tmp_path, dial):
    settings = Settings(database=tmp_path / "hosted.sqlite", bind="127.0.0.1", port=0, **FAR)
    async with Service(settings) as service:
        owner = await (await dial(service)).join("Asha", key=owner_key(tmp_path))
        await ask(owner, requests.WithdrawInvitation(service.invite_anyone()))
    async with server_process(tmp_path, "--public-url", URL, "--public-port", "0") as server:
        said = server.invitation
        while "For a link, choose" not in said:
            said += (await asyncio.wait_for(server.process.stdout.readuntil(), 30)).decode()
        assert URL not in said


async def test_a_watcher_goes_with_the_device_or_the_person_that_let_it_in(service, owner, afar):
    mira = await invite(owner, name="Mira")
    token = (await (await afar(service)).join("Mira", password=mira.key)).joined.token
    by_token = await (await afar(service)).join("TV", token=token, watch=True)
    by_key = await (await afar(service)).join("TV", password=mira.key, watch=True)
    owner.send(requests.RemoveDevice(int(token.partition(".")[0])))
    assert await by_token.code() == "not_invited"
    assert (await owner.expect(replies.Family)).invited == (mira.person,)
    by_key.send(requests.ListTables())
    await by_key.expect(replies.Tables)
    owner.send(requests.Forget(mira.person))
    assert await by_key.code() == "not_invited"


async def test_the_owner_is_told_that_a_removed_device_can_come_back_by_a_link(tmp_path):
    async with pages_at(tmp_path) as night:
        night.service.invite_anyone()
        asha = await night.page(stored={"owner": json.dumps({"key": owner_key(tmp_path)})}).join("Asha")
        await night.laptop("Ravi")
        await asha.menu("Family")
        await asha.choose("Ravi", "Device 1")
        await until(lambda: asha.dialog and "can come back" in words(asha.dialog.get("text") or ()))
