"""What is said and offered at the table of a deal with a code."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec.structs import replace

from mendikot_protocol.errors import Code
from mendikot_shared.career import deals
from mendikot_shared.career.sums import net_points
from mendikot_shared.rules import RoundRecord, Tally, score_round

from ..core.actions import Action, ActionContext
from ..core.errors import PlayerError
from ..core.offers import ActionId, Group, Offer
from ..core.session.refusals import refusal
from ..core.session.turns import Remark
from ..practice.private import ALWAYS_KEPT
from ..study.feature import NOT_OVER_YET
from ..study.hints import HINT
from ..study.practice import GO_ON, PracticeGuide, only
from ..study.round_story import outcome
from ..table.help import page_code
from ..text import Text, Tone, msg, sentences
from . import daily_pages
from .careers import Career
from .menus import beside_par, signed

_KEPT = (ActionId.FINISH, ActionId.LAST_TRICK)  # of a match's actions: a try has no hints and no undo
_REVIEW = Offer("review", msg("Review this deal"), "review", "r", msg("review"), group=Group.LOOK_BACK)
_LEAVE = Offer(ActionId.LEAVE, msg("Stop for now"), "quit", group=Group.LEAVE)
_SEND = Offer("send_deal", msg("Send this deal to a friend"), "send", group=Group.PEOPLE)


class DealGuide(PracticeGuide):
    """This guide says nothing until the deal is over, and then compares it with par."""

    def __init__(
        self,
        context: ActionContext,
        career: Career,
        review: Callable[[RoundRecord], Awaitable[None]],
        code: str,
        heading: Text,
        then: Text,
    ) -> None:
        super().__init__(context)
        self.heading, self._career, self._review = heading, career, review
        self._code, self._deal = code, deals.deal_of(code)
        self._go_on = replace(GO_ON, label=then)
        self._par: int | None = None

    @property
    def record(self) -> RoundRecord:
        """Under these rules every move is a card that all can see."""
        view = self.session.turns.view
        cards = [card for trick in (*view.tricks, view.trick) for card in trick.cards] if view else []
        return RoundRecord(self._deal, tuple(cards), tuple(map(str, self.session.names)))

    @property
    def holding(self) -> bool:
        view = self.session.turns.view
        return view is not None and view.is_over

    @property
    def remark(self) -> Remark | None:
        view, par = self.session.turns.view, self._par
        if view is None or not view.is_over:
            return None
        points = net_points(score_round(view, Tally()), deals.SEAT)
        made = msg("You made {points}. Par is still being worked out.")
        if par is not None:
            made = msg("You scored {points}, where an expert with your cards scored {par}: {verdict}.")
            made = made.fill(par=signed(par), verdict=beside_par(points, par))
        ending = msg("{outcome}.", outcome=outcome(view, self.session.us))
        text = sentences(ending, made.fill(points=signed(points)))
        return Remark(text, Tone.GOOD if par is not None and points >= par else Tone.TURN)

    async def learn_par(self) -> None:
        with suppress(PlayerError):  # the table says what is wrong with the disk
            self._par = await self._career.work_out_par(self._code)
        self.session.updates.announce()

    def actions(self, usual: list[Action]) -> list[Action]:
        if self.holding:
            first = [Action(self._go_on, self.go_on), Action(_REVIEW, self._review, (self.record,))]
        else:
            first = only(usual, *_KEPT)
        return [*first, Action(_SEND, self._send), *only(usual, *ALWAYS_KEPT), self.leaving(_LEAVE)]

    def why_not_offered(self, asked: str) -> Text | None:
        if asked in (HINT.key, HINT.word):
            return refusal(Code.HINTS_OFF)
        return NOT_OVER_YET if asked in (_REVIEW.key, _REVIEW.word) else None

    async def _send(self) -> None:
        page = page_code(self.session)
        await self.context.frontend.show(daily_pages.sending_page(self._code, page.url if page else None))
