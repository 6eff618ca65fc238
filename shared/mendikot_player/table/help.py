"""The two pages of help at a table: how to play, and how others can join."""

import sys
from collections.abc import Iterator

from mendikot_protocol.addresses import page_url
from mendikot_shared.rules import Rules

from ..core.device import OwnServer
from ..core.dialogs import Block, Copyable, Heading, Page, Paragraph, QrCode
from ..core.input import Cue, Input
from ..core.session.session import Session
from ..text import Joint, TeamName, Text, Verbatim, listed, msg, sentences
from . import advice, house_rules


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


def page_code(session: Session) -> QrCode | None:
    """The code for phones, if this server has a page for them."""
    key = None if session.is_far else session.players.all[0].join_key  # the public link has it already
    return QrCode(page_url(session.invitations[0], key)) if session.endpoint.has_page else None


def code_to_scan(session: Session) -> QrCode | None:
    """Far away, a code with no key would lead a newcomer only to a refusal."""
    return None if session.is_far and not session.players.all[0].join_key else page_code(session)


def invitation(session: Session, server: OwnServer | None) -> Page:
    if session.is_far:
        return _far_invitation(session)
    (first, *others), code = session.invitations, page_code(session)
    blocks: list[Block] = []
    if code:
        blocks += [Paragraph(msg("On a phone, scan this code or open {url}", url=code.address)), code]
    blocks.append(Paragraph(msg("On another computer, run mendikot-client {address}", address=first)))
    if others:
        text = msg("If that does not work, try {addresses}.", addresses=listed(others, Joint.COMMA))
        blocks.append(Paragraph(text))
    if server:
        text = msg("The seat code, for a player who has to change devices, is {code}.", code=server.seat_code)
        blocks.append(Paragraph(text))
    firewall = advice.firewall(sys.platform, server.port) if server else advice.HOSTS_FIREWALL
    causes = advice.SAME_WIFI, firewall, advice.GUESTS_MAC, *[advice.MOBILE_DATA] * bool(code)
    return Page(msg("How others can join"), (*blocks, Heading(advice.HEADING), *map(Paragraph, causes)))


def ways_to_join(session: Session) -> Iterator[Text]:
    """In words, for a front end that shows no code."""
    if session.is_far:
        yield sentences(_far_advice(session), Verbatim(session.invitations[0]))
        return
    if session.players.all[0].addresses:
        yield msg("To join, run mendikot-client {address}", address=session.invitations[0])
    if code := page_code(session):
        yield msg("On a phone, open {url}", url=code.address)


def _far_advice(session: Session) -> Text:
    """An invitation for one person is not passed on."""
    if session.players.all[0].join_key:
        return msg("To bring someone else in, send them this link:")
    return msg("A newcomer needs an invitation from the host. Those who have played here can open this link:")


def _far_invitation(session: Session) -> Page:
    link = session.invitations[0]
    blocks = Paragraph(_far_advice(session)), Copyable(link, msg("How others can join")), QrCode(link)
    return Page(msg("How others can join"), blocks)
