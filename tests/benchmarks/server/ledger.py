"""The soak's evidence: what the clients saw and did, held against what the server saved."""

from collections import Counter, defaultdict

from msgspec import json

from mendikot_server.store.database import reading
from mendikot_shared.rules import Deal, IllegalMoveError, Rules, play, start, view_of

_MOVES = "SELECT move, mover, person FROM moves WHERE match = ? AND round = ? ORDER BY number"
_UNDOS = "SELECT position, person, move FROM assists WHERE match = ? AND round = ? AND kind = 'undone'"


class Ledger:
    """All but `people` are by (match, round)."""

    def __init__(self):
        self.shown = defaultdict(set)  # (position, view)
        self.sent = defaultdict(set)  # (person, view, move)
        self.undos_asked = defaultdict(set)  # (person, position)
        self.people = defaultdict(set)  # by match alone: the seats that are not bots'
        self.take_overs = 0
        self.faults = []

    def audit(self, database, only_shown=False):
        """Count what was saved. Whatever does not add up goes into `faults`."""
        query = "SELECT match, number, deal, rules FROM rounds JOIN matches ON id = match"
        counted = Counter({"seats taken over": self.take_overs})
        with reading(database) as sql:
            saved = {
                (match, number): start(json.decode(rules, type=Rules), json.decode(deal, type=Deal))
                for match, number, deal, rules in sql.execute(query).fetchall()
            }
            self.faults += [f"round {key} was shown and is lost" for key in self.shown.keys() - saved.keys()]
            for key, dealt in saved.items():
                if only_shown and key not in self.shown:
                    continue
                moves, undos = (sql.execute(query, key).fetchall() for query in (_MOVES, _UNDOS))
                self._audit_views(key, self._audit_moves(key, dealt, moves), undos)
                counted.update({"rounds saved": 1, "moves saved": len(moves), "undos saved": len(undos)})
                counted["views checked"] += len(self.shown[key])
        return counted

    def _audit_moves(self, key, round_, moves):
        """Return each position of the round."""
        positions = [round_]
        for move, mover, person in moves:
            seat = round_.to_move
            if seat not in self.people[key[0]]:
                if mover != "bot":
                    self.faults.append(f"round {key}: a bot's {move} is saved as made by a {mover}")
            elif mover != "person" or (person, view_of(round_, seat), move) not in self.sent[key]:
                self.faults.append(f"round {key}: {mover} {person} never sent {move} at that position")
            positions.append(round_ := play(round_, move))
        return positions

    def _audit_views(self, key, positions, undos):
        for position, person, _ in undos:
            if (person, position - 1) not in self.undos_asked[key]:
                self.faults.append(f"round {key}: person {person} never asked to undo at {position - 1}")
        seats = [None, *range(positions[0].rules.players)]
        saved = {view_of(position, seat) for position in positions for seat in seats}
        strays = [
            view
            for shown_at, view in self.shown[key]
            if view not in saved
            if not _was_undone(view, positions, [move for at, _, move in undos if at > shown_at])
        ]
        if strays:
            self.faults.append(f"round {key}: {len(strays)} views shown are of no saved position")


def _was_undone(view, positions, later_undos):
    """Tell whether a view follows from the earliest saved position that a later undo went back to."""
    if not later_undos or min(later_undos) >= len(positions):
        return False
    round_ = positions[min(later_undos)]
    cards = [card for trick in (*view.tricks, view.trick) for card in trick.cards]
    try:
        for card in cards[round_.played :]:
            round_ = play(round_, card)
    except IllegalMoveError:
        return False
    return view_of(round_, view.seat) == view
