"""Playing one deal that has a code, against bots that answer the same play in the same way."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from mendikot_protocol.replies import State
from mendikot_shared.career import deals
from mendikot_shared.career.values import net_points
from mendikot_shared.rules import Record, RoundRecord, Tally, replay, score_round

from ..core.actions import Action, ActionContext
from ..core.errors import PlayerError
from ..core.frontend import Frontend
from ..core.offers import ActionId, Group, Offer
from ..core.session.turns import Remark
from ..study.practice import PracticeGuide, only, practice
from ..study.review import open_review
from ..study.round_story import outcome
from ..text import Text, msg, sentences
from ..text.terms import Tone
from .careers import Career, CareerDevice
from .menus import beside_par, signed

_KEPT = (ActionId.FINISH, ActionId.LAST_TRICK)  # of a match's actions: a try has no hints and no undo
_REVIEW = Offer("review", msg("Review this deal"), "review", "r", msg("review"), group=Group.LOOK_BACK)
_LEAVE = Offer(ActionId.LEAVE, msg("Stop for now"), "quit")


@dataclass
class Player:
    """Someone who is playing set deals, at their device."""

    frontend: Frontend
    device: CareerDevice
    name: str
    career: Career
    pace: str | None

    async def play(self, code: str, series: str, heading: Text, then: Text) -> bool:
        """Play the deal, or go on with a first try at it. Returns whether they finished and chose `then`."""
        first = next((one for one in await self.career.tries([code]) if one.is_mine), None)
        counts = first is None or first.points is None
        position = replay(deals.RULES, deals.deal_of(code), first.record.moves if first and counts else ())
        heading = heading if counts else msg("Again, for practice · {code}", code=code)
        table = practice(
            self.frontend, self.device, [position], deals.SEAT, [self.name], self.pace, self.career.bot_move
        )
        async with table as (context, _):
            dealer = _Dealer(context, self, code, heading, then)
            session, keep = context.session, partial(self.career.keep_try, code, series)
            if counts:
                await keep(dealer.record)  # a disk that cannot be written is found before the deal, not after
                session.updates.observers.append(
                    lambda update: isinstance(update, State) and keep(dealer.record)
                )
            par = asyncio.create_task(dealer.learn_par())
            try:
                await dealer.run()
            finally:
                par.cancel()
            if counts:
                await keep(dealer.record)
        return dealer.goes_on

    def review(self, *rounds: RoundRecord) -> Awaitable[None]:
        return open_review(self.frontend, self.device, Record(deals.RULES, rounds), 0, deals.SEAT, self.pace)


class _Dealer(PracticeGuide):
    """This guide says nothing until the deal is over, and then compares it with par."""

    def __init__(self, context: ActionContext, player: Player, code: str, heading: Text, then: Text) -> None:
        super().__init__(context)
        self.heading, self.goes_on = heading, False
        self._player, self._code, self._deal = player, code, deals.deal_of(code)
        self._go_on = Offer("next_step", then, "next", main=True, group=Group.PLAY)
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
        text = sentences(msg("{outcome}.", outcome=outcome(view)), made.fill(points=signed(points)))
        return Remark(text, Tone.GOOD if par is not None and points >= par else Tone.TURN)

    async def learn_par(self) -> None:
        with suppress(PlayerError):  # the try's own save says what is wrong with the disk
            self._par = await self._player.career.work_out_par(self._code)
        self.session.updates.announce()

    def actions(self, usual: list[Action]) -> list[Action]:
        if self.holding:
            first = [Action(self._go_on, self._end), Action(_REVIEW, self._player.review, (self.record,))]
        else:
            first = only(usual, *_KEPT)
        return [*first, self.leaving(_LEAVE)]

    def _end(self) -> None:
        self.goes_on = True
        self.session.updates.end()
