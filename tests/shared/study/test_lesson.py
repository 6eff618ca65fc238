import pytest

from mendikot_shared.rules import Rules, legal_moves, play, view_of
from mendikot_shared.study.lesson import OTHER, RIGHT, STEPS
from tests.support.game.positions import question

each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)


def finish_trick(step, move):
    round_ = play(question(step.name), move)
    while round_.trick.cards:
        round_ = play(round_, step.scripted(view_of(round_, None)))
    return round_


@each_step
def test_a_step_is_a_real_deal_with_legal_answers_and_slips(step):
    assert sorted(" ".join(step.hands).split()) == sorted(Rules().pack)
    slips = [move for moves in step.slips.values() for move in moves.split(", ")]
    assert {*step.answers, *slips} <= set(legal_moves(question(step.name)))


@each_step
def test_every_right_answer_brings_about_what_the_teacher_says(step):
    tens_and_trick = {
        "suits": (0, 0), "order": (0, 1), "teams": (0, 1),
        "follow": (0, 0), "partners": (0, 1), "tens": (1, 1), "cut": (1, 1), "scoring": (1, 1),
        "turn_up": (1, 1), "protect": (0, 0), "feed": (1, 1), "aces": (1, 1), "count": (0, 1),
        "remember": (0, 0), "hide": (0, 0), "voids": (1, 1),
    }  # fmt: skip
    before = question(step.name)
    for move in step.answers:
        after = finish_trick(step, move)
        gained = after.tens_won[0] - before.tens_won[0], after.tricks_won[0] - before.tricks_won[0]
        assert gained == tens_and_trick.get(step.name, (move == "TH", 1))
        assert after.tens[1] == before.tens[1]


def test_an_answer_is_right_or_a_known_slip_or_just_wrong():
    step = next(step for step in STEPS if step.name == "protect")
    assert [step.judge(move) for move in ("6H", "TH", "QH")] == [RIGHT, "gives_ten", OTHER]
