"""A refusal that a person will read, in their language and in the form that its request can show."""

import base64
import hashlib
from html import escape

from aiohttp import web

from mendikot_player.text import Text
from mendikot_player.text.language import ENGLISH, best_language, renderer_for

from . import headers
from .phone.messages import TurnedAway, encoder_for

# The page's own styles may be refused for the same cause.
_STYLE = (
    "body{max-width:30rem;margin:15vh auto;padding:1.5rem;background:#0a2c21;color:#fff6df;"
    "font:1.2rem/1.5 system-ui,sans-serif;text-align:center}h1{line-height:1.2}"
)
_DIGEST = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; frame-ancestors 'none'; style-src 'sha256-{_DIGEST}'"
_PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Mendikot</title>
<style>{style}</style><h1>{title}</h1><p>{text}</p></html>"""


def language_of(request: web.BaseRequest) -> str:
    return best_language(headers.languages(request.headers.get("Accept-Language", ""))) or ENGLISH


def readable(request: web.BaseRequest, kind: type[web.HTTPError], title: Text, text: Text) -> web.HTTPError:
    language = language_of(request)
    say = renderer_for(language).text
    if (
        request.path == "/poll/open"
    ):  # a page cannot read why its WebSocket was refused, but it tries this next
        message = encoder_for(language).encode(TurnedAway(language, title, text))
        return kind(text=message, content_type="application/json")
    if "text/html" in request.headers.get("Accept", ""):
        page = _PAGE.format(language=language, style=_STYLE, title=escape(say(title)), text=escape(say(text)))
        return kind(text=page, content_type="text/html", headers={"Content-Security-Policy": _POLICY})
    return kind(text=say(text))
