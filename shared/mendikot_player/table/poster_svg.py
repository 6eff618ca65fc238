"""Draws a poster as an SVG picture. A terminal saves it as it is, and a page turns it into a PNG.

It stands alone: it names no other file, and has no script or style sheet. People's text only ever becomes
the text of an element. Nothing here can measure a font, so the width of a text is a generous estimate.
"""

import math
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from wcwidth import iter_graphemes, wcswidth

from mendikot_protocol.text import printable

from ..text import Renderer, Text, Verbatim, plural
from .poster import Placed, Portrait, Poster, Ranking, Side

WIDTH, MARGIN = 540, 24
PIXELS = 2  # to each unit
BODY_TOP = 250
PODIUM_STEPS, ON_A_STEP = 3, 4
MOST_RANKED = 40

_FELT, _FELT_LIGHT, _PLATE = "#114532", "#196349", "#0a2c21"
_TEXT, _MUTED, _YELLOW, _GOLD = "#f3f0e6", "#b5d9c8", "#ffd75f", "#e2a820"
_SAFFRON, _LEAF, _PAPER, _INK, _RED = "#f07f2a", "#2f9c84", "#fff4cf", "#1a1c22", "#b8141f"
_TEAMS = "#ffab52", "#cdb0ff"
_MEDALS = _YELLOW, "#c9d1d9", "#e0a370"

# Each suit is about 100 across, around the origin.
_SPADE = (
    "M0-50C12-30 45-14 45 11 45 35 15 39 4 21Q6 41 18 50H-18Q-6 41-4 21C-15 39-45 35-45 11-45-14-12-30 0-50"
)
_HEART = "M0 48C-12 27-47 8-47-20-47-50-9-54 0-25 9-54 47-50 47-20 47 8 12 27 0 48"
_CLUB = "M-13-9A22.5 22.5 0 1 1 13-9 22.5 22.5 0 1 1 4 19Q6 41 18 50H-18Q-6 41-4 19A22.5 22.5 0 1 1-13-9"
_DIAMOND = "M0-52Q18-23 41 0 18 23 0 52-18 23-41 0-18-23 0-52"
_TENS = (_INK, _SPADE), (_RED, _HEART), (_INK, _CLUB), (_RED, _DIAMOND)
_TEN = "M-1 5 5 0V36M26 0C13 0 13 36 26 36S39 0 26 0"
_CROWN = "M-15 0-19-19-8-11 0-23 8-11 19-19 15 0z"
_LEAF_SHAPE = "M0 4C10 14 8 30 0 42-8 30-10 14 0 4"
_PETAL = "M0-1C.2-.86.2-.72 0-.6-.2-.72-.2-.86 0-1"


def poster_svg(poster: Poster, renderer: Renderer, faces: str) -> str:
    """`faces` is the page's file of faces, from which those in the picture are copied."""
    sheet = _Sheet(renderer, faces)
    _draw_heading(sheet, poster)
    body = poster.body
    bottom = _draw_ranking(sheet, body.rows) if isinstance(body, Ranking) else _draw_sides(sheet, *body)
    sheet.text(poster.footer, WIDTH / 2, bottom + 42, 19, _MUTED)
    return sheet.finished(bottom + 68)


class _Sheet:
    """The picture as it is drawn, from the back to the front."""

    def __init__(self, renderer: Renderer, faces: str) -> None:
        self._renderer = renderer
        self._root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg"})
        self._root.set("font-family", "system-ui, 'Noto Sans', sans-serif")
        self._ground = self.add("rect", width=WIDTH, fill=_FELT)
        # In the file, each face follows a view that bears its name.
        shared, *rest = fromstring(faces.replace(' xmlns="http://www.w3.org/2000/svg"', ""))
        self._root.append(shared)
        self._faces = {view.get("id"): face for view, face in pairwise(rest) if view.tag == "view"}

    def add(self, tag: str, parent: Element | None = None, **attributes: str | float) -> Element:
        spelt = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:g}"
            for name, value in attributes.items()
        }
        return SubElement(self._root if parent is None else parent, tag, spelt)

    def text(
        self,
        text: Text,
        x: float,
        y: float,
        size: float,
        colour: str,
        room: float = WIDTH - 2 * MARGIN,
        anchor: str = "middle",
    ) -> None:
        words, size = _fitted(printable(self._renderer.text(text)), size, room)
        self.add(
            "text", x=x, y=y, font_size=size, font_weight=700, fill=colour, text_anchor=anchor
        ).text = words

    def face(self, who: Portrait, x: float, y: float, radius: float, colour: str) -> None:
        """Draw a face around this point."""
        self.add("circle", cx=x, cy=y, r=radius + 3, fill=colour)
        clip = f"clip{len(self._root)}"
        self.add("circle", self.add("clipPath", id=clip), cx=x, cy=y, r=radius)
        if (face := self._faces.get(who.face)) is not None:
            group = self.add(
                "g", clip_path=f"url(#{clip})", fill="none", stroke_linecap="round", stroke_linejoin="round"
            )
            place = {"x": x - radius, "y": y - radius, "width": 2 * radius, "height": 2 * radius}
            self.add("svg", group, viewBox=face.attrib["viewBox"], **place).extend(face)
        if who.crowned:
            where = f"translate({x:g} {y - radius + 3:g})scale({radius / 36:g})"
            self.add("path", d=_CROWN, fill=_YELLOW, stroke=_GOLD, stroke_linejoin="round", transform=where)

    def finished(self, height: int) -> str:
        self._ground.set("height", str(height))
        self._root.attrib |= {"width": str(WIDTH * PIXELS), "height": str(height * PIXELS)}
        self._root.set("viewBox", f"0 0 {WIDTH} {height}")
        return tostring(self._root, encoding="unicode")


def _draw_heading(sheet: _Sheet, poster: Poster) -> None:
    middle = WIDTH / 2
    for radius, petals in ((250, 32), (180, 24), (120, 16)):
        ring = sheet.add(
            "g", fill=_FELT_LIGHT, opacity=0.6, transform=f"translate({middle:g} 112)scale({radius})"
        )
        for petal in range(petals):
            sheet.add(
                "path", ring, d=_PETAL, transform=f"rotate({360 * petal / petals:g})scale({12 / petals:g} 1)"
            )
    _draw_garland(sheet)
    for place, (ink, suit) in enumerate(_TENS):
        turn = f"rotate({14 * place - 21} {middle:g} 270)translate({middle - 33:g} 52)scale(.6)"
        card = sheet.add("g", transform=turn, fill=ink, stroke_linecap="round", stroke_linejoin="round")
        sheet.add("rect", card, width=110, height=160, rx=11, fill=_PAPER, stroke=_GOLD, stroke_width=4)
        sheet.add("path", card, d=_TEN, fill="none", stroke=ink, stroke_width=7, transform="translate(13 14)")
        sheet.add("path", card, d=suit, transform="translate(25 76)scale(.3)")
        sheet.add("path", card, d=suit, transform="translate(70 120)scale(.52)")
    sheet.text(poster.headline, middle, 207, 36, _YELLOW)
    sheet.text(poster.note, middle, 235, 18, _MUTED)


def _draw_garland(sheet: _Sheet) -> None:
    swag, flowers = WIDTH // 6, 8
    for left in range(0, WIDTH + 1, swag):
        sheet.add("path", d=_LEAF_SHAPE, fill=_LEAF, transform=f"translate({left})")
        for place in range(flowers):
            x, y = left + place * swag / flowers, 5 + 12 * math.sin(math.pi * place / flowers)
            sheet.add("circle", cx=x, cy=y, r=7, fill=(_SAFFRON, _GOLD)[place % 2])


def _draw_sides(sheet: _Sheet, winners: Side, losers: Side) -> int:
    """Returns where they end."""
    top, room = BODY_TOP + 6, WIDTH - 2 * MARGIN - 130
    for side, height in ((winners, 190), (losers, 140)):
        colour, has_won = _TEAMS[side.team], side is winners
        panel = sheet.add(
            "rect", x=MARGIN, y=top, width=WIDTH - 2 * MARGIN, height=height, rx=22, fill=_PLATE
        )
        if has_won:
            panel.attrib |= {"stroke": _YELLOW, "stroke-width": "3"}
        each = room / len(side.people)
        radius, y = min(each / 2 - 9, 50 if has_won else 36), top + height / 2 - (4 if has_won else 14)
        for place, who in enumerate(side.people):
            x = MARGIN + 12 + each * (place + 0.5)
            sheet.face(who, x, y, radius, colour)
            sheet.text(Verbatim(who.name), x, y + radius + 29, 23 if has_won else 20, _TEXT, each - 6)
        size, colour = (104, _YELLOW) if has_won else (68, _MUTED)
        sheet.text(
            Verbatim(side.score), WIDTH - MARGIN - 64, top + height / 2 + size * 0.34, size, colour, 112
        )
        top += height + 14
    return top - 7


def _draw_ranking(sheet: _Sheet, rows: Sequence[Placed]) -> int:
    """The best three ranks stand on a podium, and the others are listed. Returns where they end."""
    steps: list[list[Placed]] = []
    for _, level in groupby(rows, lambda row: row.rank):
        if len(steps) == PODIUM_STEPS or len(step := list(level)) > ON_A_STEP:
            break
        steps.append(step)
    bottom = _draw_podium(sheet, steps) if steps else BODY_TOP
    rest = rows[sum(map(len, steps)) : MOST_RANKED]
    lines, width = math.ceil(len(rest) / 2), (WIDTH - 2 * MARGIN - 8) / 2
    for place, row in enumerate(rest):
        x, y = MARGIN + place // lines * (width + 8), bottom + 12 + place % lines * 62
        sheet.add("rect", x=x, y=y, width=width, height=56, rx=14, fill=_PLATE)
        sheet.text(Verbatim(row.rank), x + 20, y + 34, 18, _MUTED, 30)
        sheet.face(row.who._replace(crowned=False), x + 60, y + 28, 19, _MUTED)
        sheet.text(Verbatim(row.who.name), x + 90, y + 25, 18, _TEXT, width - 96, "start")
        sheet.text(row.score, x + 90, y + 45, 14, _MUTED, width - 96, "start")
    bottom += lines * 62 + 6 * bool(rest)
    if (more := len(rows) - MOST_RANKED) > 0:
        bottom += 28
        sheet.text(plural("and {count} more", "and {count} more", more), WIDTH / 2, bottom, 18, _MUTED)
    return bottom


def _draw_podium(sheet: _Sheet, steps: Sequence[Sequence[Placed]]) -> int:
    """Returns where it ends."""
    width, floor = min(240, (WIDTH - 2 * MARGIN) / len(steps)), BODY_TOP + 350
    order = [place for place in (1, 0, 2) if place < len(steps)]
    for column, place in enumerate(order):
        step, top = steps[place], floor - (150, 118, 92)[place]
        left = (WIDTH - width * len(steps)) / 2 + column * width
        sheet.add("rect", x=left + 3, y=top, width=width - 6, height=floor - top, rx=14, fill=_MEDALS[place])
        sheet.text(Verbatim(step[0].rank), left + width / 2, (top + floor) / 2 + 8, 54 - 7 * place, _INK)
        sheet.text(step[0].score, left + width / 2, floor - 14, 17, _INK, width - 16)
        _draw_step(sheet, [row.who for row in step], left, top, width, _MEDALS[place])
    return floor


def _draw_step(
    sheet: _Sheet, people: Sequence[Portrait], left: float, top: float, width: float, colour: str
) -> None:
    """People stand two abreast."""
    pairs = [people[first : first + 2] for first in range(0, len(people), 2)]
    largest, size = (54, 22) if len(pairs) == 1 else (24, 16)
    for row, pair in enumerate(reversed(pairs)):
        each = width / len(pair)
        radius, baseline = min(largest, each / 2 - 7), top - 11 - row * 100
        for place, who in enumerate(pair):
            x = left + each * (place + 0.5)
            sheet.face(who, x, baseline - size - 5 - radius, radius, colour)
            sheet.text(Verbatim(who.name), x, baseline, size, _TEXT, each - 4)


def _fitted(words: str, size: float, room: float) -> tuple[str, float]:
    """A long text is made smaller, down to two thirds, and then cut between whole letters."""
    letters = list(iter_graphemes(words))
    size = max(size * 2 / 3, min(size, room / (sum(map(_ems, letters)) or 1)))
    if sum(map(_ems, letters)) * size > room + 1:
        while letters and (sum(map(_ems, letters)) + 1) * size > room:
            letters.pop()
        letters.append("…")
    return "".join(letters), round(size, 1)


def _ems(letter: str) -> float:
    """About how wide a letter is in a bold font, as a share of the font's size."""
    if letter.isascii():
        return (
            1 if letter in "MWmw@%" else 0.34 if letter in " ijlI.,'" else 0.76 if letter.isupper() else 0.63
        )
    kinds = [unicodedata.category(char) for char in letter]
    if "So" in kinds:
        return 1.3  # an emoji
    if len(letter) == 1 and wcswidth(letter) == 2:
        return 1
    # A vowel sign adds a little, and a joined consonant nearly as much as a whole one.
    return sum({"Mn": 0, "Cf": 0, "Mc": 0.33}.get(kind, 0.72) for kind in kinds)
