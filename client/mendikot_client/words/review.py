"""A round's turning points in words. "You" is the seat under review."""

from collections.abc import Sequence

from mendikot_shared.rules import Move, Round, Tally, score_round, view_of
from mendikot_shared.rules.cards import ASK, split_move
from mendikot_shared.rules.position import PublicFacts, team_of
from mendikot_shared.study.findings import Review, TurningPoint

from . import news
from .hints import advice
from .terms import TEAM_NAMES, TEAMS, face, move_name, suit_name

NO_POINTS = "No turning points: no move of yours was clearly better or worse than the others you had."
FAIR = "Moves are judged on what you could know then, so bad luck is never a mistake."
NO_HINDSIGHT = "This is judged on what you knew, not on the open hands."
ABOUT = (
    f"A turning point is a move that was clearly good (✓) or clearly not the best (?). {FAIR}",
    "The chart shows each team's chance of winning the round, as far as you could tell after your card in "
    "each trick. Trying a position again never changes the score.",
)
RETRY = "Trying it again: the score is not touched"

# A headline short enough for the panel, and what the move did.
FAULTS = {
    "gave_ten": ("{ten} given away", ", while the other team was winning the trick"),
    "risked_ten": ("{ten} put at risk", ", where the other team might catch it"),
    "missed_ten": ("No fight for {ten}", ", and left the other team ahead with {ten} at stake"),
    "missed_trick": ("A trick let go", ", and left the other team ahead"),
    "missed_feed": ("{ten} kept too long", ", and kept {ten} back while your partner was winning"),
    "beat_partner": ("Over your partner", ", and beat your own partner's card"),
    "short_trump": ("A short trump suit", ", and made {suit} trump with only {count} in your hand"),
    "": ("A better way", ""),
}

_PRAISE = {
    "You chose trump well": ("long_trump", "high_trump", "ten_trump", "cut_with_ten"),
    "You sent {played} home": ("feed_sure", "feed_likely", "ten_home", "trump_with_ten"),
    "You went for {ten}": ("win_ten", "fight_for_ten", "guard_ten", "hunt_ten", "ask_for_ten"),
    "You kept {ten} safe": ("keep_ten",),
    "You went for the pile": ("take_pile", "stop_pile"),
}
_PAST = {"play": "played", "hide": "hid", "call": "called"}
_SMALL_CHANGE = 0.1  # any less is lost in the rounding


def headline(point: TurningPoint) -> str:
    words = _words(point)
    if not point.good:
        return FAULTS[point.fault.code][0].format_map(words)
    praise = next((text for text, codes in _PRAISE.items() if point.reason.code in codes), "Well judged")
    return praise.format_map(words)


def story(point: TurningPoint, names: Sequence[str]) -> list[tuple[str, bool]]:
    """Sentences, each with whether it tells of the better move."""
    do, why = advice(
        point.played if point.good else point.other, point.reason.code, point.reason.values, names
    )
    idea = f"{do[0].lower()}{do[1:]}: {why}."
    if point.good:
        return [(f"You were right to {idea}", True), (_stakes(*point.chances, point.other), False)]
    did = f"You {_did(point.played)}{FAULTS[point.fault.code][1].format_map(_words(point))}."
    stakes = _stakes(*point.chances[::-1], point.played)
    if point.in_tens:
        stakes = f"On average that brings your team more tens than {move_name(point.played)}."
    return [(did, False), (f"It was better to {idea}", True), (stakes, False)]


def winner(end: PublicFacts) -> str:
    team = score_round(end, Tally()).winner
    return "A draw" if team is None else f"{TEAMS[team]} won"


def outcome(end: PublicFacts) -> str:
    result = score_round(end, Tally())
    tens, tricks = (counts[:: -1 if result.winner else 1] for counts in (result.tens, result.tricks))
    return f"{winner(end)}: tens {tens[0]}-{tens[1]}, tricks {tricks[0]}-{tricks[1]}"


def comparison(end: PublicFacts, first_time: PublicFacts) -> str:
    same = outcome(end) == outcome(first_time)
    return f"{outcome(end)}. " + (
        "The same as the first time." if same else f"The first time: {outcome(first_time)}."
    )


def trick_story(after: Round, names: Sequence[str]) -> str:
    view, trump = view_of(after, None), after.trump
    if trump is None or trump.since >= after.played:
        about_trump = "There is no trump yet."
    elif trump.since >= after.played - after.rules.players:
        about_trump = news.trump_news(view, names)
    else:
        about_trump = f"{suit_name(trump.suit).capitalize()} are trump."
    return f"{about_trump} {news.trick_news(view, names)}"


def course(review: Review) -> str:
    """The chart, in words."""
    chances = ", ".join(map(percent, review.chances))
    return f"{TEAM_NAMES[team_of(review.seat)]}'s chances, trick by trick: {chances}."


def percent(chance: float) -> str:
    """To the nearest five, which is as close as the figures are."""
    return f"{round(chance * 20) * 5}%"


def _stakes(better: float, worse: float, worse_move: Move) -> str:
    instead = "asking" if worse_move == ASK else move_name(worse_move)
    if better - worse < _SMALL_CHANGE:
        return f"On average that scores more than {instead}."
    return f"That wins about {percent(better)} of such rounds, against {percent(worse)} for {instead}."


def _did(move: Move) -> str:
    verb, _ = split_move(move)
    return "asked for the hidden card" if move == ASK else f"{_PAST[verb]} {move_name(move)}"


def _words(point: TurningPoint) -> dict[str, str]:
    values = (point.reason if point.good else point.fault).values
    words = {key: str(value) for key, value in values.items()}
    if "ten" in words:
        words["ten"] = face(words["ten"])
    if "suit" in words:
        words["suit"] = suit_name(words["suit"])
    return words | {"played": move_name(point.played)}
