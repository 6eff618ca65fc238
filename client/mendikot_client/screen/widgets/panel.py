"""The panel beside the felt: trump, tens and tricks."""

from collections.abc import Sequence

from mendikot_player.table.facts import Facts, PastTrick, TrumpFacts
from mendikot_player.text import CardName, Joint, TeamName, Text, listed, msg, ours_first
from mendikot_player.text.names import MARKS, SYMBOLS, face
from mendikot_shared.rules import Card
from mendikot_shared.rules.cards import TENS, suit_of

from ..toolkit.canvas import Box, Canvas
from ..toolkit.theme import TEAM_COLOURS
from .cards import COMPACT, draw_ten

_NARROW = 24  # columns; a narrower panel has room for symbols and single words only


def team_label(team: int, us: int | None) -> Text:
    # Translators: a team's name with its mark, as the label of a row.
    return msg("{team:marked}", team=TeamName(team, us))


def draw_empty_panel(canvas: Canvas, box: Box) -> Box:
    """Returns the room for text."""
    if canvas.theme.colour:
        canvas.block(box, "panel", edge_colour="panel")
    return Box(box.x + 2, box.y + 1, box.width - 3, box.height - 2)


def draw_panel(canvas: Canvas, box: Box, facts: Facts, us: int | None) -> None:
    room = draw_empty_panel(canvas, box)
    narrow, spacious = room.width < _NARROW, room.height > 16
    y = room.y + (not narrow)
    (_draw_trump_in_brief if narrow else _draw_trump)(canvas, room, facts.trump)
    if facts.trump.unseen:
        canvas.put(room.x, y + 1, canvas.fit(facts.trump.unseen, room.width), "key")
    canvas.put(room.x, y + 2, msg("Tens"), "muted")
    y += 3
    for team in ours_first(us):
        y = (_draw_tens_as_cards if spacious else _draw_tens)(
            canvas, room, y, team_label(team, us), facts.tens[team]
        )
    if facts.tens_in_pile is not None:
        # Translators: this and "In play" label rows of tens, and have seven columns.
        y = _draw_tens(canvas, room, y, msg("In pile"), facts.tens_in_pile)
    y = _draw_tens(canvas, room, y, msg("In play"), facts.tens_in_play, taken=False)
    if narrow:
        _draw_tricks_in_brief(canvas, room, facts, us)
        return
    y += facts.tens_in_pile is None or room.height > 12
    _draw_tricks(canvas, room, y, facts, us)
    if spacious and facts.last_trick:
        _draw_last_trick(canvas, room, y + 3 + (facts.tens_in_pile is None), facts.last_trick, us)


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


def _draw_tens(
    canvas: Canvas, room: Box, y: int, label: Text, tens: Sequence[Card], taken: bool = True
) -> int:
    """Each suit has its column. Returns the row below."""
    narrow = room.width < _NARROW
    canvas.say(room.x, y, label, "muted")
    for x, ten in zip(_columns(room), TENS, strict=False):
        suit, count = suit_of(ten), tens.count(ten)
        text = SYMBOLS[suit] if narrow else face(ten) if count == 1 else f"2×{SYMBOLS[suit]}"
        x += room.height > 16  # under the middle of a card
        if not count:
            canvas.put(x + (not narrow), y, "·", "faint")
        elif taken:
            canvas.put(x, y, text, canvas.theme.ink(suit), "card-ten", True)
        else:
            canvas.put(x, y, text, "off-red" if suit in "HD" else "muted")
    return y + 1


def _draw_tens_as_cards(canvas: Canvas, room: Box, y: int, label: Text, tens: Sequence[Card]) -> int:
    """Returns the row below."""
    canvas.say(room.x, y + 1, label)
    for x, ten in zip(_columns(room), TENS, strict=False):
        spot = Box(x, y, *COMPACT)
        if ten in tens:
            draw_ten(canvas, spot, ten, tens.count(ten))
        else:
            canvas.put(spot.middle, y + 1, "·", "faint")
    return y + COMPACT.height


def _columns(room: Box) -> range:
    return range(room.x + 8, room.right, 2 if room.width < _NARROW else (room.width - 7) // 4)


def _draw_tricks(canvas: Canvas, room: Box, y: int, facts: Facts, us: int | None) -> None:
    canvas.put(room.x, y, msg("Tricks"), "muted")
    for row, team in enumerate(ours_first(us), y + 1):
        won = facts.tricks[team]
        canvas.put(
            max(room.x + 8, canvas.say(room.x, row, team_label(team, us)) + 1), row, str(won), bold=True
        )
        for count in range(facts.majority):
            mark = (MARKS[team], TEAM_COLOURS[team]) if count < won else ("·", "faint")
            canvas.put(room.x + 11 + 2 * count, row, *mark)


def _draw_tricks_in_brief(canvas: Canvas, room: Box, facts: Facts, us: int | None) -> None:
    y = room.bottom - 1
    x = canvas.put(room.x, y, msg("Tricks"), "muted")
    for team in ours_first(us):
        x = canvas.put(x + 1, y, MARKS[team], TEAM_COLOURS[team], bold=True)
        x = canvas.put(x + 1, y, str(facts.tricks[team]))


def _draw_last_trick(canvas: Canvas, room: Box, y: int, trick: PastTrick, us: int | None) -> None:
    canvas.say(canvas.put(room.x, y, msg("Last trick"), "muted") + 2, y, team_label(trick.team, us))
    cards = canvas.wrap(listed(map(CardName, trick.cards), Joint.SPACE), room.width)
    for row, line in enumerate(cards, y + 1):
        canvas.say(room.x, row, line, "muted")
