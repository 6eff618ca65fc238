import re
from random import Random

import pytest

from mendikot_client.wording import KEYS, LINES
from mendikot_player.study import lesson_words, turning_points
from mendikot_player.study.hints import WARNINGS, explain, explain_hint
from mendikot_player.study.reasons import REASONS
from mendikot_player.text import Renderer
from mendikot_protocol.replies import Hint, Why
from mendikot_server.web.phone.words import TOUCH
from mendikot_shared.bots.counting import Count
from mendikot_shared.rules import legal_moves, view_of
from mendikot_shared.study.contrasts import deciding_reason
from mendikot_shared.study.findings import TurningPoint
from mendikot_shared.study.lesson import RULES, STEPS
from mendikot_shared.study.manners import fault_in
from tests.support.game.facts import CLAIMS
from tests.support.game.positions import positions, question
from tests.support.game.rivals import CONTRASTS
from tests.support.paths import ROOT

NAMES = ("Asha", "Ravi", "Nani", "Tara", "Meera", "Dev", "Zoya", "Dadu")
NO_REASON = "there is no simple reason"

said, spoken = Renderer().text, Renderer(spoken=True).text


def test_every_reason_has_a_sentence_and_a_row_in_the_protocol_page():
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    reasons = page.partition("\n## Reasons\n")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `(\w+)` \|", reasons, re.MULTILINE)
    assert set(REASONS) == {*CLAIMS, *CONTRASTS}
    assert sorted(listed) == sorted([*REASONS, *WARNINGS])


def test_the_deciding_reason_is_given_if_it_is_known_and_else_the_general_one():
    def told(why):
        return said(explain_hint(Hint(1, "4S", "cannot_win", {"card": "3H"}, why), NAMES))

    assert "hearts are trump, so you cannot beat 3♥" in told(Why("trumped", {"card": "3H", "suit": "H"}))
    assert told(Why("from_a_newer_server", {})) == told(None)
    assert "you cannot beat 3♥" in told(None)


def test_a_hint_reads_as_one_sentence():
    hint = explain("TH", "feed_sure", {"seat": 2, "card": "AH"}, NAMES)
    assert said(hint) == "Give 10♥ to your partner: the other team cannot beat their A♥."
    assert (
        spoken(hint)
        == "Give the 10 of hearts to your partner: the other team cannot beat their ace of hearts."
    )


@pytest.mark.parametrize(("count", "tens"), [(1, "a ten"), (3, "3 tens")])
def test_a_count_chooses_its_form(count, tens):
    assert said(explain("AH", "take_pile", {"count": count}, NAMES)).endswith(f"the pile with {tens} in it.")


def test_real_hints_and_turning_points_fill_their_sentences_and_stay_short():
    rng = Random(1)
    for round_ in positions(600, seed=2):
        view = view_of(round_, round_.to_move)
        move, other = rng.sample(view.legal, 2)
        reason = deciding_reason(Count(view), move, other)
        hint = said(explain(move, reason.code, reason.values, NAMES))
        assert (NO_REASON in hint) == (not reason.code)
        assert len(hint) <= 100
        for good, played, rival in ((True, move, other), (False, other, move)):
            point = TurningPoint(
                number=0, trick=0, good=good, played=played, other=rival, reason=reason,
                fault=fault_in(view, played, rival), chances=(0.5, 0.5), size=1,
            )  # fmt: skip
            assert len(said(turning_points.headline(point))) <= 22
            story = " ".join(said(line.text) for line in turning_points.story(point, NAMES))
            assert hint.partition(": ")[2] in story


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
        ("TH", "take_pile", {}),
        ("ask", "ten_home", {}),
        ("hide", "ten_home", {}),
        ("", "ten_home", {"move": "TH"}),
    ],
)
def test_a_strange_hint_gets_the_honest_sentence(move, reason, values):
    assert NO_REASON in said(explain(move, reason, values, NAMES))


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_the_teacher_has_an_answer_to_every_legal_move_that_fits_two_lines(step):
    verdicts = [lesson_words.verdict(step, move, NAMES[:4]) for move in legal_moves(question(step.name))]
    tasks = [lesson_words.task(step, NAMES[:4], input_) for input_ in (KEYS, LINES, TOUCH)]
    assert max(len(said(text)) for text in (*tasks, *verdicts)) <= 105


def test_no_step_names_a_key_on_a_touch_screen():
    for step in STEPS:
        assert "Enter" not in said(lesson_words.task(step, NAMES[:4], TOUCH))
    assert "Use Enter." in said(lesson_words.task(RULES[0], NAMES[:4], LINES))
