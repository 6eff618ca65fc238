"""Any move of any seat, opened in the review: every legal move ranked, and why not each of the others."""

from collections.abc import Sequence

from mendikot_shared.rules import Round, view_of
from mendikot_shared.study.findings import RankedMove, Ranking

from ..core.dialogs import Choice, Menu, Page, Paragraph
from ..core.errors import PlayerError
from ..text import Text, Verbatim, move_name, msg, sentences
from . import hints
from .device import StudyContext
from .hints import WARNINGS
from .open_round import OpenRound
from .turning_points import percent, why_better

# By whether the move is the best, level with the best, and the one that was played.
_STANDINGS = {
    # Translators: beside a card, after its chance of winning the round.
    (True, True, False): msg("{chance}, the best"),
    (True, True, True): msg("{chance}, the best, played"),
    (False, True, False): msg("{chance}, as good"),
    (False, True, True): msg("{chance}, as good, played"),
    (False, False, False): msg("{chance}"),
    (False, False, True): msg("{chance}, played"),
}


class MoveOpener:
    """Each ranking is worked out once."""

    def __init__(self, study: StudyContext) -> None:
        self.thinking = False
        self._frontend, self._ranker = study.frontend, study.device.ranker
        self._rankings: dict[tuple[object, int], Ranking] = {}

    async def open(self, round_: OpenRound, trick: int, seat: int | None = None) -> None:
        """Open a move of that trick, or of that seat in it. It asks which, if there are several."""
        numbers = [n for n in round_.move_numbers(trick) if seat in (None, round_.positions[n].to_move)]
        choices = tuple(
            Choice(Verbatim(_mover(round_, n)), move_name(round_.record.moves[n])) for n in numbers
        )
        menu = Menu(msg("Whose move in trick {number}?", number=trick + 1), choices)
        index = await self._frontend.choose(menu) if len(numbers) > 1 else 0
        try:
            if index is not None:
                await self._browse(round_, numbers[index])
        except PlayerError as error:
            await self._frontend.show(Page(msg("Sorry"), (Paragraph(error.text),)))

    async def _rank(self, position: Round) -> Ranking:
        self.thinking = True
        self._frontend.refresh()
        try:
            return await self._ranker(view_of(position, position.to_move))
        finally:
            self.thinking = False

    async def _browse(self, round_: OpenRound, number: int) -> None:
        """One menu serves for all: choosing a move puts its explanation at the top."""
        position, played, name = round_.positions[number], round_.record.moves[number], _mover(round_, number)
        if (key := (round_.record, number)) not in self._rankings:
            self._rankings[key] = await self._rank(position)
        ranking = self._rankings[key]
        choices = [
            Choice(
                move_name(one.move),
                _STANDINGS[one is ranking[0], one.is_level, one.move == played].fill(
                    chance=percent(one.chance)
                ),
            )
            for one in ranking
        ]
        title = msg("Trick {number}: if you were {name}", number=len(position.tricks) + 1, name=name)
        how = msg("Each figure is the chance of winning the round. Choose one to ask why.")
        shown, index = next(one for one in ranking if one.move == played), 0
        while True:
            text = sentences(
                explanation(shown, ranking[0], round_.names), how if len(ranking) > 1 and not index else None
            )
            menu = Menu(title, (Choice(msg("Back to the review")), *choices), text, index, is_question=False)
            if not (index := await self._frontend.choose(menu) or 0):
                return
            shown = ranking[index - 1]


def explanation(ranked: RankedMove, best: RankedMove, names: Sequence[str]) -> Text:
    """Why the best move is the best, or why not another."""
    if ranked is best or ranked.reason.code == "decided":
        return hints.explain(ranked.move, ranked.reason.code, ranked.reason.values, names)
    question = msg("Why not {move}?", move=move_name(ranked.move))
    if ranked.is_level:
        return sentences(question, msg("It does about as well as the best move."))
    fault = hints.filled(WARNINGS.get(ranked.fault.code), ranked.fault.values, names)
    return sentences(question, fault, why_better(best.move, ranked.reason, names))


def _mover(round_: OpenRound, number: int) -> str:
    return round_.names[round_.positions[number].to_move or 0]
