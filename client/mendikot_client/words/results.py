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


def reason(result: Result, rules: Rules) -> str:
    level = f"Tens were level, {result.tens[0]} each"
    sentences = {
        "whitewash": "A whitewash! They won every trick.",
        "mendikot": f"A mendikot! They took all {rules.tens} tens.",
        "tens": f"They took more tens, {max(result.tens)} to {min(result.tens)}.",
        "tricks": f"{level}, so tricks decide: {max(result.tricks)} to {min(result.tricks)}.",
        "non-dealers": f"{level}, so the dealer's team loses.",
        "draw": f"{level}, and so were tricks.",
    }
    sentence, run = sentences.get(result.reason, ""), max(result.tally.run)
    if rules.scoring != "kots" or result.winner is None:
        return sentence
    if run:
        return f"{sentence} That is {run} running; {RUN_FOR_KOT} make a kot."
    return sentence if rules.tens in result.tens else f"{sentence} That makes {RUN_FOR_KOT} running."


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
