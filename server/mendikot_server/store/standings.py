"""Adding up one night's rounds and matches into ranked rows."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from mendikot_protocol.limits import MAX_STANDINGS
from mendikot_protocol.replies import PersonInfo, Standing, Standings
from mendikot_protocol.text import distinct
from mendikot_shared.rules import Result
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import Outcome

from .history import Player, Players, credited

MOST_ALIASES = 20  # for each row, which keeps the reply small

_RANKED_BY = ("games", "rounds", "mendikots", "whitewashes")
_COLUMNS: dict[str, str] = {Outcome.MENDIKOT: "mendikots", Outcome.WHITEWASH: "whitewashes"}


class Night:
    """It is given the night's rounds from the last to the first."""

    def __init__(self, ended: float, aliases: Mapping[PersonInfo, int]) -> None:
        """`aliases` gives each ID that has been merged, and the ID of the row that it is counted in."""
        self.began = self.ended = ended
        self._aliases = aliases
        self._merged = {alias.person: row for alias, row in aliases.items()}
        self._games = 0
        self._counts: dict[Player, Counter[str]] = defaultdict(Counter)
        self._names: dict[Player, tuple[bool, str]] = {}  # with whether it is the name of an alias
        self._first_played: dict[Player, float] = {}

    def count_round(self, finished: float, players: Players, result: Result) -> None:
        self.began = finished
        for seat, player, holder in credited(*players, self._merged):
            counts = self._counts[player]
            counts["rounds_played"] += 1
            if result.winner == team_of(seat):
                counts["rounds"] += 1
                if result.reason in _COLUMNS:
                    counts[_COLUMNS[result.reason]] += 1
            self._first_played[player] = finished
            # The latest name stands, but the row's own comes before that of anyone merged into it.
            is_alias = holder.person in self._merged
            if player not in self._names or is_alias < self._names[player][0]:
                self._names[player] = is_alias, holder.name

    def count_match(self, rounds: Sequence[Players], winner: int) -> None:
        """Count a match for each player for whom at least half of its rounds counted."""
        self._games += 1
        teams: dict[Player, Counter[int]] = defaultdict(Counter)
        for players in rounds:
            for seat, player, _ in credited(*players, self._merged):
                teams[player][team_of(seat)] += 1
        for player, played in teams.items():
            if 2 * played.total() >= len(rounds):
                self._counts[player]["games_played"] += 1
                self._counts[player]["games"] += played[winner] > played[1 - winner]

    def standings(self) -> Standings:
        # Namesakes are numbered in this order, so a newcomer never takes the name from whoever had it.
        players = sorted(self._names, key=lambda one: (isinstance(one, str), self._first_played[one], one))
        best = sorted(players, key=self._wins, reverse=True)[:MAX_STANDINGS]
        labels: dict[Player, str] = {}
        for player in filter(set(best).__contains__, players):
            labels[player] = distinct(self._names[player][1], labels.values())
        people = [self._wins(player) for player in best if isinstance(player, int)]
        rows = (self._row(player, labels[player], people) for player in best)
        return Standings(int(self.began), self._games, tuple(rows))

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
            aliases=tuple(alias for alias, row in self._aliases.items() if row == person)[-MOST_ALIASES:],
        )
