"""What can be wrong with a record. A fault is a code and its values, so it can be told in any language.

The English here is for programs and for --check, and does not change.
"""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple


class Code(StrEnum):
    TOO_LARGE = auto()
    EMPTY = auto()
    TOO_DEEP = auto()
    CUT_OFF = auto()
    NOT_JSON = auto()
    MISSING_COMMA = auto()
    LONG_NUMBER = auto()
    GIVEN_TWICE = auto()
    NOT_A_RECORD = auto()
    NEWER_FORMAT = auto()
    FILE_NOT_OBJECT = auto()
    RULES_NOT_OBJECT = auto()
    ROUND_NOT_OBJECT = auto()
    FIELD_MISSING = auto()
    NOT_A_LIST = auto()
    BAD_RULES = auto()
    BAD_DEALER = auto()
    HAND_COUNT = auto()
    NAME_COUNT = auto()
    NOT_A_CARD = auto()
    WRONG_CARDS = auto()
    DRAWN_MISSING = auto()
    DRAWN_NOT_DEALT = auto()
    DRAWN_NOT_IN_FIRST_DEAL = auto()
    # These are listed by WRONG_CARDS.
    HAND_SIZE = auto()
    DEALT_TWICE = auto()
    DEALT_TOO_OFTEN = auto()
    NOT_IN_PACK = auto()
    CARD_MISSING = auto()
    # These are only warnings.
    UNKNOWN_RULE = auto()
    MISSPELT = auto()
    OUTSIDE_RULES = auto()


_INVALID = "it is not valid JSON at line {line}, column {column} ({detail})"
_ENGLISH = {
    Code.TOO_LARGE: "it is larger than {limit} MiB, the limit for a record",
    Code.EMPTY: "the file is empty",
    Code.TOO_DEEP: "it is nested deeper than {limit} levels, the limit for a record",
    Code.CUT_OFF: "the file is cut off at line {line}",
    Code.NOT_JSON: _INVALID,
    Code.MISSING_COMMA: _INVALID,
    Code.LONG_NUMBER: "it holds a number that is too long",
    Code.GIVEN_TWICE: '"{field}" is given twice in one place',
    Code.NOT_A_RECORD: 'it is not a Mendikot record: "format" should be "{format}"',
    Code.NEWER_FORMAT: "its format, {found}, is newer than {format}: update Mendikot to read it",
    Code.FILE_NOT_OBJECT: "the file must be a JSON object, in {{ }}",
    Code.RULES_NOT_OBJECT: '"rules" must be a JSON object, in {{ }}',
    Code.ROUND_NOT_OBJECT: "a round must be a JSON object, in {{ }}",
    Code.FIELD_MISSING: '"{field}" is missing',
    Code.NOT_A_LIST: '"{field}" must be a list, in [ ]',
    Code.BAD_RULES: "in the rules, {error}",
    Code.BAD_DEALER: '"dealer" must be a seat from 0 to {last}',
    Code.HAND_COUNT: "there are {count} hands for {players} players",
    Code.NAME_COUNT: "there are {count} names for {players} players",
    Code.NOT_A_CARD: "{written} in the hand of seat {seat} is not a card",
    Code.DRAWN_MISSING: '"drawn" is missing: {trump} needs the card drawn at random',
    Code.DRAWN_NOT_DEALT: '"drawn" is {written}, which is not a card of the deal',
    Code.DRAWN_NOT_IN_FIRST_DEAL: '"drawn" is {written}, which is not a card of the first deal',
    Code.HAND_SIZE: "seat {seat} has {count} cards instead of {size}",
    Code.DEALT_TWICE: "{card} is dealt twice",
    Code.DEALT_TOO_OFTEN: "{card} is dealt {count} times",
    Code.NOT_IN_PACK: "{card} is not in this pack",
    Code.CARD_MISSING: "{card} is missing",
    Code.UNKNOWN_RULE: "{written} is not a rule, so it is ignored",
    Code.MISSPELT: '{written} is ignored: it may be meant as "{meant}"',
    Code.OUTSIDE_RULES: '{written} is ignored: a rule belongs inside "rules"',
}


class Fault(NamedTuple):
    code: Code
    values: Mapping[str, Any]

    def __str__(self) -> str:
        if self.code is Code.WRONG_CARDS:
            return "; ".join(map(str, self.values["faults"]))
        return _ENGLISH[self.code].format_map(self.values)


class RecordError(ValueError):
    """A file that is not a usable record. The message names the round, where there is one, and the cause."""

    code: Code | None = None
    values: Mapping[str, Any] = {}
    round: int | None = None  # counted from 1


def refused(code: Code, round_: int | None = None, /, **values: Any) -> RecordError:
    where = f"round {round_}: " if round_ else ""
    error = RecordError(f"{where}{Fault(code, values)}")
    error.code, error.values, error.round = code, values, round_
    return error
