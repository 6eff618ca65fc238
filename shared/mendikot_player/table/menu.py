"""The menu at a table. A terminal lists every offer under headings, and a phone has a tile for each group."""

from collections.abc import Awaitable, Callable, Sequence

from ..core.actions import ActionContext
from ..core.dialogs import Choice, Menu
from ..core.offers import ActionId, Group, Offer
from ..core.settings import all_names, value_name
from ..text import KeyName, Text, msg, msg_in

_FEW = 6  # a list of so many entries needs no headings

_MENU, _MORE = msg("Menu"), msg_in("menu heading", "More")
_PEOPLE = msg_in("menu heading", "People")
# Translators: the part of the menu that is only for whoever runs the table.
_HOST = msg_in("menu heading", "Host")

_HEADINGS = {
    Group.PLAY: msg_in("menu heading", "Play"),
    Group.LOOK_BACK: msg_in("menu heading", "Look back"),
    Group.PEOPLE: _PEOPLE,
    Group.HOST: _HOST,
}
_TILES = {
    Group.PLAY: msg("This table"),
    Group.LOOK_BACK: msg("Scores and more"),
    Group.PEOPLE: _PEOPLE,
    Group.HELP: msg("Help"),
    Group.TEXT_SIZE: msg("Text size"),
    Group.LEAVE: msg("Pause or leave"),
    Group.SETTINGS: msg("Settings"),
    Group.HOST: _HOST,
}


async def open_menu(
    context: ActionContext, offers: Callable[[], Sequence[Offer]], do: Callable[[str], Awaitable[None]]
) -> None:
    if not context.frontend.input.is_touch:
        chosen = await _from_list(context, offers())
    else:
        chosen = await _from_tiles(context, offers)
        # The menu stays open, so that the new size can be judged and changed again.
        while chosen and chosen.id == ActionId.TEXT_SIZE:
            await do(chosen.id)
            chosen = await _from_tiles(context, offers, Group.TEXT_SIZE)
    if chosen:
        await do(chosen.id)


async def _from_list(context: ActionContext, offers: Sequence[Offer]) -> Offer | None:
    entries: list[tuple[Offer | None, Choice]] = []
    spoken = context.frontend.input.is_spoken
    if spoken:
        # An empty line takes the first choice, so that one does nothing.
        entries.append((None, Choice(msg("Back to the table"))))
    for offer, heading in _under_headings(offers):
        label = msg("{action} ({word})", action=offer.label, word=KeyName(offer.word)) if spoken else None
        key = offer.word if spoken else offer.key
        entries.append((offer, Choice(label or offer.label, key=key, group=heading)))
    menu = Menu(_MENU, tuple(choice for _, choice in entries), is_question=False)
    index = await context.frontend.choose(menu)
    return None if index is None else entries[index][0]


def _under_headings(offers: Sequence[Offer]) -> list[tuple[Offer, Text | None]]:
    """Put offers in the list's order, each with the heading that it starts, if it starts one."""
    if len(offers) <= _FEW:
        return [(offer, None) for offer in offers]
    return [
        (offer, None if place else heading)
        for heading in (*_HEADINGS.values(), _MORE)
        for place, offer in enumerate(one for one in offers if _HEADINGS.get(one.group, _MORE) == heading)
    ]


async def _from_tiles(
    context: ActionContext, offers: Callable[[], Sequence[Offer]], focus: Group | None = None
) -> Offer | None:
    """A tile with one offer is that offer. Any other opens a list of its own."""
    while True:
        now = offers()
        groups = {group: own for group in Group if (own := [one for one in now if one.group is group])}
        tiles = tuple(_tile(context, group, own) for group, own in groups.items())
        start = list(groups).index(focus) if focus in groups else 0
        index = await context.frontend.choose(Menu(_MENU, tiles, None, start, is_question=False, tiles=True))
        if index is None:
            return None
        focus, own = list(groups.items())[index]
        if len(own) == 1:
            return own[0]
        choices = *(Choice(offer.label) for offer in own), Choice(msg("Back"), icon="left")
        index = await context.frontend.choose(Menu(_TILES[focus], choices, is_question=False))
        if index != len(own):
            return None if index is None else own[index]


def _tile(context: ActionContext, group: Group, offers: Sequence[Offer]) -> Choice:
    label = _TILES[group] if len(offers) > 1 else offers[0].short or offers[0].label
    detail = None
    if group is Group.TEXT_SIZE:
        detail = value_name(context.session.profile, "text_size")
    elif group is Group.SETTINGS:
        detail = all_names()
    return Choice(label, detail, icon=group)
