"""What a person is told of their other devices, and of being joined with someone."""

from collections.abc import Iterator

from mendikot_protocol import requests
from mendikot_protocol.people import DeviceInfo
from mendikot_protocol.replies import You

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice, Page, Paragraph
from ..core.offers import Group, Offer, Place
from ..core.session.connection import Connection
from ..core.session.news import said_yes
from ..text import Day, Text, msg, sentences
from ..text.terms import Tone

WAS_THAT_YOU = msg("Was that you?")

_ME, _NOT_ME = msg("That was me"), msg("That is not me")
MINE = Offer("mine", _ME, "yes", "y", _ME, urgent=True, group=Group.PLAY, place=Place.BANNER)
NOT_MINE = Offer("not_mine", _NOT_ME, "no", "n", _NOT_ME, urgent=True, group=Group.PLAY, place=Place.BANNER)


def story(you: You) -> Text:
    """Tell of the first device that they have yet to answer for."""
    device = you.new_devices[0]
    if not device.added:
        return msg("On an earlier night, {other} was counted as you.", other=device.name)
    signed_in = msg("{day}: another device signed in as {name}.", day=Day(device.added), name=you.name)
    return sentences(signed_in, said_yes(device.by))


def joined_news(you: You) -> Text | None:
    joined = msg("The owner has joined you and {other}. You are one person now, called {name}.")
    return joined.fill(other=you.joined_with, name=you.name) if you.joined_with else None


def actions(context: ActionContext, player: Connection, device: DeviceInfo) -> Iterator[Action]:
    yield Action(MINE, _answer, (context, player, device, True))
    yield Action(NOT_MINE, _answer, (context, player, device, False))


async def catch_up(context: ActionContext, player: Connection) -> None:
    """Tell a player who is at no table all that a table's banner would."""
    if player.you and (news := joined_news(player.you)):
        await context.frontend.show(Page(msg("Family"), (Paragraph(news),)))
    while player.you and player.you.new_devices and not player.refusal:
        device, choices = player.you.new_devices[0], (Choice(msg("Not now")), Choice(_ME), Choice(_NOT_ME))
        if not (index := await context.choose(WAS_THAT_YOU, choices, story(player.you))):
            return
        await _answer(context, player, device, yes=index == 1)


async def _answer(context: ActionContext, player: Connection, device: DeviceInfo, yes: bool) -> None:
    session = context.session
    session.send(requests.ConfirmDevice(device.device, yes), player)
    await session.until(lambda: player.refusal or not (player.you and device in player.you.new_devices))
    if not (yes or player.refusal or session.players.tries):
        session.notices.tell(msg("That device can no longer play as you."), Tone.GOOD)
