"""The review in sentences and menus, for a front end that asks one thing at a time."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial

from mendikot_shared.rules import view_of
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.findings import TurningPoint

from ..core.dialogs import Choice, Menu
from ..table.hand import suits_held
from ..table.talk import plays_of
from ..text import Joint, TeamName, Text, Verbatim, listed, msg, sentences
from . import round_story
from .device import StudyContext
from .open_move import MoveOpener
from .retry import retry
from .review_scene import LOOK_DEEPER
from .review_state import ReviewState
from .turning_points import percent

_WHAT_NEXT = msg("What next?")


@dataclass(frozen=True)
class ReviewNarrator:
    study: StudyContext
    state: ReviewState
    opener: MoveOpener
    say: Callable[[Text], object]

    async def run(self) -> None:
        """Everything is told before anything is asked, so that a script needs no input."""
        state = self.state
        self.say(round_story.FAIR)
        await self._tell()
        while state.number + 1 < len(state.record.rounds):
            await self._turn_to(state.number + 1, state.seat)
        while True:
            ways = self._ways()
            menu = Menu(_WHAT_NEXT, (Choice(msg("Leave the review")), *ways), self.study.reminder())
            if not (index := await self.study.frontend.choose(menu)):
                return
            await list(ways.values())[index - 1]()

    def _ways(self) -> dict[Choice, Callable[[], Awaitable[None]]]:
        state = self.state
        step = Choice(
            msg("Step through round {number}", number=state.round_number), msg("with every hand open")
        )
        ways: dict[Choice, Callable[[], Awaitable[None]]] = {step: self._step_through}
        for point in state.points:
            label = msg("Try trick {number} again", number=point.trick + 1)
            again = partial(retry, self.study, state.round, point.number)
            ways[Choice(label, round_story.headline(point, state.round, state.someone_else))] = again
        ways[Choice(msg("Review another seat"))] = self._change_seat
        if len(state.record.rounds) > 1:
            ways[Choice(msg("Review another round"))] = self._change_round
        ways[Choice(msg("Why that move?"), msg("anyone's move, with every card ranked"))] = self._open_move
        if state.can_look_deeper:
            ways[Choice(LOOK_DEEPER, msg("slower, and surer of close moves"))] = self._look_deeper
        return ways

    async def _tell(self) -> None:
        state = self.state
        self.say(
            # Translators: {outcome} is like "Mango won: tens 3-1, tricks 7-6".
            msg(
                "Round {number}, for {name}. {outcome}.",
                number=state.round_number,
                name=state.round.names[state.seat],
                outcome=round_story.outcome(state.round.end),
            )
        )
        if state.progress is not None:
            self.say(msg("Thinking…"))
        review = await state.finished_review()
        chances = listed(map(percent, review.chances), Joint.COMMA)
        team = TeamName(team_of(review.seat))
        self.say(msg("{team}'s chances, trick by trick: {chances}.", team=team, chances=chances))
        for swing in review.swings:
            story = round_story.swing_story(swing, state.someone_else)
            self.say(sentences(msg("Trick {number}.", number=swing.trick + 1), story))
        for point in review.points:
            self._tell_point(point)
        if not review.points:
            self.say(round_story.no_points(state.has_doubts, state.someone_else))

    def _tell_point(self, point: TurningPoint) -> None:
        if point.good:
            opening = msg("Turning point, trick {number}, a good move.", number=point.trick + 1)
        else:
            opening = msg("Turning point, trick {number}, a mistake.", number=point.trick + 1)
        story = round_story.story(point, self.state.round, self.state.someone_else)
        self.say(sentences(opening, *(line.text for line in story)))

    async def _step_through(self) -> None:
        round_, names = self.state.round, self.state.round.names
        for number, trick in enumerate(round_.end.tricks):
            self.say(msg("Trick {number}.", number=number + 1))
            for seat, _ in trick.plays(round_.rules.players):
                view = view_of(round_.positions[round_.card_number(number, seat)], seat)
                suits = sentences(*suits_held(view, self.study.device.profile.preferences.sort))
                # Translators: {suits} is like "Spades: 9. Clubs: 10."
                self.say(msg("{name} held: {suits}", name=names[seat], suits=suits))
            self.say(sentences(plays_of(trick, names), round_story.trick_story(round_.after(number), names)))
            index = await self._choose(_WHAT_NEXT, (msg("Go on"), msg("Try it again from here"), msg("Stop")))
            if index == 1:
                await retry(self.study, round_, round_.card_number(number, self.state.seat))
            if index != 0:
                return

    async def _open_move(self) -> None:
        round_ = self.state.round
        tricks = (
            Choice(msg("Trick {number}", number=number), plays_of(trick, round_.names))
            for number, trick in enumerate(round_.end.tricks, 1)
        )
        trick = await self.study.frontend.choose(Menu(msg("Which trick?"), tuple(tricks)))
        if trick is not None:
            await self.opener.open(trick)

    async def _look_deeper(self) -> None:
        self.state.look_deeper()
        await self._tell()

    async def _change_seat(self) -> None:
        seat = await self._choose(msg("Whose round?"), map(Verbatim, self.state.round.names))
        if seat is not None:
            await self._turn_to(self.state.number, seat)

    async def _change_round(self) -> None:
        rounds = (msg("Round {number}", number=index + 1) for index in range(len(self.state.record.rounds)))
        number = await self._choose(msg("Which round?"), rounds)
        if number is not None:
            await self._turn_to(number, self.state.seat)

    async def _turn_to(self, number: int, seat: int) -> None:
        self.state.show_round(number, seat)
        await self._tell()

    async def _choose(self, question: Text, labels: Iterable[Text]) -> int | None:
        return await self.study.frontend.choose(Menu(question, tuple(map(Choice, labels))))
