"""The results of the rounds that were entered, and the ranking that they give."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from mendikot_protocol.evening import Placing
from mendikot_protocol.real_cards import EnteredRound
from mendikot_shared.rules import Rules, Tally
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.real_cards import score_taken

from ..model import SEATS, Evening, Sheet


def dealer_of(earlier_rounds: int) -> int:
    """Seats are drawn by lot, so the first one deals first. A table with no screen can follow that."""
    return earlier_rounds % SEATS


@lru_cache(maxsize=256)  # the board is made again every second
def scored(rules: Rules, sheet: Sheet) -> tuple[EnteredRound, ...]:
    rounds: list[EnteredRound] = []
    for entry in sheet.entries:
        dealer, before = dealer_of(len(rounds)), rounds[-1].result.tally if rounds else Tally()
        result = score_taken(rules, dealer, entry.taken, before)
        rounds.append(EnteredRound(entry.taken, dealer, result, entry.by, entry.corrected))
    return tuple(rounds)


def ranking(evening: Evening, merged: Mapping[int, int], faces: Mapping[int, str]) -> tuple[Placing, ...]:
    """Rank the entrants, who are one for each person, the best first. It is empty until a round counts."""
    totals = _totals(evening, merged)
    counts = {one.id: totals[merged.get(one.id, one.id)] for one in evening.entrants}
    begun = any(game.entered_everywhere for game in evening.games)
    people = [one for one in evening.entrants if counts[one.id]["deals"] or (begun and not one.gone)]

    def given(person: int, figure: str) -> Fraction:
        """This is the mean of their other games. It goes by rounds, since a game may be partly played."""
        own = counts[person]
        return Fraction(own[figure] * own["rounds_out"], own["rounds_in"] or 1)

    merits = {one.id: [counts[one.id][it] + given(one.id, it) for it in ("points", "tens")] for one in people}
    order = sorted(merits.values(), reverse=True)
    return tuple(
        Placing(
            one.id,
            one.name,
            order.index(merits[one.id]) + 1,
            face=faces.get(one.id, ""),
            deals=counts[one.id]["deals"],
            points=counts[one.id]["points"],
            tens=counts[one.id]["tens"],
            sat_out=counts[one.id]["sat_out"],
            given_points=float(given(one.id, "points")),
            given_tens=float(given(one.id, "tens")),
        )
        for one in sorted(people, key=lambda one: merits[one.id], reverse=True)
    )


def _totals(evening: Evening, merged: Mapping[int, int]) -> defaultdict[int, Counter[str]]:
    """Add up each person's games. One counts once for them, even if two of their IDs were in it."""
    totals: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for game in evening.games:
        if not (rounds := game.entered_everywhere):
            continue
        # Those whose table was stopped before its first round have sat out too.
        idle = (
            *game.sitting_out,
            *(one for sheet in game.sheets if not sheet.entries for one in sheet.seats),
        )
        shares = {merged.get(one, one): Counter(sat_out=1, rounds_out=rounds) for one in idle}
        for sheet in (sheet for sheet in game.sheets if sheet.entries):
            results = [entered.result for entered in scored(evening.rules, sheet)[:rounds]]
            for seat, one in enumerate(sheet.seats):
                shares[merged.get(one, one)] = Counter(
                    rounds_in=rounds,
                    deals=len(results),
                    points=results[-1].tally.score[team_of(seat)],
                    tens=sum(result.tens[team_of(seat)] for result in results),
                )
        for person, share in shares.items():
            totals[person].update(share)
    return totals
