"""Asking for a name."""

from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.text import tidy

from .front import Front
from .words.faults import refusal


def usable_name(typed: str) -> str | None:
    name = tidy(typed)
    return name if 0 < len(name) <= MAX_NAME_LENGTH else None


async def ask_name(front: Front, question: str, default: str = "") -> str | None:
    typed = await front.ask(question, default)
    while typed and not usable_name(typed):
        typed = await front.ask(f"{refusal(Code.BAD_NAME)} {question}")
    return usable_name(typed or "")
