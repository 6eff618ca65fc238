from mendikot_player.study.lesson_words import verdict
from mendikot_player.text import Renderer
from mendikot_shared.rules import legal_moves
from mendikot_shared.study.lesson import HIDDEN_TRUMP, RIGHT, STEPS
from tests.support.game.positions import question
from tests.support.terminal import ENTER, client, run_client

NAMES = ("Asha", "Tara", "Mohan", "Leela")
LEARN = ("--learn", "--pace", "instant", "--name", "Asha")
OFFER = "Play a short game"


def test_the_lesson_is_played_through_with_every_kind_of_wrong_answer(tmp_path):
    typed, expected = [""], ["catch the four tens"]
    for step in STEPS:
        if step is HIDDEN_TRUMP[0]:
            typed.append("learn")
        wrong = {step.judge(move): move for move in legal_moves(question(step.name))}
        del wrong[RIGHT]
        for move in (*wrong.values(), step.answers[0]):
            typed.append(move[-2:])
            expected.append(Renderer(spoken=True).text(verdict(step, move, NAMES)))
        typed.append("")
    done = run_client(tmp_path, *LEARN, typed="\n".join([*typed, "1", ""]))
    assert (done.returncode, done.stderr) == (0, "")
    rest = done.stdout
    for sentence in (*expected, OFFER, "(easy bot)", "The coach will warn you"):
        assert sentence in rest
        rest = rest.partition(sentence)[2]
    lesson = done.stdout.rpartition(OFFER)[0]
    assert lesson.count("Asha plays") + lesson.count("Asha leads") == len(STEPS) - 1  # one hides


def test_enter_alone_gets_through_it(tmp_path):
    told = run_client(tmp_path, *LEARN, typed="\n" * 3 * len(STEPS)).stdout
    assert "Try the ace of diamonds." in told
    assert OFFER in told
    assert "Hint" not in told


def test_in_plain_words_a_trick_is_told_once_and_before_the_teacher_speaks_of_it(tmp_path):
    told = run_client(tmp_path, *LEARN, "--pace", "fast", typed="2\n\n").stdout
    assert told.count("Tara leads the ace of spades") == 1
    assert told.index("Tara wins the trick") < told.index("That is following suit")


def test_it_remembers_where_it_stopped(tmp_path):
    assert "Rule 3 of 5" in run_client(tmp_path, *LEARN, typed="2\n\n\nskip\nquit\n").stdout
    assert "1) Go on where I stopped: Rule 3 of 5" in run_client(tmp_path, *LEARN, typed="").stdout


def test_on_the_screen_from_home_a_wrong_card_stays_in_the_hand(tmp_path):
    with client(tmp_path, "--pace", "instant", size=(60, 18)) as learner:
        learner.choose("Learn")
        learner.wait_for("catch the four")
        learner.choose("I know my cards")
        learner.wait_for("Everyone plays one card")
        learner.press(ENTER, ENTER)
        learner.wait_for("That is following suit")
        learner.press(ENTER)
        learner.wait_for("is your partner")
        learner.press("kh", ENTER)
        learner.wait_for("Keep K♥ to win")
        learner.press("i")
        learner.wait_for("Try 2♥")
        learner.press(ENTER)
        learner.wait_for("You kept your big\\s+hearts")
        assert learner.shows("K♥ +\\S*9♥")
        learner.press("m")
        learner.choose("Leave the lesson")
        learner.wait_for("Play on this laptop")
