"""The rules of who is who, written apart from the server, to hold against all that it sends.

The referee is told what each connection does, and hears every reply. It predicts nothing. When a token gains
a hand or becomes someone, it looks for the yeses that the rules ask for, and notes a fault if they are not
there. It believes nothing that the server says about who may vote.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Board, Bye, Joined, Standings, State, You


class Yes(NamedTuple):
    token: str
    address: str
    screen: str
    is_own: bool  # whether it spoke for the person that was asked for


class Hand(NamedTuple):
    id: int | None  # None for a bot's
    token: str | None


@dataclass
class Asked:
    token: str
    kind: str
    person: int | None  # an ID of whoever's name or seat is asked for
    yeses: list[Yes] = field(default_factory=list)
    is_over: bool = False


class Referee:
    """A `line` is one connection: a `Tab` of `any_family`."""

    def __init__(self):
        self.faults, self.counted = [], Counter()
        self.ids = {}  # each token, and the ID that came with it
        self.people = {}  # each ID, and a mark that all of one person's share
        self.let_in_as = {}
        self.unconfirmed, self.owners, self.removed = set(), set(), set()  # of tokens
        self.forgotten = set()  # of IDs
        self.lines, self.awake, self.asked = set(), set(), {}
        self.with_code = self.lets_all_in = self._giving_way = None  # for the length of one request
        self._dealt_in, self._finished = set(), set()  # IDs, and the rounds seen to end
        self._has_played = set()
        self._moves = defaultdict(Counter)  # by round and ID, the share of a seat's moves made
        self._hands, self._last_token, self._waiting_as = {}, {}, {}
        self._replaced, self._spent, self._rankings = set(), [], {}

    def person(self, token):
        return self.people[self.ids[token]]

    def token_of(self, id_):
        return next(token for token, own in self.ids.items() if own == id_)

    def ids_of(self, person):
        return {id_ for id_, mark in self.people.items() if mark == person}

    def is_guest(self, line):
        return line in self._waiting_as

    def rounds_of(self, person):
        """Give the fewest and the most rounds that can have counted for a person."""
        ids = self.ids_of(person)
        least = sum(max(self._moves[key][id_] for id_ in ids) >= 0.5 for key in self._finished)
        return least, sum(sum(moves[id_] for id_ in ids) >= 0.49 for moves in self._moves.values())

    # What people do

    def moved(self, line, table):
        self._moves[table.match.id, table.match.round][line.person] += 1 / table.rules.tricks

    def votes(self, line, poll, yes):
        """Return how to take it back, if the server refuses it."""
        asked = self.asked[poll]
        if yes:
            asked.yeses.append(
                Yes(
                    line.token,
                    line.address,
                    line.screen,
                    self.speaks_for(line.token, self.people.get(asked.person)),
                )
            )
            self._giving_way = line if asked.yeses[-1].is_own else None
            return asked.yeses.pop
        was_over, asked.is_over = asked.is_over, True
        return lambda: setattr(asked, "is_over", was_over)

    def questions_for(self, id_):
        """List the questions that are this person's own to answer."""
        person = self.people.get(id_)
        about = (
            asked for asked in self.asked.values() if asked.person and self.people[asked.person] == person
        )
        return [asked for asked in about if self._is_awake(person, asked.token)]

    def owner_asks(self, request):
        match request:
            case ask.Merge(person=one, into=into):
                self.people |= dict.fromkeys(self.ids_of(self.people[one]), self.people[into])
            case ask.Part():
                self.part(request.person)
            case ask.LetIn():
                self.lets_all_in = True
            case ask.RemoveDevice():
                self.removed.add(self.token_of(request.device))
            case ask.ConfirmDevice():
                self.unconfirmed.discard(self.token_of(request.device))
            case ask.Forget():
                self.forgotten |= self.ids_of(self.people[request.person])
                self.removed |= set(map(self.token_of, self.forgotten))

    def part(self, id_):
        ids = self.ids_of(self.people[id_])
        leaving = {one for one in ids if id_ in (one, self.let_in_as.get(one))}
        if leaving != ids:
            self.people |= dict.fromkeys(leaving, object())
            self.let_in_as.pop(id_, None)
            self.unconfirmed.discard(self.token_of(id_))

    def goes(self, line):
        self.lines.discard(line)
        self.awake.discard(line)
        self._waiting_as.pop(line, None)

    # What the server says

    def hear(self, line, reply):
        match reply:
            case Joined():
                self._hear_joined(line, reply)
            case You():
                self._hear_you(line, reply.waiting)
            case State():
                self._hear_state(line, reply)
            case Board():
                self._dealt_in |= {seat.person for table in reply.tables for seat in table.seats}
                self._rankings[line, Board] = [(one.person, one.deals) for one in reply.ranking]
                self._check(
                    all(one.deals <= sum(reply.counted) for one in reply.ranking), "a deal counts twice"
                )
            case Standings():
                rows = (row for row in reply.rows if not row.bot)
                self._rankings[line, Standings] = [(row.person, row.rounds_played) for row in rows]
            case Bye(code="replaced") if line is not self._giving_way:
                self._replaced.add(line)  # it was still awake when whatever replaced it was decided
            case Bye():
                self.goes(line)

    def review(self, signs_in_as):
        """End a step. `signs_in_as` gives the ID of the person that the server takes a token for."""
        found = {token: signs_in_as(token) for token in self.ids}
        for token, id_ in found.items():
            self._check((id_ is None) == (token in self.removed), "a token is lost, or works when removed")
        changed = {
            token: id_ for token, id_ in found.items() if id_ and self.people[id_] != self.person(token)
        }
        allowed = {token: self._may_become(token, self.people[id_]) for token, id_ in changed.items()}
        for token, id_ in changed.items():
            self._became(token, id_, allowed[token])
        live = {token: id_ for token, id_ in found.items() if id_}
        self._check(len({*map(self.person, live)}) == len({*live.values()}), "one person has become two")
        for rows in set(map(tuple, self._rankings.values())):
            self._check_rows(rows)
        for asked in self.asked.values():
            is_for_own_place = asked.kind == "identity" and self.people[asked.person] == self.person(
                asked.token
            )
            if is_for_own_place and any(yes.is_own for yes in asked.yeses) and not asked.is_over:
                self.unconfirmed.discard(asked.token)
                asked.is_over = True
        for asked in self._spent:
            asked.is_over = True
        for line in self._replaced:
            self.goes(line)
        self._replaced, self._spent, self._rankings = set(), [], {}
        self.with_code = self.lets_all_in = self._giving_way = None

    def _hear_joined(self, line, joined):
        if joined.token not in self.ids:
            self.ids[joined.token], self.people[joined.person] = joined.person, object()
        if line not in self.lines and line.sits:
            self.awake.add(line)
        self.lines.add(line)
        if line.shows_key:
            self.owners.add(line.token)
            self.unconfirmed.discard(line.token)

    def _hear_you(self, line, waiting):
        if waiting and waiting.poll not in self.asked:
            for earlier in self.asked.values():  # its yeses do not carry over
                earlier.is_over |= (earlier.token, earlier.kind) == (line.token, waiting.kind)
            self.asked[waiting.poll] = Asked(line.token, waiting.kind, waiting.person)
        if waiting is None:
            self._waiting_as.pop(line, None)
        elif waiting.kind == "identity" and self.people[waiting.person] != self.person(line.token):
            self._waiting_as[line] = waiting.person

    def _hear_state(self, line, state):
        table = state.table
        self._check(state.seat is not None or not (state.view and state.view.hand), "a hand without a seat")
        if table.phase == "playing":
            self._dealt_in |= {seat.person for seat in table.seats}
            for number in range(len(table.seats)):
                self._check_hand(line, state, number)
        elif table.match and table.match.result:
            self._has_played |= {
                one for one, made in self._moves[table.match.id, table.match.round].items() if made
            }
            if not (table.policy and table.policy.duplicate):  # whose results are kept back for a while
                self._finished.add((table.match.id, table.match.round))
        if line.person in self.people:
            self._last_token[table.id, line.person] = self._last_token[line.person] = line.token

    def _check_hand(self, line, state, seat):
        table, id_ = state.table, state.table.seats[seat].person
        key = table.match.id, table.match.round, seat
        # An evening gives a latecomer a bot's seat, as it gives out every other.
        if key not in self._hands or (table.policy and self._hands[key].id is None):
            self._hands[key] = Hand(id_, self._last_token.get((table.id, id_)) or self._last_token.get(id_))
        hand = self._hands[key]
        if state.seat != seat:
            is_own = hand == (id_, line.token) and self.people[id_] == self.person(line.token)
            self._check(state.seat is not None or not is_own, "a token is kept from its own hand")
            return
        if hand.token != line.token:
            person = self.people.get(hand.id)
            others = (one.person for number, one in enumerate(table.seats) if one.person and number != seat)
            seated = {self.people[other] for other in others if other not in self.forgotten} - {person}
            how = self._consent(line.token, None if hand.id in self.forgotten else person, seated)
            self._check(how, f"{line.name} is given a hand without the yeses for it")
            self.counted[f"hands moved by {how}"] += 1
        self._hands[key] = Hand(id_, line.token)

    def _may_become(self, token, person):
        return (
            "the owner"
            if self.lets_all_in and not self._is_awake(person, token)
            else self._consent(token, person)
        )

    def _became(self, token, id_, how):
        person, own = self.people[id_], self.ids[token]
        self._check(how, "a token has become someone without the yeses for it")
        self._check(
            len(self.ids_of(self.people[own])) == 1, "someone other than the owner has joined two people"
        )
        self.people[own], self.let_in_as[own] = person, id_
        self._waiting_as = {
            line: id_ for line, id_ in self._waiting_as.items() if self.person(line.token) != person
        }
        self.counted[f"sign-ins by {how}"] += 1
        if how == "others":
            self.unconfirmed.add(token)

    def _consent(self, token, person, seated=None):
        """Say who allowed this, if anyone. `seated` is given for a hand, and `person` is None for a bot's."""
        if (token in self.owners or self.with_code == token) and not self._is_awake(person, token):
            return "the owner"
        lines = [line for line in self.lines if line.token == token]
        for asked in self.asked.values():
            is_about = self.people.get(asked.person) == person or (
                person is None and asked.person in self.forgotten
            )
            if asked.token == token and is_about and not asked.is_over:
                yeses = [yes for yes in asked.yeses if yes.token not in self.removed and yes.token != token]
                if how := self._judge(token, lines, yeses, person, seated):
                    self._spent.append(asked)
                    return how
        return None

    def _judge(self, token, lines, yeses, person, seated):
        if any(yes.is_own for yes in yeses):
            return "the person"
        if self._is_awake(person, token):
            return None
        if any(yes.token in self.owners for yes in yeses):
            return "the owner"
        yeses = [yes for yes in yeses if self.person(yes.token) != person]
        if seated:
            yeses = [yes for yes in yeses if self.person(yes.token) in seated]
        elif person is None:
            return None
        elif self.ids_of(person) & self._has_played:
            yeses = [yes for yes in yeses if self.ids_of(self.person(yes.token)) & self._dealt_in]
        wanted = min(2, len(seated)) if seated and person else 1
        is_apart = any(
            yes.address != line.address and yes.screen != line.screen for yes in yeses for line in lines
        )
        is_alone = person is None and self._are_at_one_screen(seated)
        return (
            "others"
            if len({self.person(yes.token) for yes in yeses}) >= wanted and (is_apart or is_alone)
            else None
        )

    def _are_at_one_screen(self, seated):
        screens = defaultdict(set)
        for line in self.lines:
            screens[line.screen].add(self.person(line.token))
        return len(seated) == 1 or any(seated <= people for people in screens.values())

    def speaks_for(self, token, person):
        return self.person(token) == person and token not in self.unconfirmed and token not in self.removed

    def _is_awake(self, person, asker):
        return any(line.token != asker and self.speaks_for(line.token, person) for line in self.awake)

    def _check_rows(self, rows):
        """Nobody has two rows, even as a guest, nor more rounds than they played."""
        guests = {self.person(line.token): self.people[id_] for line, id_ in self._waiting_as.items()}
        people = [self.people[id_] for id_, _ in rows]
        self._check(len({guests.get(one, one) for one in people}) == len(rows), "someone is ranked twice")
        for person, (_, rounds) in zip(people, rows, strict=True):
            self._check(rounds <= self.rounds_of(person)[1], "someone has rounds that they did not play")

    def _check(self, holds, fault):
        if not holds:
            self.faults.append(fault)
