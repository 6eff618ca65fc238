"""A match or a night as a picture for the family's chat: what it shows, and the action that saves it."""

import time
from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol.replies import Standings, TableInfo

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice, Drawing, Page
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.session import Session
from ..text import Day, Joint, Text, listed, msg, msg_in, plural
from ..text.language import renderer_for
from . import house_rules
from .poster import Placed, Portrait, Poster, Ranking, Side
from .praise import Credit

SAVE = Offer(ActionId.SAVE_PICTURE, msg("Save as a picture"), "picture", group=Group.LOOK_BACK)
SAVE_ON_SHOW = replace(SAVE, key="g", short=msg("save picture"), place=Place.BODY)

_TONIGHT = msg("Tonight's standings")


def actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    if table.phase == "match_over":
        yield Action(SAVE_ON_SHOW, _match_or_night, (context, table))
    elif table.phase != "playing" and (night := _night(context.session)):
        yield Action(SAVE, save, (context, _night_poster(table, night)))


async def save(context: ActionContext, poster: Poster) -> None:
    """A page shows the picture, and a terminal writes it to a file."""
    from .poster_svg import poster_svg  # the first screen need not wait for this import

    svg = poster_svg(poster, renderer_for(context.session.profile.language), context.device.faces())
    if context.frontend.input.is_touch:
        file = time.strftime("mendikot_%Y-%m-%d_%H-%M-%S.png")
        hint = msg("Or hold your finger on the picture.")
        drawing = Drawing(
            svg, file, poster.headline, msg_in("button", "Save"), msg_in("button", "Share"), hint
        )
        await context.frontend.show(Page(SAVE.label, (drawing,)))
    else:
        await context.save("svg", svg, msg("Open the picture in a browser. It is in"))


def footer(table: TableInfo, when: float) -> Text:
    return msg("{game} · {date}", game=house_rules.game_name(table.rules), date=Day(when, to_keep=True))


async def save_one(context: ActionContext, table: TableInfo, night: Poster | None) -> None:
    """Save the picture of a match that is over, or that of the night. If there are both, ask which."""
    match = _match_poster(context.session, table) if table.phase == "match_over" else None
    posters, choices = list(filter(None, (match, night))), (Choice(msg("This match")), Choice(_TONIGHT))
    index = await context.choose(msg("A picture of what?"), choices) if len(posters) > 1 else 0
    if index is not None:
        await save(context, posters[index])


async def _match_or_night(context: ActionContext, table: TableInfo) -> None:
    night = _night(context.session)
    await save_one(context, table, _night_poster(table, night) if night and night.games > 1 else None)


def _night(session: Session) -> Standings | None:
    standings = session.history.standings
    return standings if standings and any(row.rank for row in standings.rows) else None


def _match_poster(session: Session, table: TableInfo) -> Poster:
    match, history = table.match, session.history
    assert match and match.winner is not None
    credit = Credit(table, history.rounds, history.standings)
    winners = credit.in_match(match.winner)

    def side(team: int) -> Side:
        # Nobody is crowned for what a bot played in their seat.
        people = (
            Portrait(
                seat.name,
                seat.face,
                team == match.winner and (seat.person is None or credit.person(seat.person) in winners),
            )
            for seat in table.seats[team::2]
        )
        return Side(team, tuple(people), match.score[team])

    sweeps = sum(0 in round_.result.tens for round_ in history.rounds)
    notes = [plural("{count} round", "{count} rounds", match.round)]
    notes += [plural("{count} mendikot", "{count} mendikots", sweeps)] * bool(sweeps)
    sides = side(match.winner), side(1 - match.winner)
    return Poster(msg("Winners of the match"), listed(notes, Joint.COMMA), sides, footer(table, time.time()))


def _night_poster(table: TableInfo, night: Standings) -> Poster:
    rows = (
        Placed(
            row.rank,
            Portrait(row.name, row.face, row.rank == 1),
            # Translators: matches won, and rounds won, on a picture of the night's standings.
            listed((_matches(row.games), plural("{count} round", "{count} rounds", row.rounds)), Joint.COMMA),
        )
        for row in night.rows
        if row.rank
    )
    note = msg("Matches and rounds won")
    return Poster(_TONIGHT, note, Ranking(tuple(rows)), footer(table, night.since))


def _matches(count: int) -> Text:
    return plural("{count} match", "{count} matches", count)
