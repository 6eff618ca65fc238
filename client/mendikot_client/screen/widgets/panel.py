"""The panel beside the felt: trump, tens and tricks."""

from collections.abc import Sequence

from mendikot_player.table.facts import Facts, PastTrick, TrumpFacts
from mendikot_player.text import CardName, Joint, TeamName, Text, listed, msg
from mendikot_player.text.names import MARKS, SYMBOLS, face
from mendikot_shared.rules import Card
from mendikot_shared.rules.cards import TENS, suit_of

from ..toolkit.canvas import Box, Canvas
from ..toolkit.theme import TEAM_COLOURS

_NARROW = 24  # columns; a narrower panel has room for symbols and single words only

# Translators: a team's name with its mark, as the label of a row.
TEAM_LABELS = tuple(msg("{team:marked}", team=TeamName(team)) for team in (0, 1))


def draw_empty_panel(canvas: Canvas, box: Box) -> Box:
    """Returns the room for text."""
    if canvas.theme.colour:
        canvas.block(box, "panel", edge_colour="panel")
    return Box(box.x + 2, box.y + 1, box.width - 3, box.height - 2)


def draw_panel(canvas: Canvas, box: Box, facts: Facts) -> None:
    room = draw_empty_panel(canvas, box)
    narrow, spacious = room.width < _NARROW, room.height > 16
    y = room.y + (not narrow)
    (_draw_trump_in_brief if narrow else _draw_trump)(canvas, room, facts.trump)
    if facts.trump.unseen:
        canvas.put(room.x, y + 1, canvas.fit(facts.trump.unseen, room.width), "key")
    y = _draw_tens(canvas, room, y + 2 + spacious, facts, narrow)
    if narrow:
        _draw_tricks_in_brief(canvas, room, facts)
        return
    y += (facts.tens_in_pile is None or room.height > 12) + spacious
    _draw_tricks(canvas, room, y, facts)
    if spacious and facts.last_trick:
        _draw_last_trick(canvas, room, y + 4, facts.last_trick)


def _draw_trump(canvas: Canvas, room: Box, trump: TrumpFacts) -> None:
    # Translators: "hukum" is what most players call trump.
    canvas.put(room.x, room.y, msg("Trump (hukum)"), "muted")
    x, y = room.x, room.y + 1
    if trump.suit:
        chip = canvas.spans(f" {SYMBOLS[trump.suit]} ", trump.brief, " ")
        x = canvas.put(x, y, chip, canvas.theme.ink(trump.suit), "card", True) + 1
    elif trump.face_down:
        x = _draw_face_down(canvas, x, y)
    if trump.notes:
        note = next((note for note in trump.notes if canvas.measure(note) <= room.right - x), trump.notes[-1])
        canvas.say(x, y, note, "muted" if trump.suit else "text")


def _draw_trump_in_brief(canvas: Canvas, room: Box, trump: TrumpFacts) -> None:
    x = canvas.put(room.x, room.y, canvas.spans(msg("Trump"), " "), "muted")
    if trump.suit:
        chip = canvas.spans(f"{SYMBOLS[trump.suit]} ", trump.brief)
        canvas.put(x, room.y, chip, canvas.theme.ink(trump.suit), "card", True)
    else:
        canvas.say(_draw_face_down(canvas, x, room.y) if trump.face_down else x, room.y, trump.brief)


def _draw_face_down(canvas: Canvas, x: int, y: int) -> int:
    return canvas.put(x, y, "░░░", "card", "card-back") + 1


def _draw_tens(canvas: Canvas, room: Box, y: int, facts: Facts, narrow: bool) -> int:
    """Returns the row below."""
    rows: list[tuple[Text, Sequence[Card], bool]] = [
        (TEAM_LABELS[team], facts.tens[team], True) for team in (0, 1)
    ]
    if facts.tens_in_pile is not None:
        # Translators: this and "In play" label rows of tens, and have seven columns.
        rows.append((msg("In pile"), facts.tens_in_pile, True))
    rows.append((msg("In play"), facts.tens_in_play, False))
    canvas.put(room.x, y, msg("Tens"), "muted")
    step = 2 if narrow else (room.width - 7) // 4
    for label, tens, taken in rows:
        y += 1
        canvas.say(room.x, y, label, "muted")
        for x, ten in zip(range(room.x + 8, room.right, step), TENS, strict=False):
            suit, count = suit_of(ten), tens.count(ten)
            text = SYMBOLS[suit] if narrow else face(ten) if count == 1 else f"2×{SYMBOLS[suit]}"
            if not count:
                canvas.put(x + (not narrow), y, "·", "faint")
            elif taken:
                canvas.put(x, y, text, canvas.theme.ink(suit), "card", True)
            else:
                canvas.put(x, y, text, "off-red" if suit in "HD" else "muted")
    return y + 1


def _draw_tricks(canvas: Canvas, room: Box, y: int, facts: Facts) -> None:
    canvas.put(room.x, y, msg("Tricks"), "muted")
    for team, won in enumerate(facts.tricks):
        row = y + 1 + team
        canvas.put(canvas.say(room.x, row, TEAM_LABELS[team]) + 1, row, str(won), bold=True)
        for count in range(facts.majority):
            mark = (MARKS[team], TEAM_COLOURS[team]) if count < won else ("·", "faint")
            canvas.put(room.x + 11 + 2 * count, row, *mark)


def _draw_tricks_in_brief(canvas: Canvas, room: Box, facts: Facts) -> None:
    y = room.bottom - 1
    x = canvas.put(room.x, y, msg("Tricks"), "muted")
    for team, won in enumerate(facts.tricks):
        x = canvas.put(x + 1, y, MARKS[team], TEAM_COLOURS[team], bold=True)
        x = canvas.put(x + 1, y, str(won))


def _draw_last_trick(canvas: Canvas, room: Box, y: int, trick: PastTrick) -> None:
    canvas.put(room.x, y, msg("Last trick"), "muted")
    cards = canvas.wrap(listed(map(CardName, trick.cards), Joint.SPACE), room.width)
    for row, line in enumerate(cards, y + 1):
        canvas.say(room.x, row, line, "muted")
    canvas.say(room.x, y + 1 + len(cards), msg("won by {team:marked}", team=TeamName(trick.team)), "muted")
