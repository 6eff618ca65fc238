"""What a feature can do at a table. `joining` lists the features, and the table names none of them."""

from collections.abc import Sequence

from mendikot_protocol.replies import Reply

from ..core.actions import Action, ActionContext
from ..core.offers import Offer
from ..core.session.connection import Connection
from ..text import Text
from .questions import Question
from .scene import TableScene


class Feature:
    """A feature is made for each session, before it connects. By default its methods change nothing."""

    has_buttons = True  # or else its actions in mid-round are only in the menu

    def __init__(self, context: ActionContext) -> None:
        self.context, self.session = context, context.session
        self.session.listeners.append(self.hear)

    @property
    def replaces_lobby(self) -> bool:
        """Whether it has a screen of its own for a table with no match."""
        return False

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        """Take a reply, or None for a change of connection. Return True if the player need not be told."""
        return False

    def actions(self, usual: list[Action]) -> list[Action]:
        return usual

    def why_not_offered(self, asked: str) -> Text | None:
        """Say why its action with this key or typed word is not on offer."""
        return None

    def scene(self, usual: TableScene) -> TableScene:
        return usual

    def lines(self) -> list[Text]:
        """Return what is new since the last call, for a front end that reads aloud."""
        return []

    def question(self, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        return usual
