import pytest

from mendikot_player.core.session import refusals
from mendikot_player.table import house_rules
from mendikot_player.text import Renderer
from mendikot_protocol.errors import Code
from mendikot_protocol.setup import PACES
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import OPTIONS, PRESETS


def test_every_code_has_a_sentence():
    assert set(Code) - set(refusals.SENTENCES) == {Code.WRONG_VERSION}


@pytest.mark.parametrize(("version", "who"), [(99, "on this computer"), (0, "Ask the host")])
def test_a_version_mismatch_names_both_versions_and_who_should_update(version, who):
    sentence = Renderer().text(refusals.goodbye(Code.WRONG_VERSION, version))
    assert all(part in sentence for part in (f"version {version} ", "version 1.", who))


def test_every_choice_in_the_lobby_is_explained():
    assert [row for row, rule in house_rules.RULES.items() if rule.flag] == list(OPTIONS)
    assert set(house_rules.BOT_LEVELS) == set(LEVELS)
    for row, values in (OPTIONS | {"preset": PRESETS, "pace": PACES}).items():
        rule = house_rules.RULES[row]
        assert rule.number if isinstance(values, range) else set(rule.values) - {None} == set(values)
