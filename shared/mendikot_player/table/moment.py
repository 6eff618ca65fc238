"""The moment of a round: its most telling trick, found from the cards that everyone saw.

A sentence says what a card did and whose it was, and not who chose it, since a bot may have stood in.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mendikot_shared.rules import Card, Tally
from mendikot_shared.rules.cards import is_ten, rank_of, suit_of
from mendikot_shared.rules.position import PublicFacts, Trick, team_of
from mendikot_shared.rules.scoring import result_of

from ..text import CardName, Message, Text, Value, cards_listed, msg, plural

Played = tuple[int, Card]  # a seat, and its card

_MOST_TENS_NAMED = 3


class Moment(NamedTuple):
    text: Text
    plays: tuple[Played, ...]  # the card that won comes first


class _Catch(NamedTuple):
    """A trick that brought cards home. In Dehla Pakad it also brought the tricks in the pile."""

    number: int
    trick: Trick
    best: Played
    tricks: int
    tens: tuple[Played, ...]

    @property
    def other_tens(self) -> tuple[Played, ...]:
        """All but the winning card. With two packs, its player may have put its twin in the pile."""
        tens = list(self.tens)
        if is_ten(self.best[1]):
            tens.remove(self.best)
        return tuple(tens)


def moment_of(round_: PublicFacts, names: Sequence[Value]) -> Moment | None:
    """Of two moments that are as good, that of the round's winners is told, and then the later one."""
    winner = _winner(round_, round_.tens_won, round_.tricks_won)
    found = [
        ((interest, team_of(catch.best[0]) == winner, catch.number), catch, sentence)
        for catch in _catches(round_)
        for interest, sentence in _stories(round_, catch, names)
    ]
    if not found:
        return None
    _, catch, sentence = max(found, key=lambda story: story[0])
    seat, card = catch.best
    text = sentence.fill(trick=catch.number, name=names[seat], card=CardName(card))
    return Moment(text, (catch.best, *catch.other_tens))


def _catches(round_: PublicFacts) -> Iterator[_Catch]:
    rules = round_.rules
    pile: list[Trick] = []
    for number, trick in enumerate(round_.tricks, 1):
        is_second_running = bool(pile) and pile[-1].winner == trick.winner
        pile.append(trick)
        if not rules.has_pile or is_second_running or number == rules.tricks:
            best = next(play for play in trick.plays(rules.players) if play[0] == trick.winner)
            tens = (play for one in pile for play in one.plays(rules.players) if is_ten(play[1]))
            yield _Catch(number, trick, best, len(pile), tuple(tens))
            pile = []


def _stories(round_: PublicFacts, catch: _Catch, names: Sequence[Value]) -> Iterator[tuple[float, Message]]:
    """Yield the sentences that are true of a catch, each after how interesting it is."""
    (seat, card), tens, others = catch.best, catch.tens, catch.other_tens
    if catch.number == round_.rules.tricks and _decided_it(round_, catch):
        yield 7, msg("It all came down to the last trick, and {name}'s {card:bare} won it.")
    if catch.tricks > 1 and tens:
        haul = plural(
            "Trick {trick}: {name}'s {card:bare} took a pile of {count} trick, with {tens}.",
            "Trick {trick}: {name}'s {card:bare} took a pile of {count} tricks, with {tens}.",
            catch.tricks,
            tens=_in_brief(tens),
        )
        yield 3 * len(tens) + catch.tricks / 10, haul
    elif len(others) > 1:
        # Translators: {tens} are two or more cards, or their count: "4 tens".
        haul = msg("Trick {trick}: {name}'s {card:bare} caught {tens} at once.")
        yield 3 * len(tens), haul.fill(tens=_in_brief(others))
    elif others:
        ((owner, ten),) = others
        interest, sentence = _one_ten(catch, owner, ten)
        yield interest + len(tens) - 1, sentence.fill(other=names[owner], ten=CardName(ten))
    elif tens and seat == catch.trick.leader:
        yield 3, msg("Trick {trick}: {name}'s {card:bare} was led, and nobody beat it.")
    elif tens and suit_of(card) != catch.trick.led:
        yield 3, msg("Trick {trick}: {name}'s {card:bare} came home as a trump.")
    elif tens:
        yield 1, msg("Trick {trick}: {name}'s {card:bare} won its own trick.")


def _in_brief(tens: Sequence[Played]) -> Text:
    if len(tens) > _MOST_TENS_NAMED:
        return plural("{count} ten", "{count} tens", len(tens))
    return cards_listed(ten for _, ten in tens)


def _one_ten(catch: _Catch, owner: int, ten: Card) -> tuple[float, Message]:
    seat, card = catch.best
    if team_of(owner) == team_of(seat):
        return 2, msg("Trick {trick}: {other}'s {ten:bare} came home under {name}'s {card:bare}.")
    if suit_of(card) != catch.trick.led == suit_of(ten):
        # The smaller the trump, the better the story.
        interest = 5 - rank_of(card) / 20
        return interest, msg("Trick {trick}: {name}'s {card:bare} trumped {other}'s {ten:bare}.")
    return 2, msg("Trick {trick}: {name}'s {card:bare} caught {other}'s {ten:bare}.")


def _decided_it(round_: PublicFacts, last: _Catch) -> bool:
    """Whether the round went to the winners of the last trick, and would not have without it."""
    team, tens, tricks = team_of(last.best[0]), round_.tens_won, round_.tricks_won
    lost = _winner(round_, _handed_over(tens, team, len(last.tens)), _handed_over(tricks, team, 1))
    return _winner(round_, tens, tricks) == team != lost


def _handed_over(counts: tuple[int, int], team: int, how_many: int) -> tuple[int, int]:
    change = how_many if team else -how_many
    return counts[0] + change, counts[1] - change


def _winner(round_: PublicFacts, tens: tuple[int, int], tricks: tuple[int, int]) -> int | None:
    return result_of(round_.rules, round_.dealer, tens, tricks, Tally()).winner
