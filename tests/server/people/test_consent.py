"""Who must say yes before a device becomes a known person, or is given a hand."""

import pytest

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Joined, Refused, State, You
from tests.support import evenings
from tests.support.family import (
    SHORT,
    asking,
    career_rounds,
    events,
    has_seen_cards,
    known,
    names,
    play_round,
    relatives,
    rows,
    waiting,
)
from tests.support.simulated import HOUR


def yes(asker):
    return ask.Vote(waiting(asker).poll, True)


def vouched(server, person, by):
    """Give a second device of this person, which only another player has let in."""
    person.drop()
    phone = asking(server, person)
    by.vote()
    return phone


# The person


def test_someone_awake_at_another_table_decides_for_themself(server):
    asha, ravi = known(server, "Asha", "Ravi")
    ravi.ask(ask.OpenTable())
    phone = asking(server, ravi, table=asha.table.id)
    assert (waiting(phone).voters, asha.refused(yes(phone))) == (("Ravi",), "not_asked")
    assert ravi.table.polls[0].own
    ravi.vote()
    assert (phone.last(You).name, waiting(phone)) == ("Ravi", None)


def test_someone_who_is_choosing_a_table_is_awake_too(server):
    asha, ravi, nani = known(server, "Asha", "Ravi", "Nani")
    nani.ask(ask.OpenTable())
    dev = server.join("Dev")
    assert dev.state is None
    phone = asking(server, dev, table=asha.table.id)
    assert (waiting(phone).voters, ravi.refused(yes(phone))) == (("Dev",), "not_asked")


def test_ones_own_yes_may_come_from_the_same_address(server):
    laptop, _ = server.match("Asha", "Ravi")
    tab = laptop.tab().join(same_as=laptop.person)
    laptop.vote()
    assert (tab.view.hand, laptop.heard[-1].code) == (laptop.view.hand, "replaced")


def test_the_voters_change_as_people_sleep_wake_and_go(server):
    asha, ravi, nani = known(server, "Asha", "Ravi", "Nani")
    phone, voters = asking(server, asha), []
    for visitor, request in (
        (asha, ask.Sleep(True)),
        (ravi, ask.Leave()),
        (nani, ask.Sleep(True)),
        (asha, ask.Sleep(False)),
    ):
        visitor.send(request)
        voters.append(waiting(phone).voters)
    assert voters == [("Ravi", "Nani"), ("Nani",), (), ("Asha",)]


def test_a_yes_from_others_does_not_count_against_someone_who_has_woken(server):
    asha, ravi, nani = server.match("Asha", "Ravi", "Nani")
    asha.send(ask.Sleep(True))
    phone = asking(server, asha)
    ravi.vote()
    asha.send(ask.Sleep(False))
    assert (nani.refused(yes(phone)), has_seen_cards(phone)) == ("not_asked", False)


def test_tidying_an_absent_persons_seat_away_does_not_end_their_sign_in(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    ravi.drop()
    phone = asking(server, ravi)
    asha.ask(ask.Remove(ravi.person))
    asha.vote()
    assert [seat.name for seat in asha.table.seats if seat.person] == ["Asha", "Ravi"]
    assert phone.last(You).name == "Ravi"


# A hand


def test_an_absent_persons_hand_needs_two_of_those_seated_awake_or_not(server):
    asha, ravi, nani = server.match("Asha", "Ravi", "Nani")
    standing = server.join("Dev")
    asha.drop()
    nani.drop()
    phone = asking(server, asha)
    assert (waiting(phone).needs, standing.refused(yes(phone))) == (2, "not_seated")
    ravi.vote()
    assert (waiting(phone).voters, waiting(phone).needs, has_seen_cards(phone)) == ((), 1, False)
    nani.join().vote()
    assert phone.view.hand == asha.view.hand


def test_or_the_one_if_there_is_only_one(server):
    asha, ravi, nani = known(server, "Asha", "Ravi", "Nani")
    nani.ask(ask.OpenTable())
    asha.ask(ask.Start())
    asha.drop()
    phone = asking(server, asha)
    assert nani.refused(yes(phone)) == "not_asked"
    ravi.vote()
    assert phone.view.hand == asha.view.hand


def test_two_yeses_from_the_askers_address_are_not_enough(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    second_name, nani = ravi.tab("Zed").join(), server.join("Nani")
    asha.ask(ask.Start())
    asha.drop()
    tab = ravi.tab().join(same_as=asha.person, updates=True)
    ravi.vote()
    assert (second_name.refused(yes(tab)), waiting(tab).voters) == ("not_asked", ("Nani",))
    nani.vote()
    assert tab.seat == 0


def test_a_yes_from_the_same_program_at_another_address_is_not_enough(server):
    asha, ravi = server.join("Asha"), server.join("Ravi", client="laptop")
    asha.drop()
    assert ravi.refused(yes(asking(server, asha, client="laptop"))) == "not_asked"


def test_a_bots_hand_needs_one_of_those_seated_from_another_address(server):
    asha, ravi = server.match("Asha", "Ravi")
    standing, tab = server.join("Dev"), asha.tab("Zed").join(updates=True)
    tab.ask(ask.Claim(2))
    assert (asha.refused(yes(tab)), standing.refused(yes(tab))) == ("not_asked", "not_seated")
    ravi.vote()
    assert (tab.seat, events(asha, "took_seat")[0].by) == (2, ("Ravi",))


def test_with_nobody_else_seated_a_bots_hand_may_go_to_the_same_address(server):
    (asha,) = server.match("Asha")
    tab = asha.tab("Nani").join()
    tab.ask(ask.Claim(2))
    asha.vote()
    assert tab.seat == 2
    assert asha.tab("Dev").join().refused(ask.Claim(1)) == "nobody_to_ask"


def test_people_at_one_screen_may_give_a_bots_hand_to_one_more(server):
    asha = server.join("Asha", client="tablet")
    asha.tab("Ravi").join(client="tablet")
    asha.ask(ask.Start())
    nani = asha.tab("Nani").join(client="tablet")
    nani.ask(ask.Claim(2))
    asha.vote()
    assert nani.seat == 2


def test_the_hand_of_someone_alone_with_bots_needs_anyone_who_has_played(server):
    asha, ravi = known(server, "Asha", "Ravi")
    ravi.ask(ask.OpenTable())
    stranger = server.join("Stranger", table=ravi.table.id)
    asha.ask(ask.Start())
    asha.drop()
    phone = asking(server, asha)
    assert stranger.refused(yes(phone)) == "not_asked"
    ravi.vote()
    assert phone.view.hand == asha.view.hand
    assert [event.by for event in events(stranger, "identified")] == [("Ravi",)]


def test_anyone_at_all_may_vouch_for_someone_who_has_never_played(server):
    asha, stranger = server.join("Asha"), server.join("Stranger")
    assert vouched(server, asha, by=stranger).person == asha.person


def test_one_no_ends_a_question_for_good(server):
    asha, ravi, nani = server.match("Asha", "Ravi", "Nani")
    asha.drop()
    phone = asking(server, asha)
    ravi.vote()
    nani.vote(False)
    assert (waiting(phone), [event.name for event in events(phone, "declined")]) == (None, ["Nani"])
    server.restart_and_return()
    assert (ravi.table.polls, has_seen_cards(phone)) == ((), False)


def test_the_same_token_takes_its_hand_at_once_from_any_address(server):
    asha, ravi = server.match("Asha", "Ravi")
    tab = server.join("Asha", token=asha.token)
    assert (tab.view.hand, asha.heard[-1].code, ravi.table.polls) == (asha.view.hand, "replaced", ())


@pytest.fixture
def two_devices(server):
    """Asha has confirmed both, and her phone holds her hand."""
    laptop, ravi, nani = map(server.join, ["Asha", "Ravi", "Nani"])
    phone = asking(server, laptop)
    laptop.vote()
    phone.ask(ask.SetRules(SHORT))
    phone.ask(ask.Start())
    return laptop, phone, ravi, nani


def test_a_hand_moves_to_another_device_of_its_person_only_with_a_yes(server, two_devices):
    laptop, phone, ravi, nani = two_devices
    laptop.join(updates=True)
    assert (has_seen_cards(laptop), waiting(laptop).voters) == (False, ("Asha",))
    assert laptop.refused(ask.OpenTable()) == "hand_elsewhere"
    server.restart()
    ravi.join()
    nani.join()
    laptop.join(updates=True)
    ravi.vote()
    assert not has_seen_cards(laptop)
    nani.vote()
    assert (laptop.person, laptop.view.hand) == (phone.person, phone.view.hand)
    assert phone.join().view.hand == ()


def test_a_hand_lasts_one_round(server, two_devices):
    laptop, phone, ravi, nani = two_devices
    phone.send(ask.Leave())
    laptop.join()
    server.play([ravi, nani], until=lambda: ravi.view.is_over)
    assert (laptop.seat, has_seen_cards(laptop), events(ravi, "identified")[1:]) == (0, False, [])
    play_round(server, [laptop, ravi, nani])
    assert laptop.view.hand


def test_a_device_that_waits_for_a_hand_goes_when_it_is_told_no(two_devices):
    laptop, phone, *_ = two_devices
    laptop.join()
    phone.vote(False)
    assert (laptop.events, laptop.heard[-1].code, phone.table.onlookers) == (
        ["declined"],
        "already_connected",
        (),
    )


def test_a_match_left_long_ago_keeps_its_hand_and_holds_up_no_other_device(server, two_devices):
    laptop, phone, *_ = two_devices
    old = phone.table.id
    server.restart(after=24 * HOUR)
    assert (laptop.join().table.phase, laptop.seat) == ("lobby", 0)
    laptop.ask(ask.GoTo(old))
    assert laptop.seat is None


def test_a_device_that_has_had_one_hand_gets_no_other_under_another_name(server):
    asha, ravi = server.match("Asha", "Ravi")
    phone = vouched(server, asha, by=ravi)
    asha.join(updates=True)
    asha.ask(ask.ConfirmDevice(asha.last(You).new_devices[0].device, False))
    assert phone.join().refused(ask.Claim(2)) == "seen_another_hand"


# The owner


def test_the_owners_yes_is_enough_unless_the_person_is_awake(server):
    asha, *_ = server.match("Asha", "Ravi", "Nani")
    owner = server.join("Dev", key=server.key)
    owner.ask(ask.OpenTable())
    tab = owner.tab().join(same_as=asha.person, updates=True)
    assert owner.refused(yes(tab)) == "not_asked"
    asha.drop()
    owner.vote()
    assert (tab.view.hand, events(tab, "identified")[0].by) == (asha.view.hand, ("Dev",))


def test_the_owner_lets_in_everyone_who_is_waiting_and_no_hand_moves(server):
    asha, ravi, nani = people = known(server, "Asha", "Ravi", "Nani")
    asha.ask(ask.Start())
    owner = server.join("Dev", key=server.key)
    asha.drop()
    ravi.drop()
    phones = [asking(server, one) for one in people]
    assert [one.name for one in owner.ask(ask.GetFamily()).waiting] == ["Asha", "Ravi", "Nani"]
    assert nani.refused(ask.LetIn()) == "not_owner"
    owner.ask(ask.LetIn())
    assert [career_rounds(server, phone.token) for phone in phones] == [1, 1, None]
    assert not any(map(has_seen_cards, phones))
    owner.ask(yes(phones[0]))
    assert phones[0].view.hand == asha.view.hand


# A guest


def test_a_guest_plays_while_a_sign_in_waits_and_on_a_yes_the_rounds_are_the_persons(server):
    asha, ravi = known(server, "Asha", "Ravi")
    asha.send(ask.Leave())
    ravi.send(ask.Leave())
    phone = asking(server, asha)
    assert phone.last(Refused).code == "nobody_to_ask"
    phone.ask(ask.SetRules(SHORT))
    phone.ask(ask.Start())
    play_round(server, [phone])
    server.restart(after=60)
    place = phone.join(updates=True).person, phone.seat, phone.view
    assert (waiting(phone).name, server.roster(token=phone.token).guest) == ("Asha", True)
    assert sorted(rows(phone)) == sorted(names(server)) == ["Asha", "Ravi"]
    assert (career_rounds(server, phone.token), relatives(server, ravi.token)) == (
        None,
        [("Asha", 1), ("Ravi", 1)],
    )
    ravi.join().vote()
    assert (phone.person, phone.seat, phone.view) == place
    assert (phone.table.seats[0].name, rows(phone)["Asha"].rounds_played) == ("Asha", 2)
    assert career_rounds(server, phone.token) == career_rounds(server, asha.token) == 2


def test_a_guest_may_ask_for_a_bots_seat_and_their_sign_in_still_waits(server):
    asha, ravi = known(server, "Asha", "Ravi")
    asha.send(ask.Leave())
    ravi.ask(ask.Start())
    phone = asking(server, asha)
    phone.ask(ask.Claim(2))
    ravi.ask(yes(phone))
    assert (phone.seat, waiting(phone).kind) == (2, "identity")
    ravi.vote()
    assert (phone.seat, phone.table.seats[2].name, waiting(phone)) == (2, "Asha", None)


def test_a_guests_claim_ends_when_they_are_let_in_and_wait_for_their_own_hand(server):
    asha, _ = server.match("Asha", "Ravi")
    asha.drop()
    phone = asking(server, asha)
    phone.ask(ask.Claim(2))
    server.join("Owner", key=server.key).ask(ask.LetIn())
    assert (waiting(phone).kind, has_seen_cards(phone)) == ("identity", False)


def test_a_guest_is_not_given_a_bots_seat_beside_the_one_that_they_left(server):
    organiser, gone = evenings.started(server, 2)
    gone.send(ask.Leave())
    phone = asking(server, gone)
    server.wait(2)
    assert phone.seat is None
    organiser.vote()
    assert (phone.person, phone.seat) == (gone.person, gone.seat)


def test_a_poll_names_no_seat_that_its_table_has_lost(server):
    host, *_, fifth = [server.join(f"Guest {number}") for number in range(5)]
    host.ask(ask.SetRules({"players": 6}))
    asking(server, fifth)
    assert host.table.polls[0].seat == 4
    assert host.ask(ask.SetRules({"players": 4})).table.polls[0].seat == 0


def test_a_guest_whose_place_in_an_evening_is_kept_is_given_no_other(server):
    organiser, other, lost = evenings.started(server, 3)
    lost.drop()
    phone = asking(server, lost)
    server.wait(5)
    assert (phone.table.id, phone.seat, len(evenings.board(phone).people)) == (lost.table.id, None, 3)
    organiser.vote()
    other.vote()
    assert (phone.seat, phone.view.hand) == (lost.seat, lost.view.hand)


def test_a_guest_who_was_dealt_in_beside_their_own_seat_never_sees_both_hands(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    ravi.drop()
    phone = asking(server, ravi)
    asha.ask(ask.Start())
    hand = phone.view.hand
    asha.vote()
    assert (phone.seat, phone.view.hand, phone.join().view.hand) == (2, hand, hand)


def test_two_guests_who_say_that_they_are_one_person_have_one_row(server):
    asha = server.join("Asha")
    asha.send(ask.Leave())
    guests = asking(server, asha), asking(server, asha)
    guests[0].ask(ask.SetRules(SHORT))
    guests[0].ask(ask.Start())
    play_round(server, guests)
    assert len(rows(guests[0])) == 1


def test_only_a_newcomer_can_turn_out_to_be_someone_else(server):
    asha, ravi, nani = known(server, "Asha", "Ravi", "Nani")
    server.restart(after=24 * HOUR)
    nani.join()
    assert ravi.join().refused(ask.Identify(asha.person)) == "not_owner"


# A device that others let in


def test_an_older_device_is_told_at_its_next_use_and_can_turn_the_new_one_out(server):
    asha, ravi = known(server, "Asha", "Ravi")
    phone = vouched(server, asha, by=ravi)
    server.restart()
    phone.join()
    asha.join(updates=True, sit=False)
    (new,) = asha.last(You).new_devices
    assert (new.by, new.confirmed) == (("Ravi",), False)
    assert ravi.join().refused(ask.ConfirmDevice(new.device, True)) == "not_asked"
    assert asha.ask(ask.ConfirmDevice(new.device, False)).new_devices == ()
    assert (phone.heard[-1].code, career_rounds(server, phone.token)) == ("signed_out", 0)
    assert phone.join().person != asha.person


def test_until_it_is_confirmed_it_has_no_say_about_its_persons_other_devices(server):
    asha, ravi = known(server, "Asha", "Ravi")
    phone = vouched(server, asha, by=ravi)
    tablet = asking(server, asha)
    assert waiting(tablet).voters == ("Ravi",)
    assert phone.refused(yes(tablet)) == phone.refused(ask.Vote(waiting(tablet).poll, False)) == "not_asked"
    ravi.vote()
    newest = int(tablet.token.partition(".")[0])
    phone.join(updates=True)
    assert (phone.last(You).new_devices, phone.refused(ask.ConfirmDevice(newest, False))) == ((), "not_asked")


def test_it_cannot_push_a_confirmed_device_from_its_seat(server):
    asha, ravi = known(server, "Asha", "Ravi")
    phone = vouched(server, asha, by=ravi)
    asha.join()
    assert (phone.join().seat, asha.connected) == (None, True)
    asha.vote()
    assert (phone.seat, asha.connected) == (0, False)


def test_it_votes_like_any_player_on_the_rest(server):
    asha, ravi = known(server, "Asha", "Ravi")
    phone = vouched(server, asha, by=ravi)
    assert vouched(server, ravi, by=phone).person == ravi.person


@pytest.mark.parametrize("by_owner", [False, True])
def test_once_it_is_confirmed_it_decides_for_its_person(server, by_owner):
    asha, ravi = known(server, "Asha", "Ravi")
    phone = vouched(server, asha, by=ravi)
    confirmer = ravi.join(key=server.key) if by_owner else asha.join(sit=False)
    confirmer.ask(ask.ConfirmDevice(int(phone.token.partition(".")[0]), True))
    assert waiting(asking(server, asha)).voters == ("Asha",)


def test_someone_who_took_over_a_strangers_seat_as_their_own_plays_on_after_turning_them_out(server):
    asha, ravi = known(server, "Asha", "Ravi")
    asha.send(ask.Leave())
    stranger = asking(server, asha)
    ravi.vote()
    asha.join(updates=True)
    assert (asha.person, stranger.heard[-1].code) == (stranger.person, "replaced")
    asha.ask(ask.ConfirmDevice(stranger.person, False))
    assert (asha.connected, asha.person) == (True, server.roster(token=asha.token).you)
    assert sorted(seat.name for seat in ravi.table.seats if seat.person) == ["Asha", "Ravi"]


# The wire


def test_questions_are_limited_for_each_address_and_a_refusal_makes_nobody(server):
    asha, pest = server.match("Asha")[0], server.join("Pest")
    for _ in range(limits.QUESTION_BURST):
        pest.ask(ask.Claim(1))
        assert pest.refused(ask.Claim(2)) == "already_asked"
        asha.vote(False)
    assert pest.refused(ask.Claim(1)) == pest.refused(ask.Identify(asha.person)) == "slow_down"
    tab = pest.tab().join(same_as=asha.person)
    assert (tab.heard[-1], tab.token) == (Refused("slow_down", "join"), None)
    assert waiting(asking(server, asha)).voters == ("Asha",)
    server.wait(60 / limits.QUESTIONS_PER_MINUTE)
    assert pest.ask(ask.Claim(1)).table.polls


def test_one_address_cannot_fill_the_roster(server):
    pest = server.join("Pest", sit=False)
    for _ in range(limits.NEWCOMER_BURST - 1):
        pest.tab().join(sit=False).drop()
    assert pest.tab().join().heard[-1] == Refused("slow_down", "join")
    assert pest.join().table and server.join("Asha").table
    assert len(server.roster().people) == limits.NEWCOMER_BURST + 1


def test_each_request_is_first_answered_as_release_2_documents(server):
    def answers(visitor, request):
        heard = visitor.send(request)
        assert [reply.request_id for reply in heard] == [7] + [None] * (len(heard) - 1)
        return [type(reply) for reply in heard if not isinstance(reply, You)]

    asha, ravi = server.match("Asha", "Ravi")
    asha.drop()
    ravi.drop()
    phone = server.join("Asha", updates=True)
    assert answers(phone, ask.Identify(asha.person, request_id=7)) == [Refused]
    phone.ask(ask.Withdraw(waiting(phone).poll))
    ravi.join()
    assert answers(phone, ask.Identify(asha.person, request_id=7)) == [State]
    assert answers(phone, ask.Withdraw(waiting(phone).poll, request_id=7)) == [State]
    assert (phone.events, ravi.table.polls) == (["withdrawn"], ())
    assert answers(phone, ask.Identify(asha.person, server.admission.seat_code, request_id=7))[:2] == [
        Joined,
        State,
    ]


def test_a_client_without_updates_hears_when_nobody_is_left_to_ask_and_others_when_it_has_gone(server):
    asha, ravi = server.match("Asha", "Ravi")
    asha.drop()
    phone = server.join("Asha", same_as=asha.person)
    ravi.drop()
    assert (phone.events, phone.table.polls) == (["lapsed"], ())
    assert ravi.join().table.polls
    phone.drop()
    assert (ravi.table.polls, [event.name for event in events(ravi, "withdrawn")]) == ((), ["Asha 2"])


def test_while_nothing_can_be_saved_a_known_device_gets_in_and_a_removal_still_ends_a_question(server):
    organiser, opponent, other = evenings.started(server, 3)
    tab = asking(server, opponent)
    server.sleep(HOUR)
    server.journal.sql.execute("PRAGMA query_only = ON")
    for one in (organiser, other, opponent, tab):
        one.join(updates=True)
    assert all(one.view.hand for one in (organiser, other, opponent))
    assert server.join("Newcomer").heard[-1] == Refused("not_saved", "join")
    organiser.send(ask.Remove(opponent.person))
    assert (opponent.heard[-1].code, waiting(tab), other.table.polls) == ("removed", None, ())


def test_a_yes_that_cannot_be_saved_is_refused_and_can_be_given_again(server):
    asha, ravi = server.match("Asha", "Ravi")
    asha.drop()
    phone, late = asking(server, asha), server.join("Late", updates=True)
    late.ask(ask.Claim(2))
    server.journal.sql.execute("PRAGMA query_only = ON")
    assert ravi.refused(yes(phone)) == ravi.refused(yes(late)) == "not_saved"
    assert not (has_seen_cards(phone) or has_seen_cards(late))
    server.journal.sql.execute("PRAGMA query_only = OFF")
    ravi.ask(yes(phone))
    ravi.ask(yes(late))
    assert (phone.seat, late.seat) == (0, 2)
