"""An arrival never takes the role of a table's host or an evening's organiser."""

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from tests.support import evenings
from tests.support.evenings import board
from tests.support.family import asking


def test_the_role_passes_on_while_the_host_is_away_and_returns_only_to_them(server):
    asha, ravi, nani = server.match("Asha", "Ravi", "Nani")
    server.restart()
    assert [one.join().table.host for one in (nani, ravi, asha)] == [nani.person, nani.person, asha.person]


def test_a_host_who_leaves_the_lobby_does_not_take_the_role_back(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    asha.send(ask.Leave())
    assert asha.join().table.host == ravi.person


def test_a_short_sleep_costs_the_host_nothing_and_a_long_one_only_lends_the_role(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    hosts = []
    for on, seconds in ((True, limits.HOST_SLEEP_SECONDS - 1), (False, 5), (True, 11), (False, 0.1)):
        asha.send(ask.Sleep(on))
        server.wait(seconds)
        hosts.append(ravi.table.host)
    assert hosts == [asha.person, asha.person, ravi.person, asha.person]


def test_the_owner_takes_the_table_only_by_choice_and_keeps_it_through_a_drop(server):
    (asha,) = server.match("Asha")
    owner = server.join("Owner", key=server.key)
    assert owner.table.host == asha.person
    assert owner.ask(ask.TakeCharge()).table.host == owner.person
    owner.drop()
    assert (asha.table.host, owner.join().table.host) == (asha.person, owner.person)


def test_an_organisers_role_passes_on_and_returns_likewise(server):
    first, second, third = evenings.started(server, 3)
    server.restart()
    found = [board(one.join()).organiser for one in (third, second, first)]
    assert found == [third.person, third.person, first.person]


def test_an_organiser_who_went_home_has_the_role_again_on_another_phone(server):
    organiser, other = evenings.started(server, 2, duplicate=True)
    organiser.send(ask.Leave())
    phone = asking(server, organiser)
    assert board(other).organiser == other.person
    other.vote()
    server.wait(1)
    assert board(other).organiser == phone.person


def test_someone_who_left_an_evening_comes_back_to_the_table_that_they_went_to(server):
    _, other = evenings.started(server, 2)
    table = other.ask(ask.OpenTable()).table.id
    assert other.join().table.id == table


def test_the_owner_takes_the_evening_only_by_choice(server):
    organiser, _ = evenings.started(server, 2)
    owner = server.join("Owner", key=server.key)
    assert board(owner).organiser == organiser.person
    owner.ask(ask.TakeCharge())
    assert board(organiser).organiser == owner.person
