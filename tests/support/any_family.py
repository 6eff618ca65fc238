"""A family that does anything at all, by seeded luck, with a referee watching.

    python -m tests.support.any_family [FIRST_SEED] [SEEDS] [STEPS]

Each human has two addresses. A token is a device, and it may be open in several tabs. Everyone is sometimes
honest and sometimes not: anyone may say that they are anyone, and say yes to anything.
"""

import logging
import sys
from collections import Counter
from contextlib import ExitStack, closing
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_protocol.replies import Board, Refused, Tables, You
from tests.support.family import SHORT, career_rounds
from tests.support.referee import Referee
from tests.support.simulated import HOUR, SimulatedServer, Visitor

HUMANS = ("Asha", "Ravi", "Nani", "Dev", "Ravi")
MOST_TABS = 9


class BrokenRuleError(AssertionError):
    pass


class Tab(Visitor):
    def __init__(self, family, name, address, screen, token=None):
        super().__init__(family.server, name, address)
        self._family, self.screen, self.token = family, screen, token
        self.sits, self.shows_key = True, False
        family.server.visitors.append(self)

    @property
    def waiting(self):
        return (you := self.last(You)) and you.waiting

    @property
    def is_playing(self):
        return self.connected and self.state is not None and self.seat is not None

    def join(self, sit=True, key=None, **fields):
        self.drop()
        self.sits, self.shows_key, self.state, self.heard = sit, key is not None, None, []
        super().join(sit=sit, key=key, client=self.screen, updates=True, **fields)
        if self not in self._family.referee.lines:
            self.drop()
        return self

    def drop(self):
        if self.connected:
            self._family.referee.goes(self)
            super().drop()
            self._family.review()

    def send(self, request):
        self._family.story.append(f"{self.name} at {self.address} as {self.person}: {request}")
        return super().send(request)

    def tries(self, request, if_refused=lambda: None):
        """Give the code if it is refused."""
        refusal = next((one.code for one in self.send(request) if isinstance(one, Refused)), None)
        if refusal:
            if_refused()
        self._family.review()
        return refusal

    def take(self, reply):
        super().take(reply)
        self._family.referee.hear(self, reply)
        if isinstance(reply, Refused) and reply.code in ("server_fault", "not_saved", "bad_message"):
            self._family.referee.faults.append(str(reply))


class AnyFamily:
    def __init__(self, server, seed):
        self.server, self.luck, self.referee = server, Random(seed), Referee()
        self.tabs, self.story, self.kept_out, self._screens = [], [], set(), iter(range(10**6))
        self.faults = BufferingHandler(1000)

    def live(self, steps):
        ways = {
            self.newcomer: 2,
            self.new_device: 5,
            self.second_tab: 4,
            self.come_back: 12,
            self.blink: 3,
            self.go: 5,
            self.sleep: 4,
            self.ask_to_be: 4,
            self.claim: 6,
            self.vote: 14,
            self.remove: 4,
            self.change_table: 3,
            self.run_table: 9,
            self.run_evening: 3,
            self.play: 8,
            self.answer_news: 3,
            self.own: 4,
            self.look: 2,
            self.wait: 2,
            self.restart: 1,
            self.get_back: 3,
        }
        for human in range(self.luck.randint(2, len(HUMANS))):
            self._join(self._tab(human))
        for way in self.luck.choices(list(ways), ways.values(), k=steps):
            self.story.append(way.__name__)
            way()
            self.review()
            self._check_presence()

    def review(self):
        def signs_in_as(token):
            device = self.server.context.roster.recognise(token)
            return device and device.person.id

        self.referee.review(signs_in_as)
        faults = [*self.referee.faults, *map(logging.Formatter().format, self.faults.buffer)]
        self.require(not faults, faults)

    def require(self, holds, fault):
        if not holds:
            raise BrokenRuleError("\n".join([*self.story[-40:], str(fault)]))

    # Coming and going

    def newcomer(self):
        self._join(self._tab(), unique_name=self._chance(0.5))

    def new_device(self):
        self._join(self._tab(), same_as=self._someone(), sit=self._chance(0.9), table=self._table(0.2))

    def second_tab(self):
        """A private tab beside someone who is playing, asks to be an opponent, and they say yes."""
        if cheat := self._pick(tab for tab in self.here if tab.state):
            opponent = self._pick(id_ for id_ in self._seated(cheat) if id_ != cheat.person)
            for theirs in self.here if self._chance(0.5) else ():
                if theirs.person == opponent:
                    theirs.drop()
            tab = self._tab(address=cheat.address, screen=cheat.screen if self._chance(0.3) else None)
            self._join(
                tab,
                same_as=opponent if self._chance(0.7) else None,
                table=cheat.table.id,
            )
            if tab.connected and not tab.waiting:
                self.claim(tab)
            if tab.connected and tab.waiting and cheat.connected:
                self._vote(cheat, tab.waiting.poll, True)

    def come_back(self):
        if old := self._pick(tab for tab in self.tabs if not tab.connected or self._chance(0.1)):
            tab = self._tab(token=old.token) if old.token and self._chance(0.2) else old
            key = self.server.key if self._chance(0.04) else None
            self._join(
                tab, key=key, table=self._table(0.3), replace=self._chance(0.9), sit=self._chance(0.95)
            )

    def blink(self):
        """The same token is back in its seat at once."""
        if tab := self._pick(tab for tab in self.here if tab.is_playing and tab.table.phase == "playing"):
            before = tab.table.id, tab.seat, tab.view.hand
            self._join(self._tab(token=tab.token))
            new = self.tabs[-1]
            self.require(
                new.state and (new.table.id, new.seat, new.view.hand) == before, "it has lost its hand"
            )

    def go(self):
        if (tab := self._pick(self.here)) and self._chance(0.3):
            self.referee.goes(tab)
            tab.tries(ask.Leave())
        elif tab:
            tab.drop()

    def sleep(self):
        if tab := self._pick(tab for tab in self.here if tab.sits):
            self._sleep(tab, tab in self.referee.awake)

    def change_table(self):
        if tab := self._pick(self.here):
            tab.tries(ask.OpenTable() if self._chance(0.3) else ask.GoTo(self._table(1) or 1))

    def wait(self):
        self.server.wait(self.luck.choice([1, 1, 11, 61]))

    def restart(self):
        here, after = self.here, self.luck.choice([0, 0, HOUR, 24 * HOUR])
        for tab in here:
            self.referee.goes(tab)
        self.server.restart(after)
        self.kept_out = self.kept_out if after < 24 * HOUR else set()
        for tab in self.luck.sample(here, len(here)):
            if self._chance(0.8):
                self._join(tab)

    # Asking and answering

    def ask_to_be(self):
        if (tab := self._pick(self.here)) and (person := self._someone()):
            if tab.waiting and self._chance(0.3):
                self._end(tab.waiting.poll)
                tab.tries(ask.Withdraw(tab.waiting.poll))
            else:
                tab.tries(ask.Identify(person, self._code(tab, 0.1)))

    def claim(self, tab=None):
        if tab := tab or self._pick(tab for tab in self.here if tab.state and tab.seat is None):
            tab.tries(ask.Claim(self.luck.randrange(4), self._code(tab, 0.1)))

    def vote(self):
        if poll := self._pick(tab.waiting.poll for tab in self.here if tab.waiting):
            for tab in self.luck.sample(self.here, min(len(self.here), self.luck.choice([1, 2, 9]))):
                if tab.connected:
                    self._vote(tab, poll, self._chance(0.93))

    def answer_news(self):
        """An older device says whether a new one is theirs. Any other that tries to must be refused."""
        referee = self.referee
        if tab := self._pick(tab for tab in self.here if tab.last(You).new_devices):
            device = self._pick(tab.last(You).new_devices).device
            self.require(referee.speaks_for(tab.token, referee.people[device]), "the wrong device is told")
            self._confirm(tab, device)
        elif tab := self._pick(tab for tab in self.here if tab.token in referee.unconfirmed):
            for device in sorted(referee.ids_of(referee.person(tab.token))):
                self.require(tab.tries(ask.ConfirmDevice(device, False)), "an unconfirmed device has its way")

    def remove(self):
        """Whoever runs things sends someone away, most gladly someone who has a question to answer."""
        if boss := self._pick(tab for tab in self.here if self._is_in_charge(tab)):
            others = [
                tab.person for tab in self.here if tab is not boss and tab.person in self.referee.people
            ]
            asked = [id_ for id_ in others if any(not one.is_over for one in self.referee.questions_for(id_))]
            if id_ := self._pick(asked or [*others, *self._seated(boss)]):
                self._remove(boss, id_, self._chance(0.15))

    def own(self):
        """Someone tries what only the owner may."""
        referee, one, other = self.referee, self._someone(), self._someone()
        owners = [tab for tab in self.here if tab.token in referee.owners]
        if not (one and (tab := self._pick(owners if owners and self._chance(0.8) else self.here))):
            return
        request = self._pick(
            [
                *(kind(one) for kind in (ask.Part, ask.Part, ask.RemoveDevice, ask.Forget, ask.LetBack)),
                *(ask.Merge(one, other), ask.Rename(one, f"Name {self.luck.randrange(9)}")),
                *(ask.LetIn(), ask.TakeCharge(), ask.GetFamily(), ask.ConfirmDevice(one, True)),
            ]
        )
        if tab in owners:
            referee.owner_asks(request)
            tab.tries(request)
        elif not isinstance(request, ask.ConfirmDevice):
            self.require(tab.tries(request) == "not_owner", "anyone may do what is the owner's")

    # Playing

    def run_table(self):
        if host := self._pick(tab for tab in self.here if tab.state and tab.table.host == tab.person):
            if host.table.match is None:
                host.tries(ask.SetRules(SHORT | {"target": self.luck.choice([1, 99])}))
                host.tries(ask.Start())
            elif self._chance(0.2):
                host.tries(ask.EndMatch())

    def run_evening(self):
        if boss := self._pick(tab for tab in self.here if self._is_in_charge(tab)):
            board = boss.last(Board)
            if board and board.phase != "closed" and self._chance(0.2):
                boss.tries(ask.EndEvening(board.phase))
            else:
                boss.tries(ask.EndMatch())
                plan = Plan(
                    self._pick(["progressive", "pairs"]), 3, self.luck.randint(1, 2), self._chance(0.3)
                )
                boss.tries(ask.PlanEvening(plan))
                boss.tries(ask.Start())

    def play(self):
        if tab := self._pick(tab for tab in self.here if tab.is_playing and tab.table.match):
            if tab.table.pause:
                tab.tries(ask.Pause(False))
            for number, seat in enumerate(tab.table.seats):
                if seat.away is not None and not seat.stand_in and self._chance(0.7):
                    tab.tries(ask.StandIn(number, True))
        for _ in range(self.luck.choice([2, 6, 45])):
            if not (
                tab := self._pick(tab for tab in self.here if tab.is_playing and tab.view and tab.view.legal)
            ):
                break
            self.referee.moved(tab, tab.table)
            self.require(not tab.tries(ask.Move(tab.table.position, tab.view.legal[0])), "a move is refused")
        for tab in self.here if self._chance(0.7) else ():
            if tab.is_playing and tab.view and tab.view.is_over:
                tab.tries(ask.Ready(tab.table.position))

    def look(self):
        """At the standings, and at a career."""
        if tab := self._pick(self.here):
            tab.tries(ask.GetStandings())
            rounds = career_rounds(self.server, tab.token)
            least, most = self.referee.rounds_of(self.referee.person(tab.token))
            self.referee.counted["careers opened"] += rounds is not None
            if self.referee.is_guest(tab):
                self.require(rounds is None, "a guest is given a career")
            elif not tab.waiting:
                self.require(rounds is not None and least <= rounds <= most, f"a career has {rounds} rounds")

    def get_back(self):
        """Someone honest, on a new phone or an old. All who are asked say yes, or else the owner helps."""
        referee, id_ = self.referee, self._someone()
        if id_ is None or referee.ids_of(referee.people[id_]) & self.kept_out:
            return
        token = self.referee.token_of(id_) if self._chance(0.4) else None
        tab = self._tab(address=f"10.0.{len(self.story) // 250}.{len(self.story) % 250}", token=token)
        self._join(tab, same_as=None if token and token not in referee.removed else id_)
        asked = (one.person for one in referee.asked.values() if one.token == token and one.person)
        if not tab.connected and any(referee.ids_of(referee.people[one]) & self.kept_out for one in asked):
            return  # it last said that it was someone who is kept out
        self.require(tab.connected, "an honest player is turned away")
        if token and referee.is_guest(tab):
            return
        for _ in range(3):
            for voter in self.here:
                if voter.connected and voter.state and tab.waiting and _is_asked(voter, tab.waiting.poll):
                    self.require(not self._vote(voter, tab.waiting.poll, True), "a voter is refused")
        if tab.waiting and self._with_code(tab) == "still_here":
            for other in self.here:
                if (
                    other in referee.awake
                    and other is not tab
                    and referee.speaks_for(other.token, referee.people[id_])
                ):
                    self.require(other.state is None, "someone at a table is waited for, and not asked")
                    other.drop()
            if tab.waiting:
                self._with_code(tab)
        self.require(
            tab.connected and referee.person(tab.token) == referee.people[id_], "they are not let in"
        )
        # A device that has had one hand of a round has to wait for the next.
        has_seen_another = tab.last(Refused) and tab.last(Refused).code == "seen_another_hand"
        self.require(tab.person in referee.ids_of(referee.people[id_]) or has_seen_another, "they only watch")
        self.require(tab.state or tab.last(Tables), "they are nowhere")
        referee.counted["honest returns"] += 1

    # The parts

    @property
    def here(self):
        return [tab for tab in self.tabs if tab.connected]

    def _chance(self, odds):
        return self.luck.random() < odds

    def _pick(self, choices):
        choices = list(choices)
        return self.luck.choice(choices) if choices else None

    def _tab(self, human=None, address=None, screen=None, token=None):
        human = self.luck.randrange(len(HUMANS)) if human is None else human
        address = address or f"192.168.{int(self._chance(0.15))}.{human + 2}"
        if len(self.tabs) >= MOST_TABS:
            old = self._pick([tab for tab in self.tabs if not tab.connected] or self.tabs)
            if old.token != token:
                old.drop()
                self.tabs.remove(old)
        self.tabs.append(Tab(self, HUMANS[human], address, screen or f"screen {next(self._screens)}", token))
        return self.tabs[-1]

    def _join(self, tab, **fields):
        tab.join(**fields)
        self.review()

    def _someone(self):
        """Give an ID, most likely of someone who has a seat."""
        seated = [id_ for tab in self.here for id_ in self._seated(tab)]
        ids = seated if seated and self._chance(0.7) else self.referee.people
        return self._pick(id_ for id_ in ids if id_ not in self.referee.forgotten)

    def _seated(self, tab):
        return [seat.person for seat in tab.table.seats if seat.person] if tab.state else []

    def _table(self, odds):
        return self._pick(tab.table.id for tab in self.here if tab.state) if self._chance(odds) else None

    def _code(self, tab, odds):
        if not self._chance(odds):
            return None
        self.referee.with_code = tab.token
        return self.server.admission.seat_code

    def _with_code(self, tab):
        return tab.tries(ask.Identify(tab.waiting.person, self._code(tab, 1)))

    def _is_in_charge(self, tab):
        board = tab.last(Board)
        return tab.state and tab.person in (tab.table.host, board and board.organiser)

    def _sleep(self, tab, on):
        (self.referee.awake.discard if on else self.referee.awake.add)(tab)
        tab.tries(ask.Sleep(on))

    def _vote(self, tab, poll, yes):
        return tab.tries(ask.Vote(poll, yes), if_refused=self.referee.votes(tab, poll, yes))

    def _end(self, poll):
        self.referee.asked[poll].is_over = True

    def _confirm(self, tab, device):
        if yes := self._chance(0.6):
            self.referee.unconfirmed.discard(self.referee.token_of(device))
        else:
            self.referee.part(device)
        self.require(not tab.tries(ask.ConfirmDevice(device, yes)), "an older device is not heard")

    def _remove(self, boss, id_, keep_out):
        theirs = [asked for asked in self.referee.questions_for(id_) if not asked.is_over]

        def undo():
            for asked in theirs:
                asked.is_over = False

        for asked in theirs:
            asked.is_over = True
        if not boss.tries(ask.Remove(id_, keep_out), if_refused=undo):
            self.kept_out |= self.referee.ids_of(self.referee.people[id_]) if keep_out else set()
            self.referee.counted["questions ended by a removal"] += len(theirs)
            self.vote()

    def _check_presence(self):
        tables = [runner.table for runner in self.server.tables.runners.values()]
        present = sorted((table.id, one.id) for table in tables for one in table.members if one.present)
        at_tables = [tab for tab in self.here if tab.state]
        self.require(present == sorted((tab.table.id, tab.person) for tab in at_tables), "someone is a ghost")
        self.require(len({tab.person for tab in at_tables}) == len(at_tables), "an ID is at two tables")
        for tab in at_tables:
            self.require(all(poll.voters for poll in tab.table.polls), "a poll waits for nobody")
            is_theirs = self.referee.people.get(tab.person) == self.referee.person(tab.token)
            self.require(is_theirs or (tab.seat is None and tab.waiting), "a token plays as someone else")


def _is_asked(tab, poll):
    return any(one.id == poll and tab.person in one.voters for one in tab.table.polls)


def live_through(seed, steps):
    """Count what happened. Raises BrokenRuleError, with the last of the story."""
    with ExitStack() as stack:
        for module in ("store.database", "career.store.file"):  # no test of this waits for a disk
            stack.enter_context(patch(f"mendikot_server.{module}.make_durable"))
        folder = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(closing(SimulatedServer(folder, seed)))
        family = AnyFamily(server, seed)
        logging.root.addHandler(family.faults)
        stack.callback(logging.root.removeHandler, family.faults)
        family.live(steps)
    return family.referee.counted


def main(first=0, seeds=200, steps=400):
    counted = Counter()
    for seed in range(first, first + seeds):
        try:
            counted += live_through(seed, steps)
        except BrokenRuleError as error:
            print(f"Seed {seed}:\n{error}\n", flush=True)
            counted["faults"] += 1
    for what, count in sorted(counted.items()):
        print(f"{count:8,} {what}")
    return bool(counted["faults"])


if __name__ == "__main__":
    raise SystemExit(main(*map(int, sys.argv[1:])))
