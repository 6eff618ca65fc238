"""Who is who, at a table: how a sign-in stands, a person's new devices, and the owner's list."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.people import Waiting
from mendikot_protocol.replies import Invitations, Reply, TableInfo, You

from ..core.actions import Action, ActionContext, inserted
from ..core.input import Cue
from ..core.offers import ActionId, Group, Offer
from ..core.session.connection import Connection
from ..core.session.waiting import open_poll
from ..table.banners import Banner
from ..table.feature import Feature
from ..table.questions import MENU, Question
from ..table.scene import TableScene
from ..text import Text, msg, sentences
from ..text.terms import Tone
from . import devices, seats, signing, vouching
from .door_words import INVITE, MOVED
from .faces import choose_face
from .family import open_family
from .inviting import open_invitations
from .seats import PeopleCue

_AFTER_CLAIM = ActionId.SET_ASIDE, ActionId.TO_LOBBY, ActionId.LAST_TRICK, ActionId.SCORE_SHEET
_AFTER_SHARING = ActionId.SWAP, ActionId.SHUFFLE, ActionId.STANDINGS, ActionId.CHAT, ActionId.SETTINGS

_IDENTIFY = Offer("identify", msg("I was here on another device"), "me", group=Group.PEOPLE)
_FACE = Offer("face", msg("Choose a face"), "face", group=Group.PEOPLE)
_FAMILY = Offer("family", msg("Family"), "family", group=Group.HOST)
_INVITE = Offer("invite_far", INVITE, "far", group=Group.HOST)
_TAKE_CHARGE = Offer(ActionId.TAKE_CHARGE, msg("Become the host"), "host", group=Group.HOST)


class People(Feature):
    def __init__(self, context: ActionContext) -> None:
        super().__init__(context)
        self._waiting: dict[Connection, Waiting] = {}
        self._said: Text | None = None

    @property
    def _is_settled(self) -> bool:
        """Whether nobody here waits or has a device to answer for, as in nearly every scene."""
        players = self.session.players.all
        return not [one for one in players if one.you and (one.you.waiting or one.you.new_devices)]

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if isinstance(reply, You):
            self._take(player, reply)
        elif isinstance(reply, Invitations) and reply.moved:
            self.session.notices.warn(MOVED)
        return vouching.goes_on_waiting(reply)

    def actions(self, usual: list[Action]) -> list[Action]:
        context, table = self.context, self.session.table
        if table is None:
            return usual
        if not self._is_settled:
            usual = [*self._answers(), *usual]
        if table.private:
            return usual
        if table.match:
            usual = inserted(usual, seats.claiming(context, table), _AFTER_CLAIM)
        if usual[-1:] and usual[-1].offer.id == ActionId.LEAVE:  # or else only buttons are wanted
            usual = inserted(usual, seats.sharing(context, table.match is None), _AFTER_SHARING)
            usual = inserted(usual, self._in_the_menu(table), (ActionId.CHAT, ActionId.SETTINGS))
        return usual

    def scene(self, usual: TableScene) -> TableScene:
        """A wait gives way to a notice, but a question does not."""
        banner = None if self._is_settled else self._banner()
        if banner and (banner.tone is Tone.ASK or not self.session.notices.current):
            return replace(usual, banner=banner)
        return usual

    def lines(self) -> list[Text]:
        banner = self._banner()
        said, self._said = self._said, banner.text if banner else None
        return [self._said] if self._said and self._said != said else []

    def question(self, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        players = self.session.players
        waiting = next(filter(None, map(vouching.waiting_of, players.all)), None)
        if waiting is None or players.seated or open_poll(players):
            return usual
        ids = vouching.CODE.id, vouching.STOP_WAITING.id, ActionId.CLAIM
        others = (offer for offer in offers if offer.id in ids)
        return Question(waiting.poll, (), (Offer(ActionId.WAIT, msg("Keep waiting")), *others, MENU))

    def _take(self, player: Connection, you: You) -> None:
        if news := devices.joined_news(you):
            self.session.notices.tell(news, Tone.GOOD)
        before = self._waiting.pop(player, None)
        if you.waiting:
            self._waiting[player] = you.waiting
        elif before and (refused := vouching.not_let_in(player, before)):
            self.session.notices.warn(refused)

    def _is_being_asked(self) -> bool:
        """Whether the table has a question of its own for this device, which comes first."""
        return bool(open_poll(self.session.players) or self.session.turns.doubt)

    def _answers(self) -> Iterator[Action]:
        players = self.session.players.all
        for player in players:
            if player.you and player.you.new_devices and not self._is_being_asked():
                yield from devices.actions(self.context, player, player.you.new_devices[0])
                break
        for player in players:
            if waiting := vouching.waiting_of(player):
                yield from vouching.actions(self.context, player, waiting)
                break

    def _banner(self) -> Banner | None:
        """A new device comes first, since it may be holding the hand that this one is waiting for."""
        players, banner = self.session.players, None
        for player in players.all:
            if player.you and player.you.new_devices:
                how = self.context.frontend.input.cue(Cue.YES_OR_NO)
                text = sentences(devices.story(player.you), devices.WAS_THAT_YOU, how)
                banner = Banner(text, Tone.ASK, (devices.MINE.id, devices.NOT_MINE.id))
                break
            if waiting := vouching.waiting_of(player):
                banner = banner or self._waiting_banner(player, waiting)
        return banner if banner and not (players.tries or self._is_being_asked()) else None

    def _waiting_banner(self, player: Connection, waiting: Waiting) -> Banner | None:
        """A guest who has cards to play is left in peace until the round is over."""
        table, is_seated = self.session.table, player.seat is not None
        if table is None or (is_seated and table.phase == "playing"):
            return None
        text = sentences(
            vouching.in_words(waiting),
            None if waiting.voters else self.context.frontend.input.cue(PeopleCue.USE_THE_CODE),
            msg("Meanwhile you can play as a guest.") if is_seated else None,
        )
        return Banner(text, Tone.NEWS, (vouching.CODE.id, vouching.STOP_WAITING.id))

    def _in_the_menu(self, table: TableInfo) -> Iterator[Action]:
        context, players = self.context, self.session.players.all
        known = [player for player in players if player.you and not player.you.waiting]
        if newcomers := [player for player in known if player.you and player.you.newcomer]:
            yield Action(_IDENTIFY, signing.identify, (context, newcomers))
        if known and not context.is_private:
            yield Action(_FACE, choose_face, (context, known))
        if owner := next((player for player in players if player.you and player.you.owner), None):
            yield Action(_FAMILY, open_family, (context, owner))
            if self.session.endpoint.has_page:
                yield Action(_INVITE, open_invitations, (context, owner))
            if not (self.session.host or table.policy):
                yield context.sending(_TAKE_CHARGE, requests.TakeCharge(), owner)
