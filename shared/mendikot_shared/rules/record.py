"""The record of a match, and how it is written and read. docs/records.md describes the file.

People edit records, so the reader forgives their spelling. It is strict about the cards.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ..decoding import decode_text
from ..letters import clipped
from .cards import Card, Move, in_order
from .notation import ascii_digits, parse_card, parse_cards, parse_move
from .options import OPTIONS, Rules, RulesError, make_rules
from .position import Deal
from .record_faults import Fault, FaultCode, RecordError, refused
from .record_json import read_json
from .round import first_deal

FORMAT_VERSION = 1
FORMAT = f"mendikot/{FORMAT_VERSION}"
MAX_RECORD_BYTES = 8 * 1024 * 1024  # a night of 100 rounds is under 0.2 MiB
MAX_WARNINGS = 8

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


def read_record(data: bytes, warn: Callable[[Fault], object] | None = None) -> Record:
    """The record in a file's bytes. Its moves are not judged here: replay them for that.

    `warn` is told of each rule that is ignored, and before any error, since that may be the cause.
    """
    if len(data) > MAX_RECORD_BYTES:
        raise refused(FaultCode.TOO_LARGE, limit=MAX_RECORD_BYTES // 2**20)
    return parse_record(decode_text(data), warn)


def parse_record(text: str, warn: Callable[[Fault], object] | None = None) -> Record:
    """Read a record that is already text, which spares a process the cost of `decode_text`."""
    fields = _fields(read_json(text), FaultCode.FILE_NOT_OBJECT)
    _check_format(fields.get("format"))
    chosen = _fields(fields.get("rules") or {}, FaultCode.RULES_NOT_OBJECT, field="rules")
    if warn:
        for warning in islice(_ignored_rules(fields, chosen), MAX_WARNINGS):
            warn(warning)
    try:
        rules = make_rules(chosen)
    except RulesError as error:
        raise refused(FaultCode.BAD_RULES, error=error) from None
    names = _names(fields, rules)
    rounds = []
    for number, written in enumerate(_list(fields, "rounds"), 1):
        try:
            rounds.append(_round(_fields(written, FaultCode.ROUND_NOT_OBJECT), rules, names))
        except RecordError as error:
            raise refused(error.fault.code, number, **error.values) from None
    return Record(rules, tuple(rounds))


def _ignored_rules(fields: dict[str, Any], chosen: dict[str, Any]) -> Iterator[Fault]:
    """Unknown fields are allowed, but a rule that was lost among them would change the result unseen."""
    for name in chosen:
        if name not in OPTIONS:
            meant = _nearest(name, list(OPTIONS))
            code = FaultCode.MISSPELT if meant else FaultCode.UNKNOWN_RULE
            yield Fault(code, {"written": _quoted(name), "meant": meant})
    for name in fields:
        if name in OPTIONS and name not in chosen:
            yield Fault(FaultCode.OUTSIDE_RULES, {"written": _quoted(name), "field": "rules"})
        elif "rules" not in fields and _nearest(name, ["rules"]):
            yield Fault(FaultCode.MISSPELT, {"written": _quoted(name), "meant": "rules"})


def _nearest(name: str, known: Sequence[str]) -> str | None:
    from difflib import get_close_matches  # a well-spelt record need not wait for this import

    return next(iter(get_close_matches(name[:40], known, n=1, cutoff=0.7)), None)


def _check_format(written: object) -> None:
    found = re.fullmatch(r"\s*mendikot\s*/\s*(\d{1,9})\s*", str(written), re.IGNORECASE)
    if not found or int(found[1]) < 1:
        raise refused(FaultCode.NOT_A_RECORD, field="format", format=FORMAT)
    if int(found[1]) > FORMAT_VERSION:
        raise refused(FaultCode.NEWER_FORMAT, found=f"mendikot/{found[1]}", format=FORMAT)


def _round(fields: dict[str, Any], rules: Rules, names: tuple[str, ...]) -> RoundRecord:
    dealer = ascii_digits(str(fields.get("dealer"))).strip().removesuffix(".0")
    if dealer not in map(str, range(rules.players)):
        raise refused(FaultCode.BAD_DEALER, field="dealer", last=rules.players - 1)
    written = _list(fields, "hands")
    if len(written) != rules.players:
        raise refused(FaultCode.HAND_COUNT, count=len(written), players=rules.players)
    hands = tuple(_hand(hand, seat) for seat, hand in enumerate(written))
    if faults := tuple(_wrong_cards(hands, rules)):
        raise refused(FaultCode.WRONG_CARDS, faults=faults)
    # Text that is not a move is kept as it stands, so that the replay can say where it is.
    moves = tuple(parse_move(str(move)) or clipped(repr(move), 40) for move in _list(fields, "moves"))
    deal = Deal(int(dealer), hands, _drawn(fields.get("drawn"), hands, rules))
    return RoundRecord(deal, moves, _names(fields, rules) or names)


def _hand(written: object, seat: int) -> tuple[Card, ...]:
    try:
        return parse_cards(" ".join(map(str, written)) if isinstance(written, list) else str(written))
    except ValueError as error:
        raise refused(FaultCode.NOT_A_CARD, written=clipped(repr(error.args[0]), 40), seat=seat) from None


def _wrong_cards(hands: tuple[tuple[Card, ...], ...], rules: Rules) -> Iterator[Fault]:
    dealt, pack = Counter(card for hand in hands for card in hand), Counter(rules.pack)
    for seat, hand in enumerate(hands):
        if len(hand) != rules.tricks:
            yield Fault(FaultCode.HAND_SIZE, {"seat": seat, "count": len(hand), "size": rules.tricks})
    for card in in_order(dealt - pack)[:4]:
        too_often = FaultCode.DEALT_TWICE if dealt[card] == 2 else FaultCode.DEALT_TOO_OFTEN
        code = too_often if pack[card] else FaultCode.NOT_IN_PACK
        yield Fault(code, {"card": _shown(card), "count": dealt[card]})
    for card in in_order(pack - dealt)[:4]:
        yield Fault(FaultCode.CARD_MISSING, {"card": _shown(card)})


def _drawn(written: object, hands: tuple[tuple[Card, ...], ...], rules: Rules) -> Card | None:
    if not rules.method.drawn:
        return None
    if written is None:
        raise refused(FaultCode.DRAWN_MISSING, field="drawn", trump=rules.trump)
    card = parse_card(str(written))
    if not any(card in hand for hand in first_deal(rules, hands)):
        code = FaultCode.DRAWN_NOT_IN_FIRST_DEAL if rules.method.two_deals else FaultCode.DRAWN_NOT_DEALT
        raise refused(code, field="drawn", written=clipped(repr(written), 40))
    return card


def _names(fields: dict[str, Any], rules: Rules) -> tuple[str, ...]:
    names = _list(fields, "names") if fields.get("names") else []
    if names and len(names) != rules.players:
        raise refused(FaultCode.NAME_COUNT, count=len(names), players=rules.players)
    return tuple(map(str, names))


def _fields(value: object, code: FaultCode, **values: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise refused(code, **values)
    return value


def _list(fields: dict[str, Any], name: str) -> list[Any]:
    value = fields.get(name)
    if not isinstance(value, list):
        raise refused(FaultCode.FIELD_MISSING if value is None else FaultCode.NOT_A_LIST, field=name)
    return value


def _quoted(name: str) -> str:
    return f'"{clipped(name, 40)}"'


def _shown(card: Card) -> str:
    return card.replace("T", "10")
