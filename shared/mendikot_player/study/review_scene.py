"""The review of a finished round: one trick with every hand open, among the round's turning points."""

from enum import StrEnum

from msgspec import Struct

from mendikot_shared.rules import Card, Suit

from ..core.dialogs import Line, Scene
from ..text import Text


class ReviewAction(StrEnum):
    """The IDs of what can be done in a review. Each trick and turning point carries an ID of its own."""

    PREVIOUS_POINT = "previous-point"
    NEXT_POINT = "next-point"
    PREVIOUS_TRICK = "previous-trick"
    NEXT_TRICK = "next-trick"
    RETRY = "retry"
    WHY = "why"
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

    seat: int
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


class ReviewLabels(Struct, frozen=True):
    """The headings of the scene's parts."""

    game: Text
    points: Text
    no_points: Text
    chances: Text
    tricks: Text
    tens: Text
    won: Text
    why: Text


class ReviewScene(Scene, frozen=True, kw_only=True):
    """The tricks can be read at once. The points and the chart come when `progress` has gone."""

    titles: tuple[Text, ...]  # wordings to choose from, the fullest first
    outcomes: tuple[Text, ...]  # likewise
    labels: ReviewLabels
    trick: OpenTrick
    results: tuple[TrickResult, ...]
    progress: Progress | None
    points: tuple[PointEntry, ...]
    chart: Chart | None
    story: tuple[Line, ...]  # of the point on show, or else of the trick
    footnote: Text | None  # may be left out where there is no room
    reminder: Text | None  # says that a live table is waiting for the reader
    offers: tuple[ReviewOffer, ...]
