"""The table in mid-round."""

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import View
from mendikot_shared.rules.cards import ASK
from mendikot_shared.rules.position import Trick, team_of
from mendikot_shared.study.memory import Memory, memory_aid

from ..session import Session
from ..words import news, talk
from ..words.terms import SYMBOLS, counted
from .canvas import Box, Canvas
from .cards import draw_card
from .felt import Sitter, draw_felt
from .hand import draw_hand
from .panel import draw_panel
from .picker import CARD_KEYS, Picker, slots_for
from .screen import Key
from .stage import Stage, set_stage
from .talk import draw_talk, talk_lines


class TableScene:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._picker = Picker([], ())
        self._picker_for: object = None
        self._hint_taken: object = None
        self._bottom: int | None = None

    @property
    def picker(self) -> Picker:
        session, view = self._session, self._session.view
        sort = session.storage.preferences.sort
        remark = session.coach and session.coach.remark  # a card that a coach refuses goes back
        moment = session.table and session.table.position, view and view.hand, session.legal, sort, remark
        if moment != self._picker_for:
            self._picker, self._picker_for = (
                Picker(slots_for(view, sort) if view else [], session.legal),
                moment,
            )
        if session.hint and session.legal and session.hint is not self._hint_taken:
            self._picker.pick(session.hint.move)
            self._hint_taken = session.hint
        return self._picker

    def draw(self, canvas: Canvas, table: TableInfo, view: View, last_trick: bool = False) -> None:
        session, stage = self._session, set_stage(canvas)
        memory = memory_aid(view) if session.storage.preferences.memory_aid else None
        held = session.coach and session.coach.holding
        finished = view.tricks[-1] if (last_trick or held) and view.tricks else session.resting
        bottom = self._turn_to(view, still=finished is not None)
        draw_panel(canvas, stage.panel, view, memory)
        sitters = [self._sitter(table, view, seat, memory) for seat in range(view.rules.players)]
        to_move = None if finished or table.pause else view.to_move
        draw_felt(
            canvas,
            stage.felt,
            stage.size,
            sitters,
            finished or view.trick,
            bottom,
            to_move,
            self._notes(view),
        )
        if table.pause:
            _drape(canvas, stage.front, self._pause_lines(table))
        elif (link := session.behind_curtain) and not last_trick:
            again = link.seat == session.curtain.last_seat
            first = f"Your turn again, {link.name}" if again else f"Pass the laptop to {link.name}"
            _drape(canvas, stage.front, [first, talk.LOOK_AWAY, "[ Space ] show my cards"])
            canvas.on_click(stage.front, lambda: session.lift_curtain(by_click=True))
        else:
            self._draw_front(canvas, stage, view)
            lines = talk_lines(session, table, view, self.picker)
            if last_trick:
                lines = [("The last trick", "muted"), (news.trick_news(view, session.names), "turn")]
            draw_talk(canvas, stage.talk, lines)

    def keys(self) -> list[Key]:
        session, view, move = self._session, self._session.view, self.picker.move
        if session.behind_curtain:
            return [Key("Space", "show my cards")]
        if not (view and session.legal):
            return []
        enter = Key("Enter", talk.verb_for(move, view) if move else "pick")
        return [Key("←→", "choose"), enter, *([Key("o", "hidden card")] if ASK in session.legal else [])]

    def press(self, key: str) -> bool:
        """Whether the key was the table's."""
        session, picker = self._session, self.picker
        if session.behind_curtain:
            if key == " ":
                session.lift_curtain()
            return key == " "
        if not picker.slots or (key == "enter" and not session.legal):
            return False
        if key == "enter" and picker.move:
            session.play(picker.move)
        elif key in ("enter", "right", "left", "tab", "s-tab"):
            picker.step(-1 if key in ("left", "s-tab") else 1)
        elif key in ("escape", "backspace") and (picker.move or picker.typed or picker.refused):
            picker.clear()
        elif key == "o":
            picker.pick(ASK)
        elif key in CARD_KEYS:
            picker.type(key)
        else:
            return False
        if session.legal:
            session.end_rest()
        return True

    def _click(self, index: int) -> None:
        picker = self.picker
        if index == picker.index and picker.move:
            self._session.play(picker.move)
        else:
            picker.point_at(index)

    def _turn_to(self, view: View, still: bool) -> int:
        """The table turns to whoever has the laptop, but never while a trick is being looked at."""
        session = self._session
        if self._bottom is None or not still:
            self._bottom = session.me.seat or 0
        return self._bottom % view.rules.players

    def _sitter(self, table: TableInfo, view: View, number: int, memory: Memory | None) -> Sitter:
        seat, own = table.seats[number], self._session.me.seat
        voids = (
            "".join(SYMBOLS[suit] for suit in memory.voids[number]) if memory and number != view.seat else ""
        )
        tags = {
            "away": seat.away is not None and not seat.stand_in,
            f"no {voids}": voids,
            "partner": view.rules.players == 4
            and own not in (None, number)
            and team_of(own or 0) == team_of(number),
            "dealer": number == view.dealer,
            "bot": seat.person is None or seat.stand_in,
        }
        return Sitter(seat.name, [tag for tag, true in tags.items() if true])

    def _notes(self, view: View) -> list[str]:
        pile = view.pile
        if not view.rules.has_pile or pile.seat is None:
            return []
        return [f"Pile: {counted(pile.tricks, 'trick')}", f"{self._session.names[pile.seat]} won last"]

    def _draw_front(self, canvas: Canvas, stage: Stage, view: View) -> None:
        if view.seat is not None:
            draw_hand(canvas, stage.hand, stage.size, self.picker, self._click)
        elif self._session.party.seated:
            _drape(canvas, stage.hand, ["The cards stay covered until someone here has to play."])
        elif view.tricks:
            _draw_last_trick(canvas, stage, view.tricks[-1], view.rules.players)

    def _pause_lines(self, table: TableInfo) -> list[str]:
        assert table.pause and table.match
        go_on = "[ Enter ] continue" if self._session.party.seated else ""
        if table.pause.by is not None:
            return [f"Paused by {table.pause.by}", "The clock is stopped and the cards are covered.", go_on]
        new = "[ n ] set it aside for a new match" if self._session.host else ""
        return [talk.LEFT_UNFINISHED, talk.where_it_stands(table.match), f"{go_on}    {new}".strip()]


def _drape(canvas: Canvas, box: Box, lines: list[str]) -> None:
    canvas.fill(box, "page")
    canvas.block(box.inset(1, 0), "curtain")
    rows = [*lines[:2], *[""] * (box.height > 6), *lines[2:]] if lines[2:] else lines
    for y, text in enumerate(rows, box.y + (box.height - len(rows)) // 2):
        keys, first = text.startswith("["), text is lines[0] and len(lines) > 1
        canvas.centre(
            box.inset(2, 0), y, text, "key" if keys else "turn" if first else "text", bold=keys or first
        )


def _draw_last_trick(canvas: Canvas, stage: Stage, trick: Trick, players: int) -> None:
    """Where a watcher's hand would be."""
    box, size = stage.hand, stage.size
    left = box.middle - players * (size.width + 1) // 2
    canvas.put(left - 12, box.y + size.height // 2, "Last trick", "muted")
    for turn, (seat, card) in enumerate(trick.plays(players)):
        won = seat == trick.winner
        draw_card(
            canvas, Box(left + turn * (size.width + 1), box.y, *size), card, "hot" if won else "plain", won
        )
