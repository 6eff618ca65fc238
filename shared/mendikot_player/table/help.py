"""The page that says how to play."""

from mendikot_shared.rules import Rules

from ..core.dialogs import Heading, Page, Paragraph
from ..core.input import Cue, Input
from ..text import TeamName, msg, sentences
from . import house_rules


def help_page(in_force: Rules | None, input_: Input) -> Page:
    rules = in_force or Rules()
    worth_saying = ["game"] * rules.has_pile + ["packs"] * (rules.packs > 1) + ["trump"]
    worth_saying += ["hide"] * rules.is_blind + ["tie", "scoring"]
    worth_saying += ["whitewashed"] * (rules.whitewashed != Rules().whitewashed)
    aim = msg(
        "Two teams, {mango:marked} and {jamun:marked}, fight for the {tens} tens. Your team wins the "
        "round by catching more of them.",
        mango=TeamName(0),
        jamun=TeamName(1),
        tens=rules.tens,
    )
    trick = sentences(
        msg("Everyone plays one card, going round to the left.")
        if rules.is_clockwise
        else msg("Everyone plays one card, going round to the right."),
        msg(
            "You must follow the suit that was led if you can; if you cannot, play anything. The highest "
            "trump wins, or with no trump the highest card of the suit led. Aces are high. The winner leads "
            "next."
        ),
    )
    tips = msg(
        "Keep your tens out of tricks that you will lose, and give them to a partner who is sure to win. "
        "Play your aces early. Cut with your longest suit. Notice who has run out of a suit."
    )
    these = msg("The rules at this table ({goal})") if in_force else msg("The usual rules ({goal})")
    blocks = (
        Heading(msg("The aim")),
        Paragraph(aim),
        Heading(msg("A trick")),
        Paragraph(trick),
        Heading(these.fill(goal=house_rules.goal(rules))),
        *(
            Paragraph(msg("{rule}: {meaning}", rule=house_rules.RULES[option].label, meaning=meaning))
            for option in worth_saying
            if (meaning := house_rules.meaning(option, getattr(rules, option)))
        ),
        Heading(msg("Tips")),
        Paragraph(tips),
        *input_.help[Cue.HOW_TO_PLAY],
    )
    return Page(msg("How to play"), blocks)
