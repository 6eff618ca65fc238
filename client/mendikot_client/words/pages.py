"""Pages to read: help, the score sheet, standings and the memory aid."""

from collections.abc import Sequence
from pathlib import Path

from mendikot_protocol.replies import FinishedRound, Said, Standings
from mendikot_shared.rules import Rules, View
from mendikot_shared.study.memory import memory_aid

from ..front import Block, Grid, Heading, Page
from .options import LABELS, goal, meaning
from .results import REASONS
from .terms import TEAM_NAMES, counted, day, faces, listed, suit_name

JOINING_HELP: list[Block] = [
    Heading("If nobody can join"),
    "Everyone must be on the same Wi-Fi. Guest Wi-Fi, as in hotels, often keeps laptops apart: "
    "use the main network, or one phone's hotspot.",
    "If the host's firewall asks, allow Python to accept connections on private networks.",
    "On every Mac, allow the terminal in System Settings > Privacy & Security > Local Network.",
]


def help_page(in_force: Rules | None, controls: Sequence[Block]) -> Page:
    rules = in_force or Rules()
    worth_saying = ["game"] * rules.has_pile + ["packs"] * (rules.packs > 1) + ["trump", "tie", "scoring"]
    return Page(
        "How to play",
        [
            Heading("The aim"),
            f"Two teams, ● Mango and ■ Jamun, fight for the {rules.tens} tens. Your team wins the round by "
            "catching more of them.",
            Heading("A trick"),
            "Everyone plays one card, going round to the right. You must follow the suit that was led if you "
            "can; if you cannot, play anything. The highest trump wins, or with no trump the highest card of "
            "the suit led. Aces are high. The winner leads next.",
            Heading(f"{'The rules at this table' if in_force else 'The usual rules'} ({goal(rules)})"),
            *(f"{LABELS[option]}: {meaning(option, getattr(rules, option))}" for option in worth_saying),
            Heading("Tips"),
            "Keep your tens out of tricks that you will lose, and give them to a partner who is sure to win. "
            "Play your aces early. Cut with your longest suit. Notice who has run out of a suit.",
            *controls,
        ],
    )


def score_sheet(rounds: Sequence[FinishedRound], standings: Standings | None) -> Page:
    rows = [
        (
            str(number),
            "Nobody" if result.winner is None else TEAM_NAMES[result.winner],
            REASONS.get(result.reason, ""),
            *(f"{one} to {other}" for one, other in (result.tens, result.tricks, result.tally.score)),
        )
        for number, result in enumerate((round_.result for round_ in rounds), 1)
    ]
    blocks: list[Block] = ["No round has been finished yet."]
    if rows:
        blocks = [
            Heading("This match, Mango to Jamun"),
            Grid(("Round", "Winner", "How", "Tens", "Tricks", "Score"), rows),
        ]
    if standings and standings.rows:
        blocks += [Heading("Won tonight"), standings_grid(standings)]
    return Page("Score sheet", blocks)


def standings_grid(standings: Standings) -> Grid:
    rows = [
        (row.name + " (bot)" * row.bot, *map(str, (row.games, row.rounds, row.mendikots, row.whitewashes)))
        for row in standings.rows
    ]
    return Grid(("", "Games", "Rounds", "Mendikots", "Whitewashes"), rows)


def past_nights(nights: Sequence[Standings]) -> Page:
    blocks: list[Block] = []
    for night in nights:
        blocks += [Heading(f"{day(night.since)}: {counted(night.games, 'game')}"), standings_grid(night)]
    return Page(
        "Past nights", blocks or ["Nothing yet. Each night's standings will be here once you have played."]
    )


def saved(file: Path, rounds: int) -> Page:
    return Page("Saved", [f"The record of {counted(rounds, 'finished round')} is in", str(file)])


def chat_log(lines: Sequence[Said]) -> Page:
    return Page("Chat, the newest first", [f"{said.name}: {said.text}" for said in reversed(lines)])


def memory_lines(view: View, names: Sequence[str]) -> list[str]:
    memory = memory_aid(view)
    lines = [f"Tens in other hands: {faces(memory.tens) or 'none'}."]
    if view.trump:
        lines.append(f"Trumps in other hands: {faces(memory.trumps) or 'none'}.")
    return lines + [
        f"{name} has no {listed(map(suit_name, suits), 'or')}."
        for seat, (name, suits) in enumerate(zip(names, memory.voids, strict=True))
        if suits and seat != view.seat
    ]
