"""Letting a bot play for someone, and stopping it."""

from collections.abc import Iterator

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo

from ..scenes.offers import ActionId, Offer
from ..session import waiting
from ..session.connection import Connection
from ..session.session import Session
from ..text import listed, msg
from .action import Action


def actions(session: Session, table: TableInfo, me: Connection, with_menu: bool) -> Iterator[Action]:
    """They share one key, which goes to the first."""
    seats = table.seats
    own = [player.seat for player in session.players.all if player.seat is not None]

    def switching(offer: Offer, *numbers: int) -> Action:
        return Action(offer, _switch, (session, table, me, numbers))

    if covered := [number for number in own if seats[number].stand_in]:
        label = msg(
            "Stop the bot playing for {names}", names=listed(seats[number].name for number in covered)
        )
        main = table.phase == "playing" and covered == own
        yield switching(Offer(ActionId.STOP_OWN_BOT, label, "back", "b", msg("stop the bot"), main), *covered)
    for number in waiting.missing(session.players):
        label = msg("Let a bot stand in for {name}", name=seats[number].name)
        yield switching(Offer(ActionId.STAND_IN.of(number), label, "bot", "b", msg("bot stands in")), number)
    if not with_menu:
        return
    for number, seat in enumerate(seats):
        if seat.stand_in and number not in own:
            label = msg("Stop the bot and wait for {name}", name=seat.name)
            yield switching(Offer(ActionId.STOP_BOT.of(number), label, "wait", "b"), number)
    if me.seat is not None and not seats[me.seat].stand_in and table.phase != "match_over":
        label = msg("Let a bot play for {name} for a while", name=seats[me.seat].name)
        yield switching(Offer(ActionId.TAKE_A_BREAK, label, "break", "b"), me.seat)


def _switch(session: Session, table: TableInfo, me: Connection, numbers: tuple[int, ...]) -> None:
    for number in numbers:
        session.send(requests.StandIn(number, not table.seats[number].stand_in), me)
