"""Request IDs, what is sent unasked, and the small print of docs/protocol.md."""

import msgpack

from mendikot_protocol import VERSION
from mendikot_protocol import requests as ask
from mendikot_protocol.framing import frame
from mendikot_protocol.replies import Addresses, Hint, Standings, State, Tables
from mendikot_server.net import addresses


def all_of(kind, visitor):
    return [reply for reply in visitor.heard if isinstance(reply, kind)]


def test_everyone_who_asked_for_updates_ends_with_the_same_standings_and_tables(server):
    old = server.join("Old", watch=True)
    hosts = [server.join(name, updates=True, table=old.table.id) for name in ("Asha", "Ravi", "Dev")]
    for host in hosts[1:]:
        host.ask(ask.OpenTable())
    for host in hosts:
        host.ask(ask.SetRules({"target": 1}))
        host.ask(ask.Start())
        server.play([host], until=lambda host=host: host.table.phase == "match_over")
    server.wait(1)
    for host in hosts:
        listed = all_of(Tables, host)[-1]
        assert ([table.phase for table in listed.tables], listed.yours) == (["match_over"] * 3, host.table.id)
        assert {row.name for row in all_of(Standings, host)[-1].rows if not row.bot} == {
            "Asha",
            "Ravi",
            "Dev",
        }
    assert all_of(Tables | Standings, old) == []

    heard = len(all_of(Tables | Standings, hosts[0]))
    hosts[1].ask(ask.SetTable(hints=False))
    server.wait(1)
    assert len(all_of(Tables | Standings, hosts[0])) == heard


async def test_a_change_of_address_reaches_the_service_its_observers_and_its_clients(
    serve, dial, monkeypatch
):
    monkeypatch.setattr(addresses, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(addresses, "is_everywhere", lambda _: True)
    monkeypatch.setattr(addresses, "own_addresses", lambda _: ["192.168.1.20"])
    server, seen = await serve(), []
    asha = await (await dial(server)).join(updates=True)
    with server.following_invitation(lambda: seen.append(server.addresses)):
        monkeypatch.setattr(addresses, "own_addresses", lambda _: ["192.168.1.77"])
        told = await asha.expect(Addresses)
    later = await (await dial(server)).join("Ravi")
    assert [told.addresses, later.joined.addresses, *seen] == [(f"192.168.1.77:{server.port}",)] * 3


def test_a_request_id_comes_back_in_the_first_reply_and_to_the_asker_alone(server):
    asha, ravi = server.join("Asha"), server.visitor("Ravi").connect()
    for number, request in enumerate([ask.Hello(VERSION, request_id=0), ask.Join("Ravi", request_id=1)]):
        first, *rest = ravi.send(request)
        assert (first.request_id, {reply.request_id for reply in rest} - {None}) == (number, set())
    assert ravi.send(ask.Pong(request_id=2)) == []
    asha.ask(ask.Sit(2))
    assert ravi.state.request_id is None
    for kind, code in [("start", "not_host"), ("sit", "bad_value"), ("sing", "unknown_type")]:
        (refused,) = ravi.send(frame(msgpack.packb({"type": kind, "request_id": 3})))
        assert (refused.code, refused.request_id) == (code, 3)
    assert {reply.request_id for reply in asha.heard} == {None}


def test_what_the_page_says_is_accepted_still_is(server):
    (asha,) = server.match("Asha", players="8")
    assert asha.join(table=99).table.phase == "playing"
    assert asha.refused(ask.Move(asha.table.position, "ten of hearts")) == "not_now"
    hand = asha.view.hand
    assert [card[1] for card in hand] == sorted((card[1] for card in hand), key="SHCD".index)
    assert [type(reply) for reply in asha.send(ask.GetHint(asha.table.position))] == [State, Hint]
