"""Taking a card back."""

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from tests.support.simulated import on_turn


def after_one_card(server):
    """Four people, from the one who has just led."""
    people = server.match(*"ABCD")
    leader = on_turn(people)
    views = [person.view for person in people]
    leader.move()
    return people[leader.seat :] + people[: leader.seat], views


def test_bots_always_agree_and_the_cards_played_since_go_back_too(server):
    (asha,) = server.match("Asha")
    view, position = asha.view, asha.table.position
    asha.move()
    asha.undo()
    assert (asha.view, asha.events) == (view, ["undone"])
    assert asha.refused(ask.Move(position, view.legal[0])) == "stale"


def test_every_opposing_person_must_agree_and_play_waits_for_them(server):
    (leader, second, partner, fourth), _ = after_one_card(server)
    leader.undo()
    assert partner.refused(ask.Vote(partner.table.polls[0].id, True)) == "not_asked"
    assert second.refused(ask.Move(second.table.position, second.view.legal[0])) == "undo_pending"
    second.vote()
    assert leader.view.played == 1
    fourth.vote()
    assert leader.view.played == 0


def test_an_undo_shows_each_seat_what_it_saw_before_and_survives_a_restart(server):
    (leader, second, _, fourth), views = after_one_card(server)
    second.move()
    leader.undo()
    second.vote()
    fourth.vote()
    assert [person.view for person in server.visitors] == views
    position = leader.table.position
    server.restart_and_return()
    assert [person.view for person in server.visitors] == views
    assert leader.table.position == position


def test_one_no_ends_it_and_it_cannot_be_asked_again_at_once(server):
    (leader, second, *_), _ = after_one_card(server)
    leader.undo()
    second.vote(False)
    assert (leader.events, leader.view.played) == (["declined"], 1)
    assert leader.refused(ask.Undo(leader.table.position)) == "already_asked"


def test_an_unanswered_undo_lapses(server):
    (leader, second, *_), _ = after_one_card(server)
    leader.undo()
    server.wait(limits.UNDO_SECONDS + 1)
    assert (leader.events, leader.table.polls) == (["lapsed"], ())
    assert second.move().view.played == 2


def test_a_restart_during_the_vote_leaves_the_card_played_and_the_table_free(server):
    (leader, second, *_), _ = after_one_card(server)
    leader.undo()
    server.restart_and_return()
    assert second.move().view.played == 2


def test_there_is_no_undo_before_ones_first_card_or_after_the_round(server):
    (asha,) = server.match("Asha")
    assert asha.refused(ask.Undo(asha.table.position)) == "cannot_undo"
    server.play([asha], until=lambda: asha.view.is_over)
    assert asha.refused(ask.Undo(asha.table.position)) == "cannot_undo"


def test_there_is_no_undo_past_a_card_turned_up(server):
    people = server.match(*"ABCD", trump="band")
    server.play(people, until=lambda: people[0].view.trump)
    for person in people:
        assert person.refused(ask.Undo(person.table.position)) == "cannot_undo"


def test_the_wait_for_an_answer_is_not_held_against_the_player_to_move(server):
    people = server.match("A", "B", "C", "D")
    first = on_turn(people)
    first.move()
    first.undo()
    server.wait(31)
    assert (first.table.polls, first.table.match.waited) == ((), 0)
