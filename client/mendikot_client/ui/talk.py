"""The lines between the table and the hand: whose turn it is, what Enter will do, and why not."""

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import View

from .. import banners
from ..session import Session
from ..words import hints, news, talk
from ..words.terms import listed
from .canvas import Box, Canvas
from .picker import Picker
from .text import wrap

Line = tuple[str, str]  # text and colour


def talk_lines(session: Session, table: TableInfo, view: View, picker: Picker) -> list[Line]:
    if remark := session.coach and session.coach.remark:
        refused = picker.refused and session.legal
        return [_advice(session, table, view, picker) if refused else (remark.text, remark.colour)]
    if session.undo_pending:
        poll = session.poll
        if poll is None:
            return [
                (banners.asked(session, table.polls[0]), "text"),
                ("Waiting for the answer.", "muted"),
            ]
        return [(banners.asked(session, poll), "turn"), ("Press y for yes, or n for no.", "text")]
    return [_turn(session, table, view), _advice(session, table, view, picker)]


def draw_talk(canvas: Canvas, box: Box, lines: list[Line]) -> None:
    """Long talk grows upwards, so that the hand stays whole."""
    rows = [(row, colour) for text, colour in lines for row in wrap(text, box.width - 2) or [""]]
    for y, (text, colour) in enumerate(rows, box.bottom - max(len(rows), box.height)):
        canvas.fill(Box(box.x, y, box.width, 1), "page")
        canvas.centre(box, y, text, colour, bold=colour in ("turn", "warn"))


def _turn(session: Session, table: TableInfo, view: View) -> Line:
    if session.resting and view.tricks:
        return f"★ {news.trick_news(view, session.names)}", "turn"
    if session.move_on_its_way:
        return "Sending your move…", "text"
    if session.tries:
        return "Waiting for the connection to come back.", "text"
    if not session.legal:
        return talk.waiting_for(view, table), "text"
    whose = f", {session.me.name}" if session.shared else ""
    return f"▸ Your turn{whose}. {talk.task(view)}", "turn"


def _advice(session: Session, table: TableInfo, view: View, picker: Picker) -> Line:
    if picker.refused and (why := session.why_not(picker.refused)):
        return f"! {why}", "warn"
    if not session.legal:
        return _while_waiting(session, table), "muted"
    if (hint := session.hint) and picker.move == hint.move:
        return f"Idea: {hints.explain(hint.move, hint.reason, hint.values, session.names)}", "good"
    if picker.move:
        text, warning = talk.what_enter_does(picker.move, view)
        return (f"! {text}", "warn") if warning else (text, "text")
    if picker.typed:
        rest = "rank" if picker.typed[0] in "shdc" else "suit: s, h, c or d"
        return f"{picker.typed.upper()}… now type its {rest}.", "text"
    if session.resting:
        return f"Your turn next. {talk.task(view)}", "text"
    return "Pick with ←→, a click or by typing. Enter picks for you.", "muted"


def _while_waiting(session: Session, table: TableInfo) -> str:
    if session.me.watch:
        return ""
    if not session.party.seated:
        return talk.why_watching(table, False) + " Press Enter to take a seat." * bool(news.free_seats(table))
    if covered := [link.name for link in session.party.seated if table.seats[link.seat or 0].stand_in]:
        return f"A bot is playing for {listed(covered)}. Press b to stop it."
    decided = table.match and table.match.decided
    return "The points are decided. Press f to finish the round." if decided else ""
