"""Asking for a name."""

from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.text import tidy

from ..frontend import Frontend
from ..scenes.dialogs import Prompt
from ..session.refusals import refusal
from ..text import Text, sentences


def usable_name(typed: str) -> str | None:
    name = tidy(typed)
    return name if 0 < len(name) <= MAX_NAME_LENGTH else None


async def ask_name(frontend: Frontend, question: Text, default: str = "") -> str | None:
    typed = await frontend.ask(Prompt(question, default))
    while typed and not usable_name(typed):
        typed = await frontend.ask(Prompt(sentences(refusal(Code.BAD_NAME), question)))
    return usable_name(typed or "")
