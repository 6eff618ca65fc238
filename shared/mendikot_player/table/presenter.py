"""The one presenter. It turns a session into scenes, and a front end's action IDs into requests."""

from collections import deque
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from mendikot_protocol.errors import Code
from mendikot_shared.rules import Move

from ..core.actions import Action, ActionContext, Unlisted, inserted
from ..core.dialogs import Line
from ..core.errors import PlayerError
from ..core.frontend import Screen
from ..core.offers import ActionId, Group, Offer
from ..core.session.refusals import refusal
from ..core.session.updates import Update
from ..text import Text, msg
from . import chat, general, help, lobby_actions, match_actions, picture, polls, standings
from .feature import Feature
from .hand import read_hand
from .menu import open_menu
from .narration import Narrator
from .play import Play
from .questions import Question, question_of
from .rule_actions import RuleChanges
from .scene import LastTrick, TableScene, TableScenes
from .seats import SeatChanges

_HELP = Offer(ActionId.HELP, msg("How to play"), "help", "?", group=Group.HELP)
_READ_HAND = Offer(ActionId.READ_HAND, msg("Read out my cards"), "hand", group=Group.PLAY)

# When one of these is no longer on offer the table has gone on, which is what was wanted.
_GOING_ON = ActionId.START, ActionId.NEXT_ROUND, ActionId.REMATCH, ActionId.CONTINUE

# Why an action is not on offer, by its key and its typed word.
_WHY_NOT_OFFERED = {
    ("f", "finish"): msg("A round can be finished early only once its points cannot change."),
    ("l", "last"): msg("No trick has been played yet."),
    ("p", "pause"): msg("Only a player can pause, and only during a match."),
}


class Presenter(Screen[TableScene]):
    """The screen at a table. Each feature in turn may change its actions and its scene."""

    def __init__(self, context: ActionContext, features: Sequence[Feature] = ()) -> None:
        session, frontend = context.session, context.frontend
        super().__init__(session.updates.over)
        self._context, self._features, self._session, self._frontend = context, features, session, frontend
        self._scenes = TableScenes(session, frontend.input, context.is_private)
        self._listeners: list[Callable[[Line], object]] = []
        self._put_off: object = None  # the key of a question that was answered with "wait"
        session.updates.observers += RuleChanges(session), SeatChanges(session)

    @property
    def is_watching(self) -> bool:
        return all(player.watch for player in self._session.players.all)

    @property
    def is_public(self) -> bool:
        return not (self._context.is_private or self._session.turns.guide)

    def scene(self, last_trick: bool = False) -> TableScene:
        offers = self._for_a_page() if self._frontend.input.is_touch else self._offers()
        scene = self._scenes.build(offers, last_trick)
        for feature in self._features:
            scene = feature.scene(scene)
        return scene

    def question(self) -> Question | None:
        """What there is to decide now, for a front end that asks one thing at a time."""
        session, offers = self._session, self._offers()
        if session.players.tries or (session.table and not session.history.up_to_date):
            return None
        question = question_of(session, offers)
        for feature in self._features:
            question = feature.question(question, offers)
        return None if question is None or question.key == self._put_off else question

    def watch(self, on_change: Callable[[], object]) -> None:
        """Call back whenever the scene may have changed. Its clocks also move by themselves."""
        self._session.updates.observers.append(lambda _: on_change())

    def narration(self) -> Callable[[], list[Line]]:
        """Tell the game in words, from where it stands now. The result gives the lines that are new."""
        session, narrator = self._session, Narrator(self._session, self._frontend.input, self._features)
        untold: deque[Update] = deque(filter(None, (session.players.state, session.notices.current)))
        session.updates.observers.append(untold.append)

        def new_lines() -> list[Line]:
            lines: list[Line] = []
            while untold:
                lines += narrator.tell(untold.popleft())
            return lines

        return new_lines

    async def narrate(self, say: Callable[[Line], object]) -> None:
        new_lines = self.narration()

        def tell() -> None:
            for line in new_lines():
                say(line)

        self._listeners.append(say)
        self.watch(tell)
        tell()

    async def do(self, action: str, typed: str = "") -> None:
        """The action is looked up afresh, since the table moves on while a player is choosing."""
        listed = (one.run for one in self._listed() if one.offer.id == action)
        try:
            if (found := next(listed, None) or self._unlisted(typed).get(action)) is None:
                if action not in _GOING_ON:
                    self._session.notices.warn(msg("That can no longer be done."))
            elif isinstance(outcome := found(), Awaitable):
                await outcome
        except PlayerError as error:
            self._session.notices.warn(error.text)

    def why_not_offered(self, asked: str) -> Text | None:
        """Say why the action with this key or typed word is not on offer, if there is more to say."""
        reasons = [feature.why_not_offered(asked) for feature in self._features]
        if self._session.table and asked in ("u", "undo"):
            reasons.append(match_actions.why_no_undo(self._session.table))
        reasons += (reason for names, reason in _WHY_NOT_OFFERED.items() if asked in names)
        return next(filter(None, reasons), None) if self._session.table else None

    def tell(self, text: Text) -> None:
        self._session.notices.tell(text)

    def play(self, move: Move) -> None:
        self._session.turns.play(move)

    def play_from(self, position: int, move: Move) -> None:
        """Make a move that was chosen a while ago, on a page, or else say why not."""
        session, table = self._session, self._session.table
        if why := self.why_not(move) if table and table.position == position else refusal(Code.STALE):
            session.turns.moves_put_back += 1
            session.notices.warn(why)
        else:
            self.play(move)

    def why_not(self, move: Move) -> Text | None:
        return self._session.turns.why_not(move)

    def lift_curtain(self, by_click: bool = False) -> None:
        self._session.turns.lift_curtain(by_click)

    def end_rest(self) -> None:
        self._session.turns.end_rest()

    async def settled(self) -> None:
        await self._session.settled()

    def _available(self) -> list[Action]:
        """The table's own actions, the most useful first. The last one leaves."""
        context, table = self._context, self._session.table
        if table is None:
            return list(general.actions(context))
        here: Iterable[Action] = ()
        if table.match:
            here = match_actions.actions(context, table, self._last_trick)
        elif self._has_lobby:
            here = lobby_actions.actions(context, table)
        usual = [*self._around(here), *standings.actions(context, table), *general.actions(context)]
        return inserted(usual, picture.actions(context, table), (ActionId.SAVE_RECORD, ActionId.SETTINGS))

    def _around(self, here: Iterable[Action]) -> Iterator[Action]:
        yield from polls.actions(self._context)
        yield from match_actions.stop_looking(self._context)
        yield from here
        yield from match_actions.start_looking(self._context)

    def _unlisted(self, typed: str) -> Unlisted:
        context, table, turns = self._context, self._session.table, self._session.turns
        calls = general.unlisted(context, typed) | match_actions.unlisted(turns)
        if table and table.match is None and self._has_lobby and not turns.me.watch:
            calls |= lobby_actions.unlisted(context, table, typed)
        return {**calls, ActionId.MENU: partial(self._menu, typed.split()), ActionId.WAIT: self._wait}

    @property
    def _has_lobby(self) -> bool:
        return not any(feature.replaces_lobby for feature in self._features)

    def _listed(self) -> list[Action]:
        turns, input_ = self._session.turns, self._frontend.input
        *actions, leave = _adapted(self._available(), self._features)
        view = turns.view
        if turns.resting and view and view.is_over and not input_.is_spoken:
            # While the last trick of a round rests, Enter must not skip a result that nobody has seen.
            actions = [action for action in actions if not action.offer.main]
            leave = leave._replace(offer=replace(leave.offer, main=False))
        if input_.is_spoken and view and view.hand:
            actions.append(Action(_READ_HAND, self._read_hand))
        return [*actions, *general.text_size(self._context), Action(_HELP, self._help), leave]

    def _offers(self) -> tuple[Offer, ...]:
        offers, keys = [], set()
        for offer, _, _ in self._listed():
            offers.append(replace(offer, key="") if offer.key and offer.key in keys else offer)
            keys.add(offer.key)
        return tuple(offers)

    def _for_a_page(self) -> tuple[Offer, ...]:
        """Each move brings a scene to every phone, so in mid-round it has only the offers with a button."""
        table = self._session.table
        if table and table.phase == "playing" and not self._session.turns.guide:
            own = [*self._around(match_actions.buttons(self._context, table)), *chat.buttons(self._context)]
            actions = _adapted(own, [feature for feature in self._features if feature.has_buttons])
            offers = [offer for offer, _, _ in actions if offer.main or offer.short]
        else:
            offers = [offer for offer, _, _ in self._listed()]
        # A page has no keys and no typed words, and its menu is a scene of its own.
        return tuple(
            [Offer(o.id, o.label, "", "", o.short, o.main, back=o.back, place=o.place) for o in offers]
        )

    async def _menu(self, on_show: Collection[str]) -> None:
        await open_menu(
            self._context, lambda: [one for one in self._offers() if one.id not in on_show], self.do
        )

    async def _help(self) -> None:
        table = self._session.table
        await self._frontend.show(help.help_page(table.rules if table else None, self._frontend.input))

    def _read_hand(self) -> None:
        if view := self._session.turns.view:
            for listener in self._listeners:
                listener(Line(read_hand(view, self._session.profile.preferences.sort)))

    async def _last_trick(self) -> None:
        await self._frontend.open(_LastTrickScreen(self))

    def _wait(self) -> None:
        question = self.question()
        self._put_off = question and question.key


class _LastTrickScreen(Screen[LastTrick]):
    def __init__(self, table: Presenter) -> None:
        super().__init__()
        self._table = table

    def scene(self) -> LastTrick:
        return LastTrick(self._table.scene(last_trick=True))

    async def do(self, action: str, typed: str = "") -> None:
        self.close()

    async def narrate(self, say: Callable[[Line], object]) -> None:
        if isinstance(play := self.scene().table.body, Play):
            for line in filter(None, play.talk):
                say(line)


def _adapted(actions: list[Action], features: Iterable[Feature]) -> list[Action]:
    for feature in features:
        actions = feature.actions(actions)
    return actions
