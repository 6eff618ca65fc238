"""What there is to decide right now, as numbered choices. An empty line takes the first."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import SUITS, rank_of, split_move

from .. import banners
from ..actions import Action, Sitting, available
from ..actions.action import at_once
from ..words import talk
from ..words.terms import move_name
from .narrator import Narrator


class Question(NamedTuple):
    key: object  # the same question keeps the same key
    intro: Sequence[str]  # said once
    choices: Sequence[Action]
    lead: str = ""  # before the choices, on their line
    noun: str = "choice"


class Questions:
    def __init__(self, sitting: Sitting, narrator: Narrator, menu: Action) -> None:
        self._sitting, self._session, self._narrator, self._menu = sitting, sitting.session, narrator, menu
        self._put_off: object = None  # the key of a question that was answered with "wait"

    def current(self) -> Question | None:
        session, table, view = self._session, self._session.table, self._session.view
        if table is None or session.tries or not session.ledger.up_to_date:
            return None
        actions = {action.word: action for action in reversed(available(self._sitting))}
        if poll := session.poll:
            # No comes first, so that an empty line meant for something else gives nothing away.
            answers = [actions["no"], actions["yes"]._replace(label="Yes")]
            return Question(poll.id, [banners.asked(session, poll)], answers)
        if link := session.behind_curtain:
            lift = Action("", f"Show {link.name}'s cards", at_once(session.lift_curtain))
            return Question(
                session.curtain.turn, [f"Pass the laptop to {link.name}. {talk.LOOK_AWAY}"], [lift]
            )
        if view and session.legal:
            return self._turn(table, view)
        question = self._between_turns(table, actions)
        if question is None or question.key == self._put_off:
            return None
        return question._replace(choices=[*question.choices, self._menu])

    def _turn(self, table: TableInfo, view: View) -> Question:
        session = self._session
        answer = session.hint.move if session.hint else None  # so that an empty line takes the advice
        moves = sorted(view.legal, key=lambda move: (move != answer, _place(move)))
        choices = [Action("", move_name(move), at_once(session.play, move)) for move in moves]
        noun = "suit" if split_move(moves[0])[0] == "call" else "card"
        return Question(
            table.position, list(self._narrator.turn(table, view)), choices, talk.task(view), noun
        )

    def _between_turns(self, table: TableInfo, actions: dict[str, Action]) -> Question | None:
        session, intro = self._session, []
        main = next((action for action in actions.values() if action.main), None)

        def offered(*words: str) -> list[Action]:
            return [actions[word] for word in words if word in actions]

        def or_wait(key: object, label: str) -> Action:
            return Action("", label, at_once(setattr, self, "_put_off", key))

        key: object = table.id, table.phase, table.pause, main and main.word
        if table.match is None:
            first = main or or_wait(key, "Wait for the game to start")
            return Question(key, [], [first, *offered("seat", "rules", "add")])
        if table.pause and table.pause.by is None:
            intro = [f"{talk.LEFT_UNFINISHED}. {talk.where_it_stands(table.match)}."]
        if not session.party.seated:
            key = table.id, table.match.id, table.pause
            intro.append(talk.why_watching(table, session.me.watch))
            return Question(key, intro, [*offered("seat"), or_wait(key, "Watch"), *offered("new")])
        if main and main.word == "back":
            return Question(key, intro, [main, or_wait(key, "Watch")])
        if main:
            return Question(
                (key, table.position),
                intro,
                [main, *offered("new", *["lobby"] * (table.phase == "match_over"), "review", "save")],
            )
        if "bot" in actions and (late := session.missing()[0]) in session.awaited():
            key, intro = (key, table.position), [f"The table is waiting for {session.names[late]}."]
            return Question(key, intro, [or_wait(key, "Keep waiting"), actions["bot"]])
        return None


def _place(move: Move) -> tuple[int, int]:
    """Suit by suit and from the lowest up, so that the first choice is a cheap one."""
    verb, what = split_move(move)
    if verb == "ask":
        return len(SUITS), 0
    return SUITS.index(what[-1]), 0 if verb == "call" else rank_of(what)
