import pytest

from mendikot_player.scenes import house_rules, rule_names
from mendikot_player.session import refusals
from mendikot_player.text import Renderer
from mendikot_protocol.errors import Code
from mendikot_protocol.pace import PACES
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import CHOICES, PRESETS


def test_every_code_has_a_sentence():
    assert set(Code) - set(refusals.SENTENCES) == {Code.WRONG_VERSION}


@pytest.mark.parametrize(("version", "who"), [(99, "on this computer"), (0, "Ask the host")])
def test_a_version_mismatch_names_both_versions_and_who_should_update(version, who):
    sentence = Renderer().text(refusals.goodbye(Code.WRONG_VERSION, version))
    assert all(part in sentence for part in (f"version {version} ", "version 1.", who))


def test_every_choice_in_the_lobby_is_explained():
    assert set(rule_names.LABELS) == set(house_rules.ROWS)
    assert set(rule_names.LEVELS) == set(LEVELS)
    for row, values in (CHOICES | {"preset": PRESETS, "pace": PACES}).items():
        assert all(
            rule_names.meaning(row, value) != rule_names.meaning(row, "unheard of") for value in values
        )
