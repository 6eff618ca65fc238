import pytest

from mendikot_player.core.session import refusals
from mendikot_player.table import house_rules
from mendikot_player.text import Renderer
from mendikot_protocol.errors import Code
from mendikot_protocol.setup import PACES
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import CHOICES, PRESETS


def test_every_code_has_a_sentence():
    assert set(Code) - set(refusals.SENTENCES) == {Code.WRONG_VERSION}


@pytest.mark.parametrize(("version", "who"), [(99, "on this computer"), (0, "Ask the host")])
def test_a_version_mismatch_names_both_versions_and_who_should_update(version, who):
    sentence = Renderer().text(refusals.goodbye(Code.WRONG_VERSION, version))
    assert all(part in sentence for part in (f"version {version} ", "version 1.", who))


def test_every_choice_in_the_lobby_is_explained():
    assert set(house_rules.LABELS) == set(house_rules.ROWS)
    assert set(house_rules.LEVELS) == set(LEVELS)
    for row, values in (CHOICES | {"preset": PRESETS, "pace": PACES}).items():
        assert all(
            house_rules.meaning(row, value) != house_rules.meaning(row, "unheard of") for value in values
        )
