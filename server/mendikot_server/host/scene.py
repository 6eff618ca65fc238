"""What the host's page shows."""

from enum import auto

from msgspec import Struct

from mendikot_player.core.dialogs import QrCode, Scene
from mendikot_player.core.offers import Offer, Verb
from mendikot_player.core.session.people import FAR_AWAY
from mendikot_player.people import call
from mendikot_player.people.door_words import INVITE, state_in_words
from mendikot_player.text import Text, Verbatim, msg
from mendikot_player.text.language import own_name
from mendikot_protocol.addresses import page_url

from ..net.context import Context
from ..people.cases import Claim, Question
from ..people.presence import Presence


class HostAction(Verb):
    PLAY = auto()  # the page itself opens a tab for these two
    TELEVISION = auto()
    FAMILY = auto()
    SAVE_COPY = auto()
    FETCHED = auto()  # the page has the copy
    NOT_FETCHED = auto()
    STOP = auto()
    LANGUAGE = auto()
    ADVICE = auto()
    PASSWORD = auto()
    CALL = auto()
    OWNERS_PHONE = auto()
    INVITE = auto()
    LET_IN = auto()
    YES = auto()  # :question
    NO = auto()


class Attendant(Struct, frozen=True):
    name: str
    face: str
    tag: Text | None
    awake: bool


class Asking(Struct, frozen=True):
    face: str
    question: Text
    meaning: Text
    yes: Offer
    no: Offer


class Fact(Struct, frozen=True):
    label: Text
    value: Text
    offer: Offer | None = None


class Section(Struct, frozen=True):
    title: Text
    lines: tuple[Text, ...]


class Pickup(Struct, frozen=True):
    """A file that the page is to fetch."""

    name: str
    key: str


class HostScene(Scene, frozen=True):
    code: QrCode
    status: Text
    language: Offer
    help: Offer
    here: Text
    people: tuple[Attendant, ...]
    nobody: Text
    questions: tuple[Asking, ...]
    let_in: Offer | None
    advice: Section | None
    facts: tuple[Fact, ...]
    offers: tuple[Offer, ...]
    pickup: Pickup | None
    is_stopping: bool
    stopped: Section  # for the page to show once it can no longer reach the server


_STOPPED = Section(
    msg("Mendikot has stopped"),
    (
        msg("Every move is saved."),
        msg("Start it again, and this page and every phone come back by themselves."),
        msg("If it runs on another computer, check the Wi-Fi."),
    ),
)


def host_scene(
    context: Context,
    language: str,
    trouble: Section | None,
    offers: tuple[Offer, ...],
    pickup: Pickup | None,
    is_stopping: bool,
) -> HostScene:
    people, questions = _attendants(context), context.questions.for_owner()
    guests = sum(not (isinstance(one, Claim) or one.asker.waits) for one in questions)
    return HostScene(
        code=QrCode(page_url(context.addresses[0], context.admission.join_key)),
        status=msg("The table is open"),
        language=Offer(HostAction.LANGUAGE, Verbatim(own_name(language))),
        help=Offer(HostAction.ADVICE, msg("Nobody can join?")),
        here=msg("Who is here"),
        people=people,
        nobody=msg("Nobody yet. Point a phone's camera at the code."),
        questions=tuple(_asking(context, question) for question in questions),
        let_in=Offer(HostAction.LET_IN, msg("Let in everyone who is waiting")) if guests > 1 else None,
        advice=trouble,
        facts=_facts(context),
        offers=offers,
        pickup=pickup,
        is_stopping=is_stopping,
        stopped=_STOPPED,
    )


def _attendants(context: Context) -> tuple[Attendant, ...]:
    """Each person is shown once, by the device that is most in use, in the order in which they came."""
    shown: dict[int, Presence] = {}
    for presence in sorted(context.presences, key=lambda one: one.opened):
        person = context.presences.device(presence).person.id
        shown[person] = max(shown.get(person, presence), presence, key=lambda one: (one.awake, one.sits))
    return tuple(_attendant(context, presence) for presence in shown.values())


def _attendant(context: Context, presence: Presence) -> Attendant:
    device, table = context.presences.device(presence), presence.table
    tag = None
    if device.asks:
        tag = msg("guest")
    elif not presence.awake:
        tag = msg("asleep")
    elif presence.far:
        tag = FAR_AWAY
    elif table and table.host == presence.id:
        tag = msg("host")
    return Attendant(device.person.name, device.person.face, tag, presence.awake)


def _asking(context: Context, question: Question) -> Asking:
    if isinstance(question, Claim):
        person = context.presences.device(question.asker).person
        asked = msg("May {name} take over from {other}?", name=person.name, other=question.seat_name)
        meaning = msg("Yes gives them that seat and its cards.")
    else:
        person = question.person
        asked = msg("Is this {name}, on a new device?", name=person.name)
        meaning = (
            msg("Yes gives that device {name}'s seat and career.", name=person.name)
            if question.place
            else msg("Yes gives that device {name}'s name and career.", name=person.name)
        )
    yes, no = (
        Offer(HostAction.YES.of(question.id), msg("Yes")),
        Offer(HostAction.NO.of(question.id), msg("No")),
    )
    return Asking(person.face, asked, meaning, yes, no)


def _facts(context: Context) -> tuple[Fact, ...]:
    admission, door = context.admission, context.door
    far = (
        [Fact(msg("Far away"), state_in_words(door.state), Offer(HostAction.INVITE, INVITE))] if door else []
    )
    return (
        *far,
        Fact(
            msg("Password"),
            msg("Set. The code lets guests in without it.")
            if admission.has_password
            else msg("None. Anyone on this Wi-Fi may join."),
            Offer(HostAction.PASSWORD, msg("Change") if admission.has_password else msg("Set one")),
        ),
        Fact(
            msg("Your phone"),
            msg("Let people in from wherever you sit."),
            Offer(HostAction.OWNERS_PHONE, msg("Make it the owner's")),
        ),
        Fact(
            call.TITLE,
            call.site_of(context.call) if context.call else msg("Pin its link for those who are far away."),
            Offer(HostAction.CALL, msg("Change") if context.call else msg("Pin a link")),
        ),
        Fact(
            msg("Seat code"),
            msg("{code}, for a player who has to change devices.", code=admission.seat_code),
        ),
    )
