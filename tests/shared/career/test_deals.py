from collections import Counter
from itertools import combinations

import pytest

from mendikot_shared.career.deals import RULES, code_of, daily_codes, deal_of, parse_code

CODE = "6Y3N-S5QD"


def test_a_days_deals_never_change():
    assert daily_codes("2030-01-31") == (CODE, "ES94-32M4", "1XCJ-X23J", "EK3E-2QDK", "PEES-CYM1")
    deal = deal_of(CODE)
    assert (deal.dealer, " ".join(deal.hands[0])) == (2, "KC 8D TC 7H 8C 5C 2H 4H 6H 6D JD JS TS")
    assert sorted(card for hand in deal.hands for card in hand) == sorted(RULES.pack)


def test_the_deals_are_fair():
    deals = [deal_of(code_of(seed)) for seed in range(800)]
    holders = Counter(seat for deal in deals for seat, hand in enumerate(deal.hands) if "AS" in hand)
    for counts in (holders, Counter(deal.dealer for deal in deals)):
        assert all(160 < counts[seat] < 240 for seat in range(4))


@pytest.mark.parametrize(
    "typed", ["6y3n-s5qd", "6Y3NS5QD", " 6y3n s5qd\n", "６Ｙ３Ｎ－Ｓ５ＱＤ", "'6Y3N–S5QD'."]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert parse_code(typed) == CODE


def test_letters_that_look_like_digits_are_taken_for_them():
    assert parse_code("lXCJ-X23J") == parse_code("IXCJ-X23J") == "1XCJ-X23J"
    assert parse_code(code_of(0).replace("0", "o")) == code_of(0)


@pytest.mark.parametrize("typed", ["", "6Y3N", "6Y3N-S5QD7", "6Y3N-S5QU", "७Y3N-S5QD"])
def test_what_is_no_code_is_refused(typed):
    assert parse_code(typed) is None


@pytest.mark.parametrize("code", [*daily_codes("2030-01-31"), code_of(0), code_of(2**30 - 1)])
def test_any_one_wrong_letter_or_swap_is_refused(code):
    letters = code.replace("-", "")
    typos = {
        letters[:at] + other + letters[at + 1 :]
        for at in range(8)
        for other in "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
    }
    for one, other in combinations(range(8), 2):
        swapped = list(letters)
        swapped[one], swapped[other] = swapped[other], swapped[one]
        typos.add("".join(swapped))
    assert [typo for typo in typos if parse_code(typo)] == [letters]


@pytest.mark.parametrize(
    "typed",
    [
        "६Y३N-S५QD",
        "૬y૩n s૫qd",
        "６Ｙ３Ｎ－Ｓ５ＱＤ",
        "Daily deal 1 of 5 · 6Y3N-S5QD",
        "Try this deal 6y3n\u2013s5qd, Nani!",
        "http://192.168.1.20:10410/?deal=6Y3N-S5QD",
        "每日牌局第1把6Y3NS5QD",
    ],
)
def test_a_code_is_read_in_any_digits_and_out_of_a_line(typed):
    assert parse_code(typed) == "6Y3N-S5QD"


@pytest.mark.parametrize("typed", ["Daily deal 1 of 5 · 6Y3N-S5DQ", "Deal 6Y3N-S5QDX", "Deal 16Y3N-S5QD"])
def test_a_line_with_a_mistyped_code_has_none(typed):
    assert parse_code(typed) is None
