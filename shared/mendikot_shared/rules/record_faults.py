"""What can be wrong with a record. A fault is a code and its values, so it can be told in any language."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from .options import Sentence


class FaultCode(StrEnum):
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


SENTENCES = {
    FaultCode.TOO_LARGE: Sentence("It is larger than {limit} MiB, the limit for a record."),
    FaultCode.EMPTY: Sentence("The file is empty."),
    FaultCode.TOO_DEEP: Sentence("It is nested deeper than {limit} levels, the limit for a record."),
    FaultCode.CUT_OFF: Sentence("The file is cut off at line {line}."),
    FaultCode.NOT_JSON: Sentence("It is not valid JSON at line {line}, column {column}."),
    FaultCode.MISSING_COMMA: Sentence(
        "A comma or a closing bracket is missing before line {line}, column {column}."
    ),
    FaultCode.LONG_NUMBER: Sentence("It holds a number that is too long."),
    # Translators: {field} is the name of a field in the file, such as "moves". Those are never translated.
    FaultCode.GIVEN_TWICE: Sentence('"{field}" is given twice in one place.'),
    FaultCode.NOT_A_RECORD: Sentence('It is not a Mendikot record: "{field}" should be "{format}".'),
    FaultCode.NEWER_FORMAT: Sentence(
        "Its format, {found}, is newer than {format}. Update Mendikot to read it."
    ),
    FaultCode.FILE_NOT_OBJECT: Sentence("The file must be a JSON object, in curly brackets."),
    FaultCode.RULES_NOT_OBJECT: Sentence('"{field}" must be a JSON object, in curly brackets.'),
    FaultCode.ROUND_NOT_OBJECT: Sentence("A round must be a JSON object, in curly brackets."),
    FaultCode.FIELD_MISSING: Sentence('"{field}" is missing.'),
    FaultCode.NOT_A_LIST: Sentence('"{field}" must be a list, in square brackets.'),
    FaultCode.BAD_RULES: Sentence("In the rules, {error}"),
    FaultCode.BAD_DEALER: Sentence('"{field}" must be a seat from 0 to {last}.'),
    FaultCode.HAND_COUNT: Sentence(
        "There is {count} hand for {players} players.", "There are {count} hands for {players} players."
    ),
    FaultCode.NAME_COUNT: Sentence(
        "There is {count} name for {players} players.", "There are {count} names for {players} players."
    ),
    FaultCode.NOT_A_CARD: Sentence("{written} in the hand of seat {seat} is not a card."),
    FaultCode.DRAWN_MISSING: Sentence('"{field}" is missing: {trump} needs the card drawn at random.'),
    FaultCode.DRAWN_NOT_DEALT: Sentence('"{field}" is {written}, which is not a card of the deal.'),
    FaultCode.DRAWN_NOT_IN_FIRST_DEAL: Sentence(
        '"{field}" is {written}, which is not a card of the first deal.'
    ),
    FaultCode.HAND_SIZE: Sentence(
        "Seat {seat} has {count} card instead of {size}.", "Seat {seat} has {count} cards instead of {size}."
    ),
    # Translators: {card} is as it stands in the file, such as 10H.
    FaultCode.DEALT_TWICE: Sentence("{card} is dealt twice."),
    FaultCode.DEALT_TOO_OFTEN: Sentence("{card} is dealt {count} times."),
    FaultCode.NOT_IN_PACK: Sentence("{card} is not in this pack."),
    FaultCode.CARD_MISSING: Sentence("{card} is missing."),
    FaultCode.UNKNOWN_RULE: Sentence("{written} is not a rule, so it is ignored."),
    FaultCode.MISSPELT: Sentence('{written} is ignored. It may be meant as "{meant}".'),
    FaultCode.OUTSIDE_RULES: Sentence('{written} is ignored. A rule belongs inside "{field}".'),
}


class Fault(NamedTuple):
    code: FaultCode
    values: Mapping[str, Any]

    def __str__(self) -> str:
        """Programs and --check get the English as a clause, with a small first letter and no full stop."""
        if self.code is FaultCode.WRONG_CARDS:
            return "; ".join(map(str, self.values["faults"]))
        english, many = SENTENCES[self.code]
        parts = (many if many and self.values["count"] != 1 else english).removesuffix(".").split(". ")
        clause = ": ".join(part[0].lower() + part[1:] for part in parts).format_map(self.values)
        return f"{clause} ({self.values['detail']})" if "detail" in self.values else clause


class RecordError(ValueError):
    """A file that is not a usable record. The message names the round, where there is one, and the cause."""

    code: FaultCode | None = None
    values: Mapping[str, Any] = {}
    round: int | None = None  # counted from 1


def refused(code: FaultCode, round_: int | None = None, /, **values: Any) -> RecordError:
    where = f"round {round_}: " if round_ else ""
    error = RecordError(f"{where}{Fault(code, values)}")
    error.code, error.values, error.round = code, values, round_
    return error
