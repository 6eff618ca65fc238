"""The scene at a table: a frame around the lobby, the cards or the result."""

from functools import lru_cache

from msgspec import Struct

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import View

from ..core.dialogs import Body, QrCode, Scene
from ..core.input import Input
from ..core.offers import Offer
from ..core.session.people import host_name
from ..core.session.session import Session
from ..text import TeamName, Text, clock, msg, ours_first
from . import banners, house_rules
from .banners import Banner
from .help import code_to_scan
from .lobby import lobby_of
from .play import Play, play_of, trick_on_show
from .result import result_of


class Score(Struct, frozen=True):
    points: tuple[int, int]
    goal: Text
    target: int | None = None  # the score that wins, unless a clock or a count of rounds ends the match


class TableScene(Scene, frozen=True, kw_only=True):
    title: Text
    where: tuple[Text, ...]  # wordings, the fullest first
    aside: tuple[Text, ...] = ()  # the score or the host: wordings, the fullest first
    label: Text | None = None  # which of several tables this is, for a page, which shows no title in play
    score: Score | None = None
    us: int | None  # the team of this screen's only player
    body: Body | None  # None until a table has been chosen
    banner: Banner | None
    reminder: Text | None  # to say while something else covers the table
    offers: tuple[Offer, ...]  # the most useful first
    turn: str | None  # names the turn of someone here, for the bell
    seated: bool  # someone at this device has a seat, or will be given one
    page: QrCode | None = None  # in the lobby and for a watcher, who may be a television
    practice: bool  # there is nothing to lose by leaving


class LastTrick(Scene, frozen=True):
    table: TableScene  # turned back to its last trick


class TableScenes:
    """Builds the scenes of one session. `private` is whether its server is closed to other devices."""

    def __init__(self, session: Session, input_: Input, private: bool) -> None:
        self._session, self._input, self._private = session, input_, private
        self._bottom: int | None = None

    def build(self, offers: tuple[Offer, ...], last_trick: bool) -> TableScene:
        session = self._session
        table, view, turn = session.table, session.turns.view, session.turns.curtain.turn
        body: Body | None = None
        where: tuple[Text, ...]
        aside: tuple[Text, ...] = ()
        score = None
        if table is None:
            where = (msg("Tables"),)
        elif view is None:
            where, aside = (msg("Lobby"),), (msg("Host: {name}", name=host_name(table)),)
            body = lobby_of(session, table, self._input, self._private)
        elif session.turns.guide:
            where, body = (session.turns.guide.heading,), self._play(table, view, last_trick)
        else:
            at_cards = bool(not view.is_over or session.turns.resting or last_trick or table.pause)
            body = (
                self._play(table, view, last_trick)
                if at_cards
                else result_of(session, table, view, self._input)
            )
            where, score = self._where(table, view, at_cards), self._score(table)
            aside = () if self._input.is_touch else _score_lines(score, session.us)  # a page draws the score
        banner = banners.banner_of(session, self._input)
        return TableScene(
            title=house_rules.game_name(table.rules) if table else msg("Mendikot"),
            where=where,
            aside=aside,
            score=score,
            us=session.us,
            body=body,
            banner=banner if isinstance(body, Play) else banners.with_reaction(session, banner),
            reminder=banners.reminder(session),
            offers=offers,
            turn=str(turn) if turn and not (session.turns.looker or session.updates.over.done()) else None,
            seated=bool(session.players.seated),
            page=code_to_scan(session) if table and (view is None or session.turns.me.watch) else None,
            practice=session.turns.guide is not None,
        )

    def _play(self, table: TableInfo, view: View, last_trick: bool) -> Play:
        # The table turns to whoever has the device, but never while a trick is being looked at.
        if self._bottom is None or not trick_on_show(self._session, view, last_trick):
            self._bottom = self._session.turns.me.seat or 0
        return play_of(self._session, table, view, self._input, self._bottom, last_trick)

    def _where(self, table: TableInfo, view: View, at_cards: bool) -> tuple[Text, ...]:
        assert table.match
        number, tricks = table.match.round, view.rules.tricks
        if not at_cards or (view.is_over and table.pause):
            brief = msg("Round {round}", round=number)
            if table.played_out:
                return msg("The game is over"), brief
            if table.phase == "match_over":
                return msg("The match is over"), brief
            return msg("Round {round} is over", round=number), brief
        return _mid_round(number, min(tricks, len(view.tricks) + (not self._session.turns.resting)), tricks)

    def _score(self, table: TableInfo) -> Score:
        match = table.match
        assert match
        if match.seconds_left is None or match.winner is not None:
            target = None if table.rules.minutes or table.rules.deals else table.rules.target
            return Score(match.score, house_rules.goal(table.rules), target)
        left = max(0, match.seconds_left - self._session.players.age * match.running)
        return Score(match.score, msg("{time} left", time=clock(left)) if left else msg("time is up"))


@lru_cache(maxsize=256)  # every phone at a table asks the same after each card
def _mid_round(number: int, trick: int, tricks: int) -> tuple[Text, ...]:
    return (
        msg("Round {round} · Trick {trick} of {tricks}", round=number, trick=trick, tricks=tricks),
        msg("Round {round} · Trick {trick}", round=number, trick=trick),
        msg("Round {round}", round=number),
    )


def _score_lines(score: Score, us: int | None) -> tuple[Text, ...]:
    left, right = ours_first(us)
    first, second = score.points[left], score.points[right]
    values = {"mango": TeamName(left, us), "jamun": TeamName(right, us), "goal": score.goal}
    return (
        msg("{mango:marked} {first}  {jamun:marked} {second}  {goal}", first=first, second=second, **values),
        msg("{mango:mark} {first}  {jamun:mark} {second}  {goal}", first=first, second=second, **values),
    )
