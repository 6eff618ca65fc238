"""The six ways to find trump."""

import pytest

from mendikot_shared.rules import IllegalMoveError, legal_moves, play, view_of
from tests.support.game.rounds import round_of


def test_cut_the_suit_played_by_the_first_void_player_is_trump_at_once():
    round_ = round_of("AH 2C / 2S 3C / KH 4C / QH 5C", "AH, 2S, KH, QH")
    assert (round_.trump.suit, round_.tricks[0].winner) == ("S", 1)


def test_cut_a_later_void_player_does_not_change_trump_but_may_overtrump():
    round_ = round_of("AH 2C / 2S 3C / AD 4C / 3S 5C", "AH, 2S, AD, 3S")
    assert (round_.trump.suit, round_.tricks[0].winner) == ("S", 3)


BAND = "AH 7C 2D / 2S 3C 3D / KH 4C 4D / 5C 5D 9S"


def test_band_the_eldest_first_lays_a_card_face_down():
    assert legal_moves(round_of(BAND, trump="band")) == ("hide AH", "hide 7C", "hide 2D")


def test_band_only_the_eldest_knows_the_card_and_it_is_out_of_the_hand():
    round_ = round_of(BAND, "hide 7C", trump="band")
    assert legal_moves(round_) == ("AH", "2D")
    assert [view_of(round_, seat).hidden for seat in (0, 1, 2, 3, None)] == ["7C", None, None, None, None]
    assert view_of(round_, None).face_down


def test_band_the_card_is_turned_up_before_a_void_player_plays_and_nobody_must_trump():
    round_ = round_of(BAND, "hide 7C, AH", trump="band")
    assert (round_.trump.suit, round_.hidden) == ("C", None)
    assert "7C" in round_.hands[0]
    assert set(legal_moves(round_)) == {"2S", "3C", "3D"}


@pytest.mark.parametrize(("trump", "ask"), [("band", ""), ("band-ask", "ask")])
def test_an_eldest_whose_hidden_card_is_of_the_suit_led_follows_with_it(trump, ask):
    moves = f"hide 7C, 2D, 3D, 4D, 5D, 5C, {ask}"
    assert legal_moves(round_of(BAND, moves, trump=trump)) == ("7C",)


@pytest.mark.parametrize("trump", ["band", "band-ask"])
def test_the_card_comes_back_to_an_eldest_with_nothing_else_to_play(trump):
    round_ = round_of("AH 7C / 2H 3C / 3H 4C / 4H 5C", "hide 7C, AH, 2H, 3H, 4H", trump=trump)
    assert (round_.trump.suit, legal_moves(round_)) == ("C", ("7C",))


def test_band_ask_a_void_player_chooses_between_discarding_and_asking():
    round_ = round_of(BAND, "hide 7C, AH", trump="band-ask")
    assert (round_.trump, set(legal_moves(round_))) == (None, {"2S", "3C", "3D", "ask"})


def test_band_ask_the_asker_must_trump_and_nobody_else():
    asked = round_of(BAND, "hide 7C, AH, ask", trump="band-ask")
    with pytest.raises(IllegalMoveError, match="must_trump"):
        play(asked, "2S")
    assert set(legal_moves(play(play(asked, "3C"), "KH"))) == {"5C", "5D", "9S"}


def test_band_ask_an_asker_without_a_trump_plays_any_card():
    round_ = round_of("AH 7C / 2S 3D / KH 4C / 5C 5D", "hide 7C, AH, ask", trump="band-ask")
    assert legal_moves(round_) == ("2S", "3D")


def test_band_ask_a_card_discarded_before_the_turn_up_stays_a_discard():
    hands = "AH 7C 2D / AC 3D / KH 4D / 2C 5D"
    assert round_of(hands, "hide 7C, AH, AC, KH, ask, 2C", trump="band-ask").tricks[0].winner == 3


def test_band_ask_a_suit_led_that_turns_out_to_be_trump_ranks_as_usual():
    hands = "AH 7H 2D / 2S 3D / KH 4D / 3H 5D"
    assert round_of(hands, "hide 7H, AH, ask, 2S, KH, 3H", trump="band-ask").tricks[0].winner == 0


def test_open_the_card_drawn_is_shown_and_stays_in_the_deal():
    round_ = round_of(BAND, trump="open", drawn="4D")
    assert (round_.trump.suit, view_of(round_, None).trump.card) == ("D", "4D")
    assert "4D" in round_.hands[2]


SIXES = "AH KH QH JH TH 2C / 2H 3H 4H 5H 6H 3C / 7H 8H 9H 2S 3S 4C / 2D 3D 4D 5D 6D 5C"


def test_call_the_eldest_names_trump_from_five_cards_and_then_the_rest_is_dealt():
    round_ = round_of(SIXES, trump="call")
    assert [len(hand) for hand in round_.hands] == [5] * 4
    assert set(legal_moves(round_)) == {"call S", "call H", "call D", "call C"}
    called = play(round_, "call S")
    assert (called.trump.suit, called.to_move, [len(hand) for hand in called.hands]) == ("S", 0, [6] * 4)


def test_cut_five_the_rest_is_dealt_when_the_trick_with_the_cut_ends():
    assert "2C" not in round_of(SIXES, "AH, 2H, 7H", trump="cut-five", drawn="2S").hands[0]
    round_ = round_of(SIXES, "AH, 2H, 7H, 2D", trump="cut-five", drawn="2S")
    assert round_.trump.suit == "D"
    assert "2C" in round_.hands[0]


def test_cut_five_a_void_shown_before_the_second_deal_says_nothing_after_it():
    hands = "AH KH QH JH TH 2C / 2D 3D 4D 5D 6D 2H / 7H 8H 9H 2S 3S 4C / 3H 4H 5H 6H 7D 5C"
    assert view_of(round_of(hands, "AH, 2D", trump="cut-five"), 0).voids() == {(1, "H")}
    assert view_of(round_of(hands, "AH, 2D, 7H, 3H", trump="cut-five"), 0).voids() == set()


def test_cut_five_after_five_tricks_with_no_cut_the_card_drawn_sets_trump():
    hands = "AH KH QH AS KS 2C / 2H 3H 4H 2S 3S 3C / 5H 6H 7H 4S 5S 4C / 8H 9H TH 6S 7S 5C"
    four = "AH, 2H, 5H, 8H, KH, 3H, 6H, 9H, QH, 4H, 7H, TH, AS, 2S, 4S, 6S"
    assert round_of(hands, four, trump="cut-five", drawn="3H").trump is None
    round_ = round_of(hands, four + ", KS, 3S, 5S, 7S", trump="cut-five", drawn="3H")
    assert (round_.trump.suit, legal_moves(round_)) == ("H", ("2C",))
