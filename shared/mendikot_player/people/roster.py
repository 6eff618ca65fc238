"""The people whom a server knows, and picking one of them."""

from collections.abc import Sequence

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.people import RosterEntry
from mendikot_protocol.replies import Refused, Roster
from mendikot_protocol.text import name_key

from ..core.actions import ActionContext
from ..core.device import Transport
from ..core.dialogs import Choice, Menu, Prompt
from ..core.errors import PlayerError, TurnedAwayError
from ..core.frontend import Frontend
from ..core.session.greeting import next_reply
from ..core.session.proof import demand_proof
from ..core.session.refusals import not_a_server, refusal
from ..text import Day, Text, Verbatim, msg

PEOPLE_LISTED = 30  # in a menu; any others are found by searching


async def fetch_roster(transport: Transport, request: requests.GetRoster) -> Roster:
    """Raises PlayerError."""
    channel, _ = await transport.open()
    try:
        await demand_proof(channel, request.token)
        channel.send(request)
        reply = await next_reply(channel)
    except (OSError, ProtocolError) as error:
        raise PlayerError(not_a_server(transport.address)) from error
    finally:
        channel.close()
    if isinstance(reply, Refused) and reply.code != Code.UNKNOWN_TYPE:
        raise TurnedAwayError(reply.code, refusal(reply.code))
    return reply if isinstance(reply, Roster) else Roster(())


async def roster_now(context: ActionContext, key: str | None = None) -> Sequence[RosterEntry]:
    """The owner's device needs no password, so it shows its key or its token."""
    endpoint, players = context.session.endpoint, context.session.players.all
    token = endpoint.profile.seat_token(endpoint.server, players[0].given_name) if players else None
    request = requests.GetRoster(token.token if token else None, endpoint.password, key)
    return (await fetch_roster(endpoint.transport, request)).people


def last_here(person: RosterEntry) -> Text | None:
    return Day(person.seen) if person.seen else None


async def pick(
    frontend: Frontend,
    title: Text,
    people: Sequence[RosterEntry],
    first: Sequence[Choice],
    text: Text | None = None,
    is_question: bool = True,
) -> RosterEntry | int | None:
    """Return the person who is chosen, or the place of one of the `first` choices."""
    found, search = people, [Choice(msg("Find a name"))] * (len(people) > PEOPLE_LISTED)
    while True:
        listed = (Choice(Verbatim(one.name), last_here(one), face=one.face) for one in found[:PEOPLE_LISTED])
        index = await frontend.choose(Menu(title, (*first, *search, *listed), text, is_question=is_question))
        if index is None or index < len(first):
            return index
        if (place := index - len(first) - len(search)) >= 0:
            return found[place]
        typed = name_key((await frontend.ask(Prompt(msg("Type part of the name"))) or "").strip())
        found = [one for one in people if typed in name_key(one.name)]
        text = None if found else msg("Nobody has such a name.")
