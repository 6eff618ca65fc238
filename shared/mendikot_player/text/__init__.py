"""A sentence is a value until a front end renders it, in one language.

Write each message whole, beside its use, with named values: `msg("{name} has left.", name=name)`.
Never join fragments, and never read rendered text. A comment that starts with "Translators:" on the line
above a message goes into the catalogue.
"""

from .figures import rounded
from .render import Renderer, Span, SpanKind
from .terms import Tone, as_sentence, by_team, cards_listed, clock, move_name, ours_first
from .values import (
    BotName,
    CardName,
    Day,
    Joint,
    KeyName,
    Listing,
    Message,
    SuitName,
    TeamName,
    Text,
    Value,
    Verbatim,
    listed,
    msg,
    msg_in,
    plural,
    same_plural,
    sentences,
)

__all__ = [
    "BotName",
    "CardName",
    "Day",
    "Joint",
    "KeyName",
    "Listing",
    "Message",
    "Renderer",
    "Span",
    "SpanKind",
    "SuitName",
    "TeamName",
    "Text",
    "Tone",
    "Value",
    "Verbatim",
    "as_sentence",
    "by_team",
    "cards_listed",
    "clock",
    "listed",
    "move_name",
    "msg",
    "msg_in",
    "ours_first",
    "plural",
    "rounded",
    "same_plural",
    "sentences",
]
