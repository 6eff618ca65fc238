"""What is wrong with a record, as whole messages for a player."""

from mendikot_command.rule_conflicts import why_impossible
from mendikot_player.text import Message, Text, msg, plural, sentences
from mendikot_protocol.text import printable
from mendikot_shared.rules import RecordError
from mendikot_shared.rules.record_faults import Code, Fault

SENTENCES: dict[Code, Message] = {
    Code.TOO_LARGE: msg("It is larger than {limit} MiB, the limit for a record."),
    Code.EMPTY: msg("The file is empty."),
    Code.TOO_DEEP: msg("It is nested deeper than {limit} levels, the limit for a record."),
    Code.CUT_OFF: msg("The file is cut off at line {line}."),
    Code.NOT_JSON: msg("It is not valid JSON at line {line}, column {column}."),
    Code.MISSING_COMMA: msg("A comma or a closing bracket is missing before line {line}, column {column}."),
    Code.LONG_NUMBER: msg("It holds a number that is too long."),
    # Translators: {field} is the name of a field in the file, such as "moves". Those are never translated.
    Code.GIVEN_TWICE: msg('"{field}" is given twice in one place.'),
    Code.NOT_A_RECORD: msg('It is not a Mendikot record: "{field}" should be "{format}".', field="format"),
    Code.NEWER_FORMAT: msg("Its format, {found}, is newer than {format}. Update Mendikot to read it."),
    Code.FILE_NOT_OBJECT: msg("The file must be a JSON object, in curly brackets."),
    Code.RULES_NOT_OBJECT: msg('"{field}" must be a JSON object, in curly brackets.', field="rules"),
    Code.ROUND_NOT_OBJECT: msg("A round must be a JSON object, in curly brackets."),
    Code.FIELD_MISSING: msg('"{field}" is missing.'),
    Code.NOT_A_LIST: msg('"{field}" must be a list, in square brackets.'),
    Code.BAD_DEALER: msg('"{field}" must be a seat from 0 to {last}.', field="dealer"),
    Code.HAND_COUNT: plural(
        "There is {count} hand for {players} players.", "There are {count} hands for {players} players.", 0
    ),
    Code.NAME_COUNT: plural(
        "There is {count} name for {players} players.", "There are {count} names for {players} players.", 0
    ),
    Code.NOT_A_CARD: msg("{written} in the hand of seat {seat} is not a card."),
    Code.DRAWN_MISSING: msg('"{field}" is missing: {trump} needs the card drawn at random.', field="drawn"),
    Code.DRAWN_NOT_DEALT: msg('"{field}" is {written}, which is not a card of the deal.', field="drawn"),
    Code.DRAWN_NOT_IN_FIRST_DEAL: msg(
        '"{field}" is {written}, which is not a card of the first deal.', field="drawn"
    ),
    Code.HAND_SIZE: plural(
        "Seat {seat} has {count} card instead of {size}.",
        "Seat {seat} has {count} cards instead of {size}.",
        0,
    ),
    # Translators: {card} is as it stands in the file, such as 10H.
    Code.DEALT_TWICE: msg("{card} is dealt twice."),
    Code.DEALT_TOO_OFTEN: msg("{card} is dealt {count} times."),
    Code.NOT_IN_PACK: msg("{card} is not in this pack."),
    Code.CARD_MISSING: msg("{card} is missing."),
    Code.UNKNOWN_RULE: msg("{written} is not a rule, so it is ignored."),
    Code.MISSPELT: msg('{written} is ignored. It may be meant as "{meant}".'),
    Code.OUTSIDE_RULES: msg('{written} is ignored. A rule belongs inside "{field}".', field="rules"),
}


def why_unusable(error: RecordError) -> Message:
    """The message still needs its `file`."""
    assert error.code
    cause = sentence(Fault(error.code, error.values))
    if error.round:
        return msg("{file}: round {round}: {cause}", round=error.round, cause=cause)
    return msg("{file}: {cause}", cause=cause)


def sentence(fault: Fault) -> Text:
    code, values = fault
    if code is Code.WRONG_CARDS:
        return sentences(*map(sentence, values["faults"]))
    if code is Code.BAD_RULES:
        return msg("In the rules, {conflict}", conflict=why_impossible(values["error"]))
    safe = {
        name: value if isinstance(value, int) else printable(str(value)) for name, value in values.items()
    }
    return SENTENCES[code].fill(**safe)
