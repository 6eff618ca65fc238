"""The teacher's sentences, filled in for one step, one table and one kind of input."""

from collections.abc import Sequence

from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import split_move, suit_of
from mendikot_shared.study.lesson import BASICS, TIPS, Step

from ..device import Input
from ..scenes.dialogs import Choice, Menu
from ..text import CardName, KeyName, SuitName, Text, msg
from ..text.terms import move_name
from .lesson_scripts import SCRIPTS

WELCOME = msg("Welcome to Mendikot! You will learn it by playing. First, watch the others.")
AGAIN = msg("Try again.")


def heading(step: Step) -> Text:
    if step in BASICS:
        text, steps = msg("Rule {number} of {total}: {title}"), BASICS
    else:
        text, steps = msg("Tip {number} of {total}: {title}"), TIPS
    return text.fill(number=steps.index(step) + 1, total=len(steps), title=SCRIPTS[step.name].title)


def task(step: Step, names: Sequence[str], input_: Input) -> Text:
    script = SCRIPTS[step.name]
    text = script.task_by_touch if input_ is Input.TOUCH and script.task_by_touch else script.task
    return text.fill(**_players(names))


def verdict(step: Step, move: Move, names: Sequence[str]) -> Text:
    """Praise for the right move, or a kind word on a wrong one."""
    _, card = split_move(move)
    text = SCRIPTS[step.name].verdicts[step.judge(move)]
    return text.fill(card=CardName(card), suit=SuitName(suit_of(card)), **_players(names))


def answer(step: Step) -> Text:
    return msg("Try {card}.", card=move_name(step.answers[0]))


def go_on(input_: Input) -> Text:
    # Translators: "Go on" is the label of a button.
    return msg("Tap Go on.") if input_ is Input.TOUCH else msg("Press Enter.")


def farewell(input_: Input) -> Menu:
    """The lesson's last question, whose first choice is a game."""
    if input_ is Input.TOUCH:
        text = msg(
            "That was the whole game, and seven tips. In a game, ask for an idea whenever you are unsure."
        )
    else:
        text = msg(
            "That was the whole game, and seven tips. "
            "In a game, {key} gives you an idea whenever you are unsure.",
            key=KeyName("i"),
        )
    return Menu(
        msg("Well played!"), (Choice(msg("Play a game with easy bots")), Choice(msg("Not now"))), text
    )


def _players(names: Sequence[str]) -> dict[str, str]:
    return dict(zip(("right", "partner", "left"), names[1:], strict=True))
