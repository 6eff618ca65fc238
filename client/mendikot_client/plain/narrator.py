"""The game told in words, one event to a line."""

from collections.abc import Iterator
from itertools import groupby

from mendikot_protocol.replies import State, TableInfo
from mendikot_shared.rules import View
from mendikot_shared.rules.cards import suit_of
from mendikot_shared.rules.notation import RANK_NAMES
from mendikot_shared.rules.position import team_of

from .. import banners
from ..hand import arranged
from ..session import Session
from ..words import news, options, pages, results, talk
from ..words.terms import TEAM_NAMES, by_team, clock, counted, face, faces, listed, suit_name


def suits_held(view: View, sort: str) -> list[str]:
    return [
        f"{suit_name(suit).capitalize()}: {', '.join(RANK_NAMES[card[0]] for card in held)}."
        for suit, held in groupby(arranged(view, sort), suit_of)
    ]


class Narrator:
    """Tells only what is public, except in `turn`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lobby: list[str] = []
        self._stage: object = None
        self._polls: list[int] = []

    def tell(self, state: State) -> Iterator[str]:
        table, view = state.table, state.view
        names = [
            f"{seat.name}'s bot" if seat.stand_in and not self._session.coach else seat.name
            for seat in table.seats
        ]
        if view is None or table.match is None:
            lobby, self._stage = self._describe_lobby(table), None
            yield from (line for line in lobby if line not in self._lobby)
            self._lobby = lobby
            return
        self._lobby = []
        stage = table.match.id, table.match.round, table.phase
        new, self._stage = stage != self._stage, stage
        if coach := self._session.coach:
            if new and table.phase == "playing":
                yield f"{coach.heading}. {self._teams(table)}"
                yield f"Tens: {by_team(view.tens_won)}. Tricks: {by_team(view.tricks_won)}."
                yield from filter(None, [talk.plays_of(view.trick, names)])
            new = False  # practice has no rounds and no score
        if new and table.phase == "playing":
            yield f"Round {table.match.round}. {self._score(table)} {self._teams(table)}"
            if view.trick.cards and all(event.kind != "moved" for event in state.events):
                yield talk.plays_of(view.trick, names)
        yield from filter(None, (news.move_news(event, view, names) for event in state.events))
        polls = [poll.id for poll in table.polls]
        if polls and polls != self._polls and not self._session.poll:
            yield banners.waiting_on(state)
        self._polls = polls
        if new and (result := table.match.result):
            yield f"{results.headline(result, view.rules).rstrip('!')}. {results.reason(result, view.rules)}"
            yield self._score(table)
            if (winner := table.match.winner) is None:
                yield results.next_deal(result, view.dealer, names)
            else:
                yield f"{results.match_headline(winner, table.match.score)}."
                yield results.congratulation(winner, names)

    def turn(self, table: TableInfo, view: View) -> Iterator[str]:
        """For the person to move, with their cards."""
        session, names = self._session, self._session.names
        assert table.match
        trump = f"{suit_name(view.trump.suit).capitalize()} are trump." if view.trump else "No trump yet."
        where = "Trick" if session.coach else f"Round {table.match.round}, trick"
        yield f"{where} {len(view.tricks) + 1}. {trump}"
        if view.pile.seat is not None:
            pile = (
                f"The pile has {counted(view.pile.tricks, 'trick')} and {faces(view.pile.tens) or 'no ten'}"
            )
            yield f"{pile}; {names[view.pile.seat]} won the last."
        if session.shared and view.trick.cards:
            yield talk.plays_of(view.trick, names)
        if (ahead := view.trick.winner) is not None:
            partner = team_of(ahead) == team_of(view.seat or 0)
            yield f"{names[ahead]}{', your partner,' if partner else ''} is winning."
        if session.storage.preferences.memory_aid:
            yield from pages.memory_lines(view, names)
        if table.match.decided:
            yield "The points are decided. Type finish to skip to the end of the round."
        yield f"Your turn, {session.me.name}. {read_hand(view, session.storage.preferences.sort)}"

    def _describe_lobby(self, table: TableInfo) -> list[str]:
        session = self._session
        lines = [f"Lobby. {options.in_brief(table.rules)}.", self._teams(table)]
        if table.onlookers:
            lines.append(f"Watching: {listed(onlooker.name for onlooker in table.onlookers)}.")
        lines += filter(None, [banners.crowding(session)])
        if session.party.links[0].addresses:
            lines.append(f"To join, run mendikot-client {session.invitations[0]}")
        return lines if session.host else [*lines, f"{news.host_name(table)} will start the game."]

    def _teams(self, table: TableInfo) -> str:
        names = [seat.name + (f" ({seat.level} bot)" if seat.person is None else "") for seat in table.seats]
        return " ".join(f"{TEAM_NAMES[team]}: {listed(names[team::2])}." for team in (0, 1))

    def _score(self, table: TableInfo) -> str:
        assert table.match
        left = table.match.seconds_left
        goal = options.goal(table.rules) if left is None else f"{clock(left)} left" if left else "time is up"
        return f"Score: {by_team(table.match.score)}; {goal}."


def read_hand(view: View, sort: str) -> str:
    suits = suits_held(view, sort)
    return " ".join([*suits, f"You hid {face(view.hidden)}."] if view.hidden else suits)
