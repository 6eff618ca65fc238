"""A table never waits for nobody, and never wastes the workers."""

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Tables


@pytest.fixture
def undo_asked(server):
    asha, ravi = people = server.match("Asha", "Ravi")
    server.play(people, until=lambda: len(asha.view.hand) == 12)
    assert asha.undo().table.polls[0].voters == (ravi.person,)
    return people


@pytest.mark.parametrize("going", [ask.Leave(), ask.StandIn(1, True)], ids=["leaves", "gets a stand-in"])
def test_an_undo_is_granted_when_its_only_voter_goes(undo_asked, going):
    asha, ravi = undo_asked
    ravi.send(going)
    assert (asha.events[-1], asha.table.polls, len(asha.view.hand)) == ("undone", (), 13)


def test_whoever_replaces_a_voter_is_asked_instead(server, undo_asked):
    asha, ravi = undo_asked
    ravi.drop()
    late = server.join("Late")
    late.ask(ask.Claim(1, server.admission.seat_code))
    assert asha.table.polls[0].voters == (late.person,)
    late.vote()
    assert len(asha.view.hand) == 13


@pytest.mark.parametrize("on_purpose", [True, False])
def test_an_undo_ends_when_its_asker_withdraws_it_or_drops_out(undo_asked, on_purpose):
    asha, ravi = undo_asked
    withdraw = ask.Withdraw(asha.table.polls[0].id)
    assert ravi.refused(withdraw) == "not_asked"
    asha.ask(withdraw) if on_purpose else asha.drop()
    assert (ravi.events[-1], ravi.table.polls, bool(ravi.view.legal)) == ("withdrawn", (), True)


def test_a_claim_lapses_at_once_when_nobody_is_left_to_answer(server):
    (asha,) = server.match("Asha")
    late = server.join("Late")
    late.ask(ask.Claim(1))
    asha.drop()
    assert [event.kind for state in late.heard[-2:] for event in state.events] == ["away", "lapsed"]
    assert late.table.polls == ()


def test_a_player_with_a_stand_in_gets_their_seat_back_while_nothing_can_be_saved(server):
    asha, ravi = server.match("Asha", "Ravi")
    ravi.send(ask.Leave())
    server.journal.sql.execute("PRAGMA query_only = ON")
    ravi.join()
    assert not any(isinstance(reply, Tables) for reply in ravi.heard)
    assert (ravi.seat, ravi.events, asha.table.seats[1].stand_in) == (1, ["not_saved"], False)
    server.journal.sql.execute("PRAGMA query_only = OFF")
    server.wait(3)
    server.restart()
    assert not asha.join().table.seats[1].stand_in


def test_a_hint_that_failed_is_worked_out_again_and_a_good_one_is_not(server):
    (asha,) = server.match("Asha")
    reasons = []
    for server.thinking_fails in (True, False, False):
        asha.send(ask.GetHint(asha.table.position))
        reasons.append(asha.heard[-1].reason)
    assert (reasons, server.levels_asked.count("hint")) == (["", "first", "first"], 2)


def test_toggling_pause_makes_a_bot_think_only_once(server):
    (asha,) = server.match("Asha")
    asha.ask(ask.SetTable(pace="slow"))
    server.levels_asked.clear()
    played = asha.move().view.played
    for _ in range(10):
        asha.ask(ask.Pause(True))
        asha.ask(ask.Pause(False))
    assert server.levels_asked == ["club"]
    server.wait(5)
    assert asha.view.played > played
