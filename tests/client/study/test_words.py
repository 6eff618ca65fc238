import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from mendikot_client.words import lesson, review
from mendikot_client.words.hints import REASONS, explain
from mendikot_shared.rules import legal_moves, view_of
from mendikot_shared.study.faults import fault_in
from mendikot_shared.study.findings import TurningPoint
from mendikot_shared.study.lesson import STEPS
from mendikot_shared.study.reasons import reason_for
from tests.shared.study.facts import CLAIMS
from tests.shared.study.positions import positions, question

NAMES = ("Asha", "Ravi", "Nani", "Tara", "Meera", "Dev", "Zoya", "Dadu")
NO_REASON = "there is no simple reason"


def test_every_reason_has_a_sentence_and_a_row_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "learning.md").read_text(encoding="utf-8")
    assert (
        set(REASONS)
        == set(CLAIMS)
        == set(re.findall(r"^\| `(\w+)` \|", manual.partition("## Reasons")[2], re.MULTILINE))
    )


def test_a_hint_reads_as_one_sentence():
    said = explain("TH", "feed_sure", {"seat": 2, "card": "AH"}, NAMES)
    assert said == "Give 10♥ to your partner: the other team cannot beat their A♥."


def test_real_hints_and_turning_points_fill_their_sentences_and_stay_short():
    rng = Random(1)
    for round_ in positions(600, seed=2):
        view = view_of(round_, round_.to_move)
        move, other = rng.sample(view.legal, 2)
        reason = reason_for(view, move)
        hint = explain(move, reason.code, reason.values, NAMES)
        assert (NO_REASON in hint) == (not reason.code)
        assert len(hint) <= 100
        for good, played, rival in ((True, move, other), (False, other, move)):
            point = TurningPoint(
                number=0, trick=0, good=good, played=played, other=rival, reason=reason,
                fault=fault_in(view, played, rival), chances=(0.5, 0.5), size=1,
            )  # fmt: skip
            assert len(review.headline(point)) <= 22
            assert hint.partition(": ")[2] in " ".join(text for text, _ in review.story(point, NAMES))


@pytest.mark.parametrize(
    ("move", "reason", "values"),
    [
        ("TH", "", {}),
        ("TH", "from_a_newer_server", {"seat": 1}),
        ("TH", "feed_sure", {}),
        ("TH", "feed_sure", {"card": 7}),
        ("TH", "feed_sure", {"card": "{move.__class__}"}),
        ("TH", "stop_pile", {"seat": 8}),
        ("TH", "stop_pile", {"seat": -1}),
        ("TH", "long_trump", {"suit": "X", "count": "many"}),
        ("ask", "ten_home", {}),
        ("hide", "ten_home", {}),
        ("", "ten_home", {"move": "TH"}),
    ],
)
def test_a_strange_hint_gets_the_honest_sentence(move, reason, values):
    assert NO_REASON in explain(move, reason, values, NAMES)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_the_teacher_has_an_answer_to_every_legal_move_that_fits_two_lines(step):
    verdicts = [lesson.verdict(step, move, NAMES[:4]) for move in legal_moves(question(step.name))]
    assert max(map(len, [lesson.task(step, NAMES[:4]), *verdicts])) <= 105


def test_the_client_starts_without_numpy():
    code = "import sys, mendikot_client.launch, mendikot_client.ui.front; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
