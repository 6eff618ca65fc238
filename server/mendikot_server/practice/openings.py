"""How each kind of private table is set, and how its bots think."""

import asyncio
from collections.abc import Sequence
from functools import partial
from random import Random

from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.requests import OpenPrivate
from mendikot_protocol.setup import Purpose
from mendikot_shared.bots import LEVELS
from mendikot_shared.career import deals
from mendikot_shared.rules import Move, Round, Rules, View, replay, shuffle
from mendikot_shared.study.lesson import FIRST_GAME_LEVELS, STEPS, Step, first_deal

from ..live.thoughts import Think
from ..table.model import Member, Policy, Private, Seat, Table
from ..table.play import set_deal, with_round
from ..workers.worker import Thought

_STEPS = {step.name: step for step in STEPS}


def checked(request: OpenPrivate) -> tuple[Purpose, str]:
    """Return a table's purpose and subject as they are saved. Refuse a level, step or code that is none."""
    match request:
        case OpenPrivate(Purpose.BOTS, level) if not level or level in LEVELS:
            return Purpose.BOTS, ""
        case OpenPrivate(Purpose.FIRST_GAME, ""):
            return Purpose.FIRST_GAME, ""
        case OpenPrivate(Purpose.LESSON, step) if step in _STEPS:
            return Purpose.LESSON, step
        case OpenPrivate(Purpose.DEAL, typed) if code := deals.parse_code(typed):
            return Purpose.DEAL, code
    raise RefusalError(Code.BAD_VALUE)


def against_bots(private: Private, player: Member, rules: Rules, level: str, pace: str, rng: Random) -> Table:
    deal = shuffle(rules, rng.randrange(rules.players), rng)
    return set_deal(_seated(private, player, rules, [level] * rules.players, pace), deal, rng)


def first_game(private: Private, player: Member, pace: str, rng: Random) -> Table:
    position = first_deal(rng)
    return _at(_seated(private, player, position.rules, FIRST_GAME_LEVELS, pace), position, rng)


def with_set_cards(private: Private, player: Member, moves: Sequence[Move], pace: str, rng: Random) -> Table:
    """Set a step of the lesson, or a deal with a code after these moves."""
    if private.purpose is Purpose.LESSON:
        position = _STEPS[private.about].opening()
    else:
        position = replay(deals.RULES, deals.deal_of(private.about), moves)
    table = _seated(private, player, position.rules, [deals.LEVEL] * position.rules.players, pace)
    return _at(table.but(policy=Policy((position.deal,)), hints=False), position, rng)


def thinking(private: Private, usual: Think, patient: Think) -> Think:
    """A deal with a code must be answered the same way for everyone, so its bots take all the time needed."""
    if private.purpose is Purpose.LESSON:
        return partial(_scripted, _STEPS[private.about])
    return patient if private.purpose in (Purpose.DEAL, Purpose.SECOND_TRY) else usual


def _seated(private: Private, player: Member, rules: Rules, levels: Sequence[str], pace: str) -> Table:
    table = Table(id=0, rules=rules, pace=pace, private=private, seats=tuple(map(Seat, levels)))
    return table.but(members=(player,)).with_seat(0, person=player.id)


def _at(table: Table, position: Round, rng: Random) -> Table:
    return with_round(set_deal(table, position.deal, rng), position)


async def _scripted(step: Step, view: View, _level: str, _match: object) -> Thought:
    if len(view.tricks) >= step.trick:
        await asyncio.Event().wait()  # the step is over, and so is play at its table
    return Thought(step.scripted(view))
