"""Telling guests which rules the host has changed."""

from mendikot_protocol.replies import State, TableInfo

from ..session.people import host_name
from ..session.session import Session
from ..session.updates import Update
from ..text import Joint, Text, listed, msg
from . import house_rules, rule_names


class RuleChanges:
    """An observer of a session. It compares states, so it also tells of changes made during a dropout."""

    def __init__(self, session: Session) -> None:
        self._session, self._before = session, session.table

    def __call__(self, update: Update) -> None:
        if not isinstance(update, State):
            return
        before, table, self._before = self._before, update.table, update.table
        if (
            before
            and before.id == table.id
            and not self._session.host
            and (changes := _changes(before, table))
        ):
            # Translators: "Asha changed the rules. Trump (hukum): Band, First to: 3."
            news = msg("{name} changed the rules. {changes}.")
            self._session.notices.tell(news.fill(name=host_name(table), changes=listed(changes, Joint.COMMA)))


def _changes(before: TableInfo, after: TableInfo) -> list[Text]:
    if (before.rules, before.pace, before.hints) == (after.rules, after.pace, after.hints):
        return []
    return [
        msg("{rule}: {value}", rule=rule_names.LABELS[row], value=rule_names.value_name(row, value))
        for row in house_rules.rows(after)
        if row != "preset"
        if (value := house_rules.setting(after, row, ())) != house_rules.setting(before, row, ())
    ]
