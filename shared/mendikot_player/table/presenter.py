"""The one presenter. It turns a session into scenes, and a front end's action IDs into deeds."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain

from msgspec.structs import replace

from mendikot_protocol.replies import Why
from mendikot_shared.rules import Move

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice, Line, Menu
from ..core.errors import PlayerError
from ..core.input import Input
from ..core.offers import ActionId, Offer, grouped
from ..core.session.updates import Update
from ..study import hints
from ..text import KeyName, Text, msg
from ..text.terms import Tone
from . import help
from .available import at_the_cards, available, unlisted, why_not_offered
from .hand import read_hand
from .narration import Narrator
from .questions import Question, question_of
from .rule_actions import RuleChanges
from .scene import TableScene, TableScenes

_HELP = Offer(ActionId.HELP, msg("How to play"), "help", "?")
_READ_HAND = Offer(ActionId.READ_HAND, msg("Read out my cards"), "hand")


class Presenter:
    """`actions` lists what is on offer, the last of which leaves. A coach gives its own."""

    def __init__(
        self, context: ActionContext, actions: Callable[[ActionContext], list[Action]] = available
    ) -> None:
        self._context, self._actions, context.controls = context, actions, self
        session, frontend = context.session, context.frontend
        self._session, self._frontend = session, frontend
        self._scenes = TableScenes(session, frontend.input, bool(context.server and context.server.private))
        self._listeners: list[Callable[[Line], object]] = []
        self._put_off: object = None  # the key of a question that was answered with "wait"
        self.over = session.updates.over
        session.turns.table_coach.on_praise = self._praise
        session.updates.observers.append(RuleChanges(session))

    def scene(self, last_trick: bool = False) -> TableScene:
        offers = self._buttons() if self._frontend.input is Input.TOUCH else self._offers()
        return self._scenes.build(offers, last_trick)

    def question(self) -> Question | None:
        question = question_of(self._session, self._offers())
        return None if question is None or question.key == self._put_off else question

    def watch(self, on_change: Callable[[], object]) -> None:
        self._session.updates.observers.append(lambda _: on_change())

    def narration(self) -> Callable[[], list[Line]]:
        session, narrator = self._session, Narrator(self._session, self._frontend.input)
        untold: deque[Update] = deque(filter(None, (session.players.state, session.notices.current)))
        session.updates.observers.append(untold.append)

        def new_lines() -> list[Line]:
            lines: list[Line] = []
            while untold:
                lines += narrator.tell(untold.popleft())
            return lines

        return new_lines

    def listen(self, on_line: Callable[[Line], object]) -> None:
        new_lines = self.narration()

        def tell() -> None:
            for line in new_lines():
                on_line(line)

        self._listeners.append(on_line)
        self.watch(tell)
        tell()

    async def do(self, action: str, typed: str = "") -> None:
        """The action is looked up afresh, since the table moves on while a player is choosing."""
        context = self._context
        candidates = chain(self._listed(), self._own_unlisted(), unlisted(context, typed))
        try:
            if found := next((candidate for candidate in candidates if candidate.offer.id == action), None):
                await found.run()
            else:
                self._session.notices.warn(msg("That can no longer be done."))
        except PlayerError as error:
            self._session.notices.warn(error.text)

    def why_not_offered(self, asked: str) -> Text | None:
        return why_not_offered(self._context, asked)

    def tell(self, text: Text) -> None:
        self._session.notices.tell(text)

    def play(self, move: Move) -> None:
        self._session.turns.play(move)

    def why_not(self, move: Move) -> Text | None:
        return self._session.turns.why_not(move)

    def lift_curtain(self, by_click: bool = False) -> None:
        self._session.turns.lift_curtain(by_click)

    def end_rest(self) -> None:
        self._session.turns.end_rest()

    async def settled(self) -> None:
        await self._session.settled()

    def _listed(self) -> list[Action]:
        turns, input_ = self._session.turns, self._frontend.input
        *actions, leave = self._actions(self._context)
        view = turns.view
        if turns.resting and view and view.is_over and input_ is not Input.LINES:
            # While the last trick of a round rests, Enter must not skip a result that nobody has seen.
            actions = [action for action in actions if not action.offer.main]
            leave = leave._replace(offer=replace(leave.offer, main=False))
        if input_ is Input.LINES and view and view.hand:
            actions.append(Action(_READ_HAND, self._read_hand))
        return [*actions, Action(_HELP, self._help), leave]

    def _offers(self) -> tuple[Offer, ...]:
        offers, keys = [], set()
        for offer, _, _ in self._listed():
            offers.append(replace(offer, key="") if offer.key and offer.key in keys else offer)
            keys.add(offer.key)
        return tuple(offers)

    def _buttons(self) -> tuple[Offer, ...]:
        """Each move brings a scene to every phone, so in mid-round it has only the offers with a button."""
        actions = at_the_cards(self._context) if self._actions is available else None
        if actions is None:
            return self._offers()
        return tuple([offer for offer, _, _ in actions if offer.main or offer.short])

    def _own_unlisted(self) -> Iterator[Action]:
        yield Action(Offer(ActionId.MENU, msg("Menu")), self._menu)
        yield Action(Offer(ActionId.WAIT, msg("Keep waiting")), self._wait)

    async def _menu(self) -> None:
        entries = grouped(self._offers())
        if self._frontend.input is Input.LINES:
            # An empty line takes the first choice, so that one does nothing.
            label = msg("{action} ({word})")
            choices = [
                Choice(label.fill(action=offer.label, word=KeyName(offer.word)), key=offer.word, group=group)
                for offer, group in entries
            ]
            choices.insert(0, Choice(msg("Back to the table")))
        else:
            choices = [Choice(offer.label, key=offer.key, group=group) for offer, group in entries]
        index = await self._frontend.choose(Menu(msg("Menu"), tuple(choices), is_question=False))
        if index is not None and (place := index - (len(choices) - len(entries))) >= 0:
            await self.do(entries[place][0].id)

    async def _help(self) -> None:
        table = self._session.table
        await self._frontend.show(
            help.help_page(table.rules if table else None, self._frontend.controls_help)
        )

    def _read_hand(self) -> None:
        if view := self._session.turns.view:
            for listener in self._listeners:
                listener(Line(read_hand(view, self._session.profile.preferences.sort)))

    def _praise(self, why: Why) -> None:
        session = self._session
        session.notices.tell(hints.praise(why, session.names, session.turns.shared), Tone.GOOD)

    def _wait(self) -> None:
        question = self.question()
        self._put_off = question and question.key
