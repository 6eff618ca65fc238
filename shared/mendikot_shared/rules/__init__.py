"""The rules of Mendikot and its variants.

The names in `__all__` are public, and keep working from release to release. The modules are internal.
"""

from .cards import Card, Move, Suit
from .notation import parse_card, parse_move
from .options import Rules, RulesError, make_rules
from .position import Deal, Round
from .record import Record, RoundRecord, read_record, write_record
from .record_faults import RecordError
from .round import IllegalMoveError, legal_moves, play, replay, shuffle, start
from .scoring import Result, Tally, score_round
from .view import View, view_of

__all__ = [
    "Card",
    "Deal",
    "IllegalMoveError",
    "Move",
    "Record",
    "RecordError",
    "Result",
    "Round",
    "RoundRecord",
    "Rules",
    "RulesError",
    "Suit",
    "Tally",
    "View",
    "legal_moves",
    "make_rules",
    "parse_card",
    "parse_move",
    "play",
    "read_record",
    "replay",
    "score_round",
    "shuffle",
    "start",
    "view_of",
    "write_record",
]
