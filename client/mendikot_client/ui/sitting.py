"""The screen for a whole spell at a table: the lobby, the cards or the result, as the table moves on."""

import asyncio
from functools import partial

from mendikot_protocol.replies import TableInfo

from .. import banners
from ..actions import Action, Sitting, available, general
from ..front import Block, Choice, Grid, Heading
from ..trouble import QuitError
from ..words import faults, news, options, pages
from ..words.terms import MARKS, TEAMS, clock
from . import bars
from .app import App
from .canvas import Box, Canvas
from .lobby import LobbyScene
from .result import draw_result
from .screen import SMALLEST, USUAL, Key, Screen
from .table import TableScene

CONTROLS: list[Block] = [
    Heading("Keys"),
    Grid(
        ("Key", "Does"),
        [
            ("←→ or a click", "picks a card; so does typing it: qh, 10s"),
            ("Enter", "plays the picked card; so does a second click"),
            ("Esc", "puts it back, or closes a window"),
            ("Space", "shows your cards on a shared laptop"),
            ("m", "opens the menu, which has everything else"),
        ],
    ),
]


class SittingScreen(Screen):
    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__()
        self._app, self._sitting, self._session = app, sitting, sitting.session
        self._lobby = LobbyScene(sitting, lambda work: self._begin(Action("", "", work)))
        self.table = TableScene(self._session)
        self.last_trick = False
        self.tasks: set[asyncio.Task[None]] = set()
        self._leaving: asyncio.Task[None] | None = None

    def needs(self) -> tuple[int, int]:
        table = self._session.table
        return USUAL if table and table.match and table.rules.players > 4 else SMALLEST

    def draw(self, canvas: Canvas) -> None:
        session = self._session
        table, view = session.table, session.view
        if table is None:
            bars.title(canvas, "Mendikot", ["Tables"])
        elif view is None:
            bars.title(canvas, options.game_name(table.rules), ["Lobby"], [f"Host: {news.host_name(table)}"])
            self._lobby.draw(canvas, table, self.press)
        elif session.coach:
            bars.title(canvas, options.game_name(table.rules), [session.coach.heading])
            self.table.draw(canvas, table, view, self.last_trick)
        else:
            bars.title(canvas, options.game_name(table.rules), self._where(table), self._score(table))
            if self._at_cards():
                self.table.draw(canvas, table, view, self.last_trick)
            else:
                draw_result(canvas, session, table, view)
        if said := self._banner():
            bars.banner(canvas, *said)

    def reminder(self) -> str:
        return banners.summons(self._session)

    def keys(self) -> list[Key]:
        table, actions = self._session.table, self._actions()
        own = [] if table is None else self._lobby.keys(table) if table.match is None else self.table.keys()
        main = next((action for action in actions if action.main), None)
        if main and table and table.match:
            own.append(Key("Enter", main.short or main.label.lower()))
        first = {action.key: action for action in reversed(actions)}
        keyed = [Key(a.key, a.short) for a in actions if a.short and first[a.key] is a and a is not main]
        needed = "yn" if self._session.poll else "r" if self._session.coach else ""
        urgent = [key for key in keyed if key.shown in needed]
        return [
            *urgent,
            *own,
            *(key for key in keyed if key not in urgent),
            Key("m", "menu"),
            Key("?", "help"),
        ]

    def press(self, key: str) -> None:
        key, table = key.lower(), self._session.table
        if table and (
            self._lobby.press(key, table)
            if table.match is None
            else self._at_cards() and self.table.press(key)
        ):
            return
        actions = self._actions()
        if key == "escape" and self._session.coach and actions[-1].key:
            self._begin(actions[-1])  # out of a position that is being tried again
        elif key == "m":
            self._begin(Action("", "", self._menu))
        elif key == "?":
            self._begin(self._help())
        elif action := next((a for a in actions if a.key == key or (a.main and key == "enter")), None):
            self._begin(action)
        elif table and table.match and not table.pause and (why := faults.unavailable(key, table.hints)):
            self._session.tell(why)

    async def settled(self) -> None:
        await self._session.settled()

    def interrupt(self) -> bool:
        if self._session.coach:
            return False  # there is nothing to lose here, but there may be at the table underneath
        if self._leaving and not self._leaving.done():
            self._session.end(QuitError())
        else:
            self._leaving = self._begin(
                Action("", "", partial(general.leave, self._sitting, interrupted=True))
            )
        return True

    def choose_table(self) -> None:
        self._begin(Action("", "", partial(general.choose_table, self._sitting)))

    def _begin(self, action: Action) -> asyncio.Task[None]:
        task = self._app.spawn(self._sitting.do(action))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    def _actions(self) -> list[Action]:
        # While the last trick of a round rests, Enter must not skip a result that nobody has seen.
        unseen = self._session.resting and self._session.view and self._session.view.is_over
        return [action for action in available(self._sitting) if not (unseen and action.main)]

    def _help(self) -> Action:
        table = self._session.table
        page = pages.help_page(table.rules if table else None, CONTROLS)
        return Action("help", "How to play", partial(self._sitting.front.show, page), "?")

    async def _menu(self) -> None:
        *actions, leave = self._actions()
        actions += [self._help(), leave]
        first = {action.key: action for action in reversed(actions)}
        choices = [
            Choice(action.label, key=action.key if first[action.key] is action else "") for action in actions
        ]
        if (index := await self._sitting.front.choose("Menu", choices)) is not None:
            await self._sitting.do_afresh(actions[index], [*self._actions(), self._help()])

    def _at_cards(self) -> bool:
        session = self._session
        table, view = session.table, session.view
        return bool(
            table and view and (not view.is_over or session.resting or self.last_trick or table.pause)
        )

    def _banner(self) -> tuple[str, str] | None:
        session, notice = self._session, self._session.fresh_notice()
        told = (notice.text, notice.tone) if notice else None
        lonely = ("Nobody can join? Press m, then choose How others can join.", "ask")
        return (
            banners.standing_notice(session)
            or (told if notice and notice.tone != "news" else banners.absence(session) or told)
            or (lonely if banners.is_lonely(session) else None)
        )

    def _where(self, table: TableInfo) -> list[str]:
        view = self._session.view
        assert table.match and view
        round_ = f"Round {table.match.round}"
        if not self._at_cards() or (view.is_over and table.pause):
            return ["The match is over" if table.phase == "match_over" else f"{round_} is over", round_]
        trick = min(view.rules.tricks, len(view.tricks) + (not self._session.resting))
        return [f"{round_} · Trick {trick} of {view.rules.tricks}", f"{round_} · Trick {trick}", round_]

    def _score(self, table: TableInfo) -> list[str]:
        match, goal = table.match, options.goal(table.rules)
        assert match
        if match.seconds_left is not None and match.winner is None:
            left = max(0, match.seconds_left - self._session.age * match.running)
            goal = f"{clock(left)} left" if left else "last round"
        return [
            "  ".join([*(f"{team} {score}" for team, score in zip(teams, match.score, strict=True)), goal])
            for teams in (TEAMS, MARKS)
        ]


class LastTrick(Screen):
    """Turns the table back to the last trick until any key is pressed."""

    opaque = False

    def __init__(self, under: SittingScreen) -> None:
        super().__init__()
        under.last_trick = True
        self.done.add_done_callback(lambda _: setattr(under, "last_trick", False))

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click(Box(0, 0, canvas.width, canvas.height), self.finish)

    def keys(self) -> list[Key]:
        return [Key("Esc", "back to the game")]

    def press(self, key: str) -> None:
        self.finish()
