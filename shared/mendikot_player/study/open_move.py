"""Any move of any seat, opened in the review: every legal move ranked, and why not each of the others."""

from collections.abc import Sequence

from mendikot_shared.rules import View, view_of
from mendikot_shared.study.findings import Figures, Measure, RankedMove, Standing, Turn, Verdict

from ..core.dialogs import Choice, Menu, Page, Paragraph
from ..core.errors import PlayerError
from ..core.frontend import Frontend
from ..text import Joint, Text, Verbatim, listed, move_name, msg, sentences
from . import hints
from .hints import WARNINGS
from .open_round import OpenRound
from .review_state import ReviewState
from .round_story import later_twin
from .turning_points import percent, why_better

# By the move's standing, which is None for the best, and whether it was played.
_STANDINGS = {
    # Translators: beside a card, after its chance of winning the round.
    (None, False): msg("{chance}, the best"),
    (None, True): msg("{chance}, the best, played"),
    (Standing.LEVEL, False): msg("{chance}, as good"),
    (Standing.LEVEL, True): msg("{chance}, as good, played"),
    (Standing.UNSURE, False): msg("{chance}, in doubt"),
    (Standing.UNSURE, True): msg("{chance}, in doubt, played"),
    (Standing.WORSE, False): msg("{chance}"),
    (Standing.WORSE, True): msg("{chance}, played"),
}
_MEANINGS = {
    Measure.CHANCE: msg("A percentage is the chance of winning the round."),
    Measure.POINTS: msg("Points are an average: a win is 1, a mendikot 2 and a whitewash 3."),
    Measure.TENS: msg("Tens are how many the team takes, on average."),
}


class MoveOpener:
    def __init__(self, frontend: Frontend, state: ReviewState) -> None:
        self.thinking = False
        self._frontend, self._state = frontend, state

    async def open(self, trick: int, seat: int | None = None) -> None:
        """Open a move of that trick, or of that seat in it. It asks which, if there are several."""
        round_ = self._state.round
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

    async def _verdict_on(self, turn: Turn) -> Verdict:
        self.thinking = True
        self._frontend.refresh()
        try:
            return await self._state.verdict_on(turn)
        finally:
            self.thinking = False

    async def _browse(self, round_: OpenRound, number: int) -> None:
        """One menu serves for all: choosing a move puts its explanation at the top."""
        position, played, name = round_.positions[number], round_.record.moves[number], _mover(round_, number)
        view = view_of(position, position.to_move)
        ranking = (await self._verdict_on(Turn(number, view, played))).ranking
        measures = _telling_measures(ranking)
        choices = [
            Choice(
                move_name(one.move),
                _STANDINGS[None if one is ranking[0] else one.standing, one.move == played].fill(
                    chance=listed((_figure(one.figures, measure) for measure in measures), Joint.COMMA)
                ),
            )
            for one in ranking
        ]
        title = msg("Trick {number}: if you were {name}", number=len(position.tricks) + 1, name=name)
        how = sentences(*(_MEANINGS[measure] for measure in measures), msg("Choose a move to ask why."))
        shown, index = next(one for one in ranking if one.move == played), 0
        while True:
            why = explanation(shown, ranking[0], view, round_.names)
            text = sentences(why, how if len(ranking) > 1 and not index else None)
            menu = Menu(title, (Choice(msg("Back to the review")), *choices), text, index, is_question=False)
            if not (index := await self._frontend.choose(menu) or 0):
                return
            shown = ranking[index - 1]


def explanation(ranked: RankedMove, best: RankedMove, view: View, names: Sequence[str]) -> Text:
    """Why the best move is the best, or why not another."""
    twin = later_twin(view.trick_with(best.move), view.rules) if best.move in view.hand else None
    if ranked is best or ranked.reason.code == "decided":
        why = hints.explain(ranked.move, ranked.reason.code, ranked.reason.values, names)
        return sentences(why, twin if ranked is best else None)
    question = msg("Why not {move}?", move=move_name(ranked.move))
    if ranked.standing is Standing.LEVEL:
        return sentences(question, msg("It does about as well as the best move."))
    if ranked.standing is Standing.UNSURE:
        doubt = msg("It looks weaker than {move}, but not clearly so.", move=move_name(best.move))
        return sentences(question, doubt)
    fault = hints.filled(WARNINGS.get(ranked.fault.code), ranked.fault.values, names)
    return sentences(question, fault, why_better(best.move, ranked.reason, names), twin)


def _telling_measures(ranking: Sequence[RankedMove]) -> list[Measure]:
    """Whichever it takes to show that each move behind the best is behind it."""
    leads = {ranking[0].figures.lead_over(one.figures) for one in ranking}
    return [measure for measure in Measure if measure in leads] or [Measure.CHANCE]


def _figure(figures: Figures, measure: Measure) -> Text:
    figure = figures.shown(measure)
    if measure is Measure.CHANCE:
        return percent(figure)
    if measure is Measure.TENS:
        # Translators: an average with one decimal place, such as 1.5.
        return msg("{number} tens").fill(number=f"{figure:.1f}")
    # Translators: an average with a sign and one decimal place, such as +1.5.
    return msg("{number} points").fill(number=f"{figure:+.1f}")


def _mover(round_: OpenRound, number: int) -> str:
    return round_.names[round_.positions[number].to_move or 0]
