"""The table in mid-round. The body keeps only which card is picked."""

from collections.abc import Sequence
from functools import partial

from mendikot_player.core.dialogs import Line
from mendikot_player.table.hand import Hand
from mendikot_player.table.play import Cover, Play
from mendikot_player.table.presenter import Presenter
from mendikot_player.text import Text, Tone, msg, msg_in
from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import ASK, SUITS

from ..toolkit.canvas import Canvas
from ..toolkit.screen import Key
from ..widgets.felt import draw_felt
from ..widgets.hand import draw_cover, draw_hand, draw_last_trick, draw_note, draw_talk, marked
from ..widgets.layout import table_layout
from ..widgets.panel import draw_panel
from ..widgets.picker import ASK_KEY, CARD_KEYS, Picker


class PlayBody:
    def __init__(self, table: Presenter) -> None:
        self._table = table
        self._picker = Picker()
        self._picker_for: object = None
        self._suggested: Move | None = None  # the suggestion that has been picked already

    def update(self, play: Play) -> None:
        hand = play.front if isinstance(play.front, Hand) else Hand((), turn="")
        moment = hand.turn, [(slot.move, slot.legal) for slot in hand.slots]
        if moment != self._picker_for:
            self._picker, self._picker_for, self._suggested = Picker(hand.slots), moment, None
        if hand.suggested and hand.suggested != self._suggested:
            self._picker.pick(hand.suggested)
        self._suggested = hand.suggested

    def pick_suggestion_again(self) -> None:
        """The player has asked for a hint, and may have picked another card since the last one."""
        self._suggested = None

    def draw(self, canvas: Canvas, play: Play, us: int | None) -> None:
        layout, front = table_layout(canvas), play.front
        draw_panel(canvas, layout.panel, play.facts, us)
        draw_felt(canvas, layout.felt, layout.size, play)
        if isinstance(front, Cover):
            draw_cover(canvas, layout.below, front)
            if front.is_curtain:
                canvas.on_click(layout.below, partial(self._table.lift_curtain, by_click=True))
            return
        if isinstance(front, Hand):
            draw_hand(canvas, layout.hand, layout.size, self._picker, self._click)
        elif front.note:
            draw_note(canvas, layout.hand, front.note)
        elif play.facts.last_trick:
            draw_last_trick(canvas, layout.hand, layout.size, play.facts.last_trick)
        draw_talk(canvas, layout.talk, self._talk(play))

    def keys(self, play: Play) -> list[Key]:
        front, picker = play.front, self._picker
        if isinstance(front, Cover) and front.is_curtain:
            return [Key("Space", action.label) for action in front.actions]
        if not picker.legal:
            return []
        return [
            Key("←→", msg_in("key", "choose")),
            Key("Enter", (picker.slot and picker.slot.main) or msg_in("key", "pick")),
            *([Key(ASK_KEY, msg_in("key", "hidden card"))] if ASK in picker.legal else []),
        ]

    def press(self, key: str, play: Play) -> bool:
        """Returns whether the key was used."""
        picker = self._picker
        if isinstance(play.front, Cover) and play.front.is_curtain and key == " ":
            self._table.lift_curtain()
            return True
        if not picker.slots or (key == "enter" and not picker.legal):
            return False
        if key == "enter" and picker.move:
            self._table.play(picker.move)
            return True
        if key == "enter" and isinstance(play.front, Hand) and play.front.first:
            picker.pick(play.front.first)
        elif key in ("right", "left", "tab", "s-tab"):
            picker.step(-1 if key in ("left", "s-tab") else 1)
        elif key in ("escape", "backspace") and (picker.move or picker.typed or picker.refused):
            picker.clear()
        elif key == ASK_KEY:
            picker.pick(ASK)
        elif key in CARD_KEYS:
            picker.type(key)
        else:
            return False
        if picker.legal:
            self._table.end_rest()
        return True

    def _click(self, index: int) -> None:
        picker = self._picker
        if index == picker.index and picker.move:
            self._table.play(picker.move)
        else:
            picker.point_at(index)

    def _talk(self, play: Play) -> Sequence[Line | None]:
        """The scene's lines, with the last giving way to advice on whatever is being picked."""
        picker, advice = self._picker, None
        if picker.refused and (picker.legal or not play.keeps_talk):
            why = self._table.why_not(picker.refused)
            advice = marked(Line(why, Tone.WARN)) if why else None
        elif isinstance(play.front, Hand) and picker.legal and not play.keeps_talk:
            advice = self._advice(play.front)
        return (*play.talk[:-1], advice) if advice else play.talk

    def _advice(self, hand: Hand) -> Line | None:
        slot, typed = self._picker.slot, self._picker.typed
        if slot and hand.tip and slot.move == hand.suggested:
            return Line(hand.tip, Tone.GOOD)
        if slot and slot.advice:
            return marked(slot.advice)
        return Line(_rest_of_card(typed.upper())) if typed else None


def _rest_of_card(typed: str) -> Text:
    if typed[0] in SUITS:
        # Translators: half of a card has been typed, such as H for hearts.
        return msg("{typed}… now type its rank.", typed=typed)
    # Translators: s, h, c and d are keys, and stay as they are.
    return msg("{typed}… now type its suit: s, h, c or d.", typed=typed)
