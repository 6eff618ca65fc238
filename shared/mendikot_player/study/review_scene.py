"""The review of a finished round: one trick with every hand open, among the round's turning points."""

from collections.abc import Iterator

from msgspec import Struct

from mendikot_shared.rules import Card, Suit
from mendikot_shared.rules.cards import is_card, split_move, without
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.review import Cause, Review

from ..core.dialogs import Line, Scene
from ..core.offers import Verb
from ..text import CardName, TeamName, Text, msg, msg_in, rounded
from ..text.names import SYMBOLS
from . import round_story
from .open_round import OpenRound
from .review_state import ReviewState
from .turning_points import percent

LOOK_DEEPER = msg("Look deeper")


class ReviewAction(Verb):
    """The IDs of what can be done in a review."""

    TRICK = "trick"  # :number
    POINT = "point"  # :the number of its move
    PREVIOUS_POINT = "previous-point"
    NEXT_POINT = "next-point"
    PREVIOUS_TRICK = "previous-trick"
    NEXT_TRICK = "next-trick"
    RETRY = "retry"
    WHY = "why"  # alone, or with :seat
    DEEPER = "deeper"
    LEAVE = "leave"
    NEXT_SEAT = "next-seat"
    PREVIOUS_ROUND = "previous-round"
    NEXT_ROUND = "next-round"
    HELP = "help"


class ReviewOffer(Struct, frozen=True):
    id: ReviewAction
    label: Text
    short: Text  # for a row of keys


class OpenHand(Struct, frozen=True):
    """One player's part in a trick."""

    team: int
    name: str
    played: Card
    kept: tuple[Card, ...]
    won: bool
    tags: tuple[Text, ...]  # such as "partner" and "led"
    better: Card | None  # the card that should have been played
    action: str  # opens this player's move


class OpenTrick(Struct, frozen=True):
    number: int  # from 0
    hands: tuple[OpenHand, ...]  # in the order of play
    trump: Suit | None  # as it stood when the trick ended
    trump_label: Text


class TrickResult(Struct, frozen=True):
    team: int  # the winner's
    tens: tuple[Card, ...]  # in Dehla Pakad, those that it took from the pile
    action: str  # shows this trick


class PointEntry(Struct, frozen=True):
    """A turning point, as it is listed."""

    title: Text
    headline: Text
    good: bool  # or else a mistake
    on_show: bool
    action: str  # shows this point


class Chart(Struct, frozen=True):
    team: int  # the reviewed seat's
    chances: tuple[float, ...]  # that team's, from 0 to 1, after the seat's card in each trick
    ours: Text  # each team's chance at the trick on show
    theirs: Text
    axis: tuple[Text, Text, Text]  # the top, the middle and the floor
    luck: tuple[int, ...]  # the tricks at which the chances swung, through no move of the seat's


class Progress(Struct, frozen=True):
    done: float  # from 0 to 1
    text: Text


class ReviewScene(Scene, frozen=True, kw_only=True):
    """The tricks can be read at once, and each point as it is found. The chart needs the whole round."""

    titles: tuple[Text, ...]  # wordings to choose from, the fullest first
    outcomes: tuple[Text, ...]  # likewise
    trick: OpenTrick
    results: tuple[TrickResult, ...]
    progress: Progress | None
    points: tuple[PointEntry, ...]
    chart: Chart | None
    story: tuple[Line, ...]  # of the point on show, or else of the trick
    footnote: Text | None  # may be left out where there is no room
    offers: tuple[ReviewOffer, ...]


def review_scene(state: ReviewState) -> ReviewScene:
    round_, review = state.round, state.review
    return ReviewScene(
        titles=(
            msg(
                "Review for {name} · Round {number}", name=round_.names[state.seat], number=state.round_number
            ),
            msg("Review · Round {number}", number=state.round_number),
        ),
        outcomes=(round_story.outcome(round_.end), round_story.winner(round_.end)),
        trick=_open_trick(state),
        results=tuple(_results(round_)),
        progress=_progress(state),
        points=tuple(_points(state)),
        chart=_chart(review, state.trick) if review else None,
        story=_story(state),
        footnote=_no_hindsight(state.someone_else) if state.point else None,
        offers=tuple(_offers(state)),
    )


def _no_hindsight(someone_else: str | None) -> Text:
    if someone_else:
        return msg("This is judged on what {name} knew, not on the open hands.", name=someone_else)
    return msg("This is judged on what you knew, not on the open hands.")


def _progress(state: ReviewState) -> Progress | None:
    if (done := state.progress) is None:
        return None
    text = msg("Looking deeper… {percent}%") if state.looks_deeper else msg("Thinking… {percent}%")
    return Progress(done, text.fill(percent=int(rounded(100 * done))))


def _offers(state: ReviewState) -> Iterator[ReviewOffer]:
    if state.points:
        # Translators: one word each for the row of keys, which is short of room.
        point = msg_in("review key", "point")
        yield ReviewOffer(ReviewAction.PREVIOUS_POINT, msg("Previous turning point"), point)
        yield ReviewOffer(ReviewAction.NEXT_POINT, msg("Next turning point"), point)
    yield ReviewOffer(ReviewAction.PREVIOUS_TRICK, msg("Previous trick"), msg_in("review key", "trick"))
    yield ReviewOffer(ReviewAction.NEXT_TRICK, msg("Next trick"), msg_in("review key", "trick"))
    yield ReviewOffer(ReviewAction.WHY, msg("Why that move?"), msg_in("review key", "why?"))
    yield ReviewOffer(ReviewAction.RETRY, msg("Try it again from here"), msg_in("review key", "try it again"))
    yield ReviewOffer(ReviewAction.LEAVE, msg("Leave the review"), msg_in("review key", "back"))
    if state.can_look_deeper:
        yield ReviewOffer(ReviewAction.DEEPER, LOOK_DEEPER, msg_in("review key", "deeper"))
    yield ReviewOffer(ReviewAction.NEXT_SEAT, msg("Review the next seat"), msg_in("review key", "seat"))
    if len(state.record.rounds) > 1:
        yield ReviewOffer(ReviewAction.PREVIOUS_ROUND, msg("Previous round"), msg_in("review key", "round"))
        yield ReviewOffer(ReviewAction.NEXT_ROUND, msg("Next round"), msg_in("review key", "round"))
    yield ReviewOffer(ReviewAction.HELP, msg("About the review"), msg_in("review key", "help"))


def _open_trick(state: ReviewState) -> OpenTrick:
    after, plays = state.round.after(state.trick), state.round.end.tricks[state.trick].plays
    hands = tuple(_open_hand(state, seat, card) for seat, card in plays(after.rules.players))
    if after.trump is None or after.trump.since >= after.played:
        return OpenTrick(state.trick, hands, None, msg("No trump yet"))
    suit = after.trump.suit
    # Translators: {symbol} is one of ♠ ♥ ♣ ♦.
    return OpenTrick(state.trick, hands, suit, msg("Trump {symbol}", symbol=SYMBOLS[suit]))


def _open_hand(state: ReviewState, seat: int, card: Card) -> OpenHand:
    """At a turning point, the reviewed seat's hand is shown as it was when the choice was made."""
    round_, own = state.round, seat == state.seat
    trick, point = round_.end.tricks[state.trick], state.point if own else None
    before = round_.positions[point.number if point else round_.card_number(state.trick, seat)]
    hand = before.hands[seat]
    tags: list[Text] = []
    if team_of(seat) == team_of(state.seat) and not state.someone_else:
        tags.append(msg_in("player's tag", "you") if own else msg_in("player's tag", "partner"))
    if seat == trick.leader:
        tags.append(msg_in("player's tag", "led"))
    if before.hidden and seat == before.eldest:
        blind = before.rules.is_blind
        hid = msg_in("player's tag", "hid {card} blind") if blind else msg_in("player's tag", "hid {card}")
        tags.append(hid.fill(card=CardName(before.hidden)))
    better = split_move(point.other)[1] if point and not point.good else ""
    return OpenHand(
        team=team_of(seat),
        name=round_.names[seat],
        played=card,
        kept=without(hand, card) if card in hand and (not point or is_card(point.played)) else hand,
        won=seat == trick.winner,
        tags=tuple(tags),
        better=better if is_card(better) else None,
        action=ReviewAction.WHY.of(seat),
    )


def _results(round_: OpenRound) -> Iterator[TrickResult]:
    taken = [0, 0]
    for number, trick in enumerate(round_.end.tricks):
        team = team_of(trick.winner or 0)
        tens = round_.after(number).tens[team][taken[team] :]
        taken[team] += len(tens)
        yield TrickResult(team, tens, ReviewAction.TRICK.of(number))


def _points(state: ReviewState) -> Iterator[PointEntry]:
    for point in state.points:
        title = msg("Trick {number}", number=point.trick + 1)
        headline = round_story.headline(point, state.round, state.someone_else)
        yield PointEntry(
            title, headline, point.good, point is state.point, ReviewAction.POINT.of(point.number)
        )


def _chart(review: Review, trick: int) -> Chart:
    team, chance = team_of(review.seat), review.chances[trick]
    legend = msg("{team:mark} {chance}")
    ours = legend.fill(team=TeamName(team), chance=percent(chance))
    theirs = legend.fill(team=TeamName(1 - team), chance=percent(1 - chance))
    axis = percent(1), percent(0.5), percent(0)
    luck = tuple(swing.trick for swing in review.swings if swing.cause is Cause.LUCK)
    return Chart(team, review.chances, ours, theirs, axis, luck)


def _story(state: ReviewState) -> tuple[Line, ...]:
    if state.point:
        return round_story.story(state.point, state.round, state.someone_else)
    trick = Line(round_story.trick_story(state.round.after(state.trick), state.round.names))
    swings = state.review.swings if state.review else ()
    if swing := next((swing for swing in swings if swing.trick == state.trick), None):
        return trick, Line(round_story.swing_story(swing, state.someone_else))
    no_points = Line(round_story.no_points(state.has_doubts, state.someone_else))
    return (trick, no_points) if state.is_clean else (trick,)
