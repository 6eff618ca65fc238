"""Printing who sits where. A page prints it itself, and a terminal saves a file for a browser to print."""

import time
from collections.abc import Iterable, Sequence
from html import escape

from mendikot_protocol.evening import BoardSeat
from mendikot_protocol.replies import Board

from ..core.dialogs import Block, Grid, Heading, Page, Paragraph
from ..text import Day, Renderer, Text, Verbatim, listed, msg
from ..text.language import renderer_for
from . import seating
from .board import EveningContext


async def print_seats(context: EveningContext) -> None:
    if (board := context.board) is None:
        return
    page, language = seating_page(board), context.session.profile.language
    if context.frontend.input.is_touch:
        await context.frontend.show(page)
    else:
        html = as_html(page, renderer_for(language), language, context.device.paper_style())
        await context.save("html", html, msg("Open it in a browser, and print it from there. It is in"))


def seating_page(board: Board) -> Page:
    game = len(board.counted) + bool(board.upcoming)
    names = (
        (Verbatim(one.name), Verbatim(one.table) if one.table else seating.SITS_OUT)
        for one in seating.by_name(board)
    )
    tables = (
        (Verbatim(number), _pair(table.seats[::2]), _pair(table.seats[1::2]))
        for number, table in enumerate(board.upcoming or board.tables, 1)
    )
    notes = seating.FIRST_DEALS if board.plan.real_cards else None, seating.sitting_out(board)
    blocks: tuple[Block, ...] = (
        Paragraph(Day(time.time(), to_keep=True)),
        Heading(msg("Find your name")),
        Grid((msg("Name"), msg("Table")), tuple(names)),
        Heading(msg("Partners sit opposite each other")),
        Grid((msg("Table"), msg("Partners"), msg("Partners")), tuple(tables)),
        *map(Paragraph, filter(None, notes)),
    )
    title = msg("Seats for game {game} of {games}", game=game, games=board.plan.games)
    return Page(title, blocks, print_label=msg("Print"))


def as_html(page: Page, renderer: Renderer, language: str, style: str) -> str:
    """The elements are those that the page makes of the same blocks, so one style sheet serves both."""

    def element(tag: str, text: Text) -> str:
        return f"<{tag}>{escape(renderer.text(text))}</{tag}>"

    def row(tag: str, cells: Iterable[Text]) -> str:
        return f"<tr>{''.join(element(tag, cell) for cell in cells)}</tr>\n"

    parts = [element("h1", page.title)]
    for block in page.blocks:
        if isinstance(block, Grid):
            head, body = row("th", block.headers), "".join(row("td", cells) for cells in block.rows)
            parts.append(f'<div class="grid"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>')
        elif isinstance(block, Heading | Paragraph):
            parts.append(element("h3" if isinstance(block, Heading) else "p", block.text))
    top = f'<!doctype html>\n<html lang="{language}"><meta charset="utf-8">{element("title", page.title)}'
    return "\n".join((top, f"<style>\n{style}</style>", '<div class="paper">', *parts, "</div></html>\n"))


def _pair(seats: Sequence[BoardSeat]) -> Text:
    return listed(seat.name if seat.person else msg("{name} (bot)", name=seat.name) for seat in seats)
