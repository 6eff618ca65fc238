"""What whoever opened a table has settled for it. An ordinary table has no policy."""

from typing import NamedTuple

from msgspec import Struct

from mendikot_shared.rules import Deal


class Policy(Struct, frozen=True):
    """One match of set deals, which may end level. The seats are reserved, and there is no host or lobby."""

    deals: tuple[Deal, ...]
    # Others play the same cards. So only those seated see the play, and nobody may undo or skip any of it.
    duplicate: bool = False


class Orders(NamedTuple):
    """What the room asks of a table just now. It is not saved, since the evening gives it again."""

    held: bool = False  # the table is paused, and its players cannot lift that
    awaited: bool = False  # people elsewhere are waiting, so play goes on even with nobody here
    hurried: bool = False  # bots play every seat, without pauses
