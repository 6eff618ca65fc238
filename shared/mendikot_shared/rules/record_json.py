"""The JSON of a record, as editors, word processors and chat programs leave it."""

import json
import re
from contextlib import suppress
from typing import Any

from .record_faults import FaultCode, RecordError, refused

MAX_RECORD_DEPTH = 32  # a record needs 4

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_FENCE = re.compile(r"^[^\S\r\n]*+(?:`{3,}|~{3,})\w*|(?<!`)`{3,}+[^\S\r\n]*+\r?$", re.MULTILINE)

_CURLY, _SINGLE = "“”„‟«»＂″", "'‘’‚"
# A quote that is not straight may be part of a name, so it ends a string only where JSON could go on.
_GOES_ON = r"(?=[^\S\r\n]*+(?:[,:\]}\r\n#]|/[/*]|\Z))"
_LOOSE_TOKEN = re.compile(
    rf"""
    ["{_CURLY}] (?P<double> (?: [^"\\{_CURLY}] | \\. | [{_CURLY}](?!{_GOES_ON}) )*+ ) (?P<closed>["{_CURLY}])?
    | [{_SINGLE}] (?P<single> (?: [^"\\\r\n{_SINGLE}] | [{_SINGLE}](?!{_GOES_ON}) )*+ )
      (?P<ended>[{_SINGLE}])?
    | (?://|\#)[^\r\n]* | /\*.*?(?:\*/|\Z)
    | [^\S\ \t\r\n] | [\u200b-\u200f\u2060\ufeff]
    """,
    re.VERBOSE | re.DOTALL,
)
_STRING_OR_LAST_COMMA = re.compile(r'"(?:[^"\\]|\\.)*+"?|,(?=\s*+[\]}])', re.DOTALL)


def read_json(text: str) -> Any:
    """Parse the text, mending it if need be. Keys come back trimmed and in lower case."""
    if not text.strip():
        raise refused(FaultCode.EMPTY)
    with suppress(json.JSONDecodeError):
        return _parse(text)  # valid JSON is never mended, so it cannot be misread
    text = _mend(text)
    try:
        return _parse(text)
    except json.JSONDecodeError as error:
        raise _why_invalid(text, error) from None


def _parse(text: str) -> Any:
    _final_depth(text)
    try:
        return json.loads(text, strict=False, object_pairs_hook=_object)
    except (json.JSONDecodeError, RecordError):
        raise
    except ValueError:
        raise refused(FaultCode.LONG_NUMBER) from None


def _final_depth(text: str) -> int:
    """How many brackets are left open. Raises RecordError if too many ever are."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_RECORD_DEPTH:
            raise refused(FaultCode.TOO_DEEP, limit=MAX_RECORD_DEPTH)
    return depth


def _mend(text: str) -> str:
    """Straighten quotes, and blank what JSON forbids. Every character keeps its line and column."""
    if opening := _FENCE.search(text):
        closing = _FENCE.search(text, opening.end())
        inside = text[opening.end() : closing.start() if closing else None]
        text = _blank(text[: opening.end()]) + inside if "{" in inside else text[: opening.start()]
    text = _LOOSE_TOKEN.sub(_straightened, text)
    return _STRING_OR_LAST_COMMA.sub(lambda token: " " if token[0] == "," else token[0], text)


def _straightened(token: re.Match[str]) -> str:
    if token["double"] is not None:
        return f'"{token["double"]}' + '"' * bool(token["closed"])
    if token["single"] is not None:
        return f'"{token["single"]}"' if token["ended"] else token[0]
    return _blank(token[0])


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]+", lambda line: " " * len(line[0]), text)


def _why_invalid(text: str, error: json.JSONDecodeError) -> RecordError:
    begun = text.count('"dealer"', 0, error.pos) or None
    if _final_depth(text) > 0 and (error.msg.startswith("Unterminated") or text.find("}", error.pos) < 0):
        return refused(FaultCode.CUT_OFF, begun, line=error.lineno)
    code = FaultCode.MISSING_COMMA if "','" in error.msg else FaultCode.NOT_JSON
    return refused(code, begun, line=error.lineno, column=error.colno, detail=error.msg)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for written, value in pairs:
        key = written.strip().lower()
        # Keeping the last would silently drop a round that was pasted in without its braces.
        if key in fields and key in ("rules", "rounds", "dealer", "hands", "moves"):
            raise refused(FaultCode.GIVEN_TWICE, field=key)
        fields[key] = value
    return fields
