"""What can be done at any time."""

from collections.abc import Iterator
from functools import partial

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_CHAT_LENGTH
from mendikot_protocol.text import tidy

from ..front import Choice, Page
from ..preferences import edit_preferences
from ..session import Session
from ..trouble import QuitError
from ..words import faults, news, pages
from ..words.terms import counted, listed
from .action import Action, Sitting


def actions(sitting: Sitting) -> Iterator[Action]:
    session, front, server = sitting.session, sitting.front, sitting.server
    on_network = server is None or not server.private
    if on_network and session.table:
        yield Action("chat", "Say something", partial(_chat, sitting), "/", "chat")
    if session.chat:
        yield Action("said", "Read the chat", partial(front.show, pages.chat_log(session.chat)))
    if on_network:
        yield Action("tables", "See all tables, or open another", partial(choose_table, sitting))
        yield Action("invite", "How others can join", partial(_invite, sitting))
    yield Action("settings", "Settings", partial(edit_preferences, front, session.storage))
    yield Action("quit", "Leave the table", partial(leave, sitting))


def say(session: Session, text: str) -> None:
    if len(tidy(text)) > MAX_CHAT_LENGTH:
        session.tell(faults.refusal(Code.TOO_LONG), "warn")
    elif tidy(text):
        session.send(requests.Chat(tidy(text)))


async def choose_table(sitting: Sitting) -> None:
    session = sitting.session
    session.send(requests.ListTables(), session.party.links[0])
    await session.settled()
    listed, yours = (session.tables.tables, session.tables.yours) if session.tables else ((), None)
    choices = [
        Choice(news.table_name(t), "you are here" if t.id == yours else news.table_status(t)) for t in listed
    ]
    choices += [] if session.me.watch else [Choice("Open another table", "with rules of its own")]
    playing = session.party.seated and session.table and session.table.phase in ("playing", "round_over")
    index = await sitting.front.choose(
        "Which table?", choices, "If you move, a bot takes your seat." if playing else ""
    )
    if index is None:
        if session.table is None:
            session.end()
    elif index == len(listed) or listed[index].id != yours:
        await _move(session, requests.GoTo(listed[index].id) if index < len(listed) else requests.OpenTable())


async def leave(sitting: Sitting, interrupted: bool = False) -> None:
    """It asks first if others are affected. Ctrl-C always asks, and then ends the program."""
    session, server, table = sitting.session, sitting.server, sitting.session.table
    others = server.others(len(session.party.links)) if server else 0
    if others:
        text = f"This laptop is the host, so the game stops for {counted(others, 'other player')} too. "
        text += "It is saved, and goes on when you host again."
    elif table is None or table.phase in ("lobby", "match_over") or not session.party.seated:
        text = ""
    elif server:
        text = "The match is saved. You can continue it another time."
    else:
        whose = listed(link.name for link in session.party.seated)
        text = f"Bots will play for {whose}." if session.shared else "A bot will play your cards."
        text += " Come back any time to take them again."
    if (others or interrupted or (text and session.shared and not server)) and not await sitting.confirm(
        "Leave the table?", text, "Leave", "Stay", not others
    ):
        return
    session.end(QuitError() if interrupted else None)


async def _move(session: Session, request: requests.Request) -> None:
    first, *rest = session.party.links
    before = session.table.id if session.table else None
    session.send(request, first)
    await session.until(lambda: session.table is not None and session.table.id != before)
    if table := session.table:
        for link in rest:
            session.send(requests.GoTo(table.id), link)


async def _chat(sitting: Sitting) -> None:
    text = await sitting.front.ask("Say:") or ""
    while len(tidy(text)) > MAX_CHAT_LENGTH:
        text = await sitting.front.ask(faults.refusal(Code.TOO_LONG), tidy(text)[:MAX_CHAT_LENGTH]) or ""
    say(sitting.session, text)


async def _invite(sitting: Sitting) -> None:
    first, *others = sitting.session.invitations
    blocks = [f"On another computer, run mendikot-client {first}"]
    blocks += [f"If that does not work, try {', '.join(others)}."] if others else []
    if sitting.server:
        blocks.append(
            f"The seat code, for a player who has to change laptops, is {sitting.server.seat_code}."
        )
    await sitting.front.show(Page("How others can join", [*blocks, *pages.JOINING_HELP]))
