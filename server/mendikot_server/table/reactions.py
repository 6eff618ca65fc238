"""Who may react, and when the bots do."""

from collections.abc import Iterator
from random import Random

from mendikot_protocol.errors import Code
from mendikot_protocol.reactions import Reaction
from mendikot_protocol.replies import Reacted
from mendikot_shared.rules import View, view_of
from mendikot_shared.rules.cards import is_ten
from mendikot_shared.rules.position import team_of

from .machine import check_player
from .model import Table, require

BOT_CHANCE = 1 / 3  # that a bot reacts when one has a reason to


def of_person(table: Table, person: int, reaction: str) -> Reacted:
    """In a match only the seated react, since someone who is standing may have seen a hand."""
    check_player(table, person)
    seat = table.seat_of(person)
    require(reaction in list(Reaction), Code.BAD_VALUE)
    require(seat is not None or table.match is None, Code.NOT_SEATED)
    return Reacted(reaction, table.name_of(person), seat, person)


def of_bot(table: Table) -> Reacted | None:
    """React to the trick just finished, from what a watcher sees. A stand-in never speaks for its person."""
    assert table.match
    public = view_of(table.match.round, None)
    reasons = [(seat, reaction) for seat, reaction in _reasons(public) if table.seats[seat].person is None]
    luck = Random(table.match.id + table.position)  # the table's own luck deals the cards
    if not reasons or luck.random() >= BOT_CHANCE:
        return None
    seat, reaction = luck.choice(reasons)
    return Reacted(reaction, table.seat_name(seat), seat)


def _reasons(public: View) -> Iterator[tuple[int, Reaction]]:
    """Yield what each seat might say about the tens that the last trick has won."""
    trick = public.tricks[-1]
    plays = trick.plays(public.rules.players)
    givers = [seat for seat, card in plays if is_ten(card)]
    if trick.winner is None or not givers or public.pile.tens:
        return
    winners = team_of(trick.winner)
    for seat, _ in plays:
        if team_of(seat) != winners:
            yield seat, Reaction.SORRY if seat in givers else Reaction.ARRE
        elif seat != trick.winner:
            yield seat, Reaction.WAH
        elif any(giver != seat and team_of(giver) == winners for giver in givers):
            yield seat, Reaction.THANKS
