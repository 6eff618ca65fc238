"""A match: moves, rounds, the clock, pauses, hints and bots."""

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Hint, Said, State
from mendikot_protocol.setup import PACES
from mendikot_shared.rules import replay
from tests.support.simulated import HOUR, on_turn


def test_a_wrong_move_gets_a_code_and_changes_nothing(server):
    people = server.match(*"ABCD")
    mover = on_turn(people)
    other, position, card = people[mover.seat - 1], mover.table.position, mover.view.legal[0]
    assert other.refused(ask.Move(position, other.view.hand[0])) == "not_your_turn"
    assert mover.refused(ask.Move(position, other.view.hand[0])) == "not_in_hand"
    assert mover.refused(ask.Move(position - 1, card)) == "stale"
    assert mover.refused(ask.Ready(position)) == "not_now"
    assert people[0].refused(ask.Start()) == "not_now"


def test_a_move_sent_twice_is_played_once(server):
    (asha,) = server.match("Asha")
    move = ask.Move(asha.table.position, asha.view.legal[0])
    asha.ask(move)
    assert asha.refused(move) == "stale"


def test_the_next_round_waits_for_everyone(server):
    asha, ravi = people = server.match("Asha", "Ravi")
    server.play(people, until=lambda: asha.table.phase == "round_over")
    result = asha.table.match.result
    assert asha.refused(ask.Move(asha.table.position, "AS")) == "round_over"
    asha.ready()
    server.restart_and_return()
    assert (asha.table.phase, asha.table.match.result) == ("round_over", result)
    ravi.ready()
    assert (asha.table.match.round, asha.view.dealer) == (2, result.next_dealer)
    assert asha.table.match.score == result.tally.score


def test_a_match_is_won_and_a_rematch_starts_level(server):
    (asha,) = server.match("Asha", target=2)
    server.play([asha], until=lambda: asha.table.phase == "match_over")
    won, position = asha.table.match, asha.table.position
    assert won.score[won.winner] >= 2
    server.restart_and_return()
    assert (asha.table.match.winner, asha.table.position) == (won.winner, position)
    asha.ready()
    assert (asha.table.match.id != won.id, asha.table.match.round, asha.table.match.score) == (
        True,
        1,
        (0, 0),
    )


def test_a_match_ended_early_goes_back_to_the_lobby_without_those_who_are_away(server):
    asha, ravi = server.match("Asha", "Ravi")
    ravi.drop()
    asha.ask(ask.EndMatch())
    assert (asha.table.phase, asha.view, asha.table.seats[1].person) == ("lobby", None, None)


def test_a_decided_round_can_be_finished_and_its_record_is_whole(server):
    (asha,) = server.match("Asha", target=99)
    assert asha.refused(ask.Finish(asha.table.position)) == "not_decided"
    server.play([asha], until=lambda: asha.table.match.decided)
    asha.ask(ask.Finish(asha.table.position))
    assert asha.events == ["finished", "round_over"]
    last = asha.ask(ask.GetRounds()).rounds[-1]
    assert replay(asha.table.rules, last.record.deal, last.record.moves).is_over
    assert last.result == asha.table.match.result


def test_only_finished_rounds_are_given_out_a_page_at_a_time(server, monkeypatch):
    monkeypatch.setattr("mendikot_protocol.limits.ROUNDS_PER_PAGE", 2)
    (asha,) = server.match("Asha", target=99, players=8, packs=1)
    assert asha.ask(ask.GetRounds()).rounds == ()
    server.play([asha], until=lambda: asha.table.match.round == 4)
    assert [len(asha.ask(ask.GetRounds(start)).rounds) for start in (0, 2, 3)] == [2, 1, 0]


def test_a_pause_covers_every_hand_and_holds_the_game_through_a_restart(server):
    asha, ravi = server.match("Asha", "Ravi")
    hand = asha.view.hand
    ravi.ask(ask.Pause(True))
    server.restart_and_return()
    assert (asha.table.pause.by, asha.view.hand, asha.view.legal, ravi.view.hand) == ("Ravi", (), (), ())
    assert asha.refused(ask.Move(asha.table.position, hand[0])) == "paused"
    asha.ask(ask.Pause(False))
    assert asha.view.hand == hand


def seconds_left(visitor):
    return visitor.ask(ask.SetTable()).table.match.seconds_left


def test_the_clock_runs_only_while_someone_is_playing(server):
    (asha,) = server.match("Asha", minutes=10)
    server.wait(100)
    asha.ask(ask.Pause(True))
    server.wait(100)
    asha.ask(ask.Pause(False))
    server.wait(23)
    asha.drop()
    server.wait(100)
    assert seconds_left(asha.join()) == 600 - 123


def test_a_kill_costs_the_clock_no_more_than_a_step(server):
    (asha,) = server.match("Asha", minutes=10)
    server.wait(103)
    server.restart(after=300)
    assert seconds_left(asha.join()) == 500


def test_a_laptops_sleep_does_not_run_the_clock_out(server):
    (asha,) = server.match("Asha", minutes=10)
    server.sleep(HOUR)
    server.wait()
    assert seconds_left(asha.join()) >= 590


def test_the_running_clock_sends_nothing(server):
    (asha,) = server.match("Asha", minutes=10)
    heard = len(asha.heard)
    server.wait(60)
    assert len(asha.heard) == heard


def test_the_round_in_play_is_finished_when_time_runs_out(server):
    (asha,) = server.match("Asha", minutes=1)
    server.wait(90)
    assert (seconds_left(asha), asha.table.phase) == (0, "playing")
    server.play([asha], until=lambda: asha.view.is_over)
    assert asha.table.phase == "match_over"


def test_time_running_out_between_rounds_ends_the_match(server):
    (asha,) = server.match("Asha", minutes=1, target=1)
    server.play([asha], until=lambda: asha.view.is_over)
    ready = ask.Ready(asha.table.position)
    assert asha.table.phase == "round_over"
    server.wait(61)
    assert (asha.table.phase, asha.events) == ("match_over", ["match_over"])
    assert asha.refused(ready) == "stale"


def test_bots_keep_the_pace_and_let_a_finished_trick_rest(server):
    (asha,) = server.match("Asha")
    asha.ask(ask.SetTable(pace="normal"))
    pace, gaps = PACES["normal"], set()
    while len(asha.view.tricks) < 4:
        position, since = asha.table.position, server.loop.time()
        if asha.view.legal:
            asha.move()
            continue
        leads = not asha.view.trick.cards
        while asha.table.position == position:
            server.wait(0.02)
        gaps.add((leads, round(server.loop.time() - since, 1)))
    assert gaps == {(False, pace.bot), (True, pace.bot + pace.rest)}


def test_a_hint_goes_to_the_asker_and_the_others_see_only_that_it_was_taken(server):
    people = server.match("Asha", "Ravi")
    mover = on_turn(people)
    other = people[1 - mover.seat]
    position = mover.table.position
    assert other.refused(ask.GetHint(position)) == "not_your_turn"
    assert mover.send(ask.GetHint(position))[-1] == Hint(position, mover.view.legal[0], "first", {})
    assert (type(other.heard[-1]), other.events) == (State, ["hinted"])
    people[0].ask(ask.SetTable(hints=False))
    assert mover.refused(ask.GetHint(position)) == "hints_off"


def test_chat_reaches_its_own_table_as_plain_text(server):
    asha, ravi, dev = map(server.join, ["Asha", "Ravi", "Dev"])
    dev.ask(ask.OpenTable())
    asha.ask(ask.Chat("\x1b[2Jwell\nplayed\u202e"))
    assert ravi.heard[-1] == Said(asha.person, "Asha", "[2Jwell played")
    assert not isinstance(dev.heard[-1], Said)


@pytest.mark.parametrize(
    ("options", "kinds"),
    [
        ({"game": "dehla-pakad", "trump": "cut-five"}, {"pile", "second_deal"}),
        ({"trump": "band"}, set()),
    ],
)
def test_events_tell_the_story_of_a_round(server, options, kinds):
    (asha,) = server.match("Asha", **options)
    server.play([asha], until=lambda: asha.view.is_over)
    told = [event for reply in asha.heard if isinstance(reply, State) for event in reply.events]
    assert {event.kind for event in told} >= {"dealt", "moved", "trick", "trump", "round_over"} | kinds
    moves = ["hide" if move.startswith("hide") else move for move in server.truth(asha).match.round.moves]
    assert [event.move for event in told if event.kind == "moved"] == moves
    assert [event.seat for event in told if event.kind == "trick"] == [t.winner for t in asha.view.tricks]


def test_a_match_of_deals_ends_after_them_whatever_the_target(server):
    (asha,) = server.match("Asha", deals=3, target=1)
    server.play([asha], until=lambda: asha.table.phase == "match_over")
    match = asha.table.match
    assert match.round >= 3
    assert match.score[match.winner] > match.score[1 - match.winner]


def test_a_blind_card_is_hidden_with_the_deal_and_stays_so_through_a_restart(server):
    people = server.match(*"ABCD", trump="band", hide="blind")
    eldest = on_turn(people)
    hand = eldest.view.hand
    server.restart_and_return()
    assert (eldest.view.hand, eldest.view.legal, len(hand)) == (hand, hand, 12)
    assert [(person.view.face_down, person.view.hidden) for person in people] == [(True, None)] * 4


def test_the_bots_are_told_how_the_match_stands(server):
    (asha,) = server.match("Asha", target=9)
    server.play([asha], until=lambda: asha.table.match.round == 2 and asha.view.played > 4)
    assert (server.match_told.tally.score, server.match_told.rounds) == (asha.table.match.score, 1)
