"""The teacher's sentences, filled in for one step, one table and one kind of input."""

from collections.abc import Sequence

from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import split_move, suit_of
from mendikot_shared.study.lesson import PARTS, Step

from ..core.input import Input
from ..text import CardName, SuitName, Text, msg
from ..text.terms import move_name
from .device import StudyCue
from .lesson_scripts import RULE_SCRIPTS
from .lesson_tips import TIP_SCRIPTS

SCRIPTS = RULE_SCRIPTS | TIP_SCRIPTS

WATCH = msg("First, watch the others play.")
AGAIN = msg("Try again.")

_HEADINGS = (
    msg("Cards {number} of {total}: {title}"),
    msg("Rule {number} of {total}: {title}"),
    msg("Tip {number} of {total}: {title}"),
    msg("Extra {number} of {total}: {title}"),
)


def heading(step: Step) -> Text:
    text, steps = next((text, steps) for text, steps in zip(_HEADINGS, PARTS, strict=True) if step in steps)
    return text.fill(number=steps.index(step) + 1, total=len(steps), title=SCRIPTS[step.name].title)


def task(step: Step, names: Sequence[str], input_: Input) -> Text:
    text = SCRIPTS[step.name].task
    text = input_.cues[text] if isinstance(text, StudyCue) else text
    return text.fill(**_players(names))


def verdict(step: Step, move: Move, names: Sequence[str]) -> Text:
    """Praise for the right move, or a kind word on a wrong one."""
    _, card = split_move(move)
    text = SCRIPTS[step.name].verdicts[step.judge(move)]
    return text.fill(card=CardName(card), suit=SuitName(suit_of(card)), **_players(names))


def answer(step: Step) -> Text:
    return msg("Try {card}.", card=move_name(step.answers[0]))


def _players(names: Sequence[str]) -> dict[str, str]:
    return dict(zip(("right", "partner", "left"), names[1:], strict=True))
