"""What can be done during a match."""

from collections.abc import Iterator
from functools import partial

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Record

from .. import banners
from ..front import Choice
from ..link import Link
from ..records import save_record
from ..session import Session
from ..study.sources import review_last_round
from ..words import news, pages
from ..words.terms import listed
from .action import Action, Sitting, at_once
from .lobby import add_player, bot_levels, choose_seat, choose_value, drop_player


def actions(sitting: Sitting, table: TableInfo) -> Iterator[Action]:
    session = sitting.session
    yield from _answers(sitting)
    if session.party.seated:
        yield from _paused(sitting) if table.pause else _playing(sitting, table)
    if _standing(session) and news.free_seats(table) and not _claiming(session, table):
        main = not session.party.seated
        yield Action("seat", "Take a seat", partial(_claim, sitting, table), "+", "take a seat", main)
    if session.host:
        to_lobby = sitting.sending(requests.EndMatch(), session.host)
        if table.pause and table.pause.by is None:
            yield Action("new", "Set it aside and start a new match", to_lobby, "n", "new match")
        elif table.phase == "match_over":
            yield Action("lobby", "Change partners or rules in the lobby", to_lobby, "n", "new partners")
    if session.ledger.rounds:
        short = "review" if table.phase != "playing" else ""
        yield Action("review", "Review the last round", partial(review_last_round, sitting), "r", short)
    if session.view and session.view.tricks:
        short = "last trick" if table.phase == "playing" else ""
        yield Action("last", "Show the last trick", partial(sitting.front.last_trick, sitting), "l", short)
    yield Action("score", "Show the score sheet", partial(_score_sheet, sitting), "v", "scores")
    if session.ledger.rounds:
        short = "save record" if table.phase == "match_over" else ""
        yield Action("save", "Save a record of this match", partial(_save, sitting, table), "w", short)
    if session.party.seated and not table.pause:
        yield from _stand_ins(sitting, table)
    if not session.me.watch:
        yield Action("add", "Add a player at this keyboard", partial(add_player, sitting))
    if len(session.party.links) > 1:
        yield Action("drop", "Remove a player at this keyboard", partial(drop_player, sitting))
    if session.host:
        yield from _hosting(sitting, table, session.host)


def _answers(sitting: Sitting) -> Iterator[Action]:
    session = sitting.session
    if poll := session.poll:
        voters = [link for link in session.party.links if link.person in poll.voters]
        yes = sitting.sending(requests.Vote(poll.id, True), *(voters if poll.kind == "undo" else voters[:1]))
        yield Action("yes", f"Yes: {banners.asked(session, poll)}", yes, "y", "yes")
        yield Action("no", "No", sitting.sending(requests.Vote(poll.id, False), voters[0]), "n", "no")


def _paused(sitting: Sitting) -> Iterator[Action]:
    resume = sitting.sending(requests.Pause(False), sitting.session.party.seated[0])
    yield Action("continue", "Continue the match", resume, "p", main=True)


def _playing(sitting: Sitting, table: TableInfo) -> Iterator[Action]:
    session, position = sitting.session, table.position
    seated = session.party.seated
    me = session.me if session.me in seated else seated[0]
    if unready := [link for link in seated if link.seat is not None and not table.seats[link.seat].ready]:
        go_on = sitting.sending(requests.Ready(position), *unready)
        if table.phase == "round_over":
            yield Action("next", "Next round", go_on, main=True)
        elif table.phase == "match_over":
            yield Action("rematch", "Rematch", go_on, main=True)
    if table.match and table.match.decided:
        yield Action("finish", "Finish this decided round", partial(_finish, sitting, me), "f", "finish")
    if table.hints and session.legal:
        yield Action("idea", "Give me an idea", partial(_idea, session, position), "i", "idea")
    if table.phase == "playing" and (last := _last_to_play(session)):
        whose = f"{last.name}'s" if session.shared else "my"
        yield Action(
            "undo", f"Undo {whose} last card", sitting.sending(requests.Undo(position), last), "u", "undo"
        )
    if table.phase != "match_over":
        yield Action("pause", "Pause the game", sitting.sending(requests.Pause(True), me), "p")


def _stand_ins(sitting: Sitting, table: TableInfo) -> Iterator[Action]:
    """The key goes to the first of these."""
    session, seats = sitting.session, table.seats
    own = [link.seat for link in session.party.seated if link.seat is not None]
    me = session.me if session.me.seat in own else session.party.seated[0]

    def action(word: str, label: str, numbers: list[int], short: str = "") -> Action:
        def switch() -> None:
            for number in numbers:
                session.send(requests.StandIn(number, not seats[number].stand_in), me)

        main = word == "back" and table.phase == "playing" and numbers == own
        return Action(
            word, label.format(listed(seats[n].name for n in numbers)), at_once(switch), "b", short, main
        )

    if covered := [number for number in own if seats[number].stand_in]:
        yield action("back", "Stop the bot playing for {}", covered, "stop the bot")
    for number in session.missing():
        yield action("bot", "Let a bot stand in for {}", [number], "bot stands in")
    for number, seat in enumerate(seats):
        if seat.stand_in and number not in own:
            yield action("wait", "Stop the bot and wait for {}", [number])
    if me.seat is not None and not seats[me.seat].stand_in and table.phase != "match_over":
        yield action("break", "Let a bot play for {} for a while", [me.seat])


def _hosting(sitting: Sitting, table: TableInfo, host: Link) -> Iterator[Action]:
    yield Action("pace", "Change the pace", partial(choose_value, sitting, "pace"))
    yield Action("ideas", "Allow or forbid ideas", partial(choose_value, sitting, "hints"))
    yield from bot_levels(sitting, table)
    if table.phase != "match_over":
        yield Action("lobby", "End the match and go to the lobby", partial(_end_match, sitting, host))


def _last_to_play(session: Session) -> Link | None:
    plays = news.recent_plays(session.view) if session.view else []
    return next((link for seat, _ in reversed(plays) if (link := session.party.at(seat))), None)


def _standing(session: Session) -> list[Link]:
    return [link for link in session.party.links if link.seat is None and not link.watch]


def _claiming(session: Session, table: TableInfo) -> bool:
    return any(poll.kind == "claim" and session.party.of(poll.person) for poll in table.polls)


async def _claim(sitting: Sitting, table: TableInfo) -> None:
    link = await sitting.which("Who wants a seat?", _standing(sitting.session))
    if link is None:
        return
    # Their own seat first, if they have come from a laptop that died; then the bots'.
    seats = sorted(
        news.free_seats(table),
        key=lambda n: (
            table.seats[n].name.casefold() != link.given_name.casefold(),
            table.seats[n].person is not None,
        ),
    )
    if (seat := await choose_seat(sitting, table, "Take over from whom?", seats)) is None:
        return
    by_code: int | None = not any(other.person is not None and other.away is None for other in table.seats)
    if not by_code and table.seats[seat].person is not None:
        ways = [Choice("Ask the players"), Choice("Type the seat code", "shown on the host's computer")]
        by_code = await sitting.front.choose("Someone has to vouch for you", ways)
    own_code = sitting.server.seat_code if sitting.server else ""
    code = (
        await sitting.front.ask("What is the seat code on the host's computer?", own_code)
        if by_code
        else None
    )
    if code or by_code == 0:
        sitting.session.send(requests.Claim(seat, code and code[:50]), link)


async def _idea(session: Session, position: int) -> None:
    session.send(requests.GetHint(position))
    await session.until(lambda: bool(session.hint or not session.legal))


async def _finish(sitting: Sitting, link: Link) -> None:
    session, text = (
        sitting.session,
        "Its points can no longer change. The last cards will be played for everyone.",
    )
    round_ = session.table and session.table.match and session.table.match.round
    if await sitting.confirm("Finish this round?", text, "Finish it", "Play on"):
        table = session.table
        if table and table.match and table.match.round == round_:
            session.send(requests.Finish(table.position), link)


async def _end_match(sitting: Sitting, host: Link) -> None:
    text = "This ends it for everyone. The rounds already finished still count in tonight's standings."
    if await sitting.confirm("End the match?", text, "End it", "Play on", harmless=False):
        sitting.session.send(requests.EndMatch(), host)


async def _score_sheet(sitting: Sitting) -> None:
    ledger = sitting.session.ledger
    await sitting.front.show(pages.score_sheet(ledger.rounds, ledger.standings))


async def _save(sitting: Sitting, table: TableInfo) -> None:
    session = sitting.session
    record = Record(table.rules, tuple(round_.record for round_ in session.ledger.rounds))
    file = save_record(record, session.storage.folder)
    await sitting.front.show(pages.saved(file, len(record.rounds)))
