"""Nobody waits for nobody, and nobody is left looking at stale news."""

import asyncio

from mendikot_client.wording import LINES
from mendikot_player.core.offers import ActionId
from mendikot_player.core.session import connection
from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_server.live.tables import LiveTables
from tests.support.devices import english, running_server, start, take_turn, until
from tests.support.seats import person_at


async def asking_to_undo(night):
    asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
    asker = person_at(asha)
    await start(asha, ravi)
    while not asker.is_offered(ActionId.UNDO):
        await take_turn(asha, ravi)
    await until(lambda: ravi.turns.legal and ravi.table.position == asha.table.position)
    await asker.do(ActionId.UNDO)
    await asker.sees("Waiting for Ravi. Press x to withdraw it.")
    return asker, asha, ravi


async def test_the_asker_can_withdraw(tmp_path):
    async with running_server(tmp_path) as night:
        asker, _, ravi = await asking_to_undo(night)
        await until(lambda: not ravi.turns.legal)
        await asker.do(ActionId.WITHDRAW)
        await until(lambda: ravi.turns.legal)
        assert english(ravi.notices.current.text) == "Asha has withdrawn the question."


async def test_someone_whose_table_cannot_take_them_back_has_a_way_on_and_returns(tmp_path, monkeypatch):
    def disk_full(*_):
        raise RefusalError(Code.NOT_SAVED)

    monkeypatch.setattr(connection, "RETURN_SECONDS", 0.02)
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha, LINES)
        await start(asha)
        with monkeypatch.context() as patch:
            patch.setattr(LiveTables, "find", disk_full)
            await night.stop_server()
            await night.start_server()
            await until(lambda: asha.table is None)
            assert person.table.question().choices[0].id == ActionId.TABLES
            assert [offer.id for offer in person.table.scene().offers if offer.main] == [ActionId.TABLES]
            await asyncio.sleep(0.1)
        await until(lambda: asha.players.seated)
        assert sum("disk is full" in line for line in person.heard) == 1


async def test_an_open_list_of_tables_gains_a_new_table(tmp_path):
    async def choose(menu):
        menus.append(menu)
        if len(menus) == 1:
            ravi.send(requests.OpenTable())
            await asyncio.Event().wait()

    async with running_server(tmp_path) as night:
        asha, ravi, menus = await night.laptop("Asha"), await night.laptop("Ravi"), []
        person = person_at(asha)
        person.choose = choose
        await person.do(ActionId.TABLES)
        assert [len(menu.choices) for menu in menus] == [2, 3]


async def test_the_invitation_follows_the_hosts_address(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha, LINES)
        for address in ("192.168.1.20", "192.168.1.77"):
            night.service._context.set_addresses((address,))
            await until(lambda address=address: person.body.address == address)
        await person.do(ActionId.INVITE)
        assert person.has_read("mendikot-client 192.168.1.77")
        assert "To join, run mendikot-client 192.168.1.77" in person.heard


async def test_guests_are_told_which_rules_changed(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        host, guest = person_at(asha), person_at(ravi)
        asha.send(requests.SetRules({"trump": "open", "target": 3}))
        await guest.sees("Asha changed the rules. Trump (hukum): Open, Length: First to 3.")
        await start(asha, ravi)
        asha.send(requests.SetTable(hints=False))
        await guest.sees("Asha changed the rules. Hints: Off.")
        assert not any("changed the rules" in line for line in host.heard)
