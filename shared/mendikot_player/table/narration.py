"""The game told in words, one event to a line, for --plain and for screen readers."""

from collections.abc import Iterator, Sequence

from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import Event, State, TableInfo
from mendikot_shared.rules import View
from mendikot_shared.rules.cards import is_card

from ..core.dialogs import Line
from ..core.input import Input
from ..core.session import news, waiting
from ..core.session.notices import Notice
from ..core.session.people import host_name, named_onlookers
from ..core.session.session import Session
from ..core.session.updates import Update
from ..text import (
    CardName,
    Joint,
    TeamName,
    Text,
    Value,
    as_sentence,
    by_team,
    clock,
    listed,
    msg,
    ours_first,
    sentences,
)
from . import house_rules, polls, talk, verdict
from .feature import Feature
from .help import ways_to_join
from .house_rules import level_name
from .lobby import crowding
from .moment import moment_of
from .praise import praise_of


class Narrator:
    """Apart from a hint that was asked for, it tells only what is public."""

    def __init__(self, session: Session, input_: Input, features: Sequence[Feature]) -> None:
        self._session, self._input, self._features = session, input_, features
        self._lobby: list[Text] = []
        self._invitations: tuple[str, ...] = ()
        self._stage: object = None
        self._polls: list[int] = []
        self._praise_due = False  # it waits for the server to say who played the round
        self._remark: object = None
        self._advice: object = None

    def tell(self, update: Update) -> Iterator[Line]:
        session = self._session
        if isinstance(update, State):
            yield from map(Line, self._state(update))
            yield from map(Line, self._new_poll(update.table))
        elif isinstance(update, Notice):
            yield Line(update.text, update.tone)
        elif self._lobby and session.table and session.invitations != self._invitations:
            yield from map(Line, self._lobby_news(session.table))
        if self._praise_due:
            yield from map(Line, self._praise())
        for feature in self._features:
            yield from map(Line, feature.lines())
        if remark := session.turns.remark:
            if remark != self._remark:
                yield Line(remark.text, remark.tone)
            self._remark = remark
        elif (advice := session.turns.advice) and advice is not self._advice and session.turns.legal:
            self._advice = advice
            yield Line(advice.text)

    def _state(self, state: State) -> Iterator[Text]:
        table, view, guide, us = state.table, state.view, self._session.turns.guide, self._session.us
        if view is None or table.match is None:
            self._stage = None
            yield from self._lobby_news(table)
            return
        names: list[Value] = [
            msg("{name}'s bot", name=seat.name) if seat.stand_in and not guide else seat.name
            for seat in table.seats
        ]
        stage = table.match.id, table.match.round, table.phase
        new, self._stage, self._lobby = stage != self._stage, stage, []
        if new and table.phase == "playing":
            if guide:
                yield sentences(as_sentence(guide.heading), _teams(table, us))
                yield _counts(view, us)
            else:
                yield sentences(
                    msg("Round {round}.", round=table.match.round), _score(table, us), _teams(table, us)
                )
            if len(names) > 4:
                yield msg("The order of play is {names}.", names=listed(names, Joint.COMMA))
            if view.trick.cards and (guide or all(event.kind != EventKind.MOVED for event in state.events)):
                yield talk.plays_of(view.trick, names)
        yield from filter(None, (_move_news(event, view, names, us) for event in state.events))
        if new and not guide:  # practice has no rounds and no score
            self._praise_due = table.match.result is not None
            yield from _result(table, view, names, us)

    def _lobby_news(self, table: TableInfo) -> list[Text]:
        if any(feature.replaces_lobby for feature in self._features):
            return []
        said, self._lobby = self._lobby, self._describe_lobby(table)
        self._invitations = self._session.invitations
        return [line for line in self._lobby if line not in said]

    def _new_poll(self, table: TableInfo) -> Iterator[Text]:
        before, self._polls = self._polls, [poll.id for poll in table.polls]
        if self._polls != before and not waiting.open_poll(self._session.players):
            yield from filter(None, [polls.waiting_on(self._session, self._input)])

    def _praise(self) -> Iterator[Text]:
        table = self._session.table
        if table and table.match and table.match.result and (praise := praise_of(self._session, table)):
            self._praise_due = False
            cheer = msg("You won!") if praise.you_won and table.match.winner is not None else None
            yield from filter(None, (cheer, praise.well_played, praise.not_counted))

    def _describe_lobby(self, table: TableInfo) -> list[Text]:
        session = self._session
        lines = [msg("Lobby. {rules}.", rules=house_rules.in_brief(table.rules)), _teams(table)]
        if onlookers := named_onlookers(table):
            lines.append(msg("Watching: {names}.", names=listed(one.name for one in onlookers)))
        lines += filter(None, [crowding(table)])
        lines += ways_to_join(session)
        return lines if session.host else [*lines, msg("{name} will start the match.", name=host_name(table))]


def _move_news(event: Event, view: View, names: Sequence[Value], us: int | None) -> Text | None:
    name = "" if event.seat is None else names[event.seat]
    if event.kind == EventKind.MOVED and event.move and is_card(event.move):
        sentence = msg("{name} leads {card}.") if len(view.trick.cards) == 1 else msg("{name} plays {card}.")
        return sentence.fill(name=name, card=CardName(event.move))
    if event.kind == EventKind.MOVED and event.move == "hide":
        return msg("{name} hides a card.", name=name)
    if event.kind == EventKind.TRICK and view.tricks:
        return sentences(news.trick_news(view, names), _counts(view, us))
    if event.kind == EventKind.DEALT and view.rules.is_blind:
        return msg(
            "{name} deals. One of {eldest}'s cards is hidden blind.", name=name, eldest=names[view.eldest]
        )
    return msg("{name} deals.", name=name) if event.kind == EventKind.DEALT else None


def _result(table: TableInfo, view: View, names: Sequence[Value], us: int | None) -> Iterator[Text]:
    match = table.match
    if match is None or match.result is None:
        return
    yield verdict.outcome(match.result, view.rules, us)
    if moment := moment_of(view, names):
        yield msg("Moment of the round. {moment}", moment=moment.text)
    yield _score(table, us)
    # The winners of a match are always named, since scripts wait for that line.
    if ending := verdict.ending(table):
        yield as_sentence(ending)
    else:
        yield from filter(None, [verdict.extra_round(table)])
        yield verdict.next_deal(match.result, view.dealer, names, in_turn=table.policy is not None)


def _counts(view: View, us: int | None) -> Text:
    return msg(
        "Tens: {tens}. Tricks: {tricks}.",
        tens=by_team(view.tens_won, us),
        tricks=by_team(view.tricks_won, us),
    )


def _teams(table: TableInfo, us: int | None = None) -> Text:
    names: list[Value] = [
        msg("{name} ({level} bot)", name=seat.name, level=level_name(seat.level))
        if seat.person is None
        else seat.name
        for seat in table.seats
    ]
    # Translators: {side} is "Us" or "Them".
    line = msg("{team}: {names}.") if us is None else msg("{side} ({team}): {names}.")
    return sentences(
        *(
            line.fill(side=TeamName(team, us), team=TeamName(team), names=listed(names[team::2]))
            for team in ours_first(us)
        )
    )


def _score(table: TableInfo, us: int | None) -> Text:
    assert table.match
    left = table.match.seconds_left
    if left is None:
        goal = house_rules.goal(table.rules)
    else:
        goal = msg("{time} left", time=clock(left)) if left else msg("time is up")
    return msg("Score: {score}; {goal}.", score=by_team(table.match.score, us), goal=goal)
