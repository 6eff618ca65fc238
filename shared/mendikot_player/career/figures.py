"""Figures that the career and the daily deal both show."""

from mendikot_shared.career.sums import Estimate

from ..text import Text, Verbatim, msg, plural

BLANK = Verbatim("")


def signed(number: float, places: int = 0) -> Text:
    """A figure with its sign, except that 0 has none."""
    rounded = round(number, places)
    return Verbatim(f"{rounded:+.{places}f}" if rounded else f"{0:.{places}f}")


def out_of(won: int, played: int) -> Text:
    # Translators: how many were won, of how many played: "3 of 5".
    return msg("{won} of {played}", won=won, played=played)


def with_margin(estimate: Estimate) -> Text:
    margin = f"{estimate.margin:.2f}"
    # Translators: a figure and its uncertainty.
    return msg("{mean} ± {margin}", mean=signed(estimate.mean, 2), margin=margin)


def beside_par(points: int, par: int) -> Text:
    if points == par:
        return msg("level with par")
    if points > par:
        return plural("{count} point above par", "{count} points above par", points - par)
    return plural("{count} point below par", "{count} points below par", par - points)
