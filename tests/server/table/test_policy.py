"""A table that was opened with set deals and reserved seats."""

from random import Random

from mendikot_protocol import replies
from mendikot_protocol import requests as ask
from mendikot_server.table.model import Member, Policy, new_table
from mendikot_server.table.play import with_policy
from mendikot_shared.rules import Rules, shuffle


def seated_at_set_deals(server, seed, duplicate=False):
    asha, luck = server.join("Asha"), Random(seed)
    deals = tuple(shuffle(Rules(), dealer, luck) for dealer in (2, 3))
    table = new_table(0, Rules(), "easy", "instant").but(members=(Member(asha.person, "Asha", away_since=0),))
    table = with_policy(table.with_seat(0, person=asha.person), Policy(deals, duplicate), luck)
    asha.ask(ask.GoTo(server.journal.add(table).id))
    return asha, deals


def play_out(server, asha):
    while not asha.table.played_out:
        if asha.view.legal:
            asha.move()
        elif asha.view.is_over:
            asha.ready()
        server.wait()


def test_it_plays_its_deals_through_a_restart_and_may_end_level(server):
    endings = set()
    for seed in range(5):
        asha, deals = seated_at_set_deals(server, seed)
        server.restart_and_return()
        play_out(server, asha)
        rounds = asha.ask(ask.GetRounds()).rounds
        assert tuple(round_.record.deal for round_ in rounds) == deals
        assert rounds[0].result.next_dealer == 3
        asha.ready()
        first, second = asha.table.match.score
        assert asha.table.played_out
        assert asha.table.match.winner == (None if first == second else int(second > first))
        endings.add(asha.table.phase)
        asha.drop()
    assert endings == {"round_over", "match_over"}


def test_nobody_changes_it_or_takes_a_seat(server):
    asha, _ = seated_at_set_deals(server, 0)
    ravi = server.join("Ravi", table=asha.table.id)
    assert ravi.view is not None
    assert ravi.refused(ask.Claim(1)) == "fixed"
    assert {asha.refused(request) for request in (ask.EndMatch(), ask.SetTable(hints=True))} == {"not_host"}


def test_duplicate_play_is_shown_only_to_those_seated(server):
    asha, _ = seated_at_set_deals(server, 0, duplicate=True)
    ravi = server.join("Ravi", table=asha.table.id, watch=True)
    assert asha.refused(ask.Undo(asha.table.position)) == "fixed"
    assert asha.refused(ask.Finish(asha.table.position)) == "fixed"
    play_out(server, asha)
    asha.ask(ask.Chat("I had every ace"))
    assert ravi.refused(ask.GetRounds()) == "not_seated"
    assert [table.score for table in ravi.ask(ask.ListTables()).tables] == [(0, 0)]
    states = [reply for reply in ravi.heard if isinstance(reply, replies.State)]
    assert {(state.view, state.table.match, state.events) for state in states} == {(None, None, ())}
    assert not any(isinstance(reply, replies.Said) for reply in ravi.heard)
