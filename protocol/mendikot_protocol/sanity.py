"""The checks on a reply that types cannot make: its cards are cards, its seats exist and its parts agree."""

from collections.abc import Iterable

from mendikot_shared.rules.cards import SUITS, is_card
from mendikot_shared.rules.notation import parse_move
from mendikot_shared.rules.options import Rules
from mendikot_shared.rules.position import Trick
from mendikot_shared.rules.scoring import Result
from mendikot_shared.rules.view import View

from .real_cards import EnteredRound, Scores
from .replies import (
    Board,
    DealPlays,
    FinishedRound,
    GameTables,
    Hint,
    Mover,
    Reply,
    Rounds,
    ScoreSheet,
    State,
)


def is_sane(reply: Reply) -> bool:
    match reply:
        case State():
            return _state(reply)
        case Hint():
            return _moves([reply.move])
        case Rounds():
            return all(map(_finished_round, reply.rounds))
        case ScoreSheet(scores=Scores() as scores):
            players = scores.rules.players
            is_seated = len(scores.names) == players and scores.dealer < players
            return is_seated and _entered(scores.entered, players)
        case Board() | GameTables():
            return all(_entered(table.entered, 4) for table in reply.tables)
        case DealPlays():
            return all(_finished_round(table.round) for table in reply.tables)
    return True


def _state(state: State) -> bool:
    table, view, match = state.table, state.view, state.table.match
    players = table.rules.players
    seats = [state.seat, *(poll.seat for poll in table.polls), *(event.seat for event in state.events)]
    if len(table.seats) != players or not _seats(seats, players):
        return False
    told = (move for event in state.events for move in (event.move, *event.moves))
    if not _moves(move for move in told if move not in (None, "hide")):
        return False
    if table.phase == "lobby" or match is None or view is None:
        return table.phase == "lobby" and match is None and view is None
    return (
        (table.phase != "playing") == view.is_over == (match.result is not None)
        and (table.phase == "match_over") == (match.winner is not None)
        and (match.result is None or _result(match.result, players))
        and view.rules == table.rules
        and view.seat in (None, state.seat)
        and _view(view, table.rules)
    )


def _view(view: View, rules: Rules) -> bool:
    trump, tens = view.trump, (*view.tens[0], *view.tens[1], *view.pile.tens)
    return (
        _seats([view.dealer, view.to_move, view.pile.seat, trump.seat if trump else None], rules.players)
        and (trump is None or trump.suit in tuple(SUITS))
        and _cards([*view.hand, *tens, view.hidden, trump.card if trump else None])
        and _moves(view.legal)
        and bool(view.legal) == (view.seat is not None and view.seat == view.to_move)
        and all(move in view.hand for move in view.legal if is_card(move))
        and max(len(view.hand), len(view.tricks), view.pile.tricks) <= rules.tricks
        and len(view.legal) <= rules.tricks + 1
        and len(tens) <= rules.tens
        and min(view.tricks_won) >= 0
        and sum(view.tricks_won) == len(view.tricks)
        and all(len(trick.cards) == rules.players and _trick(trick, rules.players) for trick in view.tricks)
        and len(view.trick.cards) < rules.players
        and _trick(view.trick, rules.players)
    )


def _trick(trick: Trick, players: int) -> bool:
    return (
        _seats([trick.leader, trick.winner], players)
        and _cards(trick.cards)
        and (trick.winner is None) == (not trick.cards)
    )


def _finished_round(round_: FinishedRound) -> bool:
    deal = round_.record.deal
    return (
        _result(round_.result, len(deal.hands))
        and _seats([deal.dealer], len(deal.hands))
        and len(round_.record.names) == len(deal.hands)
        and _cards([deal.drawn, *(card for hand in deal.hands for card in hand)])
        and _moves(round_.record.moves)
        and _seats((mover.seat for mover in round_.movers), len(deal.hands))
        and all(number < len(round_.record.moves) for one in round_.movers for number in _numbers(one))
        and len(round_.counts_for) in (0, len(deal.hands))
    )


def _entered(rounds: Iterable[EnteredRound], players: int) -> bool:
    return all(_result(round_.result, players) and round_.dealer < players for round_ in rounds)


def _numbers(mover: Mover) -> tuple[int, ...]:
    return *mover.moves, *mover.hints, *mover.undos


def _result(result: Result, players: int) -> bool:
    return _seats([result.winner], 2) and _seats([result.next_dealer], players)


def _seats(seats: Iterable[int | None], players: int) -> bool:
    return all(seat is None or 0 <= seat < players for seat in seats)


def _cards(cards: Iterable[str | None]) -> bool:
    return all(card is None or is_card(card) for card in cards)


def _moves(moves: Iterable[str | None]) -> bool:
    return all(move is not None and (is_card(move) or parse_move(move) == move) for move in moves)
