"""A front end with no terminal, on a device with no socket or file. It sees nothing but scenes."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager
from functools import cache

from mendikot_player.career.careers import CareerDevice
from mendikot_player.core.actions import ActionContext
from mendikot_player.core.offers import ActionId
from mendikot_player.core.profile import MemoryStore, Profile
from mendikot_player.core.session.greeting import DirectTransport
from mendikot_player.joining import Joining, features_of
from mendikot_player.practice.private import PrivateTables
from mendikot_player.study.review_scene import ReviewAction
from mendikot_player.table.hand import Hand
from mendikot_player.table.play import Cover, Play
from mendikot_player.table.presenter import Presenter
from mendikot_player.table.result import RoundResult
from mendikot_player.table.scene import LastTrick, TableScene
from mendikot_player.text import Renderer, Text
from mendikot_protocol.setup import Setup
from mendikot_server.people.owner import owner_key
from mendikot_server.practice.tables import practice_tables
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import PRIVATE_FILE
from mendikot_server.web.faces import read_faces
from mendikot_server.web.phone.words import TOUCH
from mendikot_shared.rules import make_rules
from mendikot_shared.rules.record import parse_record
from mendikot_shared.study.analysis import analyse
from tests.support.devices import until


def texts_in(value):
    """Every text in a scene, however deep it lies."""
    if isinstance(value, Text):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from texts_in(item)
    else:
        for field in getattr(value, "__struct_fields__", ()):
            yield from texts_in(getattr(value, field))


def obvious_action(scene):
    """Lift the curtain, play the suggested card or else the first legal one, or take the main offer."""
    front = scene.body.front if isinstance(scene.body, Play) else None
    if isinstance(front, Cover) and front.is_curtain:
        return ActionId.LIFT_CURTAIN
    if isinstance(front, Hand) and (legal := [slot.move for slot in front.slots if slot.legal]):
        return ActionId.MOVE.of(front.suggested or legal[0])
    return next((offer.id for offer in scene.offers if offer.main), None)


class ScriptedFrontend:
    """`at_table` and `in_review` take a scene, and give an action's ID or else None to wait.

    `answers` are for the menus and prompts, in order. Every scene is rendered, and kept in `seen`.
    """

    def __init__(self, at_table=obvious_action, in_review=None, answers=(), input_=TOUCH):
        self.input, self.answers = input_, deque(answers)
        self.at_table, self.in_review = at_table, in_review or (lambda _: ReviewAction.LEAVE)
        self.seen, self._read, self._renderer = [], set(), Renderer()

    def read(self, scene):
        if self.seen[-1:] != [scene]:
            self.seen.append(scene)
            self._read.update(map(self._renderer.text, texts_in(scene)))
        return scene

    def has_read(self, words):
        return any(words in text for text in self._read)

    def busy(self, text):
        self.read(text)

    def refresh(self):
        """This front end looks again by itself."""

    async def choose(self, menu):
        self.read(menu)
        return self.answers.popleft()

    ask = choose

    async def show(self, page):
        self.read(page)

    async def open(self, screen):
        if isinstance(screen, Presenter):
            await self.play(screen)
        elif isinstance(scene := screen.scene(), LastTrick):
            self.read(scene.table)
        else:
            await self.review(screen)

    async def play(self, table):
        while action := await self._next_action(table, self.at_table):
            await table.do(action)
            await table.settled()
        await table.over

    async def review(self, review):
        while action := await self._next_action(review, self.in_review):
            await review.do(action)
        await review.over

    async def _next_action(self, controls, script):
        await asyncio.sleep(0)
        action = await until(lambda: controls.over.done() or script(self.read(controls.scene())))
        return None if controls.over.done() else action


_analyse_once = cache(analyse)  # a turn always gets the same verdict, and many tests play the same deal


async def analyse_on_thread(turn, deep):
    return await asyncio.to_thread(_analyse_once, turn, deep)


def memory_device(saved=None):
    """A device that keeps its profile in memory, and its records in the list `saved`."""

    def save(_kind, text):
        saved.append(parse_record(text))
        return "memory"

    return CareerDevice(Profile(MemoryStore()), save, analyse_on_thread, practice_tables, faces=read_faces)


@asynccontextmanager
async def private_tables(frontend, device, folder=None):
    """A laptop's private tables. With no folder, its server saves them in memory."""
    database, setup = folder and folder / PRIVATE_FILE, Setup(pace="instant")
    async with Service(
        Settings(database=database, bind="127.0.0.1", port=0, private=True, setup=setup)
    ) as server:
        key = folder and owner_key(folder)
        yield PrivateTables(frontend, device, DirectTransport(server.connect), server.server_id, key=key)


async def sit(service, frontend, *names, device=None):
    """Bring these people to a table of a running server, and stay until the script leaves."""
    transport = DirectTransport(service.connect)
    channel, welcome = await transport.open()
    channel.close()
    await Joining(frontend, device or memory_device(), names).sit(transport, welcome, "here")


def presenter_of(frontend, session, device):
    context = ActionContext(frontend, session, device)
    return Presenter(context, features_of(context, device))


def private_server(**rules):
    setup = Setup(make_rules(rules), "easy", "instant")
    return Service(Settings(database=None, bind="127.0.0.1", port=0, private=True, setup=setup))


def until_the_match_is_over(*then):
    """Play on, do each of `then` as soon as it is offered at the end of the match, and leave."""
    left = [*then, ActionId.LEAVE]

    def script(scene):
        if not (isinstance(scene.body, RoundResult) and scene.body.match_over):
            return obvious_action(scene)
        return left.pop(0) if any(offer.id == left[0] for offer in scene.offers) else None

    return script


def bodies(frontend, kind):
    scenes = (scene for scene in frontend.seen if isinstance(scene, TableScene))
    return [scene.body for scene in scenes if isinstance(scene.body, kind)]
