"""Practising your mistakes. A turning point comes back until it is answered right at the first attempt."""

import asyncio

from mendikot_shared.rules import Move, View

from ..core.actions import Action, ActionContext
from ..core.dialogs import Page, Paragraph
from ..core.offers import ActionId, Group, Offer
from ..core.session.turns import Remark
from ..study.device import StudyContext
from ..study.open_round import OpenRound
from ..study.practice import GO_ON, SHOW_ANSWER, TRIES, PracticeGuide, only, practice
from ..study.turning_points import story
from ..table.talk import task
from ..text import BotName, Day, Text, Tone, move_name, msg, plural, sentences
from .careers import Career
from .values import Puzzle

AT_A_SITTING = 5

_TITLE = msg("Practise your mistakes")
_LEAVE = Offer(ActionId.LEAVE, msg("Stop practising"), "quit", back=True, group=Group.LEAVE)


async def practise(study: StudyContext, career: Career) -> None:
    puzzles, solved = await career.puzzles(AT_A_SITTING), 0
    for number, puzzle in enumerate(puzzles, 1):
        heading = msg("Puzzle {number} of {count}", number=number, count=len(puzzles))
        round_ = OpenRound(puzzle.rules, puzzle.record)
        position = round_.positions[puzzle.mistake.point.number]
        assert position.to_move is not None
        seat = position.to_move
        names = [name if place == seat else BotName(name) for place, name in enumerate(round_.names)]
        async with practice(study._replace(pace=None), position, seat, names, _never) as context:
            await (guide := _PuzzleGuide(context, career, puzzle, heading)).run()
        if not guide.goes_on:
            return
        solved += not guide.missed
    await study.frontend.show(Page(_TITLE, (Paragraph(_how_it_went(solved, len(puzzles))),)))


def _how_it_went(solved: int, count: int) -> Text:
    if not count:
        return msg("No puzzle is waiting. When a move of yours clearly costs points, it comes back here.")
    right = plural("You solved {solved} of {count} puzzle.", "You solved {solved} of {count} puzzles.", count)
    return sentences(
        right.fill(solved=solved), msg("What you missed will come back.") if solved < count else None
    )


async def _never(_: View) -> Move:
    """The other seats stay as they are, since only the one move is asked for."""
    return await asyncio.Future[Move]()


class _PuzzleGuide(PracticeGuide):
    """A wrong answer is never sent to the table."""

    def __init__(self, context: ActionContext, career: Career, puzzle: Puzzle, heading: Text) -> None:
        super().__init__(context)
        self.heading, self.missed = heading, False
        self._career, self._puzzle, self._point = career, puzzle, puzzle.mistake.point
        self._tries: list[Move] = []
        self._answer_shown = False
        self._asked: View | None = None  # the view in which the right answer was given

    @property
    def holding(self) -> bool:
        """An unfinished trick is left in sight, unless the same seat is to move again."""
        view = self.session.turns.view if self._asked else None
        return view is not None and view != self._asked and bool(view.legal or not view.trick.cards)

    @property
    def suggestion(self) -> Move | None:
        return self._point.other if self._answer_shown and not self._asked else None

    @property
    def remark(self) -> Remark | None:
        view, tries, point = self.session.turns.view, self._tries, self._point
        why = next(line.text for line in story(point, self.session.names) if line.tone is Tone.GOOD)
        if self._asked and tries[-1] != point.other:
            also = msg("Yes. {move:cap} is about as good as {best}.")
            return Remark(also.fill(move=move_name(tries[-1]), best=move_name(point.other)), Tone.GOOD)
        if self._asked:
            return Remark(sentences(None if self._answer_shown else msg("Yes!"), why), Tone.GOOD)
        if self._answer_shown:
            return Remark(why, Tone.TURN, len(tries))
        if tries:
            again = (
                msg("That is what you did then.") if tries[-1] == point.played else msg("There is better.")
            )
            return Remark(sentences(again, msg("Try again.")), Tone.WARN, len(tries))
        find = msg("{day}: you had a better move here. Find it.", day=Day(self._puzzle.finished))
        return Remark(sentences(find, task(view)), Tone.TURN) if view and view.legal else None

    def allows(self, move: Move) -> bool:
        self._tries.append(move)
        if move not in self._puzzle.mistake.answers:
            self._miss(show_answer=len(self._tries) >= TRIES)
            return False
        self._asked = self.session.turns.view
        if not self.missed:
            self._career.mark(self._puzzle.id, solved=True)
        return True

    def actions(self, usual: list[Action]) -> list[Action]:
        first = Action(GO_ON, self.go_on) if self._asked else Action(SHOW_ANSWER, self._miss, (True,))
        return [first, *only(usual, ActionId.LAST_TRICK), self.leaving(_LEAVE)]

    def _miss(self, show_answer: bool) -> None:
        self.missed = True
        self._answer_shown |= show_answer
        self._career.mark(self._puzzle.id, solved=False)
        self.session.updates.announce()
