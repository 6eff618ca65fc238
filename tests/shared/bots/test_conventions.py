"""Positions in which a person expects one thing, at every level. Seat 0 leads to the first trick."""

from random import Random

import pytest

from mendikot_shared import bots
from mendikot_shared.rules import make_rules, play, shuffle, start, view_of
from tests.support.game.bot_rounds import STANDARD, view_after

DEHLA_PAKAD = make_rules(game="dehla-pakad")
SIX = make_rules(players=6)
# Seat 3 cuts with a heart and leads a club, which seat 0 wins.
CUT = "2S 3S 4S 2H  2C AC 3C 4C"
# Seat 0's team takes three tens and seat 1's the fourth, so nothing can change the result.
SETTLED = "AS 2S TS 3S  AC 2C TC 3C  AD 2D TD 3D  2H AH 3H TH"

POSITIONS = {
    "gives the ten to a partner who has won": (
        "2S AS 3S", "TS 9S 4S KH 8H 3H QC 7C 2C JD 9D 6D 4D", 3, STANDARD, "TS"),
    "gives the ten under a partner's ace": (
        "AS 3S", "TS 9S 4S KH 8H 3H QC 7C 2C JD 9D 6D 4D", 2, STANDARD, "TS"),
    "gives a ten of another suit when void": (
        f"{CUT} 5S AS 6S", "2H AH 9H 7H 5H 2C TC 8C 6C QD 9D 6D 4D", 3, STANDARD, "TC"),
    "gives the ten to a partner at a table of six": (
        "5S 6S 7S AS 8S", "TS 9S 9S KH 8H 5H QC 7C 6C JD 9D 6D 7D", 5, SIX, "TS"),
    "does not overtake a partner who has won": (
        "2S QS 3S", "AS KS 4S KH 8H 3H QC 7C 2C JD 9D 6D 4D", 3, STANDARD, "4S"),
    "does not trump a partner who has won": (
        f"{CUT} 5S AS 6S", "2H AH 9H 7H 5H 2C 9C 8C 6C QD 9D 6D 4D", 3, STANDARD, "9C 8C 6C 9D 6D 4D"),
    "keeps the ten from a lost trick": (
        "AS 2S 3S", "TS 9S KH 8H 3H QC 7C 2C JD 9D 6D 4D 2D", 3, STANDARD, "9S"),
    "keeps the ten at the cost of a jack": (
        "AS 2S 3S", "JS TS KH 8H 3H QC 7C 2C JD 9D 6D 4D 2D", 3, STANDARD, "JS"),
    "keeps the ten from an opponent's ace with the partner still to play": (
        "AS", "TS 9S 4S KH 8H 3H QC 7C 2C JD 9D 6D 4D", 1, STANDARD, "4S 9S"),
    "takes a trick that holds a ten": (
        "TS 2S 3S", "QS 9S 4S KH 8H 3H QC 7C 2C JD 9D 6D 4D", 3, STANDARD, "QS"),
    "trumps a trick that holds a ten": (
        f"{CUT} AS 5S TS", "2H AH 9H 7H 5H 2C 9C 8C 6C QD 9D 6D 4D", 3, STANDARD, "5H 7H 9H"),
    "wins with the lowest of equal cards": (
        "TS 2S 3S", "AS KS QS KH 8H 3H QC 7C 2C JD 9D 6D 4D", 3, STANDARD, "QS"),
    "keeps the ten from an opponent who is taking the pile": (
        "2S AS 3S 4S  AC 2C 3C", "2S KS 9S TC 8C 5C KH 8H 3H JD 9D 6D 4D", 0, DEHLA_PAKAD, "5C 8C"),
    "plays low under a partner when the result is settled": (
        f"{SETTLED} 4S 9S 5S", "AS KS JS 6S AC 7C AD 8D 7D 2H 9H 8H 7H", 0, STANDARD, "6S"),
    "still takes a trick when the result is settled": (
        f"{SETTLED} 4H 5H QH", "AS KS JS 6S AC 7C AD 8D 7D 2H KH 8H 7H", 0, STANDARD, "KH"),
}  # fmt: skip


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("name", POSITIONS)
def test_the_bot(name, level):
    *position, expected = POSITIONS[name]
    assert bots.choose(view_after(*position), level, Random(1)) in expected.split()


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("trump", ["band", "band-ask", "call"])
def test_the_eldest_makes_a_long_strong_suit_trump(trump, level):
    view = view_after("", "AH KH 9H 6H 4S 3H 2H 8S 7C 5C 9D 4D 2D", 0, make_rules(trump=trump))
    assert bots.choose(view, level, Random(1)).endswith("H")


def test_the_club_bot_never_gambles_a_ten_that_it_could_keep():
    rng, chances = Random(4), 0
    for _ in range(8):
        round_ = start(STANDARD, shuffle(STANDARD, 0, rng))
        while not round_.is_over:
            view = view_of(round_, round_.to_move)
            move, ahead = bots.choose(view, "club", rng), view.trick.winner
            tens = [card for card in view.legal if card[0] == "T"]
            if tens and len(tens) < len(view.legal) and ahead is not None and ahead % 2 != view.seat % 2:
                chances += 1
                after = play(round_, move)
                assert (
                    move not in tens
                    or (after.trick.winner if after.trick.cards else after.to_move) == view.seat
                )
            round_ = play(round_, move)
    assert chances > 12
