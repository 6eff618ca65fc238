"""Making a server show that it issued a token, before it is sent the token. Anyone can claim its ID."""

import hmac
import secrets

from mendikot_protocol import requests, tokens
from mendikot_protocol.replies import Proof

from ..device import Channel
from ..errors import TurnedAwayError
from .greeting import next_reply
from .refusals import UNPROVEN, refusal

NONCE_BYTES = 16


async def demand_proof(channel: Channel, token: str | None) -> None:
    """Raises TurnedAwayError."""
    if token is None or channel.site is None:
        return
    (device, secret), nonce = tokens.split(token), secrets.token_hex(NONCE_BYTES)
    channel.send(requests.Prove(device or 0, nonce))
    reply, right = await next_reply(channel), tokens.proof(tokens.hashed(secret), channel.site, nonce)
    if not (isinstance(reply, Proof) and hmac.compare_digest(reply.proof.encode(), right.encode())):
        raise TurnedAwayError(UNPROVEN, refusal(UNPROVEN))
