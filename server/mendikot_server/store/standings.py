"""Adding up one night's rounds and matches into ranked rows."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from mendikot_protocol.limits import MAX_STANDINGS
from mendikot_protocol.people import PersonInfo
from mendikot_protocol.replies import Standing, Standings
from mendikot_protocol.text import name_key, numbered
from mendikot_shared.rules import Result
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import Outcome

from .history import Player, Players, credited
from .people import Links

MOST_ALIASES = 20  # for each row, which keeps the reply small

_RANKED_BY = ("games", "rounds", "mendikots", "whitewashes")
_COLUMNS: dict[str, str] = {Outcome.MENDIKOT: "mendikots", Outcome.WHITEWASH: "whitewashes"}


class Night:
    """It is given the night's rounds from the last to the first."""

    def __init__(self, ended: float, people: Links) -> None:
        self.began = self.ended = ended
        self.people, self._merged = people, people.merged
        self.ids: set[int] = set()  # all that held a seat or made a move
        self._games = 0
        self._counts: dict[Player, Counter[str]] = defaultdict(Counter)
        self._names: dict[Player, str] = {}
        self._first_played: dict[Player, float] = {}

    def count_round(self, finished: float, players: Players, result: Result) -> None:
        self.began = finished
        self._note(players)
        for seat, player, holder in credited(*players, self._merged):
            counts = self._counts[player]
            counts["rounds_played"] += 1
            if result.winner == team_of(seat):
                counts["rounds"] += 1
                if result.reason in _COLUMNS:
                    counts[_COLUMNS[result.reason]] += 1
            self._first_played[player] = finished
            # Only a bot, or someone who has been forgotten, has no name in the roster.
            in_roster = self.people.names.get(player) if isinstance(player, int) else None
            self._names.setdefault(player, in_roster or holder.name)

    def count_match(self, rounds: Sequence[Players], winner: int) -> None:
        """Count a match for each player for whom at least half of its rounds counted. It may be LEVEL."""
        self._games += 1
        teams: dict[Player, Counter[int]] = defaultdict(Counter)
        for players in rounds:
            self._note(players)
            for seat, player, _ in credited(*players, self._merged):
                teams[player][team_of(seat)] += 1
        for player, played in teams.items():
            if 2 * played.total() >= len(rounds):
                self._counts[player]["games_played"] += 1
                self._counts[player]["games"] += 2 * played[winner] > played.total()

    def standings(self) -> Standings:
        # Namesakes are numbered in this order, so a newcomer never takes the name from whoever had it.
        ranked = self.people.ranked([player for player in self._names if isinstance(player, int)])
        players = sorted(
            (player for player in self._names if isinstance(player, str) or player in ranked),
            key=lambda one: (isinstance(one, str), self._first_played[one], one),
        )
        best = sorted(players, key=self._wins, reverse=True)[:MAX_STANDINGS]
        labels: dict[Player, str] = {}
        taken: set[str] = set()
        for player in filter(set(best).__contains__, players):
            labels[player] = numbered(self._names[player], taken)
            taken.add(name_key(labels[player]))
        people = [self._wins(player) for player in best if isinstance(player, int)]
        rows = (self._row(player, labels[player], people) for player in best)
        return Standings(int(self.began), self._games, tuple(rows))

    def _note(self, players: Players) -> None:
        self.ids.update([one.person for one in players.holders if one.person])
        self.ids.update([one.person for one in players.movers if one.person])

    def _wins(self, player: Player) -> list[int]:
        return [self._counts[player][column] for column in _RANKED_BY]

    def _row(self, player: Player, label: str, people: list[list[int]]) -> Standing:
        counts = self._counts[player]
        person = player if isinstance(player, int) else None
        return Standing(
            label,
            person is None,
            games=counts["games"],
            rounds=counts["rounds"],
            mendikots=counts["mendikots"],
            whitewashes=counts["whitewashes"],
            games_played=counts["games_played"],
            rounds_played=counts["rounds_played"],
            rank=None if person is None else people.index(self._wins(player)) + 1,
            person=person,
            face="" if person is None else self.people.faces.get(person, ""),
            aliases=tuple(
                PersonInfo(alias, self.people.names[alias])
                for alias, row in self._merged.items()
                if row == person
            )[-MOST_ALIASES:],
        )
