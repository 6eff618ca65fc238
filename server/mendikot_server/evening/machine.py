"""Every change to an evening. Each takes an evening and returns the next, or raises RefusalError.

An evening gathers, and then goes between two phases: a game is played, and the seats for the next are drawn.
If anyone comes or goes before people have been taken to their seats, the draw is amended, not made again.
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
from . import amending, pairing, schedule
from .model import SEATS, Entrant, Evening, Game, GameTable, Results


def enter(evening: Evening, arriving: Entrant, former: Collection[int] = ()) -> Evening:
    """Take someone in, or back. Anyone for whom there is no room may still watch.

    `former` are other IDs of the same person, whose name they may share.
    """
    if evening.plan.real_cards:
        arriving = replace(arriving, device=None)  # sharing one keeps nobody at one table
    known, own = evening.entrant(arriving.id), (arriving.id, *former)
    name = distinct(arriving.name, [entrant.name for entrant in evening.entrants if entrant.id not in own])
    if evening.over or (known and known.looks_on and evening.plan.real_cards):
        return evening
    if known:
        evening = evening.with_entrant(known.id, name=name, token=arriving.token)
    if known and not known.gone and known.device == arriving.device:
        return evening
    others = [entrant for entrant in evening.active if entrant.id != arriving.id]
    sharing = sum(entrant.device == arriving.device for entrant in others) if arriving.device else 0
    crowded = sharing >= SEATS and evening.phase is not EveningPhase.GATHERING
    if len(others) >= evening.plan.most_entrants or crowded:
        return evening
    if known:
        back = evening.with_entrant(known.id, gone=False, looks_on=False, device=arriving.device)
        return _amended(back) if known.gone or sharing else back
    if len(evening.entrants) >= MAX_STANDINGS:
        return evening
    return _amended(evening.but(entrants=(*evening.entrants, replace(arriving, name=name))))


def leave(evening: Evening, person: int) -> Evening:
    """Let someone go home. A bot finishes their game, and they are left out of the next."""
    entrant = evening.entrant(person)
    if entrant is None or entrant.gone or evening.over:
        return evening
    if evening.phase is EveningPhase.GATHERING:
        entrants = pairing.parted(evening, person).entrants
        return evening.but(entrants=tuple(other for other in entrants if other.id != person))
    return _amended(evening.with_entrant(person, gone=True))


def one_place_each(evening: Evening, merged: Mapping[int, int], present: Collection[int]) -> Evening:
    """Someone who is here under one ID gives up the place of any other, and takes over its role."""
    here = {merged.get(one.id, one.id): one.id for one in evening.active if one.id in present}
    for entrant in evening.entrants:
        if entrant.id not in present and (same := here.get(merged.get(entrant.id, entrant.id))):
            evening = leave(evening, entrant.id)
            evening = evening.with_entrant(same, by_name=True) if entrant.by_name else evening
    if (founder := evening.founder) and founder not in present:
        evening = evening.but(founder=here.get(merged.get(founder, founder), founder))
    return evening


def choose_partner(evening: Evening, person: int, partner: int | None) -> Evening:
    """Pair two people, or with None part a pair. Nobody can be taken from the partner that they have."""
    require(evening.phase is EveningPhase.GATHERING and evening.plan.format == "pairs", Code.NOT_NOW)
    chooser, chosen = evening.entrant(person), evening.entrant(partner)
    require(chooser and (chosen or partner is None) and partner != person, Code.BAD_VALUE)
    require(chosen is None or chosen.partner in (None, person), Code.HAS_PARTNER)
    return pairing.parted(evening, person) if partner is None else pairing.paired(evening, person, partner)


def start(evening: Evening, lobby: Table, rng: Random) -> Evening:
    """Draw the first game. The lobby gives the rules, as far as an evening allows, and the bots and pace."""
    require(evening.phase is EveningPhase.GATHERING, Code.NOT_NOW)
    require(evening.entrants, Code.NOBODY_SEATED)
    sharing = Counter(entrant.device for entrant in evening.entrants if entrant.device)
    if evening.plan.real_cards:
        require(len(evening.active) >= SEATS, Code.TOO_FEW)
        evening = evening.but(entrants=tuple(replace(one, device=None) for one in evening.entrants))
    else:
        require(max(sharing.values(), default=0) <= SEATS, Code.CROWDED_DEVICE)
    rules, level = evening.fitted(lobby.rules), lobby.seats[-1].level
    return _drawn(evening.but(founder=lobby.founder, rules=rules, level=level, pace=lobby.pace), rng)


def open_game(evening: Evening, tables: Sequence[GameTable]) -> Evening:
    """Begin the game that was drawn, at these tables."""
    games = (*close_tables(evening).games, Game(tuple(tables)))
    return evening.but(games=games, upcoming=None, announced=(), announcement=None)


def close_tables(evening: Evening) -> Evening:
    return evening.with_game(closed=True) if evening.games else evening


def seat_latecomers(evening: Evening, present: Collection[int], results: Results) -> Evening:
    """Give bots' seats to those who have none, at the tables with most left to play."""
    if not open_to_latecomers(evening, results):
        return evening
    for entrant in evening.active:
        if entrant.id in present and evening.table_of(entrant.id) is None:
            evening = _seat_latecomer(evening, entrant, results)
    return evening


def open_to_latecomers(evening: Evening, results: Results) -> list[GameTable]:
    """List the tables at which someone may take over from a bot.

    In duplicate they wait for the next game. Otherwise an entrant could come in again under another name,
    at a faster table, and see the deals that they have still to play.
    """
    if evening.phase is not EveningPhase.PLAYING or evening.plan.duplicate:
        return []
    playing = (table for table in evening.tables if len(results.get(table.match, ())) < evening.plan.deals)
    return [table for table in playing if not table.hurried]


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
    meetings = schedule.Meetings(evening.past, {}, fixed_pairs=False)

    def unwanted(partner: int | None) -> tuple[bool, bool]:
        """The right partner comes first: their own, or else a new one. A person comes before a bot."""
        if evening.plan.format == "pairs":
            return partner is None or partner != (entrant.parted_from or entrant.partner), partner is None
        return meetings.have_partnered(entrant.id, partner), partner is None

    free = [
        (unwanted(table.seats[seat - 2]), len(results.get(table.match, ())), table.id, seat, table)
        for table in open_to_latecomers(evening, results)
        if table in with_them or not with_them
        for seat, holder in enumerate(table.seats)
        if holder is None
    ]
    if not free:
        return evening
    *_, seat, table = min(free)
    if evening.plan.format == "pairs" and (partner := table.seats[(seat + 2) % SEATS]):
        evening = pairing.paired(evening, entrant.id, partner)
    return evening.with_table(table.id, seats=(*table.seats[:seat], entrant.id, *table.seats[seat + 1 :]))


def _amended(evening: Evening) -> Evening:
    if evening.phase is not EveningPhase.BETWEEN:
        return evening
    if evening.plan.real_cards:
        from .real_cards.seating import amended  # most families play on screens

        after = amended(evening)
    else:
        after = _with_rival(amending.amended(evening))
    return after.but(moved=evening.moved | amending.moved(evening, after))


def _drawn(evening: Evening, rng: Random) -> Evening:
    if evening.plan.real_cards:
        from .real_cards.seating import drawn

        return drawn(evening, rng)
    if evening.plan.format == "pairs":
        evening = pairing.all_paired(evening)
    seating = schedule.draw(evening.plan, evening.active, evening.past, rng)
    return _with_rival(evening.but(upcoming=seating, announced=seating, moved=frozenset()))


def _with_rival(evening: Evening) -> Evening:
    """In duplicate, someone has to hold the same cards as a lone table."""
    if evening.plan.duplicate and evening.upcoming and len(evening.upcoming) == 1:
        return evening.but(upcoming=(*evening.upcoming, (None,) * SEATS))
    return evening
