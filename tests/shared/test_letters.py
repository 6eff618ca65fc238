"""Wherever text is shortened, its letters stay whole."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mendikot_client.net.address import parse_address
from mendikot_client.screen.toolkit.field import Field
from mendikot_player.core.errors import PlayerError
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.text import distinct
from mendikot_shared.letters import clipped
from tests.support.devices import english

LETTERS = ["a", "प्रि", "या", "ક્ષ્મી", "🇮🇳", "🇬🇧", "👨\u200d👩\u200d👧", "👍🏽", "e\u0301", "牌"]


@given(st.lists(st.sampled_from(LETTERS)), st.integers(0, 40))
def test_it_keeps_every_whole_letter_that_fits(letters, most):
    kept = max(end for end in accumulate(map(len, letters), initial=0) if end <= most)
    assert clipped("".join(letters), most) == "".join(letters)[:kept]


@pytest.mark.parametrize("letter", ["प्रि", "🇮🇳"])
def test_a_namesakes_number_a_paste_and_a_quotation_cut_no_letter(letter):
    name = "Ash" + letter * ((MAX_NAME_LENGTH - 3) // len(letter))
    assert distinct(name, [name]).replace(letter, "") == "Ash 2"
    field = Field("", limit=10)
    field.insert(name)
    assert field.text.replace(letter, "") == "Ash"
    with pytest.raises(PlayerError) as refusal:
        parse_address(f"a/{letter * 40}")
    assert letter in (said := english(refusal.value.text)) and set(letter).isdisjoint(
        said.replace(letter, "")
    )
