"""--stats and --deal, as a script runs them."""

from tests.support.careers import save_matches
from tests.support.terminal import run_client


def test_stats_prints_the_career_and_exits(tmp_path):
    save_matches(tmp_path, ["Asha"], 10)
    done = run_client(tmp_path, "--stats", "--name", "asha")
    assert (done.returncode, done.stderr) == (0, "")
    assert "of 2 matches." in done.stdout and "of 10 rounds." in done.stdout


def test_a_deal_gets_the_same_answers_to_the_same_play_in_any_folder(tmp_path):
    def cards_played(folder, *code):
        done = run_client(
            tmp_path / folder, "--deal", *code, "--name", "Asha", "--pace", "instant", typed="\n" * 5
        )
        return [line for line in done.stdout.splitlines() if " plays the " in line or " leads the " in line]

    first = cards_played("one", "6Y3N-S5QD")
    assert len(first) > 16 and cards_played("other", "6y3n", "s5qd") == first


def test_a_deal_says_why_it_has_no_hint_and_no_review_yet(tmp_path):
    done = run_client(
        tmp_path, "--deal", "6Y3N-S5QD", "--name", "Asha", "--pace", "instant", typed="idea\nr\n"
    )
    assert "Hints are switched off" in done.stdout and "can be reviewed when it is over" in done.stdout


def test_a_mistyped_code_is_refused(tmp_path):
    done = run_client(tmp_path, "--deal", "6Y3N-S5DQ")
    assert done.returncode == 2 and "not a deal's code" in done.stderr


def test_play_with_bots_deals_at_once_goes_on_after_a_restart_and_counts(tmp_path):
    words = "--name", "Asha", "--pace", "instant"
    first = run_client(tmp_path, *words, typed="play with bots\nfamily\n\n\n").stdout
    assert "(family bot)" in first and "trick 2." in first
    again = run_client(tmp_path, *words, typed="play with bots\n" + "\n" * 13).stdout
    assert "How well" not in again and "Round 1, trick 2." not in again and "the round" in again
    assert "of 1 round." in run_client(tmp_path, "--stats", "--name", "Asha").stdout
