"""Dropping out, stand-ins, take-overs and watchers."""

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import State
from mendikot_server.table.machine import HANDLERS
from tests.support.simulated import on_turn


def cards_shown(visitor):
    views = [reply.view for reply in visitor.heard if isinstance(reply, State) and reply.view]
    return {card for view in views for card in (*view.hand, *view.legal, view.hidden) if card}


def test_someone_who_drops_out_is_seen_to_be_away_and_returns_to_the_same_cards(server):
    asha, ravi = server.match("Asha", "Ravi")
    view = ravi.view
    ravi.drop()
    assert (asha.events, asha.table.seats[1].away) == (["away"], 0)
    ravi.join()
    assert (asha.events, asha.table.seats[1].away, ravi.view) == (["back"], None, view)


def test_a_silent_person_is_noticed_within_ten_seconds(server):
    asha, ravi = server.match("Asha", "Ravi")
    ravi.answers_pings = False
    server.wait(limits.SILENCE_SECONDS - 0.1)
    assert ravi.connected
    server.wait(10 - limits.SILENCE_SECONDS)
    assert (ravi.heard[-1].code, asha.events, asha.connected) == ("timed_out", ["away"], True)


def test_a_bot_stands_in_for_someone_away_until_they_return(server):
    asha, ravi = server.match("Asha", "Ravi")
    ravi.drop()
    asha.ask(ask.StandIn(1, True))
    server.restart_and_return()
    server.play([asha], until=lambda: asha.table.match.round == 2)
    ravi.join()
    assert not asha.table.seats[1].stand_in
    assert ravi.view.hand == server.truth(ravi).match.round.hands[1]


def test_a_bot_stands_in_for_someone_connected_only_after_a_long_wait_for_them(server):
    people = server.match("Asha", "Ravi")
    dreamer = on_turn(people)
    other = people[1 - dreamer.seat]
    assert other.refused(ask.StandIn(dreamer.seat, True)) == "still_here"
    server.wait(limits.WANDER_SECONDS)
    assert dreamer.refused(ask.StandIn(other.seat, True)) == "still_here"
    other.ask(ask.StandIn(dreamer.seat, True))
    assert other.view.legal
    dreamer.ask(ask.StandIn(dreamer.seat, False))
    assert dreamer.events == ["stood_down"]


def test_someone_who_has_wandered_off_between_rounds_does_not_hold_the_table(server):
    asha, _ = people = server.match("Asha", "Ravi")
    server.play(people, until=lambda: asha.view.is_over)
    asha.ready()
    server.wait(limits.WANDER_SECONDS)
    assert asha.ask(ask.StandIn(1, True)).table.match.round == 2


def test_someone_who_leaves_hands_their_seat_to_a_bot_and_loses_it_at_the_rematch(server):
    asha, ravi = server.match("Asha", "Ravi", target=1)
    assert ravi.send(ask.Leave())[-1].code == "left"
    server.play([asha], until=lambda: asha.table.phase == "match_over")
    assert asha.table.seats[1].person == ravi.person
    assert asha.ready().table.seats[1].person is None


def test_bots_do_not_play_on_with_nobody_there(server):
    (asha,) = server.match("Asha")
    television = server.join("TV", watch=True)
    position = asha.table.position
    asha.send(ask.Leave())
    server.wait(60)
    assert (television.table.position, television.table.match.running) == (position, False)


def test_a_latecomer_sees_no_card_until_a_seated_person_says_yes(server):
    (asha,) = server.match("Asha", trump="band")
    late = server.join("Late")
    late.ask(ask.Claim(2))
    assert late.refused(ask.Vote(late.table.polls[0].id, True)) == "not_seated"
    assert late.refused(ask.Claim(1)) == "already_asked"
    asha.vote(False)
    late.ask(ask.Claim(2))
    server.wait(limits.CLAIM_SECONDS + 1)
    assert (late.events, cards_shown(late)) == (["lapsed"], set())
    late.ask(ask.Claim(2))
    asha.vote()
    server.restart_and_return()
    assert (late.seat, late.view.hand) == (2, server.truth(late).match.round.hands[2])
    assert not cards_shown(late) & set(asha.view.hand)


def test_a_name_alone_opens_no_hand(server):
    (ravi,) = server.match("Ravi")
    ravi.drop()
    other = server.join("Ravi")
    assert other.refused(ask.Claim(0)) == "nobody_to_ask"
    assert (other.seat, cards_shown(other)) == (None, set())


def test_a_seat_whose_person_is_here_cannot_be_claimed_and_their_return_ends_a_claim(server):
    asha, ravi = server.match("Asha", "Ravi")
    late = server.join("Late")
    assert (
        late.refused(ask.Claim(1)) == late.refused(ask.Claim(1, server.admission.seat_code)) == "seat_taken"
    )
    ravi.drop()
    late.ask(ask.Claim(1))
    ravi.join()
    assert (asha.table.polls, ravi.seat, cards_shown(late)) == ((), 1, set())


def test_the_code_at_the_server_opens_one_seat_once(server):
    (ravi,) = server.match("Ravi")
    view, code = ravi.view, server.admission.seat_code
    ravi.drop()
    borrowed = server.join("Ravi")
    assert borrowed.refused(ask.Claim(0, "guess")) == "wrong_code"
    borrowed.ask(ask.Claim(0, f"{code[:3]} {code[3:]}"))
    assert (borrowed.view, borrowed.table.seats[0].name) == (view, "Ravi 2")
    assert server.codes == [server.admission.seat_code]


def test_nobody_is_given_two_hands_of_one_round_even_across_a_restart(server):
    asha, ravi = server.match("Asha", "Ravi")
    ravi.drop()
    late = server.join("Late")
    late.ask(ask.Claim(1))
    asha.vote()
    server.restart_and_return()
    ravi.join()
    assert (ravi.seat, ravi.view.hand) == (None, ())
    assert (
        ravi.refused(ask.Claim(2))
        == ravi.refused(ask.Claim(2, server.admission.seat_code))
        == "seen_another_hand"
    )
    assert late.refused(ask.Claim(2)) == "not_now"
    server.play([asha, late], until=lambda: asha.table.match.round == 2)
    ravi.ask(ask.Claim(2))
    asha.vote()
    assert ravi.seat == 2


def test_a_watcher_sees_only_what_is_public_even_with_a_players_token(server):
    (asha,) = server.match("Asha", trump="band")
    television = server.join("TV", watch=True, token=asha.token)
    server.play([asha], until=lambda: len(asha.view.tricks) == 3)
    server.restart()
    asha.join()
    television.join(watch=True)
    server.play([asha], until=lambda: asha.table.match.round == 2)
    assert television.view == asha.view.public()
    assert cards_shown(television) == set()


def test_a_watcher_can_do_nothing_to_the_table(server):
    (asha,) = server.match("Asha")
    television = server.join("TV", watch=True, local=True)
    values = {"position": asha.table.position, "move": asha.view.legal[0], "how": "rotate", "level": "easy"}
    values |= {"seat": 1, "other": 2, "person": asha.person, "rules": {}, "poll": 1, "yes": True, "on": True}
    for kind in HANDLERS:
        request = kind(**{field: values[field] for field in kind.__struct_fields__ if field in values})
        assert television.refused(request) == "only_watching"
    assert television.refused(ask.Claim(1, server.admission.seat_code)) == "only_watching"
    assert television.refused(ask.OpenTable()) == "only_watching"


def test_a_watcher_who_comes_back_to_play_is_given_a_seat(server):
    server.join("Asha")
    television = server.join("Ravi", watch=True)
    assert server.join("Ravi", token=television.token).seat == 1


def test_a_keyboard_cannot_vouch_for_itself_while_another_is_there(server):
    asha, ravi, nani = (server.join(name, client=name) for name in ("Asha", "Ravi", "Nani"))
    asha.ask(ask.Start())
    ravi.drop()
    zed = server.join("Zed", client="Asha")
    zed.ask(ask.Claim(1))
    asha.vote()
    assert (zed.seat, asha.refused(ask.Vote(asha.table.polls[0].id, True))) == (None, "not_asked")
    nani.vote()
    assert zed.seat == 1


def test_a_player_who_hosts_again_is_asked_whether_the_match_goes_on(server):
    (asha,) = server.match("Asha")
    server.restart(after=1, attended=True)
    assert asha.join().table.pause.by is None
