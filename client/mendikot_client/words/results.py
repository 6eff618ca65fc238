"""How a round or a match came out."""

from collections.abc import Sequence

from mendikot_shared.rules import Result, Rules
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import RUN_FOR_KOT

from .terms import TEAM_NAMES, counted, listed

REASONS = {
    "whitewash": "Whitewash",
    "mendikot": "Mendikot",
    "tens": "More tens",
    "tricks": "More tricks",
    "non-dealers": "Non-dealers",
    "draw": "Draw",
}


def headline(result: Result, rules: Rules) -> str:
    if result.winner is None:
        return "The round is a draw"
    won = f"{TEAM_NAMES[result.winner]} wins the round"
    if rules.scoring == "kots":
        return f"{won}: a kot!" if result.points else won
    return f"{won}: {counted(result.points, 'point')}"


def reason(result: Result, rules: Rules, opening: bool = True) -> str:
    """`opening` is whether it begins a sentence."""
    team = "" if result.winner is None else TEAM_NAMES[result.winner]
    level = f"{'The' if opening else 'the'} tens were level, {result.tens[0]} each"
    sentences = {
        "whitewash": f"{team} won every trick: a whitewash!",
        "mendikot": f"{team} took all {rules.tens} tens: a mendikot!",
        "tens": f"{team} took more tens, {max(result.tens)} to {min(result.tens)}.",
        "tricks": f"{level}, so tricks decided it: {max(result.tricks)} to {min(result.tricks)}.",
        "non-dealers": f"{level}, so the dealer's team lost.",
        "draw": f"{level}, and so were the tricks.",
    }
    sentence = sentences.get(result.reason, "")
    if rules.scoring != "kots" or result.winner is None or rules.tens in result.tens:
        return sentence
    return f"{sentence} Wins in a row: {max(result.tally.run) or RUN_FOR_KOT} of the {RUN_FOR_KOT} for a kot."


def next_deal(result: Result, dealer: int, names: Sequence[str]) -> str:
    name = names[result.next_dealer]
    if result.next_dealer == dealer:
        return (
            f"The dealer's team {'drew' if result.winner is None else 'lost'}, so the deal stays with {name}."
        )
    if team_of(result.next_dealer) == team_of(dealer):
        return f"After a kot the deal passes to the dealer's partner, {name}."
    return f"The dealer's team won, so the deal passes to {name}."


def match_headline(winner: int, score: tuple[int, int]) -> str:
    return f"{TEAM_NAMES[winner]} wins the match, {score[winner]} to {score[1 - winner]}"


def congratulation(winner: int, names: Sequence[str]) -> str:
    return f"Well played, {listed(names[winner::2])}!"
