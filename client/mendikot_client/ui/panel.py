"""The facts beside the table: trump, tens and tricks. No name appears here, so none can displace them."""

from collections import Counter
from collections.abc import Iterable

from mendikot_shared.rules import Card, View
from mendikot_shared.rules.cards import TENS
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.memory import Memory

from ..words import talk
from ..words.terms import MARKS, SYMBOLS, TEAMS, face, rank_face, suit_name
from .canvas import Box, Canvas
from .text import fit, wrap
from .theme import TEAM_COLOURS

_NARROW = 24


def panel_ground(canvas: Canvas, box: Box) -> Box:
    """Returns the room for text."""
    if canvas.theme.colour:
        canvas.block(box, "panel", edge_colour="panel")
    return Box(box.x + 2, box.y + 1, box.width - 3, box.height - 2)


def draw_panel(canvas: Canvas, box: Box, view: View, memory: Memory | None = None) -> None:
    room = panel_ground(canvas, box)
    narrow, spacious = room.width < _NARROW, room.height > 16
    y = room.y
    if not narrow:
        canvas.put(room.x, y, "Trump (hukum)", "muted")
        y += 1
    _trump(canvas, room, y, view, narrow)
    if memory and view.trump:
        out = f"Unseen: {' '.join(map(rank_face, memory.trumps)) or 'none'}"
        canvas.put(room.x, y + 1, fit(out, room.width), "key")
    y = _tens(canvas, room, y + 2 + spacious, view, narrow)
    if narrow:
        canvas.say(
            canvas.put(room.x, room.bottom - 1, "Tricks ", "muted"), room.bottom - 1, _tricks_in_brief(view)
        )
        return
    y += (not view.rules.has_pile or room.height > 12) + spacious
    _tricks(canvas, room, y, view)
    if spacious and view.tricks:
        _last_trick(canvas, room, y + 4, view)


def _trump(canvas: Canvas, room: Box, y: int, view: View, narrow: bool) -> None:
    x = canvas.put(room.x, y, "Trump ", "muted") if narrow else room.x
    if trump := view.trump:
        chip = f"{SYMBOLS[trump.suit]} {suit_name(trump.suit).capitalize()}"
        x = canvas.put(x, y, chip if narrow else f" {chip} ", canvas.theme.ink(trump.suit), "card", True)
        how = talk.HOW_TRUMP_CAME.get(trump.how, "")
        if not narrow:
            shown = f"{face(trump.card)} {how}" if trump.card and trump.how != "cut" else how
            canvas.say(x + 1, y, shown if len(shown) < room.right - x else how, "muted")
    elif view.face_down:
        x = canvas.put(x, y, "░░░", "card", "card-back") + 1
        own = face(view.hidden) if view.hidden else ""
        canvas.say(
            x, y, (own or "hidden") if narrow else f"You hid {own}" if own else talk.no_trump_yet(view)
        )
    else:
        canvas.put(x, y, "not yet" if narrow else talk.no_trump_yet(view))


def _tens(canvas: Canvas, room: Box, y: int, view: View, narrow: bool) -> int:
    gone = Counter((*view.tens[0], *view.tens[1], *view.pile.tens))
    rows: list[tuple[str, Iterable[Card], bool]] = [(TEAMS[team], view.tens[team], True) for team in (0, 1)]
    rows += [("In pile", view.pile.tens, True)] * view.rules.has_pile
    rows += [("In play", (Counter(TENS * view.rules.packs) - gone).elements(), False)]
    canvas.put(room.x, y, "Tens", "muted")
    step = 2 if narrow else (room.width - 7) // 4
    for label, tens, taken in rows:
        y, held = y + 1, Counter(tens)
        canvas.say(room.x, y, label, "muted")
        for x, ten in zip(range(room.x + 8, room.right, step), TENS, strict=False):
            symbol = SYMBOLS[ten[1]]
            text = symbol if narrow else face(ten) if held[ten] == 1 else f"2×{symbol}"
            if not held[ten]:
                canvas.put(x + (not narrow), y, "·", "faint")
            elif taken:
                canvas.put(x, y, text, canvas.theme.ink(ten[1]), "card", True)
            else:
                canvas.put(x, y, text, "off-red" if ten[1] in "HD" else "muted")
    return y + 1


def _tricks(canvas: Canvas, room: Box, y: int, view: View) -> None:
    canvas.put(room.x, y, "Tricks", "muted")
    majority = view.rules.tricks // 2 + 1
    for team, won in enumerate(view.tricks_won):
        canvas.put(canvas.say(room.x, y + 1 + team, TEAMS[team]) + 1, y + 1 + team, str(won), bold=True)
        for count in range(majority):
            mark = (MARKS[team], TEAM_COLOURS[team]) if count < won else ("·", "faint")
            canvas.put(room.x + 11 + 2 * count, y + 1 + team, *mark)


def _tricks_in_brief(view: View) -> str:
    return " ".join(f"{mark} {won}" for mark, won in zip(MARKS, view.tricks_won, strict=True))


def _last_trick(canvas: Canvas, room: Box, y: int, view: View) -> None:
    trick = view.tricks[-1]
    canvas.put(room.x, y, "Last trick", "muted")
    lines = [
        *wrap(" ".join(map(face, trick.cards)), room.width),
        f"won by {TEAMS[team_of(trick.winner or 0)]}",
    ]
    for row, line in enumerate(lines, y + 1):
        canvas.say(room.x, row, line, "muted")
