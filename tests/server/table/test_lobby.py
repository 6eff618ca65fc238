"""Seats, partners, rules, and who runs the table."""

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Bye, Joined, Refused, Tables
from mendikot_protocol.setup import Setup
from tests.support.simulated import setup


def names(visitor):
    return [seat.name if seat.person else None for seat in visitor.table.seats]


def test_people_sit_as_they_come_and_bots_take_the_rest(server):
    asha, ravi = server.match("Asha", "Ravi")
    assert names(asha) == ["Asha", "Ravi", None, None]
    assert (asha.seat, ravi.seat, asha.table.phase) == (0, 1, "playing")


def test_two_people_of_one_name_are_told_apart_and_so_is_a_bot(server):
    first, _, _ = server.join("Leela"), server.join("leela"), server.join("LEELA")
    assert [seat.name for seat in first.table.seats] == ["Leela", "leela 2", "LEELA 3", "Kiran"]


def test_choosing_a_seat_changes_places_with_whoever_is_there(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    ravi.ask(ask.Sit(2))
    asha.ask(ask.Sit(2))
    assert names(asha) == ["Ravi", None, "Asha", None]
    assert asha.refused(ask.Sit(4)) == "bad_value"


def test_someone_standing_gets_a_seat_only_when_its_person_is_away_or_gone(server):
    asha, ravi, dev, _, meera, uma = map(server.join, ["Asha", "Ravi", "Dev", "Nani", "Meera", "Uma"])
    assert meera.refused(ask.Sit(1)) == "seat_taken"
    ravi.drop()
    uma.ask(ask.Sit(1))
    dev.send(ask.Leave())
    assert names(asha) == ["Asha", "Uma", "Meera", "Nani"]


def test_rotating_gives_everyone_each_partner_in_turn(server):
    asha, *_ = map(server.join, "ABCD")
    partners = set()
    for _ in range(3):
        asha.ask(ask.MixPartners("rotate"))
        partners.add(names(asha)[2])
    assert partners == set("BCD")


def test_shuffling_and_swapping_lose_nobody(server):
    asha, *_ = map(server.join, "ABCD")
    asha.ask(ask.Swap(0, 3))
    assert names(asha) == list("DBCA")
    orders = set()
    for _ in range(5):
        asha.ask(ask.MixPartners("shuffle"))
        orders.add("".join(names(asha)))
    assert len(orders) > 1
    assert {"".join(sorted(order)) for order in orders} == {"ABCD"}


def test_more_players_seat_those_standing_and_fewer_stand_them_up(server):
    asha, *_ = map(server.join, "ABCDE")
    asha.ask(ask.SetRules({"players": 6}))
    assert names(asha) == [*"ABCDE", None]
    asha.ask(ask.SetRules({}))
    assert [onlooker.name for onlooker in asha.table.onlookers] == ["E"]


def test_only_the_host_sets_the_table(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    for request in (
        ask.Start(),
        ask.SetRules({}),
        ask.SetTable(pace="slow"),
        ask.SetBot(2, "easy"),
        ask.Swap(0, 1),
        ask.MixPartners("rotate"),
        ask.Remove(asha.person),
        ask.EndMatch(),
    ):
        assert ravi.refused(request) == "not_host"


def test_impossible_settings_are_refused(server):
    asha = server.join("Asha")
    assert asha.refused(ask.SetRules({"packs": 2})) == "bad_rules"
    for request in (ask.SetTable(pace="warp"), ask.SetBot(1, "god"), ask.SetBot(7, "easy"), ask.Remove(99)):
        assert asha.refused(request) == "bad_value"


def test_the_host_is_the_first_to_come_from_whatever_address(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    assert ravi.table.host == asha.person
    nani = server.join("Nani", local=True)
    server.join("TV", local=True, watch=True)
    assert ravi.table.host == asha.person
    nani.send(ask.Leave())
    asha.drop()
    assert ravi.table.host == ravi.person
    asha.join()
    assert ravi.table.host == asha.person


def test_a_passer_by_cannot_end_a_match_whose_players_have_dropped_out(server):
    (asha,) = server.match("Asha")
    stranger = server.join("Stranger")
    asha.drop()
    assert stranger.refused(ask.EndMatch()) == "not_host"


def test_someone_removed_is_told_and_their_seat_is_free(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    asha.ask(ask.Remove(ravi.person))
    assert ravi.heard[-1] == Bye("removed", 1)
    assert names(asha) == ["Asha", None, None, None]


def test_starting_without_someone_who_is_away_lets_a_bot_play_until_they_return(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    ravi.drop()
    asha.ask(ask.Start())
    server.play([asha], until=lambda: asha.view.tricks)
    assert not ravi.join().table.seats[1].stand_in


def test_someone_turned_away_from_a_full_table_is_offered_the_others(server, monkeypatch):
    monkeypatch.setattr("mendikot_server.table.seating.MAX_PEOPLE_AT_TABLE", 2)
    asha, _, late = map(server.join, ["Asha", "Ravi", "Late"])
    assert [type(reply) for reply in late.heard[1:]] == [Joined, Tables, Refused]
    assert late.heard[-1].code == "table_full"
    assert late.refused(ask.Start()) == "no_such_table"
    assert late.ask(ask.OpenTable()).table.id != asha.table.id


def test_a_table_at_its_limit_of_people_fits_in_a_frame(server):
    first, *_ = (server.join("ગ" * limits.MAX_NAME_LENGTH) for _ in range(limits.MAX_PEOPLE_AT_TABLE))
    assert (
        len({seat.name for seat in (*first.table.seats, *first.table.onlookers)})
        == limits.MAX_PEOPLE_AT_TABLE
    )
    assert server.join("Late").heard[-1].code == "table_full"


def test_a_new_lobby_remembers_the_last_rules_played(server):
    (asha,) = server.match("Asha", trump="band")
    server.restart()
    assert asha.join().ask(ask.OpenTable()).table.rules.trump == "band"


def test_the_same_flags_after_a_crash_keep_the_lobby_and_new_ones_replace_it(server):
    server.restart(setup=setup(trump="band"))
    asha = server.join("Asha")
    asha.ask(ask.SetRules({"trump": "call"}))
    server.restart()
    assert asha.join().table.rules.trump == "call"
    server.restart(after=1, setup=setup(trump="open"))
    server.restart(after=1)
    assert asha.join().table.rules.trump == "open"


def test_new_flags_leave_a_match_in_play_its_rules(server):
    (asha,) = server.match("Asha", trump="band")
    server.restart(after=1, setup=Setup(setup(players=6).rules, "easy", "slow"))
    assert (asha.join().table.rules.trump, asha.table.pace) == ("band", "slow")
    assert len(asha.ask(ask.EndMatch()).table.seats) == 6
