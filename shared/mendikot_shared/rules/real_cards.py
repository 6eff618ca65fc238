"""Rounds that were played with real cards, of which only the outcome is known."""

from msgspec import Struct
from msgspec.structs import replace

from .options import Rules
from .scoring import ByTeam, Result, Tally, result_of


class Taken(Struct, frozen=True):
    """What the players report of a round."""

    tens: ByTeam
    more_tricks: int | None = None  # the team that had them, if level tens are decided so
    every_trick: bool = False  # it was won by the team with every ten


def possible_rounds(rules: Rules) -> list[Taken]:
    """List every way in which a round can end: each team's from the narrowest win up, and then the rest."""
    half, by_tricks, found = rules.tens // 2, rules.tie == "tricks", []
    for team in (0, 1):
        found += [Taken((half, half), more_tricks=team)] * by_tricks
        for most in range(half + 1, rules.tens + 1):
            fewest = rules.tens - most
            found.append(Taken((fewest, most) if team else (most, fewest)))
        found.append(replace(found[-1], every_trick=True))
    # Tricks can be level only if there is an even number of them.
    return found + [Taken((half, half))] * (not by_tricks or rules.tricks % 2 == 0)


def score_taken(rules: Rules, dealer: int, taken: Taken, before: Tally) -> Result:
    """Score one of the `possible_rounds`. Nobody has counted its tricks, so the result has none."""
    # Any counts will do that put the right team ahead, and leave the other none only in a whitewash.
    some_each = 1 + (taken.more_tricks == 0), 1 + (taken.more_tricks == 1)
    tricks = taken.tens if taken.every_trick else some_each
    return replace(result_of(rules, dealer, taken.tens, tricks, before), tricks=(0, 0))
