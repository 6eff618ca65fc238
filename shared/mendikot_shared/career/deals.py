"""Deals that have a short code, and the five of each day.

Everything here follows from SHA-256 alone, so it is the same on any machine and in any version of Python.
People pass codes around, so none of it may ever change.
"""

import re
import unicodedata
from hashlib import sha256

from ..rules import Deal, Rules

RULES = Rules()
SEAT = 0  # the player sits here
LEVEL = "club"  # the three bots play at this level, which always answers the same play in the same way
DEALS_A_DAY = 5

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_SEED_BITS, _CHECK_BITS, _LENGTH = 30, 10, 8
# A code is a number that leaves 1 when divided by this prime. A wrong or swapped letter changes that.
_PRIME = 1021
_AMONG_WORDS = re.compile(r"(?<![0-9A-Z])(?=([0-9A-Z]{4}[-\u2010-\u2015]?[0-9A-Z]{4})(?![0-9A-Z]))")


def daily_codes(day: str) -> tuple[str, ...]:
    """The codes of a day's deals. The day is written like 2030-01-31."""
    seeds = (_hashed(f"daily {day} {number}") % 2**_SEED_BITS for number in range(DEALS_A_DAY))
    return tuple(map(code_of, seeds))


def code_of(seed: int) -> str:
    """Write a number of up to 30 bits, and its check, like 7KQ2-M9XD."""
    number = seed << _CHECK_BITS
    number += (1 - number) % _PRIME
    letters = "".join(_ALPHABET[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
    return f"{letters[:4]}-{letters[4:]}"


def parse_code(typed: str) -> str | None:
    """Read a code by itself, or out of a line or a link. Returns None if there is none, or it is mistyped.

    >>> parse_code("६y३n s५qd"), parse_code("Daily deal 1 of 5 · 6Y3N-S5QD")
    ('6Y3N-S5QD', '6Y3N-S5QD')
    """
    text = "".join(str(unicodedata.decimal(one, one)) for one in unicodedata.normalize("NFKC", typed).upper())
    # One word of eight letters in a thousand is a code by chance, so those with a dash come first.
    candidates = text, *sorted(_AMONG_WORDS.findall(text), key=str.isalnum)
    return next(filter(None, map(_whole_code, candidates)), None)


def _whole_code(text: str) -> str | None:
    letters = "".join(filter(str.isalnum, text)).translate(_LOOK_ALIKES)
    digits = [_ALPHABET.find(letter) for letter in letters]
    if len(digits) != _LENGTH or min(digits) < 0:
        return None
    code = code_of(sum(digit << 5 * place for place, digit in enumerate(reversed(digits))) >> _CHECK_BITS)
    return code if code.replace("-", "") == letters else None


def deal_of(code: str) -> Deal:
    """The deal of a code, as `parse_code` returns it."""
    cards, players = sorted(RULES.pack, key=lambda card: _hashed(f"deal {code} {card}")), RULES.players
    hands = tuple(tuple(cards[seat::players]) for seat in range(players))
    return Deal(_hashed(f"dealer {code}") % players, hands, None)


def _hashed(text: str) -> int:
    return int.from_bytes(sha256(f"mendikot {text}".encode()).digest(), "big")
