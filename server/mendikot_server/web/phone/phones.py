"""All the phones at one server, and which page belongs to which."""

import asyncio
import secrets

from msgspec import DecodeError, json

from ..page import PageLink
from .messages import Attached, Do, Open
from .phone import Phone, Services

MAX_PHONES = 200  # with those that are asleep; five times the largest evening

_DECODER: json.Decoder[Open | Do] = json.Decoder(Open | Do)


class Phones:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._phones: dict[str, Phone] = {}  # by a secret key that only its page is told

    def open_page(self, link: PageLink) -> "PageVisitor":
        return PageVisitor(self, link)

    def attach(self, link: PageLink, opening: Open) -> Phone | None:
        """The page's own session if that is still there, or else a new one. None if there is no room."""
        key = opening.session or ""
        if key not in self._phones or self._phones[key].task.cancelling():
            if len(self._phones) >= MAX_PHONES:
                return None
            key = secrets.token_urlsafe(18)
            self._phones[key] = Phone(self._services, link, opening)
            self._phones[key].task.add_done_callback(lambda _: self._phones.pop(key))
        link.send(json.encode(Attached(key)).decode())
        self._phones[key].attach(link)
        return self._phones[key]

    async def close(self) -> None:
        for phone in self._phones.values():
            phone.stop()
        await asyncio.gather(*(phone.task for phone in self._phones.values()), return_exceptions=True)


class PageVisitor:
    """The handler of one link. Anything that our own page would not send ends the link."""

    def __init__(self, phones: Phones, link: PageLink) -> None:
        self._phones, self._link = phones, link
        self._phone: Phone | None = None

    def receive(self, text: str) -> None:
        try:
            message = _DECODER.decode(text)
        except (DecodeError, RecursionError):
            self._link.close()
            return
        if isinstance(message, Do) and self._phone:
            self._phone.frontend.do(message)
        elif isinstance(message, Open) and not self._phone:
            self._phone = self._phones.attach(self._link, message)
        if self._phone is None:
            self._link.close()

    def ended(self) -> None:
        if self._phone:
            self._phone.detach(self._link)
