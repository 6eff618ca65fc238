"""Whatever a family does, the rules of who is who hold. `tests.support.any_family` runs this for longer."""

from collections import Counter

import pytest

from mendikot_server.people import consent
from mendikot_server.people.questions import Questions
from tests.support.any_family import BrokenRuleError, live_through

SEEDS, STEPS = range(6), 200


def test_no_hand_or_career_goes_astray_nobody_counts_twice_and_the_honest_get_back():
    counted = sum((live_through(seed, STEPS) for seed in SEEDS), Counter())
    by = ("the person", "others", "the owner")
    kinds = [f"{what} by {who}" for what in ("hands moved", "sign-ins") for who in by]
    assert all(counted[kind] for kind in (*kinds, "honest returns", "careers opened")), counted


def finds(fault):
    with pytest.raises(BrokenRuleError, match=fault):
        for seed in SEEDS:
            live_through(seed, STEPS)


def test_it_finds_a_second_tab_that_its_own_player_vouches_for(monkeypatch):
    """One yes from any address is enough again, but only for a hand, so that no lesser fault comes first."""
    rule = consent.rule

    def by_one_yes(case, *others):
        asker = case.asker._replace(address="", screen="") if case.shows_hand else case.asker
        return rule(case._replace(asker=asker, shows_hand=False), *others)

    monkeypatch.setattr(consent, "rule", by_one_yes)
    finds("is given a hand without the yeses")


def test_it_finds_a_question_that_passes_to_others_when_its_person_is_removed(monkeypatch):
    monkeypatch.setattr(Questions, "sent_away", lambda *_: None)
    finds("without the yeses")
