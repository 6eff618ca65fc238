"""A table never waits for nobody, and never wastes the workers."""

from mendikot_protocol import requests as ask


def test_a_hint_that_failed_is_worked_out_again_and_a_good_one_is_not(evening):
    (asha,) = evening.match("Asha")
    reasons = []
    for evening.thinking_fails in (True, False, False):
        asha.send(ask.GetHint(asha.table.position))
        reasons.append(asha.heard[-1].reason)
    assert (reasons, evening.levels_asked.count("hint")) == (["", "first", "first"], 2)


def test_toggling_pause_makes_a_bot_think_only_once(evening):
    (asha,) = evening.match("Asha")
    asha.ask(ask.SetTable(pace="slow"))
    evening.levels_asked.clear()
    played = asha.move().view.played
    for _ in range(10):
        asha.ask(ask.Pause(True))
        asha.ask(ask.Pause(False))
    assert evening.levels_asked == ["club"]
    evening.wait(5)
    assert asha.view.played > played
