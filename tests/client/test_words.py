import pytest

from mendikot_client import house_rules
from mendikot_client.words import faults, options
from mendikot_client.words.terms import spoken
from mendikot_protocol.errors import Code
from mendikot_protocol.pace import PACES
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import CHOICES, PRESETS


def test_every_code_has_a_sentence():
    assert set(Code) - set(faults.SENTENCES) == {Code.WRONG_VERSION}


@pytest.mark.parametrize(("version", "who"), [(99, "on this computer"), (0, "Ask the host")])
def test_a_version_mismatch_names_both_versions_and_who_should_update(version, who):
    sentence = faults.goodbye(Code.WRONG_VERSION, version)
    assert all(part in sentence for part in (f"version {version} ", "version 1.", who))


def test_every_choice_in_the_lobby_is_explained():
    assert set(options.LABELS) == set(house_rules.ROWS)
    assert set(options.LEVELS) == set(LEVELS)
    for row, values in (CHOICES | {"preset": PRESETS, "pace": PACES}).items():
        assert set(values) <= set(options.VALUES[row])


@pytest.mark.parametrize(
    ("shown", "heard"),
    [
        ("Give 10♥ to your partner.", "Give the 10 of hearts to your partner."),
        ("Q♠ is face down.", "The queen of spades is face down."),
        ("It keeps your 10♦ for ● Mango.", "It keeps your 10 of diamonds for Mango."),
    ],
)
def test_plain_mode_uses_words_only(shown, heard):
    assert spoken(shown) == heard
