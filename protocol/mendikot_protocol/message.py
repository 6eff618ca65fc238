"""What all messages share."""

import re
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=7)]
Natural: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]
Word: TypeAlias = Annotated[str, Meta(max_length=200)]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Message(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=_snake_case):
    """A map whose `type` is its class's name: SetRules is "set_rules"."""

    request_id: Natural | None = None  # chosen by the client, and echoed in the first reply to the request


def type_of(message: Message | type[Message]) -> str:
    return str(message.__struct_config__.tag)
