"""Who made each move of a round."""

from mendikot_protocol.events import MoverKind
from mendikot_shared.rules import Move, Round, play, start
from mendikot_shared.rules.cards import split_move

from .model import MadeBy, Table


def made_by(table: Table, number: int) -> MadeBy:
    """Say who is playing a seat at this moment."""
    seat = table.seats[number]
    if seat.person is None:
        return MadeBy(number, MoverKind.BOT, None, seat.level)
    if seat.stand_in:
        return MadeBy(number, MoverKind.STAND_IN, seat.person, seat.level)
    return MadeBy(number, MoverKind.PERSON, seat.person)


def unrecorded(round_: Round) -> tuple[MadeBy, ...]:
    """Return the movers of a round of which only the moves are known."""
    position, movers = start(round_.rules, round_.deal), []
    for move in round_.moves[len(position.moves) :]:
        assert position.to_move is not None
        movers.append(MadeBy(position.to_move, MoverKind.UNRECORDED))
        position = play(position, move)
    # Any move that the deal itself makes is the eldest's.
    return (MadeBy(round_.eldest, MoverKind.UNRECORDED),) * (len(round_.moves) - len(movers)) + tuple(movers)


def played_by_stand_in(table: Table, seat: int) -> tuple[Move, ...]:
    """List what a stand-in has played in this round since the seat's person last moved."""
    moves: list[Move] = []
    if table.match:
        for move, mover in zip(table.match.round.moves, table.match.movers, strict=True):
            if mover.seat == seat:
                moves = [*moves, in_public(move)] if mover.kind == MoverKind.STAND_IN else []
    return tuple(moves)


def in_public(move: Move) -> Move:
    """Return a move as everyone may hear it, which never names a hidden card."""
    return "hide" if split_move(move)[0] == "hide" else move
