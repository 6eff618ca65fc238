"""Reads what a terminal sends as keys.

A key is one character, or a name such as "enter", "left" or "c-w". Sequences are cut by their grammar
(ECMA-48) before they are looked up, so one that means nothing here is dropped whole, and leaves no letters.
"""

import re
import sys

_CSI = r"(?:\x1b\[|\x9b)"
_STRING = r"\x1b(?:\]\d|P[\d>!]|_G)[^\x07\x1b]*"  # a terminal's answer to some program's question
_SEQUENCE = re.compile(
    rf"""
    {_STRING}(?:\x07|\x1b\\)
    | \x1b\[\[[A-E]                                 # F1 to F5 on the Linux console
    | (?P<alt>\x1b)?                                # some terminals mark Alt with one more ESC
      (?: {_CSI}(?!\[)(?P<rxvt>(?=\d+\$))?          # rxvt ends some keys with $, against the grammar
          (?P<numbers>[0-?]*)(?P<final>(?(rxvt)\$|[ -/]*[@-~]))
        | \x1bO(?P<modifiers>[\d;]*)(?P<keypad>[ =@-~]) )
    """,
    re.VERBOSE,
)
_UNFINISHED = re.compile(rf"(?:\x1b?(?:{_CSI}(?:\[|[0-?]*[ -/]*)|\x1bO[\d;]*)|{_STRING}\x1b?)\Z")

_SHIFT, _ALT, _CTRL, _LOCKS = 1, 2, 4, 64 | 128
_RELEASE = 3  # kitty's kind of event

_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x1b": "escape",
    "\b": "backspace",
    "\x7f": "backspace",
}
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "s-tab"}
_BY_NUMBER = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_BY_NUMBER |= {62: "wheel-up", 63: "wheel-down"}
_KEYPAD = dict(zip("pqrstuvwxyjklmnoXMI ", "0123456789*+,-./=\r\t ", strict=True))
_KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=,", 57399))
_KITTY_MOVES = dict(enumerate(("left", "right", "up", "down", "pageup", "pagedown", "home", "end"), 57417))
_KITTY_MOVES[57426] = "delete"
# What Ctrl or Alt makes of a key. A Mac sends Option and an arrow as Alt and b or f.
_BY_WORD = {"left": "word-left", "right": "word-right", "backspace": "c-w"}
_WITH_ALT = {"b": "word-left", "f": "word-right"}


def read_keys(sent: str) -> tuple[list[str], str]:
    """Returns the keys, and the start of a sequence whose end has yet to come."""
    keys, place = [], 0
    while place < len(sent):
        if found := _SEQUENCE.match(sent, place):
            key, place = _from_sequence(found), found.end()
        elif _UNFINISHED.match(sent, place):
            break
        elif sent[place] == "\x1b" and sent[place + 1 : place + 2] not in ("", "\x1b", "\x03"):
            key, place = _from_character(sent[place + 1], _ALT), place + 2
        else:
            key = _from_character(sent[place])
            place += 2 if sent.startswith("\r\n", place) else 1
        if key:
            keys.append(key)
    return keys, sent[place:]


def _from_sequence(found: re.Match[str]) -> str | None:
    written, final = found["numbers"] or found["modifiers"] or "", found["final"] or found["keypad"]
    if not final or not re.fullmatch(r"[\d:;]{0,40}", written):
        return None
    # Each field is a number, and then any more after colons.
    first, second, third, *_ = (
        [int(n or 0) for n in field.split(":")] for field in f"{written};;".split(";")
    )
    if second[1:2] == [_RELEASE]:
        return None
    held = (second[0] or (first[0] if found["keypad"] else 0) or 1) - 1
    held = held & ~_LOCKS | (_ALT if found["alt"] else 0)
    if found["keypad"] in _KEYPAD:
        return _from_character(_KEYPAD[final], held)
    if final in "abcd":  # rxvt's arrows, with Ctrl after SS3 and with Shift after CSI
        return _modified(_BY_LETTER[final.upper()], _CTRL if found["keypad"] else held)
    if final == "u":  # kitty gives the key, and then may give what it types with Shift
        return _from_code(first[1] if held & _SHIFT and any(first[1:2]) else first[0], held)
    if final == "~" and first[0] == 27:  # xterm's modifyOtherKeys
        return _from_code(third[0], held)
    name = _BY_NUMBER.get(first[0]) if final in ("~", "$", "^", "@") else _BY_LETTER.get(final)
    return name and _modified(name, held)


def _from_code(code: int, held: int) -> str | None:
    if code in _KITTY_MOVES:
        return _modified(_KITTY_MOVES[code], held)
    if not 0 < code <= sys.maxunicode:
        return None
    character = _KITTY_KEYPAD.get(code, chr(code))
    return _from_character(character.upper()[0] if held & _SHIFT else character, held)


def _from_character(character: str, held: int = 0) -> str | None:
    if character in _CONTROLS:
        return _modified(_CONTROLS[character], held)
    if character < " ":
        character, held = chr(ord(character) + ord("`")), held | _CTRL
    match held & ~_SHIFT:
        case 0:
            # Indic scripts and emoji are spelled with the two joiners.
            return character if character.isprintable() or character in "\u200c\u200d" else None
        case other if other == _CTRL:
            return f"c-{character.lower()}"
        case other:
            return _WITH_ALT.get(character) if other == _ALT else None


def _modified(name: str, held: int) -> str:
    if name == "tab" and held & _SHIFT:
        return "s-tab"
    return _BY_WORD.get(name, name) if held & ~_SHIFT else name
