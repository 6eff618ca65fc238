"""A spell at a table, line by line: say what happens, and ask when there is something to decide."""

import asyncio
from collections.abc import Sequence

from mendikot_protocol.replies import State

from .. import banners
from ..actions import Action, Sitting, general
from ..alerts import TurnAlert
from ..session import Notice
from ..trouble import QuitError
from ..words import hints
from ..words.terms import spoken
from .commands import Commands
from .console import Console, numbered
from .narrator import Narrator
from .questions import Question, Questions


class PlainTable:
    def __init__(self, console: Console, sitting: Sitting) -> None:
        self._console, self._sitting, self._session = console, sitting, sitting.session
        self._narrator, self._commands = Narrator(self._session), Commands(sitting, self._say)
        self._questions = Questions(sitting, self._narrator, self._commands.menu)
        self._asked: object = None  # the key of the question whose intro has been given
        self._lifted = False
        self._summons = ""
        self._hint: object = None
        self._remark: object = None

    async def run(self) -> None:
        session, console = self._session, self._console
        console.tables.append(self)
        session.observers += [self._observe, TurnAlert(session, console.control)]
        if session.state:
            self._observe(session.state)
        else:
            await general.choose_table(self._sitting)
        if notice := session.fresh_notice():
            self._observe(notice)
        ticker = asyncio.create_task(self._tick())
        try:
            with console.interrupt_means("quit"):
                while not session.over.done():
                    question = self._questions.current()
                    await (self._ask(question) if question else self._listen())
                    await asyncio.sleep(0)  # endless input must not starve the connection
        finally:
            ticker.cancel()
            console.tables.remove(self)
            console.close()
        await session.over

    async def _listen(self) -> None:
        """With nothing to decide, commands are obeyed at once, and a script's answers wait their turn."""
        console, self._asked = self._console, None
        console.end_prompt()
        if console.lines and (console.typed or self._commands.word(console.lines[0].strip())):
            await self._obey(console.take(), ())
        elif console.ended and not self._session.party.seated:
            raise QuitError  # no turn will ever use the lines that are left
        else:
            await console.news()

    async def _ask(self, question: Question) -> None:
        session, console = self._session, self._console
        if question.key != self._asked:
            now = asyncio.get_running_loop().time()
            if guard := session.behind_curtain and session.curtain.guard_left(now):
                await asyncio.sleep(guard)
                console.forget_typing()
                return
            self._asked = question.key
            if session.shared and session.legal:
                console.wipe()
            console.end_prompt()
            for line in question.intro:
                self._say(line)
        if not console.waiting:
            listed = [f"{n}) {spoken(choice.label, '')}" for n, choice in enumerate(question.choices, 1)]
            console.say(f"{spoken(question.lead)} {', '.join(listed)}.".lstrip())
            console.prompt(spoken(f"Your {question.noun} (Enter for {question.choices[0].label})"))
        if console.lines:
            await self._obey(console.take(), question.choices)
        else:
            await console.news()

    async def _obey(self, line: str, choices: Sequence[Action]) -> None:
        index = numbered(line, len(choices))
        typed = self._commands.card(line) or self._commands.word(line)
        if action := typed if index is None else choices[index]:
            await self._sitting.do(action)
            await self._session.settled()
        elif line:
            self._say(self._commands.complaint(line, bool(choices)))

    def _observe(self, what: State | Notice | None) -> None:
        session = self._session
        if self._lifted and not session.curtain.lifted:
            self._console.wipe()
        self._lifted = session.curtain.lifted
        if isinstance(what, State):
            for line in self._narrator.tell(what):
                self._say(line)
        elif isinstance(what, Notice):
            self._console.say(what.text if what.tone == "chat" else spoken(what.text))
        if remark := session.coach and session.coach.remark:
            if remark != self._remark:
                self._say(remark.text)
            self._remark = remark
        elif (hint := session.hint) and hint is not self._hint and session.legal:
            self._hint = hint
            self._say(f"Idea: {hints.explain(hint.move, hint.reason, hint.values, session.names)}")
        summons, before = banners.summons(session) if self._underneath else "", self._summons
        self._summons = summons
        if summons and summons != before:
            self._console.say(f"{spoken(summons)} Type back to stop practising.")
        self._console.wake.set()

    async def _tick(self) -> None:
        """For what time alone brings: someone who has wandered off, or a lobby that nobody has found."""
        offered_help = False
        while True:
            await asyncio.sleep(1)
            if banners.is_lonely(self._session) and not offered_help:
                offered_help = True
                self._say("Nobody can join? Type invite for help.")
            self._console.wake.set()

    @property
    def _underneath(self) -> bool:
        return self._console.tables[-1:] not in ([], [self])

    def _say(self, text: str) -> None:
        self._console.say("At the real table: " * self._underneath + spoken(text))
