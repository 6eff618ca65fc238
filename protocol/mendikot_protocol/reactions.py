"""The reactions that this release knows. On the wire one is an open string, as the kind of an event is."""

from enum import StrEnum, auto


class Reaction(StrEnum):
    WAH = auto()
    ARRE = auto()
    HAHA = auto()
    THANKS = auto()
    SORRY = auto()
    CHALO = auto()
    MOMENT = auto()
    AGAIN = auto()
