"""What is entered of a round with real cards, against rounds that were played out."""

from random import Random

import pytest
from msgspec.structs import replace

from mendikot_shared.rules import Tally, make_rules, play, score_round, shuffle, start, view_of
from mendikot_shared.rules.real_cards import Taken, possible_rounds, score_taken


@pytest.mark.parametrize(
    ("options", "ways"),
    [
        ({}, 8),
        ({"game": "dehla-pakad", "tie": "non-dealers", "scoring": "kots"}, 7),
        ({"players": 6}, 12),
        ({"players": 8, "packs": 1, "whitewashed": "partner-deals"}, 9),
    ],
)
def test_any_round_can_be_entered_and_scores_as_if_it_were_played_here(options, ways):
    rules, luck, tally = make_rules(options), Random(1), Tally()
    assert len(set(possible_rounds(rules))) == ways
    for number in range(40):
        round_ = start(rules, shuffle(rules, number % rules.players, luck))
        while not round_.is_over:
            round_ = play(round_, luck.choice(view_of(round_, round_.to_move).legal))
        real = score_round(round_, tally)
        taken = Taken(real.tens, real.winner if real.reason == "tricks" else None, 0 in real.tricks)
        assert taken in possible_rounds(rules)
        assert score_taken(rules, round_.dealer, taken, tally) == replace(real, tricks=(0, 0))
        tally = real.tally
