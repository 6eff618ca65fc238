"""A table, line by line: say what happens, and ask when there is something to decide."""

import asyncio
from collections.abc import Sequence

from mendikot_player.core.dialogs import Line
from mendikot_player.core.errors import QuitError
from mendikot_player.core.offers import ActionId, Offer
from mendikot_player.table.presenter import Presenter
from mendikot_player.table.questions import Question
from mendikot_player.text import Joint, Text, listed, msg, sentences
from mendikot_player.text.terms import Tone

from .commands import command_in, complaint, move_in
from .console import Console, numbered


class PlainTable:
    def __init__(self, console: Console, table: Presenter) -> None:
        self._console, self._table = console, table
        self._asked: object = None  # the key of the question whose intro has been given
        self._hand_showing = False  # on a shared terminal
        self._reminder: Text | None = None

    async def run(self) -> None:
        table, console = self._table, self._console
        console.tables.append(self)
        # In this order, so that a wipe comes before the news and a reminder after it.
        table.watch(self._hide_hand)
        await table.narrate(self._tell)
        table.watch(self._changed)
        ticker = asyncio.create_task(self._tick())
        try:
            if table.scene().body is None:
                await table.do(ActionId.TABLES)
            with console.interrupt_means("quit"):
                while not table.over.done():
                    question = table.question()
                    await (self._ask(question) if question else self._listen())
                    await asyncio.sleep(0)  # endless input must not starve the connection
        finally:
            ticker.cancel()
            console.tables.remove(self)
            console.close()
        await table.over

    async def _listen(self) -> None:
        """With nothing to decide, commands are obeyed at once, and a script's answers wait their turn."""
        console, self._asked = self._console, None
        console.end_prompt()
        if console.lines and (console.typed or command_in(console.lines[0].strip(), self._table)):
            await self._obey(console.take(), ())
        elif console.ended and not self._table.scene().seated:
            raise QuitError  # no turn will ever use the lines that are left
        else:
            await console.wait()

    async def _ask(self, question: Question) -> None:
        console = self._console
        if question.key != self._asked:
            if question.wait:
                await asyncio.sleep(question.wait)
                console.forget_typing()
                return
            self._asked = question.key
            if question.private:
                self._hand_showing = True
                console.wipe()
            console.end_prompt()
            for line in question.intro:
                self._say(line)
        if not console.prompt_showing:
            console.say(sentences(question.lead, _numbered_list(question.choices)))
            console.prompt(question.prompt)
        if console.lines:
            await self._obey(console.take(), question.choices)
        else:
            await console.wait()

    async def _obey(self, line: str, choices: Sequence[Offer]) -> None:
        table = self._table
        if (index := numbered(line, len(choices))) is not None:
            await table.do(choices[index].id)
        elif move := move_in(line, table):
            if why := table.why_not(move):
                self._say(why)
            else:
                table.play(move)
        elif command := command_in(line, table):
            typed = command.typed and await self._console.with_rest_of_paste(command.typed)
            await table.do(command.action, typed)
        elif line:
            self._say(complaint(line, table, bool(choices)))
        await table.settled()

    def _hide_hand(self) -> None:
        """Wipe a shared terminal as soon as the question that showed a hand has gone."""
        if self._hand_showing:
            question = self._table.question()
            self._hand_showing = question is not None and question.key == self._asked
            if not self._hand_showing:
                self._console.wipe()

    def _tell(self, line: Line) -> None:
        """Notices and chat are said as they are, and only the game's own story says which table it is of."""
        (self._say if line.tone is Tone.PLAIN else self._console.say)(line.text)

    def _changed(self) -> None:
        reminder = self._table.scene().reminder if self._underneath else None
        if reminder and reminder != self._reminder:
            # Translators: "back" is typed as it stands.
            self._console.say(sentences(reminder, msg("Type back to stop practising.")))
        self._reminder = reminder
        self._console.wake.set()

    async def _tick(self) -> None:
        """Time alone can bring news: someone has wandered off, or nobody has found the lobby."""
        offered_help = False
        while True:
            await asyncio.sleep(1)
            banner = None if offered_help else self._table.scene().banner
            if banner and ActionId.INVITE in banner.actions:
                offered_help = True
                self._say(banner.text)
            self._console.wake.set()

    @property
    def _underneath(self) -> bool:
        """Whether a practice table is being played on top of this one."""
        return self._console.tables[-1:] not in ([], [self])

    def _say(self, text: Text) -> None:
        self._console.say(msg("At the real table: {news}", news=text) if self._underneath else text)


def _numbered_list(choices: Sequence[Offer]) -> Text:
    items = (msg("{number}) {label:bare}", number=n, label=offer.label) for n, offer in enumerate(choices, 1))
    # Translators: numbered choices, all on one line.
    return msg("{choices}.", choices=listed(items, Joint.COMMA))
