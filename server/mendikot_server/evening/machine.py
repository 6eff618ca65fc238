"""Every change to an evening. Each takes an evening and returns the next, or raises RefusalError.

An evening gathers, and then goes between two phases: a game is played, and the seats for the next are drawn.
The draw is made again if anyone comes or goes before they have been taken to their seats.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from mendikot_protocol.errors import Code
from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.limits import MAX_STANDINGS
from mendikot_protocol.text import distinct

from ..table.model import Table, require
from . import schedule
from .model import SEATS, Entrant, Evening, Game, GameTable, Results


def enter(evening: Evening, arriving: Entrant, rng: Random, former: Collection[int] = ()) -> Evening:
    """Take someone in, or back. Anyone for whom there is no room may still watch.

    `former` are other IDs of the same person, whose name they may share.
    """
    known, own = evening.entrant(arriving.id), (arriving.id, *former)
    name = distinct(arriving.name, [entrant.name for entrant in evening.entrants if entrant.id not in own])
    if evening.over:
        return evening
    if known:
        evening = evening.with_entrant(known.id, name=name, token=arriving.token)
    if known and not known.gone and known.device == arriving.device:
        return evening
    others = [entrant for entrant in evening.active if entrant.id != arriving.id]
    sharing = sum(entrant.device == arriving.device for entrant in others) if arriving.device else 0
    crowded = sharing >= SEATS and evening.phase is not EveningPhase.GATHERING
    if len(others) >= evening.plan.most_entrants or (crowded and not evening.plan.real_cards):
        return evening
    if known:
        back = evening.with_entrant(known.id, gone=False, device=arriving.device)
        return _drawn_again(back, rng) if known.gone or sharing else back
    if len(evening.entrants) >= MAX_STANDINGS:
        return evening
    return _drawn_again(evening.but(entrants=(*evening.entrants, replace(arriving, name=name))), rng)


def leave(evening: Evening, person: int, rng: Random) -> Evening:
    """Let someone go home. A bot finishes their game, and they are left out of the next."""
    entrant = evening.entrant(person)
    if entrant is None or entrant.gone or evening.over:
        return evening
    if evening.phase is EveningPhase.GATHERING:
        entrants = _parted(evening, person).entrants
        return evening.but(entrants=tuple(other for other in entrants if other.id != person))
    return _drawn_again(evening.with_entrant(person, gone=True), rng)


def one_place_each(
    evening: Evening, merged: Mapping[int, int], present: Collection[int], rng: Random
) -> Evening:
    """Someone who is here under one ID gives up the place of any other, and takes over its role."""
    here = {merged.get(one.id, one.id): one.id for one in evening.active if one.id in present}
    for entrant in evening.entrants:
        if entrant.id not in present and (same := here.get(merged.get(entrant.id, entrant.id))):
            founder = same if evening.founder == entrant.id else evening.founder
            evening = leave(evening, entrant.id, rng).but(founder=founder)
    return evening


def choose_partner(evening: Evening, person: int, partner: int | None) -> Evening:
    """Pair two people, or with None part a pair. Nobody can be taken from the partner that they have."""
    require(evening.phase is EveningPhase.GATHERING and evening.plan.format == "pairs", Code.NOT_NOW)
    chooser, chosen = evening.entrant(person), evening.entrant(partner)
    require(chooser and (chosen or partner is None) and partner != person, Code.BAD_VALUE)
    require(chosen is None or chosen.partner in (None, person), Code.HAS_PARTNER)
    return _parted(evening, person) if partner is None else _paired(evening, person, partner)


def start(evening: Evening, lobby: Table, rng: Random) -> Evening:
    """Draw the first game. The lobby gives the rules, as far as an evening allows, and the bots and pace."""
    require(evening.phase is EveningPhase.GATHERING, Code.NOT_NOW)
    require(evening.entrants, Code.NOBODY_SEATED)
    sharing = Counter(entrant.device for entrant in evening.entrants if entrant.device)
    require(max(sharing.values(), default=0) <= SEATS, Code.CROWDED_DEVICE)
    rules, level = evening.fitted(lobby.rules), lobby.seats[-1].level
    return _drawn(evening.but(founder=lobby.founder, rules=rules, level=level, pace=lobby.pace), rng)


def open_game(evening: Evening, tables: Sequence[GameTable]) -> Evening:
    """Begin the game that was drawn, at these tables."""
    games = (*close_tables(evening).games, Game(tuple(tables)))
    return evening.but(games=games, upcoming=None, announcement=None)


def close_tables(evening: Evening) -> Evening:
    return evening.with_game(closed=True) if evening.games else evening


def seat_latecomers(evening: Evening, present: Collection[int], results: Results) -> Evening:
    """Give bots' seats to those who have none, at the tables with most left to play.

    In duplicate they wait for the next game. Otherwise an entrant could come in again under another name,
    at a faster table, and see the deals that they have still to play.
    """
    if evening.phase is not EveningPhase.PLAYING or evening.plan.duplicate:
        return evening
    for entrant in evening.active:
        if entrant.id in present and evening.table_of(entrant.id) is None:
            evening = _seat_latecomer(evening, entrant, results)
    return evening


def finish_game(evening: Evening, present: Collection[int], results: Results, rng: Random) -> Evening:
    """Draw the next game, or end the evening. Whoever is away and missed this whole game has gone home."""
    if len(evening.games) >= evening.plan.games:
        return end(evening)
    deals = (played for table in evening.tables for played in results.get(table.match, ()))
    took_part = {person for played in deals for people in played.counts_for for person in people}
    for entrant in evening.active:
        if entrant.id not in present and entrant.id not in took_part:
            evening = evening.with_entrant(entrant.id, gone=True)
    return _drawn(evening, rng)


def hurry(evening: Evening, table_id: int) -> Evening:
    """Have bots finish a table's game."""
    require(evening.phase is EveningPhase.PLAYING, Code.NOT_NOW)
    require(any(table.id == table_id for table in evening.tables), Code.NO_SUCH_TABLE)
    return evening.with_table(table_id, hurried=True)


def pause(evening: Evening, on: bool) -> Evening:
    require(evening.phase in (EveningPhase.PLAYING, EveningPhase.BETWEEN), Code.NOT_NOW)
    return evening.but(paused=on)


def end(evening: Evening) -> Evening:
    return evening.but(over=True, upcoming=None, paused=False, announcement=None)


def _seat_latecomer(evening: Evening, entrant: Entrant, results: Results) -> Evening:
    companions = {one.id for one in evening.active if entrant.device and one.device == entrant.device}
    with_them = [table for table in evening.tables if companions.intersection(table.seats)]
    free = [
        # Beside a person comes before beside a bot.
        (table.seats[(seat + 2) % SEATS] is None, len(results.get(table.match, ())), table.id, seat, table)
        for table in with_them or evening.tables
        if len(results.get(table.match, ())) < evening.plan.deals and not table.hurried
        for seat, holder in enumerate(table.seats)
        if holder is None
    ]
    if not free:
        return evening
    *_, seat, table = min(free)
    if evening.plan.format == "pairs" and (partner := table.seats[(seat + 2) % SEATS]):
        evening = _paired(evening, entrant.id, partner)
    return evening.with_table(table.id, seats=(*table.seats[:seat], entrant.id, *table.seats[seat + 1 :]))


def _drawn_again(evening: Evening, rng: Random) -> Evening:
    return _drawn(evening, rng) if evening.phase is EveningPhase.BETWEEN else evening


def _drawn(evening: Evening, rng: Random) -> Evening:
    if evening.plan.format == "pairs":
        evening = _pair_the_rest(evening)
    past = [tuple(table.seats for table in game.tables) for game in evening.games]
    seating = schedule.draw(evening.plan, evening.active, past, rng)
    if evening.plan.duplicate and len(seating) == 1:
        seating += ((None,) * SEATS,)  # someone has to hold the same cards
    return evening.but(upcoming=seating)


def _paired(evening: Evening, one: int, other: int) -> Evening:
    evening = _parted(_parted(evening, one), other)
    return evening.with_entrant(one, partner=other).with_entrant(other, partner=one)


def _parted(evening: Evening, person: int) -> Evening:
    partner = entrant.partner if (entrant := evening.entrant(person)) else None
    return evening.with_entrant(partner, partner=None).with_entrant(person, partner=None)


def _pair_the_rest(evening: Evening) -> Evening:
    """Pair those whose partner has gone or who chose none, in order of arrival. One may be left for a bot."""
    sharing = Counter(entrant.device for entrant in evening.active if entrant.device)
    # People at one device sit at one table. That is only sure to be possible if they partner each other.
    for entrant in evening.active:
        partner = evening.entrant(entrant.partner)
        if partner and partner.device != entrant.device and sharing[entrant.device or ""] > 1:
            evening = _parted(evening, entrant.id)
    for device in sharing:
        evening = _in_twos(evening, [one for one in _single(evening) if one.device == device])
    # A third person at a device takes their pair to that device's table, so two such cannot be partners.
    thirds = [one for one in _single(evening) if sharing[one.device or ""] > 1]
    others = [one for one in _single(evening) if one not in thirds]
    for third, other in zip(thirds, others, strict=False):
        evening = _paired(evening, third.id, other.id)
    return _in_twos(evening, others[len(thirds) :])


def _single(evening: Evening) -> list[Entrant]:
    here = {entrant.id for entrant in evening.active}
    return [entrant for entrant in evening.active if entrant.partner not in here]


def _in_twos(evening: Evening, people: list[Entrant]) -> Evening:
    for one, other in zip(people[::2], people[1::2], strict=False):
        evening = _paired(evening, one.id, other.id)
    return evening
