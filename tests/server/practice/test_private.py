"""Private tables, as any client meets them."""

from random import Random

import pytest

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Bye, Refused
from mendikot_server.career.store.tries import saved_series
from mendikot_server.export import export
from mendikot_server.practice.private import UNUSED_SECONDS
from mendikot_server.store.database import Problem, StoreError
from mendikot_shared.career.deals import code_of, deal_of
from mendikot_shared.study.lesson import STEPS
from tests.support.family import asking, career_rounds, has_seen_cards, in_career, known, rows, waiting

CODE = "6Y3N-S5QD"
BOTS, DEAL = ask.OpenPrivate("bots", "family"), ask.OpenPrivate("deal", CODE)
EACH_KIND = BOTS, DEAL, ask.OpenPrivate("first_game"), ask.OpenPrivate("lesson", "follow")


def tab_of(server, person):
    """Another connection with the same token, which has only signed in."""
    tab = person.tab()
    tab.token = person.token
    return tab.join(sit=False, updates=True)


def at(visitor, request):
    visitor.ask(request)
    return visitor


def alone(server, request, name="Asha"):
    return at(server.join(name, sit=False, updates=True), request)


def play_out(visitor):
    while not visitor.view.is_over:
        visitor.move()


def count(server, table):
    return server.journal.sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def second_device(server, person):
    """The person says yes to it at a public table, and then goes."""
    tablet = asking(server, person, sit=False)
    person.vote()
    person.send(ask.Leave())
    return tablet


def points_and_moves(server, token):
    (one,) = in_career(server, token, lambda career: career.tries([CODE]))
    return one.points, one.record.moves


@pytest.mark.parametrize("request_", EACH_KIND, ids=lambda request: request.purpose)
def test_it_outlives_a_kill_and_a_night(server, request_):
    asha = alone(server, request_)
    asha.move()
    shown = asha.view
    server.restart(after=24 * 3600)
    at(asha.join(sit=False), request_)
    assert (asha.view, asha.table.pause, asha.table.private) == (shown, None, request_.purpose)


def test_a_move_that_cannot_be_saved_is_not_shown(server, monkeypatch):
    def full(*_):
        raise StoreError(Problem.FULL, server.folder)

    asha = alone(server, DEAL)
    shown = asha.view
    with monkeypatch.context() as disk:
        disk.setattr(server.journal, "save", full)
        assert asha.refused(ask.Move(asha.table.position, shown.legal[0])) == "not_saved"
    assert asha.view == shown
    asha.move()
    assert len(asha.view.hand) == 12


def test_it_is_in_no_list_and_nobody_else_can_come_to_it(server):
    asha = alone(server, BOTS)
    for _ in ("while it runs", "and from the file"):
        assert server.context.welcome().tables == ()
        ravi, watcher = (
            server.join("Ravi", table=asha.table.id),
            server.join("TV", watch=True, table=asha.table.id),
        )
        assert asha.table.id not in (ravi.table.id, watcher.table.id)
        assert ravi.refused(ask.GoTo(asha.table.id)) == "no_such_table"
        assert [table.id for table in ravi.ask(ask.ListTables()).tables] == [ravi.table.id]
        assert ravi.refused(BOTS) == "not_now"
        ravi.send(ask.Leave())
        watcher.drop()
        server.restart()


def test_a_round_with_bots_counts_in_the_career_and_not_in_the_night(server):
    asha = alone(server, BOTS)
    assert {seat.level for seat in asha.table.seats} == {"family"}
    play_out(asha)
    assert (career_rounds(server, asha.token), rows(asha)) == (1, {})
    assert server.journal.last_rules() is None
    asha.ready()
    asha.ask(ask.OpenPrivate("bots", fresh=True))
    assert (asha.table.match.round, career_rounds(server, asha.token), count(server, "tables")) == (1, 1, 1)


def test_it_costs_nobody_their_seat_or_their_role(server):
    asha, ravi = server.match("Asha", "Ravi")
    before = server.truth(ravi)
    tab = at(tab_of(server, asha), DEAL)
    play_out(tab)
    tab.send(ask.Leave())
    assert (asha.connected, server.truth(ravi)) == (True, before)
    server.restart()
    at(tab_of(server, asha), BOTS)
    assert (asha.join().table.id, asha.view.hand) == (before.id, before.match.round.hands[0])


def test_reloads_pile_up_nothing_and_lock_nobody_out(server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES", 1)
    asha = server.join("Asha", sit=False)
    for step in STEPS:
        for request in (
            *EACH_KIND,
            ask.OpenPrivate("lesson", step.name, fresh=True),
            ask.OpenPrivate("bots", fresh=True),
        ):
            at(asha.join(sit=False), request)
    assert (count(server, "tables"), count(server, "matches"), len(server.tables.private_runners)) == (
        4,
        4,
        1,
    )
    assert alone(server, DEAL, "Ravi").view.hand and server.join("Nani").table.phase == "lobby"


def test_unused_tables_are_cleared_away_but_a_first_try_is_kept(server):
    asha = server.join("Asha", sit=False)
    for request in EACH_KIND:
        at(asha, request).move()
    shown = at(asha, DEAL).view
    server.restart(after=UNUSED_SECONDS + 1)
    assert at(asha.join(sit=False), DEAL).view == shown
    assert (count(server, "tables"), count(server, "matches"), count(server, "rounds")) == (1, 1, 1)
    play_out(asha)
    asha.send(ask.Leave())
    assert (count(server, "tables"), count(server, "matches")) == (0, 1)


def test_a_second_tab_takes_the_first_try_and_only_that_try_counts(server):
    asha = alone(server, DEAL)
    asha.move()
    tab = at(tab_of(server, asha), ask.OpenPrivate("deal", CODE.lower(), fresh=True))
    assert (asha.last(Bye).code, tab.view, tab.table.private) == ("replaced", asha.view, "deal")
    assert tab.ask(ask.GetRounds()).rounds == ()
    play_out(tab)
    first = points_and_moves(server, asha.token)
    tab.send(ask.Leave())

    at(asha.join(sit=False), DEAL)
    assert (asha.table.private, set(asha.view.hand)) == ("second_try", set(deal_of(CODE).hands[0]))
    while not asha.view.is_over:
        asha.ask(ask.Move(asha.table.position, Random(1).choice(asha.view.legal)))
    assert (points_and_moves(server, asha.token), career_rounds(server, asha.token)) == (first, 1)


def test_a_finished_try_is_exported_once_even_if_no_career_was_opened(server):
    asha = alone(server, DEAL)
    play_out(asha)
    play_out(at(asha, ask.OpenPrivate("deal", CODE, fresh=True)))
    at(asha, ask.OpenPrivate("lesson", "follow"))
    (file,) = export(server.folder, server.folder / "out", daily=saved_series).written
    assert file.name.endswith("_daily.json") and not (server.folder / "career.sqlite").exists()


def test_another_device_has_the_hand_only_when_the_one_that_is_awake_says_yes(server):
    asha, ravi = known(server, "Asha", "Ravi")
    tablet = second_device(server, asha)
    phone = at(tab_of(server, asha), DEAL)
    phone.move()
    assert tablet.send(DEAL)[0].code == "hand_elsewhere"
    assert (waiting(tablet).voters, ravi.table.polls, has_seen_cards(tablet)) == (("Asha",), (), False)
    phone.send(ask.Vote(phone.table.polls[0].id, True))
    assert (tablet.view, tablet.table.private, phone.last(Bye).code) == (phone.view, "deal", "replaced")
    assert waiting(tablet) is None


def test_with_its_holder_away_anyone_who_has_played_can_say_yes_even_from_a_private_table(server):
    asha, ravi = known(server, "Asha", "Ravi")
    tablet = second_device(server, asha)
    ravi.send(ask.Leave())
    (phone := at(tab_of(server, asha), DEAL)).drop()
    assert (tablet.send(DEAL)[0].code, waiting(tablet).voters) == ("hand_elsewhere", ())
    at(ravi.join(sit=False), BOTS).vote()
    assert tablet.view == phone.view


def test_a_no_leaves_the_hand_where_it_is(server):
    asha, _ = known(server, "Asha", "Ravi")
    tablet = second_device(server, asha)
    phone = at(tab_of(server, asha), DEAL)
    tablet.send(DEAL)
    phone.vote(False)
    assert not (tablet.connected or has_seen_cards(tablet))
    phone.move()


def test_a_guest_has_no_deal_but_plays_with_bots_and_on_a_yes_the_round_is_the_persons(server):
    asha, ravi = known(server, "Asha", "Ravi")
    asha.send(ask.Leave())
    guest = asking(server, asha, sit=False)
    assert guest.refused(DEAL) == "only_watching"
    play_out(at(guest, BOTS))
    ravi.vote()
    assert (guest.table.seats[0].name, career_rounds(server, asha.token)) == ("Asha", 2)
    guest.ready()
    assert guest.table.match.round == 2


def test_a_deal_has_no_help_and_a_match_has_no_lobby(server):
    asha = alone(server, DEAL)
    asha.move()
    position = asha.table.position
    assert asha.refused(ask.GetHint(position)) == asha.refused(ask.SetCoach(True)) == "hints_off"
    for request in ask.Undo(position), ask.StandIn(0, True), ask.SetBot(1, "easy"), ask.SetTable(hints=True):
        assert asha.refused(request) == "fixed"
    assert at(asha, BOTS).refused(ask.EndMatch()) == "fixed"


@pytest.mark.parametrize(
    "fields", [("deal", code_of(7)[:-1]), ("lesson", "nope"), ("bots", "god"), ("second_try", CODE), ("", "")]
)
def test_what_does_not_exist_is_refused(server, fields):
    asha = server.join("Asha", sit=False)
    assert asha.send(ask.OpenPrivate(*fields)) == [Refused("bad_value", "open_private")]


def test_a_device_that_waits_for_the_hand_goes_on_when_the_try_is_over(server):
    asha, _ = known(server, "Asha", "Ravi")
    tablet = second_device(server, asha)
    phone = at(tab_of(server, asha), DEAL)
    tablet.send(DEAL)
    play_out(phone)
    assert not has_seen_cards(tablet)
    phone.send(ask.Leave())
    assert (tablet.table.private, waiting(tablet)) == ("second_try", None)
