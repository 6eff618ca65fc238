"""The review of a round, line by line."""

from collections.abc import Awaitable, Callable
from functools import partial

from mendikot_shared.rules import view_of

from ..front import Choice
from ..study.retry import retry
from ..study.review import Study
from ..words import review as words
from ..words import talk
from ..words.terms import spoken
from .narrator import suits_held


class PlainReview:
    def __init__(self, study: Study, say: Callable[[str], None]) -> None:
        self._study, self._say = study, say

    async def run(self) -> None:
        """Everything is told before anything is asked, so that a script needs no input."""
        study = self._study
        self._say(words.FAIR)
        for number in range(study.number, len(study.record.rounds)):
            study.number = number
            await self._tell()
        while True:
            ways = self._ways()
            index = await study.front.choose(
                "What next?", [Choice("Leave the review"), *ways], study.summons()
            )
            if not index:
                return
            await list(ways.values())[index - 1]()

    def _ways(self) -> dict[Choice, Callable[[], Awaitable[None]]]:
        study = self._study
        ways: dict[Choice, Callable[[], Awaitable[None]]] = {
            Choice(f"Step through round {study.number + 1}", "with every hand open"): self._step_through
        }
        for point in study.review.points if study.review else ():
            ways[Choice(f"Try trick {point.trick + 1} again", spoken(words.headline(point), ""))] = partial(
                retry, study, point.number
            )
        ways[Choice("Review another seat")] = self._change_seat
        if len(study.record.rounds) > 1:
            ways[Choice("Review another round")] = self._change_round
        return ways

    async def _tell(self) -> None:
        study = self._study
        self._say(
            f"Round {study.number + 1}, for {study.names[study.seat]}. {words.outcome(study.round.end)}."
        )
        if study.review is None:
            self._say("Thinking…")
        review = await study.work()
        self._say(words.course(review))
        for point in review.points:
            story = " ".join(text for text, _ in words.story(point, study.names))
            kind = "a good move" if point.good else "a mistake"
            self._say(f"Turning point, trick {point.trick + 1}, {kind}. {story}")
        if not review.points:
            self._say(words.NO_POINTS)

    async def _step_through(self) -> None:
        study, round_ = self._study, self._study.round
        for number, trick in enumerate(round_.end.tricks):
            self._say(f"Trick {number + 1}.")
            for seat, _ in trick.plays(round_.rules.players):
                view = view_of(round_.positions[round_.card_number(number, seat)], seat)
                self._say(
                    f"{study.names[seat]} held: {' '.join(suits_held(view, study.storage.preferences.sort))}"
                )
            self._say(
                f"{talk.plays_of(trick, study.names)} {words.trick_story(round_.after(number), study.names)}"
            )
            choices = [Choice("Go on"), Choice("Try it again from here"), Choice("Stop")]
            index = await study.front.choose("What next?", choices)
            if index == 1:
                await retry(study, round_.card_number(number, study.seat))
            if index != 0:
                return

    async def _change_seat(self) -> None:
        study = self._study
        if (
            seat := await study.front.choose("Whose round?", [Choice(name) for name in study.names])
        ) is not None:
            study.seat = seat
            await self._tell()

    async def _change_round(self) -> None:
        study = self._study
        choices = [Choice(f"Round {number + 1}") for number in range(len(study.record.rounds))]
        if (number := await study.front.choose("Which round?", choices)) is not None:
            study.number = number
            await self._tell()
