"""Damaging messages in every field."""

import msgpack

from mendikot_protocol.codec import encode
from mendikot_protocol.framing import HEADER_BYTES

MISSING = object()
ODD_VALUES = [
    *(MISSING, None, True, -1, 0, 7, 8, 2**64 - 1, 1.5, float("nan"), b"AS", msgpack.ExtType(1, b"")),
    *(
        "",
        "AS",
        "hide",
        "\x1b[2J",
        "x" * 400,
        [],
        [None],
        ["AS"] * 20,
        [[0]],
        {},
        {b"a": 1},
        {"type": "ping"},
    ),
]


def body_of(message):
    return encode(message)[HEADER_BYTES:]


def damaged(message):
    """The body of a message with one part, at any depth, made odd. Of an array, only its ends."""
    return map(msgpack.packb, _variants(msgpack.unpackb(body_of(message))))


def _variants(value):
    places = list(value) if isinstance(value, dict) else {0, len(value) - 1} if value else ()
    for place in places:
        inner = value[place]
        for odd in [*ODD_VALUES, *(_variants(inner) if isinstance(inner, dict | list) else ())]:
            copy = value.copy()
            copy[place] = odd
            if odd is MISSING:
                del copy[place]
            yield copy
