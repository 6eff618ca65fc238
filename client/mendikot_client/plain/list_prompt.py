"""Asking for a list of names, a line at a time."""

import re

from mendikot_player.core.dialogs import PICKED, Prompt
from mendikot_player.text import Verbatim, as_sentence, msg

from .console import Console

_NUMBERS = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")


async def ask_list(console: Console, prompt: Prompt) -> str | None:
    """Nothing here can be edited, so a list that is asked for again keeps only its picks."""
    lines = [line for line in prompt.begun.split("\n") if line.startswith(PICKED)]
    console.say(prompt.question)
    for number, one in enumerate(prompt.suggestions, 1):
        console.say(msg("{number}) {label}", number=number, label=Verbatim(one.name)))
    console.say(as_sentence(msg("Type or paste names, one to a line")))
    if prompt.suggestions:
        console.say(msg("Or type their numbers, such as 1 3 5-9."))
    while True:
        entered = await console.read_lines(msg("Next (Enter when done)"))
        for line in entered:
            if line.strip().lower() == "back":
                return None
            lines += _understood(console, line, prompt)
        if not any(line.strip() for line in entered):
            return "\n".join(lines) or None


def _understood(console: Console, line: str, prompt: Prompt) -> list[str]:
    ranges = [_NUMBERS.fullmatch(part) for part in line.replace(",", " ").split()]
    if not all(ranges):
        return [line]
    numbers = [n for found in ranges if found for n in range(int(found[1]), int(found[2] or found[1]) + 1)]
    if all(1 <= number <= len(prompt.suggestions) for number in numbers):
        return [prompt.suggestions[number - 1].answer for number in numbers]
    console.say(msg("Nobody has such a number."))
    return []
