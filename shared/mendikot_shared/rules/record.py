"""The record of a match, and how it is written. docs/records.md describes the file."""

import json

from msgspec import Struct
from msgspec.structs import asdict

from .cards import Move
from .options import Rules
from .position import Deal

FORMAT_VERSION = 1
FORMAT = f"mendikot/{FORMAT_VERSION}"

# Any other option is written only when it is not the default, so that old programs' records stay the same.
_ALWAYS_WRITTEN = ("game", "players", "packs", "trump", "tie", "scoring", "target")


class RoundRecord(Struct, frozen=True):
    deal: Deal
    moves: tuple[Move, ...]
    names: tuple[str, ...] = ()  # by seat; empty when unknown


class Record(Struct, frozen=True):
    rules: Rules
    rounds: tuple[RoundRecord, ...]


def write_record(record: Record) -> bytes:
    """JSON laid out for people to edit: one line for each hand."""
    names = record.rounds[0].names if record.rounds else ()
    names = names or tuple(f"Seat {seat}" for seat in range(record.rules.players))
    rules = {
        option: value
        for option, value in asdict(record.rules).items()
        if option in _ALWAYS_WRITTEN or value != getattr(Rules(), option)
    }
    rounds = ",\n".join(_write_round(round_, names) for round_ in record.rounds)
    return (
        f'{{"format": "{FORMAT}",\n "rules": {_json(rules)},\n "names": {_json(names)},\n'
        f' "rounds": [\n{rounds}\n ]}}\n'
    ).encode(errors="backslashreplace")  # half a character in a name stays the JSON escape that it was


def _write_round(round_: RoundRecord, names: tuple[str, ...]) -> str:
    fields = [f'"dealer": {round_.deal.dealer}']
    if round_.names not in ((), names):
        fields.append(f'"names": {_json(round_.names)}')
    hands = (",\n" + " " * 13).join(_json(" ".join(hand)) for hand in round_.deal.hands)
    fields.append(f'"hands": [{hands}]')
    if round_.deal.drawn:
        fields.append(f'"drawn": "{round_.deal.drawn}"')
    fields.append(f'"moves": {_json(round_.moves)}')
    return "  {" + ",\n   ".join(fields) + "}"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
