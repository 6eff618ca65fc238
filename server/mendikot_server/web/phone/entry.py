"""A phone's first screen, which asks who they are."""

from enum import StrEnum, auto

from msgspec import Struct

from mendikot_player.core.dialogs import Scene
from mendikot_player.core.errors import PlayerError, TurnedAwayError
from mendikot_player.core.offers import Offer
from mendikot_player.core.profile import Profile
from mendikot_player.evening.listing import is_room, on_offer
from mendikot_player.people.signing import WHO_ARE_YOU
from mendikot_player.text import Text, listed, msg, plural
from mendikot_player.text.language import languages, own_name
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Roster, Welcome
from mendikot_protocol.requests import OpenPrivate
from mendikot_protocol.setup import Purpose

_FEW_PEOPLE = 16  # among more, it is quicker to type than to scroll
_ELSEWHERE = (Code.REPLACED, Code.ALREADY_CONNECTED)


class EntryAction(StrEnum):
    """The page adds the ID of whoever is picked, after a colon."""

    JOIN = auto()
    GO_BACK = auto()  # to the private table that is marked
    BOTS = auto()
    LEARN = auto()
    WATCH = auto()
    DAILY = auto()
    CAREER = auto()
    SEASON = auto()
    TEXT_SIZE = auto()
    FAMILY = auto()
    LANGUAGE = auto()  # with its code as what is typed


class LanguageChoice(Struct, frozen=True):
    code: str
    name: str  # in its own script
    chosen: bool


class KnownPerson(Struct, frozen=True):
    id: str
    name: str
    face: str
    main: Text  # on the main button while they are picked


class Tile(Struct, frozen=True):
    """One of the things to do alone."""

    id: str
    label: Text
    icon: str


class Entry(Scene, frozen=True):
    title: Text
    note: Text
    languages: tuple[LanguageChoice, ...]
    people: tuple[KnownPerson, ...]  # whoever this device is known as, and then the most recent first
    picked: str  # the ID of whoever this device is known as, if anyone
    question: Text | None  # None if an invitation has said who they are
    name: str
    problem: Text | None
    offers: tuple[Offer, ...]  # the main one first
    tiles: tuple[Tile, ...]


def entry_of(
    roster: Roster,
    profile: Profile,
    note: Text,
    problem: PlayerError | None,
    has_careers: bool,
    has_seasons: bool,
    marked: OpenPrivate | None,
) -> Entry:
    """The main button leads to a private table if a link names it, or if another tab has taken it."""
    elsewhere = isinstance(problem, TurnedAwayError) and problem.code in _ELSEWHERE
    play_here, go_on = msg("Play here"), msg("Continue as {name}")
    offers = [Offer(EntryAction.JOIN, play_here if elsewhere else msg("Join"), main=True)]
    if marked and (elsewhere or marked.purpose == Purpose.DEAL):
        label = play_here if elsewhere else msg("Play deal {code}", code=marked.about)
        offers = [Offer(EntryAction.GO_BACK, label, main=True), Offer(EntryAction.JOIN, msg("Join"))]
    offers.append(Offer(EntryAction.WATCH, msg("Just watch")))
    tiles = [
        Tile(EntryAction.BOTS, msg("Play with bots"), "bot"),
        Tile(EntryAction.LEARN, msg("Learn to play"), "bulb"),
    ]
    if has_careers:
        tiles.append(Tile(EntryAction.DAILY, msg("Daily deal"), "play"))
    if has_careers and roster.people:
        tiles.append(Tile(EntryAction.CAREER, msg("My career"), "look_back"))
    if has_seasons and roster.people:
        offers.append(Offer(EntryAction.SEASON, msg("The season")))
    if roster.owner:
        offers.append(Offer(EntryAction.FAMILY, msg("Family")))
    is_plain = offers[0].id == EntryAction.JOIN
    is_invited = bool(roster.invited and not roster.you and not roster.guest)
    return Entry(
        title=msg("You are invited") if is_invited else WHO_ARE_YOU if roster.people else msg("Mendikot"),
        note=note,
        languages=tuple(
            LanguageChoice(code, own_name(code), code == profile.language) for code in languages()
        ),
        people=tuple(
            KnownPerson(
                str(one.person),
                one.name,
                one.face,
                go_on.fill(name=one.name)
                if is_plain and not (elsewhere and one.person == roster.you)
                else offers[0].label,
            )
            for one in sorted(roster.people, key=lambda one: one.person != roster.you)
        ),
        picked=str(roster.you or roster.invited or ""),
        question=None if is_invited else _question(len(roster.people)),
        name="" if roster.you or is_invited else profile.preferences.name,
        problem=problem.text if problem else None,
        offers=tuple(offers),
        tiles=tuple(tiles),
    )


def _question(people: int) -> Text:
    if people > _FEW_PEOPLE:
        return msg("Type your name, to find it or to add it")
    return msg("New here? Type your name") if people else msg("Your name")


def company(welcome: Welcome) -> Text:
    tables = [one for one in on_offer(welcome.tables) if one.table.present > one.table.watching]
    if not tables:
        return msg("Catch the tens with your partner.")
    rooms = [one.name for one in tables if is_room(one.table)]
    others = plural("{count} table", "{count} tables", len(tables) - len(rooms))
    where = tables[0].name if len(tables) == 1 else listed((*rooms, others))
    people = sum(one.table.present - one.table.watching for one in tables)
    return plural(
        "{where} · {count} person is here", "{where} · {count} people are here", people, where=where
    )
