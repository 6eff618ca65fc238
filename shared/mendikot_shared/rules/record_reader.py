"""Reading a record that people may have edited. Forgiving about spelling, strict about the cards."""

import json
import re
from collections import Counter
from typing import Any

from .cards import Card, in_order
from .notation import parse_card, parse_cards, parse_move
from .options import Rules, RulesError, make_rules
from .position import Deal
from .record import FORMAT, FORMAT_VERSION, Record, RoundRecord
from .round import first_deal

MAX_RECORD_BYTES = 8 * 1024 * 1024  # a night of 100 rounds is under 0.2 MiB
MAX_RECORD_DEPTH = 32  # a record needs 4

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class RecordError(ValueError):
    """A file that is not a usable record. The message names the round, where there is one, and the cause."""


def read_record(data: bytes) -> Record:
    """The record in a file's bytes. Its moves are not judged here: replay them for that."""
    fields = _fields(_parse(_decode(data)), "the file")
    _check_format(fields.get("format"))
    try:
        rules = make_rules(_fields(fields.get("rules") or {}, '"rules"'))
    except RulesError as error:
        raise RecordError(f"in the rules, {error}") from None
    names = _names(fields, rules)
    rounds = []
    for number, written in enumerate(_list(fields, "rounds"), 1):
        try:
            rounds.append(_round(_fields(written, "a round"), rules, names))
        except RecordError as error:
            raise RecordError(f"round {number}: {error}") from None
    return Record(rules, tuple(rounds))


def _decode(data: bytes) -> str:
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"it is larger than {MAX_RECORD_BYTES // 2**20} MiB, the limit for a record")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # Old Windows editors save in cp1252. A damaged character elsewhere is reported where it matters.
        return data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")


def _parse(text: str) -> Any:
    if not text.strip():
        raise RecordError("the file is empty")
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_RECORD_DEPTH:
            raise RecordError(f"it is nested deeper than {MAX_RECORD_DEPTH} levels, the limit for a record")
    try:
        return json.loads(text, strict=False, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        begun = text.count('"dealer"', 0, error.pos)
        where = f"round {begun}: " if begun else ""
        if depth > 0 and (error.msg.startswith("Unterminated") or text.find("}", error.pos) < 0):
            raise RecordError(f"{where}the file is cut off at line {error.lineno}") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"{where}it is not valid JSON at {place} ({error.msg})") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("it holds a number that is too long") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for written, value in pairs:
        key = written.strip().lower()
        # Keeping the last would silently drop a round that was pasted in without its braces.
        if key in fields and key in ("rules", "rounds", "dealer", "hands", "moves"):
            raise RecordError(f'"{key}" is given twice in one place')
        fields[key] = value
    return fields


def _check_format(written: object) -> None:
    found = re.fullmatch(r"\s*mendikot\s*/\s*(\d{1,9})\s*", str(written), re.IGNORECASE)
    if not found or int(found[1]) < 1:
        raise RecordError(f'it is not a Mendikot record: "format" should be "{FORMAT}"')
    if int(found[1]) > FORMAT_VERSION:
        raise RecordError(
            f"its format, mendikot/{found[1]}, is newer than {FORMAT}: update Mendikot to read it"
        )


def _round(fields: dict[str, Any], rules: Rules, names: tuple[str, ...]) -> RoundRecord:
    dealer = str(fields.get("dealer")).strip().removesuffix(".0")
    if dealer not in map(str, range(rules.players)):
        raise RecordError(f'"dealer" must be a seat from 0 to {rules.players - 1}')
    written = _list(fields, "hands")
    if len(written) != rules.players:
        raise RecordError(f"there are {len(written)} hands for {rules.players} players")
    hands = tuple(_hand(hand, seat) for seat, hand in enumerate(written))
    _check_cards(hands, rules)
    # What is no move at all is kept as it stands, for the replay to refuse in its place.
    moves = tuple(parse_move(str(move)) or repr(move)[:40] for move in _list(fields, "moves"))
    deal = Deal(int(dealer), hands, _drawn(fields.get("drawn"), hands, rules))
    return RoundRecord(deal, moves, _names(fields, rules) or names)


def _hand(written: object, seat: int) -> tuple[Card, ...]:
    try:
        return parse_cards(" ".join(map(str, written)) if isinstance(written, list) else str(written))
    except ValueError as error:
        raise RecordError(f"{error.args[0]!r:.40} in the hand of seat {seat} is not a card") from None


def _check_cards(hands: tuple[tuple[Card, ...], ...], rules: Rules) -> None:
    dealt, pack = Counter(card for hand in hands for card in hand), Counter(rules.pack)
    faults = [
        f"seat {seat} has {len(hand)} cards instead of {rules.tricks}"
        for seat, hand in enumerate(hands)
        if len(hand) != rules.tricks
    ]
    for card in in_order(dealt - pack)[:4]:
        times = "twice" if dealt[card] == 2 else f"{dealt[card]} times"
        faults.append(f"{_shown(card)} " + (f"is dealt {times}" if pack[card] else "is not in this pack"))
    faults += [f"{_shown(card)} is missing" for card in in_order(pack - dealt)[:4]]
    if faults:
        raise RecordError("; ".join(faults))


def _drawn(written: object, hands: tuple[tuple[Card, ...], ...], rules: Rules) -> Card | None:
    if not rules.method.drawn:
        return None
    if written is None:
        raise RecordError(f'"drawn" is missing: {rules.trump} needs the card drawn at random')
    card = parse_card(str(written))
    if not any(card in hand for hand in first_deal(rules, hands)):
        deal = "first deal" if rules.method.two_deals else "deal"
        raise RecordError(f'"drawn" is {written!r:.40}, which is not a card of the {deal}')
    return card


def _names(fields: dict[str, Any], rules: Rules) -> tuple[str, ...]:
    names = _list(fields, "names") if fields.get("names") else []
    if names and len(names) != rules.players:
        raise RecordError(f"there are {len(names)} names for {rules.players} players")
    return tuple(map(str, names))


def _fields(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise RecordError(f"{what} must be a JSON object, in {{ }}")
    return value


def _list(fields: dict[str, Any], name: str) -> list[Any]:
    value = fields.get(name)
    if not isinstance(value, list):
        raise RecordError(f'"{name}" ' + ("is missing" if value is None else "must be a list, in [ ]"))
    return value


def _shown(card: Card) -> str:
    return card.replace("T", "10")
