"""What a picture of a match or a night shows."""

from typing import NamedTuple

from ..text import Text


class Portrait(NamedTuple):
    name: str
    face: str
    crowned: bool


class Side(NamedTuple):
    team: int
    people: tuple[Portrait, ...]
    score: int


class Placed(NamedTuple):
    rank: int
    who: Portrait
    score: Text


class Ranking(NamedTuple):
    rows: tuple[Placed, ...]  # the best first


class Poster(NamedTuple):
    headline: Text
    note: Text
    body: tuple[Side, Side] | Ranking  # the winners first
    footer: Text
