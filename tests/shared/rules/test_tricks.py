"""Tricks, tens and the pile."""

import pytest

from mendikot_shared.rules import IllegalMoveError, legal_moves, play
from mendikot_shared.rules.round import take_back
from tests.support.game.rounds import round_of

HANDS = "AH 2H 3S 4S / KH 3H 5S 6S / TH 4H 7S 8S / 5H 6H 9S TS"


def test_the_eldest_leads_any_card():
    round_ = round_of(HANDS)
    assert round_.to_move == round_.eldest == 0
    assert set(legal_moves(round_)) == {"AH", "2H", "3S", "4S"}


def test_the_others_follow_suit_if_they_can():
    assert legal_moves(round_of(HANDS, "2H")) == ("KH", "3H")


def test_a_void_player_plays_any_card():
    assert legal_moves(round_of("AH / 2S 3D / 4H / 5H", "AH")) == ("2S", "3D")


def test_the_highest_card_of_the_suit_led_wins_and_leads_next():
    round_ = round_of(HANDS, "2H, KH, TH, 5H")
    assert round_.tricks[0].winner == round_.to_move == 1
    assert round_.tricks_won == (0, 1)


def test_the_tens_go_to_the_winners_team_at_once():
    assert round_of(HANDS, "2H, KH, TH, 5H").tens == ((), ("TH",))


def test_of_two_identical_cards_the_later_wins():
    assert round_of("AH / 5H / 6H / AH / 7H / 8H", "AH, 5H, 6H, AH, 7H, 8H").tricks[0].winner == 3


def test_playing_one_of_two_identical_cards_keeps_the_other():
    round_ = round_of("AH AH / 5H / 6H / 9H / 7H / 8H")
    assert legal_moves(round_) == ("AH",)
    assert play(round_, "AH").hands[0] == ("AH",)


@pytest.mark.parametrize(
    ("options", "moves", "move", "reason"),
    [
        ({}, "", "KH", "not_in_hand"),
        ({}, "AH", "5S", "must_follow"),
        ({}, "AH", "ask", "not_now"),
        ({}, "", "nonsense", "not_now"),
        ({"trump": "band"}, "", "AH", "must_hide"),
        ({"trump": "band"}, "", "hide KH", "not_in_hand"),
        ({"trump": "band"}, "hide AH", "AH", "not_in_hand"),
        ({"trump": "call"}, "", "AH", "must_call"),
        ({"trump": "call"}, "", "call X", "must_call"),
    ],
)
def test_an_illegal_move_says_why(options, moves, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        play(round_of(HANDS, moves, **options), move)


PILE = "AH KH QH AS 2D / 2H 3H 4H 2S 3D / TH 5H JH TS 4D / 6H 7H 8H 3S 5D"


def test_in_dehla_pakad_a_trick_counts_but_its_tens_wait_in_the_pile():
    round_ = round_of(PILE, "AH, 2H, TH, 6H", game="dehla-pakad")
    assert (round_.tricks_won, round_.tens_won, round_.pile.tens) == ((1, 0), (0, 0), ("TH",))


def test_the_same_player_winning_twice_running_takes_the_pile():
    round_ = round_of(PILE, "AH, 2H, TH, 6H, KH, 3H, 5H, 7H", game="dehla-pakad")
    assert (round_.tens_won, round_.pile.tricks) == ((1, 0), 0)


def test_a_third_win_in_a_row_takes_nothing_yet():
    round_ = round_of(PILE, "AH, 2H, TH, 6H, KH, 3H, 5H, 7H, AS, 2S, TS, 3S", game="dehla-pakad")
    assert (round_.tens_won, round_.pile.tens) == ((1, 0), ("TS",))


def test_partners_winning_in_turn_take_nothing():
    round_ = round_of("AH 2S / 2H 3S / TH AS / 6H 4S", "AH, 2H, TH, 6H, 2S, 3S, AS, 4S", game="dehla-pakad")
    assert (round_.tricks_won, round_.tens_won, round_.pile.tricks) == ((2, 0), (0, 0), 2)


def test_taking_back_a_card_takes_back_those_played_since():
    assert take_back(round_of(HANDS, "2H, KH, TH, 5H, 3H"), 2) == round_of(HANDS, "2H, KH")


def test_a_seat_that_has_played_no_card_has_none_to_take_back():
    assert take_back(round_of(HANDS, "hide 3S", trump="band"), 0) is None


def test_nothing_is_taken_back_past_a_card_turned_up():
    hands = "AH 2S 3S / 4D 5D / 2H 3H / 4H 5H"
    assert take_back(round_of(hands, "hide 2S, AH, 4D", trump="band"), 0) is None
    assert take_back(round_of(hands, "hide 2S, AH, 4D", trump="band"), 1).trump.card == "2S"


def test_nothing_is_taken_back_past_the_second_deal():
    assert take_back(round_of("AH 2S / 4D 5D / 2H 3H / 4H 5H", "AH, 4D, 2H, 4H", trump="cut-five"), 3) is None
