"""After a duplicate round: what each table made of the same cards, and the review of any of them."""

from mendikot_protocol import requests
from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import DealPlays, TablePlay
from mendikot_shared.rules import Record
from mendikot_shared.rules.position import team_of

from ..core.dialogs import Choice, Menu
from ..core.errors import PlayerError
from ..study.feature import beside_table
from ..study.open_round import is_whole
from ..text import BotName, Joint, Text, listed, msg, plural
from .board import EveningContext


async def compare(context: EveningContext) -> None:
    index: int | None = None
    while board := context.board:
        deals = [(game, deal) for game, count in enumerate(board.counted, 1) for deal in range(1, count + 1)]
        choices = [Choice(msg("Game {game}, round {round}", game=game, round=deal)) for game, deal in deals]
        index = await _choose(context, msg("Which round?"), choices, None, index or 0)
        if index is None:
            return
        await _compare_tables(context, await _fetch(context, *deals[index]))


async def _fetch(context: EveningContext, game: int, deal: int) -> DealPlays:
    context.plays = None
    context.session.send(requests.GetDeal(game, deal), context.session.players.all[0])
    await context.session.until(lambda: context.plays)
    if context.plays is None:
        raise PlayerError(msg("That round cannot be shown just now."))
    return context.plays


async def _compare_tables(context: EveningContext, plays: DealPlays) -> None:
    from ..study.review import open_review  # the first screen need not wait for this import

    own, seat = _own_place(context, plays)
    title = msg("Game {game}, round {round}", game=plays.game, round=plays.deal)
    text = msg("These pairs held the same cards. Choose one to review its play.")
    best_first = sorted(plays.tables, key=lambda table: -table.won[team_of(seat)])
    choices = [
        _about(table, team_of(seat), table is own, 2 * (len(plays.tables) - 1)) for table in best_first
    ]
    index: int | None = 0
    while (index := await _choose(context, title, choices, text, index or 0)) is not None:
        played = best_first[index].round
        if not is_whole(plays.rules, played.record):
            raise PlayerError(msg("That round cannot be shown just now."))
        record = Record(plays.rules, (played.record,))
        study, is_own = beside_table(context, context.study), best_first[index] is own
        await open_review(study, record, 0, seat, [played.movers], first_round=plays.deal, is_own=is_own)


async def _choose(
    context: EveningContext, title: Text, choices: list[Choice], text: Text | None, start: int
) -> int | None:
    """These menus come back after each choice, so the way out is a choice too."""
    index = await context.frontend.choose(Menu(title, (*choices, Choice(msg("Back"))), text, start, False))
    return None if index == len(choices) else index


def _own_place(context: EveningContext, plays: DealPlays) -> tuple[TablePlay | None, int]:
    """The table and the seat at which this device held the cards. Anyone who did not sees seat 0."""
    movers = ((table, mover) for table in plays.tables for mover in table.round.movers)
    return next(
        ((table, mover.seat) for table, mover in movers if context.session.players.of(mover.person)),
        (None, 0),
    )


def _about(table: TablePlay, team: int, own: bool, possible: int) -> Choice:
    result, bots = table.round.result, {one.name for one in table.round.movers if one.kind == MoverKind.BOT}
    names = listed(BotName(name) if name in bots else name for name in table.round.record.names[team::2])
    outcome = (
        msg("won {points}", points=result.points)
        if result.winner == team
        else msg("lost {points}", points=result.points)
    )
    tens = plural("{count} ten", "{count} tens", result.tens[team])
    tricks = plural("{count} trick", "{count} tricks", result.tricks[team])
    # Translators: a duplicate round: "won 1, 3 tens, 8 tricks: 4 of 6".
    detail = msg("{taken}: {won} of {possible}", won=table.won[team], possible=possible)
    label = msg("{names} (you)", names=names) if own else names
    return Choice(label, detail.fill(taken=listed((outcome, tens, tricks), Joint.COMMA)))
