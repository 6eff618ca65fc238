"""What can be wrong with a record. A fault is a code and its values, so it can be told in any language."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple

from .options import Sentence


class FaultCode(Enum):
    TOO_LARGE = Sentence("It is larger than {limit} MiB, the limit for a record.")
    EMPTY = Sentence("The file is empty.")
    TOO_DEEP = Sentence("It is nested deeper than {limit} levels, the limit for a record.")
    CUT_OFF = Sentence("The file is cut off at line {line}.")
    NOT_JSON = Sentence("It is not valid JSON at line {line}, column {column}.")
    MISSING_COMMA = Sentence("A comma or a closing bracket is missing before line {line}, column {column}.")
    LONG_NUMBER = Sentence("It holds a number that is too long.")
    # Translators: {field} is the name of a field in the file, such as "moves". Those are never translated.
    GIVEN_TWICE = Sentence('"{field}" is given twice in one place.')
    NOT_A_RECORD = Sentence('It is not a Mendikot record: "{field}" should be "{format}".')
    NEWER_FORMAT = Sentence("Its format, {found}, is newer than {format}. Update Mendikot to read it.")
    FILE_NOT_OBJECT = Sentence("The file must be a JSON object, in curly brackets.")
    RULES_NOT_OBJECT = Sentence('"{field}" must be a JSON object, in curly brackets.')
    ROUND_NOT_OBJECT = Sentence("A round must be a JSON object, in curly brackets.")
    FIELD_MISSING = Sentence('"{field}" is missing.')
    NOT_A_LIST = Sentence('"{field}" must be a list, in square brackets.')
    BAD_RULES = Sentence("In the rules, {error}")
    BAD_DEALER = Sentence('"{field}" must be a seat from 0 to {last}.')
    HAND_COUNT = Sentence(
        "There is {count} hand for {players} players.", "There are {count} hands for {players} players."
    )
    NAME_COUNT = Sentence(
        "There is {count} name for {players} players.", "There are {count} names for {players} players."
    )
    NOT_A_CARD = Sentence("{written} in the hand of seat {seat} is not a card.")
    DRAWN_MISSING = Sentence('"{field}" is missing: {trump} needs the card drawn at random.')
    DRAWN_NOT_DEALT = Sentence('"{field}" is {written}, which is not a card of the deal.')
    DRAWN_NOT_IN_FIRST_DEAL = Sentence('"{field}" is {written}, which is not a card of the first deal.')
    WRONG_CARDS = None  # it only lists the next five
    HAND_SIZE = Sentence(
        "Seat {seat} has {count} card instead of {size}.", "Seat {seat} has {count} cards instead of {size}."
    )
    # Translators: {card} is as it stands in the file, such as 10H.
    DEALT_TWICE = Sentence("{card} is dealt twice.")
    DEALT_TOO_OFTEN = Sentence("{card} is dealt {count} times.")
    NOT_IN_PACK = Sentence("{card} is not in this pack.")
    CARD_MISSING = Sentence("{card} is missing.")
    # These are only warnings.
    UNKNOWN_RULE = Sentence("{written} is not a rule, so it is ignored.")
    MISSPELT = Sentence('{written} is ignored. It may be meant as "{meant}".')
    OUTSIDE_RULES = Sentence('{written} is ignored. A rule belongs inside "{field}".')


class Fault(NamedTuple):
    code: FaultCode
    values: Mapping[str, Any]

    def __str__(self) -> str:
        """Programs and --check get the English as a clause, with a small first letter and no full stop."""
        if self.code is FaultCode.WRONG_CARDS:
            return "; ".join(map(str, self.values["faults"]))
        english, many = self.code.value
        parts = (many if many and self.values["count"] != 1 else english).removesuffix(".").split(". ")
        clause = ": ".join(part[0].lower() + part[1:] for part in parts).format_map(self.values)
        return f"{clause} ({self.values['detail']})" if "detail" in self.values else clause


class RecordError(ValueError):
    """A file that is not a usable record. The message names the round, where there is one, and the cause."""

    fault: Fault
    code: str | None = None  # the fault's name in lower case
    values: Mapping[str, Any] = {}
    round: int | None = None  # counted from 1


def refused(code: FaultCode, round_: int | None = None, /, **values: Any) -> RecordError:
    where, fault = f"round {round_}: " if round_ else "", Fault(code, values)
    error = RecordError(f"{where}{fault}")
    error.fault, error.code, error.values, error.round = fault, code.name.lower(), values, round_
    return error
