"""A table that is only keeping score, in the smallest window and a usual one."""

import pytest

from mendikot_client.screen.screens.scorepad import draw_scorepad
from mendikot_client.screen.toolkit.canvas import Canvas
from mendikot_client.screen.toolkit.theme import choose_theme
from mendikot_player.core.profile import Preferences
from mendikot_player.scorekeeping.scorepad import scorepad_of
from mendikot_player.text import Renderer
from mendikot_server.scorekeeping.machine import RoundEntry, Sheet, scores_of
from mendikot_shared.rules import make_rules
from mendikot_shared.rules.real_cards import Taken
from tests.support.window import text_of


@pytest.mark.parametrize("size", [(60, 18), (80, 24)])
def test_the_dealer_the_score_the_run_and_the_latest_round_are_in_sight(size):
    names = ("Hasmukh", "Meena", "Ravi", "Nani", "Asha", "Dev")
    entries = (RoundEntry(Taken((3, 5)), 0, "Asha", 0),) * 20
    rules = make_rules(players=6, scoring="kots", target=9)
    pad = scorepad_of(scores_of(Sheet(rules=rules, names=names, began=0, entries=entries, dealer=None)))
    draw_scorepad(canvas := Canvas(*size, choose_theme(Preferences(), False), Renderer()), pad, None)
    for shown in (
        "Hasmukh deals round 21",
        "Jamun  2",
        "Meena, Nani and Dev",
        "a row: 6",
        "Round 20 to Meena",
    ):
        assert shown in text_of(canvas)
