"""The result of a round, and of a match."""

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import View
from mendikot_shared.rules.cards import in_order

from ..session import Session
from ..words import pages, results
from ..words.terms import TEAMS, face, listed
from .canvas import Box, Canvas
from .dialogs import grid_lines
from .screen import is_compact
from .text import fit, wrap
from .theme import TEAM_COLOURS


def draw_result(canvas: Canvas, session: Session, table: TableInfo, view: View) -> None:
    match = table.match
    assert match and match.result
    result, names, gap = match.result, session.names, int(not is_compact(canvas))
    columns, rows = min(canvas.width - 4, 76), min(canvas.height - 3, 26)
    box = Box((canvas.width - columns) // 2, (canvas.height - rows + 1) // 2, columns, rows)
    if match.winner is None:
        winner, head, lines = (
            result.winner,
            results.headline(result, view.rules),
            [results.reason(result, view.rules)],
        )
    else:
        winner, head = match.winner, results.match_headline(match.winner, match.score).upper()
        lines = [
            results.congratulation(match.winner, names),
            f"In the last round, {results.reason(result, view.rules, opening=False)}",
        ]
    y = _headline(canvas, box, head, [row for line in lines for row in wrap(line, columns - 4)], winner)
    y = _teams(canvas, box, y, view, table) + gap
    if match.winner is None:
        canvas.put(box.x + 2, y, fit(results.next_deal(result, view.dealer, names), columns - 2), "muted")
        y += 1 + gap
    standings = session.ledger.standings
    if standings and standings.rows and y < box.bottom - 2:
        grid = pages.standings_grid(standings)
        texts = grid_lines(grid._replace(headers=("Won tonight", *grid.headers[1:])), columns - 2)
        for row, (text, colour, _) in zip(range(y, box.bottom - 1), texts, strict=False):
            canvas.put(box.x + 2, row, text, colour)
    canvas.centre(box, box.bottom - 1, _what_next(session, table), "turn", bold=True)


def _headline(canvas: Canvas, box: Box, head: str, lines: list[str], winner: int | None) -> int:
    plaque = Box(box.x, box.y, box.width, len(lines) + 3)
    canvas.block(plaque, "felt")
    canvas.centre(
        plaque, box.y + 1, f"★ {head} ★", "text" if winner is None else TEAM_COLOURS[winner], bold=True
    )
    for y, line in enumerate(lines, box.y + 2):
        canvas.centre(plaque, y, line)
    return plaque.bottom


def _teams(canvas: Canvas, box: Box, y: int, view: View, table: TableInfo) -> int:
    assert table.match and table.match.result
    result = table.match.result
    tens = [" ".join(map(face, in_order(taken))) or "none" for taken in view.tens]
    tricks_x = box.x + 13 + max(6, *map(len, tens))
    for x, header in ((box.x + 11, "Tens"), (tricks_x, "Tricks"), (tricks_x + 8, "Score")):
        canvas.put(x, y, header, "muted")
    for team in (0, 1):
        y, score = y + 1, result.tally.score[team]
        gain = result.points if team == result.winner else 0
        canvas.say(box.x + 2, y, TEAMS[team])
        canvas.say(box.x + 11, y, tens[team], "muted")
        canvas.put(tricks_x, y, str(result.tricks[team]))
        canvas.put(tricks_x + 8, y, f"{score - gain} + {gain} = {score}" if gain else str(score), bold=True)
        names = ", ".join(seat.name for seat in table.seats[team::2])
        canvas.put(tricks_x + 21, y, fit(names, box.right - tricks_x - 21), TEAM_COLOURS[team])
    return y + 1


def _what_next(session: Session, table: TableInfo) -> str:
    if any(not table.seats[link.seat or 0].ready for link in session.party.seated):
        ready = [seat.name for seat in table.seats if seat.ready]
        press = f"▸ Press Enter for {'a rematch' if table.phase == 'match_over' else 'the next round'}."
        return f"{press} Ready: {', '.join(ready)}" if ready else press
    waiting = [table.seats[seat].name for seat in session.awaited()]
    return f"Waiting for {listed(waiting)}." if waiting else ""
