"""The room of an evening: the people, the tables or the podium, beside the ranking or the QR code.

No name is cut or left out. What does not fit goes on further pages, which turn by themselves.
"""

from collections.abc import Sequence
from functools import partial

from mendikot_player.core.dialogs import QrCode
from mendikot_player.core.offers import Offer
from mendikot_player.evening.room import Guest, Rank, Room, RoomTable, Step
from mendikot_player.evening.seating import FIND_YOUR_TABLE, SITS_OUT, SeatCard
from mendikot_player.table.advice import LINK_IN_MENU
from mendikot_player.text import Joint, KeyName, Text, listed, msg
from mendikot_player.text.names import MARKS
from mendikot_protocol.addresses import is_public

from ..toolkit.canvas import HEAVY, ROUNDED, Box, Canvas, Drawable
from ..toolkit.screen import is_compact
from ..toolkit.theme import TEAM_COLOURS
from ..widgets import blocks
from ..widgets.pages import GAP, Item, Sheet, set_in_columns

_WIDEST = 200
_RANKING_WIDTH = 24
_PODIUM_WIDTH = 33

_TABLE_WIDTH, _TABLE_HEIGHT = 26, 5
_BAR = 6  # cells of progress, for a table with no box
_ROOM_FOR_BARS = 48  # columns; with fewer there are only names and scores
_NUMBER, _SCORE = 4, 3  # cells before and after a pair's names


def draw_room(canvas: Canvas, room: Room, page: QrCode | None, main: Offer | None, turn: int = 0) -> int:
    """`turn` counts the pages that have been turned. Returns how many there are."""
    columns = min(canvas.width - 2, _WIDEST)
    box = Box((canvas.width - columns) // 2, 1, columns, canvas.height - 3)
    code = blocks.qr_lines(canvas, page) if page and room.address and not room.ranking else ()
    if (
        code
        and len(code) <= box.height
        and len(code[0]) <= box.width - 41
        and (not room.tables or columns > 110)
    ):
        box = _draw_code(canvas, box, code)
    top = _draw_heading(canvas, box, room)
    body = Box(box.x, top, box.width, box.bottom - top)
    if room.people and room.address:
        body = _draw_ways_in(canvas, body, room.address, page)
    pages = _pages(canvas, body, room)
    for item, place in pages[turn % len(pages)]:
        item.draw(place)
    foot = Box(0, box.bottom, canvas.width, 1)
    if len(pages) > 1:
        number = msg("Page {page} of {pages}", page=turn % len(pages) + 1, pages=len(pages))
        foot = foot._replace(width=canvas.width - canvas.measure(number) - 2)
        canvas.put(foot.right + 1, foot.y, number, "key")
    if main:
        canvas.centre(foot, foot.y, msg("▸ Enter: {action:lower}", action=main.label), "turn", bold=True)
    elif room.waiting:
        canvas.centre(foot, foot.y, room.waiting, "muted")
    return len(pages)


def _pages(canvas: Canvas, box: Box, room: Room) -> list[Sheet]:
    """The ranking stands beside the rest if both have room there, and otherwise follows it."""
    if not room.ranking:
        return _floor(canvas, box, room)
    if not (room.podium or room.tables):
        return _ranking(canvas, box, room)
    width, least = _ranking_width(canvas, room), _least_floor(canvas, room)
    if width + least >= box.width:
        return _floor(canvas, box, room) + _ranking(canvas, box, room)
    wanted = -(-len(room.ranking) // max(1, box.height - 1))
    across = max(1, min(wanted, (box.width - max(least, 54)) // (width + GAP)))
    aside = across * (width + GAP) - GAP
    floors = _floor(canvas, box._replace(width=box.width - aside - 1), room)
    ranks = _ranking(canvas, box._replace(x=box.right - aside, width=aside), room)
    return [floors[n % len(floors)] + ranks[n % len(ranks)] for n in range(max(len(floors), len(ranks)))]


def _least_floor(canvas: Canvas, room: Room) -> int:
    if room.podium:
        words = (word for step in room.podium for one in step.people for word in one.name.split())
        return max(_PODIUM_WIDTH, 3 * (max(map(canvas.measure, words)) + 2))
    guests = (guest for table in room.tables for team in table.teams for guest in team)
    return max(canvas.measure(_name(guest)) for guest in guests) + _NUMBER + 2 + _SCORE + _BAR + 1


def _floor(canvas: Canvas, box: Box, room: Room) -> list[Sheet]:
    if room.podium:
        return [[(Item(box.height, partial(_draw_podium, canvas, room.podium)), box)]]
    if room.seats:
        cards = [Item(1, partial(_draw_seat_card, canvas, card)) for card in room.seats]
        width = max(canvas.measure(card.name) + 1 + canvas.measure(_place(card)) for card in room.seats)
        return _under_title(canvas, box.inset(1, 0), FIND_YOUR_TABLE, cards, width)
    if room.tables:
        return _tables(canvas, box, room.tables)
    return _people(canvas, box.inset(1, 0), room) if room.people else [[]]


def _under_title(canvas: Canvas, box: Box, title: Drawable, items: Sequence[Item], width: int) -> list[Sheet]:
    heading = Item(1, lambda line: canvas.put(line.x, line.y, canvas.fit(title, line.width), "muted"))
    below = Box(box.x, box.y + 1, box.width, box.height - 1)
    return [[(heading, box), *page] for page in set_in_columns(items, below, width, width + 4)]


def _draw_heading(canvas: Canvas, box: Box, room: Room) -> int:
    """Returns the row below."""
    texts = [(line, "text") for line in room.lines] + [(said, "turn") for said in [room.announcement] if said]
    lines = [(row, colour) for text, colour in texts for row in canvas.wrap(text, box.width - 4)]
    lines = lines[: 2 if is_compact(canvas) else 6]
    ground = Box(box.x, box.y, box.width, len(lines) + 3)
    canvas.block(ground, "felt")
    headline = canvas.spans("★ ", room.headline, " ★") if room.podium else room.headline
    canvas.centre(ground.inset(1, 0), box.y + 1, headline, "turn" if room.podium else "text", bold=True)
    for y, (line, colour) in enumerate(lines, box.y + 2):
        canvas.centre(ground, y, line, colour)
    return ground.bottom


def _draw_code(canvas: Canvas, box: Box, code: tuple[str, ...]) -> Box:
    """Returns the room that is left."""
    width = len(code[0])
    beside = Box(box.right - width, box.y + (len(code) + 2 <= box.height), width, len(code))
    for y, line in enumerate(code, beside.y):
        blocks.draw_qr_line(canvas, beside.x, y, line)
    if beside.bottom < box.bottom:
        canvas.centre(beside, beside.bottom, msg("Scan to join"), "key")
    return box._replace(width=box.width - width - 1)


def _draw_ways_in(canvas: Canvas, box: Box, address: str, page: QrCode | None) -> Box:
    """Returns the room that is left."""
    ways = [msg("Join: {command}", command=KeyName(f"mendikot-client {address}"))]
    ways += [msg("Phones: {url}", url=page.address)] if page else []
    if is_public(address):  # it is too long for a line
        ways = [LINK_IN_MENU]
    for y, way in enumerate(ways, box.bottom - len(ways)):
        canvas.put(box.x + 1, y, canvas.fit(way, box.width - 2), "key")
    return box._replace(height=box.height - len(ways))


def _people(canvas: Canvas, box: Box, room: Room) -> list[Sheet]:
    """The names run on like words."""
    rows: list[list[Sequence[Guest]]] = [[]]
    used = 0
    for group in (part for whole in room.people for part in _lines_of(canvas, whole, box.width)):
        width = _width_of(canvas, group)
        if used and used + width > box.width:
            rows, used = [*rows, []], 0
        rows[-1].append(group)
        used += width + GAP

    def draw(row: Sequence[Sequence[Guest]], line: Box) -> None:
        x = line.x
        for group in row:
            x = _draw_names(canvas, Box(x, line.y, line.right - x, 1), group, "text") + GAP

    return _under_title(
        canvas, box, room.people_title, [Item(1, partial(draw, row)) for row in rows], box.width
    )


def _place(card: SeatCard) -> Drawable:
    return f"{MARKS[card.team]} {card.table:>2}" if card.table else SITS_OUT


def _draw_seat_card(canvas: Canvas, card: SeatCard, line: Box) -> None:
    place = line.right - canvas.measure(_place(card))
    x = canvas.put(line.x, line.y, canvas.fit(card.name, place - line.x - 1))
    canvas.put(x + 1, line.y, "┄" * (place - x - 2), "faint")
    canvas.put(place, line.y, _place(card), TEAM_COLOURS[card.team] if card.table else "muted", bold=True)


def _tables(canvas: Canvas, box: Box, tables: Sequence[RoomTable]) -> list[Sheet]:
    """Each table gets a box if they all fit, and otherwise as few lines as its names allow."""
    pair = max(_width_of(canvas, team) for table in tables for team in table.teams)
    width = max(_TABLE_WIDTH, pair + 6 + _SCORE)
    across = min(box.width // width, len(tables), 4)
    if across and -(-len(tables) // across) * _TABLE_HEIGHT <= box.height:
        width = min(box.width // across, max(width, 44))
        places = (divmod(place, across) for place in range(len(tables)))
        boxes = (Box(box.x + x * width, box.y + y * _TABLE_HEIGHT, width, _TABLE_HEIGHT) for y, x in places)
        items = (Item(_TABLE_HEIGHT, partial(_draw_table, canvas, table)) for table in tables)
        return [list(zip(items, boxes, strict=True))]
    bar = (_BAR + 1) * (box.width >= _ROOM_FOR_BARS)
    numbered, beside = list(enumerate(tables, 1)), _NUMBER + bar
    if (width := beside + 2 * (2 + pair + _SCORE) + 1) <= box.width:
        rows = [Item(1, partial(_draw_table_in_a_row, canvas, *one, bar)) for one in numbered]
        return set_in_columns(rows, box, width, width)
    pair = min(pair, box.width - beside - 2 - _SCORE)
    heights = (sum(len(_lines_of(canvas, team, pair)) for team in table.teams) for table in tables)
    stacks = [
        Item(height, partial(_draw_table_in_lines, canvas, *one, bar))
        for height, one in zip(heights, numbered, strict=True)
    ]
    return set_in_columns(stacks, box, width := beside + 2 + pair + _SCORE, width)


def _figures(room: Room) -> list[list[str]]:
    """Give each row's figures, padded so that they stand in columns."""
    rows = [(row.figure, *row.tie_breaks) for row in room.ranking]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [[figure.rjust(width + 1) for figure, width in zip(row, widths, strict=True)] for row in rows]


def _ranking_width(canvas: Canvas, room: Room) -> int:
    longest = max(canvas.measure(row.name) for row in room.ranking)
    return max(_RANKING_WIDTH, 5 + longest + len("".join(_figures(room)[0])))


def _ranking(canvas: Canvas, box: Box, room: Room) -> list[Sheet]:
    """This device's rows are on every page, so that nobody has to wait for their own."""
    rows = [
        Item(1, partial(_draw_rank, canvas, *row)) for row in zip(room.ranking, _figures(room), strict=True)
    ]
    own = [item for item, row in zip(rows, room.ranking, strict=True) if row.own][: box.height // 3]
    width, key = _ranking_width(canvas, room), listed(room.ranked_by, Joint.COMMA)
    title = canvas.spans(" ", room.ranking_title, *(" · ", key) * bool(room.ranked_by))
    titles = (
        [title]
        if canvas.measure(title) <= box.width
        else [room.ranking_title, key][: 1 + bool(room.ranked_by)]
    )
    below = box._replace(y=box.y + len(titles) - 1, height=box.height - len(titles) + 1)
    pages = _under_title(canvas, below, titles[-1], rows, width)
    if len(pages) > 1 and own:
        pages = _under_title(canvas, below._replace(height=below.height - len(own)), titles[-1], rows, width)
        for page in pages:
            absent = [item for item in own if all(item is not shown for shown, _ in page)]
            page += [
                (item, page[1][1]._replace(y=box.bottom - len(own) + n)) for n, item in enumerate(absent)
            ]

    def ground(place: Box) -> None:
        canvas.fill(place._replace(height=min(place.height, len(rows) + len(titles))), "panel")
        canvas.put(place.x, place.y, canvas.fit(titles[0], place.width), "muted")

    return [[(Item(box.height, ground), box), *page] for page in pages]


def _draw_rank(canvas: Canvas, row: Rank, figures: Sequence[str], line: Box) -> None:
    colour, x = "turn" if row.own else "text", line.right - len("".join(figures))
    canvas.put(line.x, line.y, "▸" if row.own else " ", "turn")
    canvas.put(line.x + 1, line.y, row.rank.rjust(3), "muted")
    canvas.put(line.x + 5, line.y, canvas.fit(row.name, x - line.x - 5), colour, bold=row.own)
    canvas.put(canvas.put(x, line.y, figures[0], colour, bold=True), line.y, "".join(figures[1:]), "muted")


def _draw_podium(canvas: Canvas, steps: Sequence[Step], box: Box) -> None:
    """The winner stands in the middle, and the second on the left. The ranking has any name left out."""
    width, height = min(box.width // 3, 36), min(box.height, 18)
    left, floor = box.x + (box.width - 3 * width) // 2, box.y + height
    parted = [canvas.wrap(step.tie_break or "", width - 2) for step in steps]
    for place, (column, step) in enumerate(zip((1, 0, 2), steps, strict=False)):
        tall = 4 + (2 - place) * (2 if height >= 13 else 1) + max(map(len, parted[place:]))
        block = Box(left + column * width, floor - tall, width, tall)
        canvas.block(block, "focus" if place == 0 else "dialog")
        ink = "ink-black" if place == 0 and canvas.theme.solid else "text"
        canvas.centre(block, block.y + 1, str(step.rank), ink, bold=True)
        lines: list[Drawable] = [step.score, *parted[place]]
        for y, line in enumerate(lines, block.y + 2):
            canvas.centre(block.inset(1, 0), y, line, ink)
        room = max(1, block.y - box.y)
        named: list[Drawable] = [*(one.name for one in step.people), *filter(None, [step.more])]
        names: list[Drawable] = [line for name in named for line in canvas.wrap(name, width - 2)]
        names = names if len(names) <= room else [*names[: room - 1], "…"]
        for y, name in enumerate(names, block.y - len(names)):
            canvas.centre(block.inset(1, 0), y, name, "turn" if place == 0 else "text", bold=True)


def _draw_table(canvas: Canvas, table: RoomTable, box: Box) -> None:
    canvas.outline(box, *((HEAVY, "turn") if table.own else (ROUNDED, "faint")))
    inner = box.inset(2, 1)
    canvas.put(
        box.x + 1, box.y, canvas.fit(canvas.spans(" ", table.title, " "), inner.width), "text", bold=True
    )
    for team, guests in enumerate(table.teams):
        _draw_pair(canvas, inner._replace(y=inner.y + team), table, team, [guests])
    if table.status:
        status = canvas.fit(table.status, inner.width - 4)
        canvas.put(inner.right - canvas.measure(status), inner.y + 2, status, "muted")
        _draw_progress(canvas, Box(inner.x, inner.y + 2, inner.width - canvas.measure(status) - 1, 1), table)


def _draw_table_in_a_row(canvas: Canvas, number: int, table: RoomTable, bar: int, line: Box) -> None:
    names = _draw_margins(canvas, number, table, bar, line)
    for team, guests in enumerate(table.teams):
        half = Box(names.x + team * (names.width + 1) // 2, line.y, (names.width - 1) // 2, 1)
        _draw_pair(canvas, half, table, team, [guests])


def _draw_table_in_lines(canvas: Canvas, number: int, table: RoomTable, bar: int, box: Box) -> None:
    names = _draw_margins(canvas, number, table, bar, box)
    for team, guests in enumerate(table.teams):
        lines = _lines_of(canvas, guests, names.width - 2 - _SCORE)
        _draw_pair(canvas, names, table, team, lines)
        names = names._replace(y=names.y + len(lines))


def _draw_margins(canvas: Canvas, number: int, table: RoomTable, bar: int, box: Box) -> Box:
    """Draw a table's number and progress, and return the room between them."""
    canvas.put(
        box.x, box.y, f"{'▸' if table.own else ' '}{number:>2}", "turn" if table.own else "text", bold=True
    )
    if table.status and bar:
        _draw_progress(canvas, Box(box.right - _BAR, box.y, _BAR, 1), table)
    return Box(box.x + _NUMBER, box.y, box.width - _NUMBER - bar, box.height)


def _draw_pair(
    canvas: Canvas, box: Box, table: RoomTable, team: int, lines: Sequence[Sequence[Guest]]
) -> None:
    canvas.put(box.x, box.y, MARKS[team], TEAM_COLOURS[team])
    for y, guests in enumerate(lines, box.y):
        _draw_names(canvas, Box(box.x + 2, y, box.width - 2 - _SCORE, 1), guests, TEAM_COLOURS[team])
    if table.score:
        canvas.put(box.right - 2, box.y, str(table.score[team]).rjust(2), bold=True)


def _draw_progress(canvas: Canvas, box: Box, table: RoomTable) -> None:
    done = int(table.progress * box.width)
    canvas.put(canvas.put(box.x, box.y, "━" * done, "good"), box.y, "┄" * (box.width - done), "faint")


def _name(guest: Guest) -> Text | str:
    return msg("{name} (bot)", name=guest.name) if guest.bot else guest.name


def _width_of(canvas: Canvas, guests: Sequence[Guest]) -> int:
    return sum(canvas.measure(_name(guest)) + 3 for guest in guests) - 3


def _lines_of(canvas: Canvas, guests: Sequence[Guest], width: int) -> list[Sequence[Guest]]:
    """A pair takes two lines before a name is cut."""
    return [guests] if _width_of(canvas, guests) <= width else [[guest] for guest in guests]


def _draw_names(canvas: Canvas, box: Box, guests: Sequence[Guest], colour: str) -> int:
    """Draw one name or a pair. Returns the column after them."""
    x = box.x
    for place, guest in enumerate(guests):
        x = canvas.put(x, box.y, " & " * bool(place), "muted")
        shade = "turn" if guest.own else "muted" if guest.bot or guest.away else colour
        x = canvas.put(x, box.y, canvas.fit(_name(guest), box.right - x), shade, bold=guest.own)
    return x
