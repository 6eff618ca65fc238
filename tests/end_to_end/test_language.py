"""In another language nothing is left in English, and the client behaves just the same."""

import json
import re
import subprocess
import sys

import pytest

from mendikot_player.text.language import ENGLISH
from mendikot_shared.study.lesson import HIDDEN_TRUMP, STEPS
from tests.support import pseudo_language
from tests.support.careers import share_verdicts
from tests.support.paths import ROOT
from tests.support.playing import BRISK, play_until
from tests.support.pseudo_language import CODE, in_english, latin_words
from tests.support.terminal import ENTER, ESC, PATIENCE, RIGHT, Terminal, environment

NAMES = "Asha Nani Tara Mohan Leela"
# Keys, and the word to type that ends a row of the menu, are the same in every language.
KEYS = " ".join(["Enter Esc Space Tab PgUp PgDn Ctrl", *(rank + suit for rank in "jqka" for suit in "shcd")])
TYPED_WORD = re.compile(r"(?m)^(\d+\) .*) \([a-z]+\)$")
LOCAL = ("--local", "--name", "Asha", "--target", "1", *BRISK)
LEARN = ("--learn", "--name", "Asha", "--pace", "instant")


@pytest.fixture(scope="module")
def locale(tmp_path_factory):
    pseudo_language.build(folder := tmp_path_factory.mktemp("locale"))
    return folder


def command(locale, code, folder, *arguments):
    return ["-m", pseudo_language.__name__, locale, code, "--no-discovery", "--data-dir", folder, *arguments]


def escaped(text, untranslated):
    """Part of a word counts as that word, since a dialog may cover the rest."""
    return {word for word in latin_words(text) if word not in untranslated}


def lines(*typed):
    return "".join("\n" * line if isinstance(line, int) else f"{line}\n" for line in typed)


@pytest.mark.parametrize(
    ("arguments", "typed", "ending"),
    [
        (
            (*LOCAL, "--trump", "band-ask"),
            lines(
                "rules", "2", "back", "back", "menu", 2, "menu", 1, "help", "hand", "score", 3, "last", "undo"
            )
            + lines("99", "settings", "3", 1, 20),
            "wins the match",
        ),
        ((*LOCAL, "--name", "Nani", "--game", "dehla-pakad", "--trump", "call"), lines(60), "wins the match"),
        ((*LOCAL, "--trump", "open"), lines(14, "review", "2", "1", "2", 1, "quit", "1"), "Try it again"),
        (LEARN, lines("1", "2h", 1, *("skip",) * 15), "You know all that you need"),
        ((), lines("8", "9", "2", 1, "6", "1/2", "10"), "is not an address"),
    ],
    ids=["menus and a round", "a shared keyboard", "a review", "the lesson", "home"],
)
def test_line_by_line(locale, tmp_path, tmp_path_factory, arguments, typed, ending):
    for code in (ENGLISH, CODE):
        share_verdicts(tmp_path / code, tmp_path_factory)
    english, pseudo = (
        subprocess.run(
            [sys.executable, *command(locale, code, tmp_path / code, *arguments)],
            input=typed,
            env=environment(),
            cwd=ROOT,
            capture_output=True,
            encoding="utf-8",
            timeout=2 * PATIENCE,
            check=True,
        ).stdout
        for code in (ENGLISH, CODE)
    )
    assert ending in english
    assert escaped(TYPED_WORD.sub(r"\1", pseudo), f"{NAMES} back") == set()
    assert in_english(pseudo).replace("…", "...") == english


class Translated(Terminal):
    """The client in the pseudo-language, read back as English. It notes each word that was not translated."""

    def __init__(self, locale, folder, *arguments, size=(80, 24)):
        super().__init__(
            "python", *command(locale, CODE, folder, *arguments), size=size, PYTHONPATH=str(ROOT)
        )
        self.escaped = set()

    @property
    def lines(self):
        shown = super().lines
        self.escaped |= escaped("\n".join(shown), f"{NAMES} {KEYS}")
        return [in_english(line) for line in shown]

    def visit(self, key, sign):
        self.press(key)
        self.wait_for(sign)
        self.press(ESC)
        self.wait_until(lambda: not self.shows(sign))


def test_the_full_screen_plays_a_round_and_reviews_it(locale, tmp_path, tmp_path_factory):
    share_verdicts(tmp_path, tmp_path_factory)
    with Translated(locale, tmp_path, *LOCAL, "--trump", "open", size=(120, 36)) as asha:
        asha.wait_for("Start the match")
        asha.visit("m", "Leave the table")
        asha.press(ENTER)
        asha.wait_for("Your turn")
        asha.visit("m", "Leave the table")
        asha.visit("?", "How to play")
        play_until("WON THE MATCH", asha)
        asha.press("r")
        asha.wait_for(r"Chances . \d+%")
        for _ in range(12):
            asha.press(RIGHT)
            asha.pump(0.02)
            assert asha.shows("Review")
        asha.visit("?", "A turning point is")
    assert asha.escaped == set()


def test_the_full_screen_leads_from_home_through_the_lesson(locale, tmp_path):
    with Translated(locale, tmp_path, "--name", "Asha", "--pace", "instant") as asha:
        asha.choose("Settings")
        asha.choose("Four-colour suits")
        asha.choose("Done")
        asha.wait_until(lambda: not asha.shows("Done"))
        asha.choose("Learn")
        asha.choose("I am new to cards")
        for step in STEPS:
            if step is HIDDEN_TRUMP[0]:
                asha.choose("Learn the hidden trump")
            asha.wait_for("i show me")
            asha.press("i")
            asha.wait_for("Try ")
            asha.press(ENTER)
            asha.wait_for("Enter go on")
            asha.press(ENTER)
        asha.wait_for("Not now")
    assert asha.escaped == set()
    assert json.loads((tmp_path / "client/settings.json").read_text())["four_colours"] is True


def test_the_help_and_a_usage_error_are_translated(locale, tmp_path):
    def run(*arguments):
        client = [sys.executable, *command(locale, CODE, tmp_path, *arguments)]
        return subprocess.run(client, env=environment(), cwd=ROOT, capture_output=True, encoding="utf-8")

    assert latin_words(run("--seat", "1").stderr) == {"mendikot", "client"}
    shown = run("--help").stdout
    for sentence in ("With no arguments", "a first lesson", "where everything is saved", "how many seats"):
        assert sentence not in shown
        assert sentence in re.sub(r"\s+", " ", in_english(shown))
