"""A page in the browser that says one thing, for when no server is running to say it.

It is served on loopback at a secret path. A file would not do: the disk may be what has failed, and Ubuntu's
browsers cannot read one in /tmp.
"""

import secrets
import threading
import webbrowser
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from typing import NamedTuple

PATIENCE_SECONDS = 600

_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Mendikot</title>
<style>
  body {{ max-width: 40em; margin: 3em auto; padding: 1em; font: 1.25em/1.5 system-ui, sans-serif;
    background: #114532; color: #fff4cf }}
  p {{ white-space: pre-wrap; overflow-wrap: anywhere }}
  button {{ padding: .6em 1.2em; border: 0; border-radius: .5em; font: inherit;
    background: #ffd34d; color: #000 }}
</style>
<main><h1>Mendikot</h1><p>{text}</p>{form}</main>"""


class Button(NamedTuple):
    label: str
    afterwards: str  # what the page says once it is pressed


def show(text: str, language: str = "en", button: Button | None = None) -> bool:
    """Wait until the page is fetched or, if it has a button, until that is pressed. Return whether it was."""
    secret, seen = f"/{secrets.token_urlsafe()}", SimpleQueue[bool]()
    form = f'<form method="post"><button>{escape(button.label)}</button></form>' if button else ""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.answer(text, form)

        def do_POST(self) -> None:
            self.answer(button.afterwards if button else text, "")

        def answer(self, text: str, form: str) -> None:
            if not secrets.compare_digest(self.path.encode(), secret.encode()):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            page = _PAGE.format(language=language, text=escape(text), form=form).encode(errors="replace")
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)
            if not form:
                seen.put(True)

        def log_message(self, format: str, *args: object) -> None:
            """There may be no standard error to log to."""

    def browse(url: str) -> None:
        if not webbrowser.open(url):
            seen.put(False)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        # Some browsers return only when they are closed.
        url = f"http://127.0.0.1:{server.server_port}{secret}"
        threading.Thread(target=browse, args=(url,), daemon=True).start()
        try:
            return seen.get(timeout=PATIENCE_SECONDS)
        except Empty:
            return False
        finally:
            server.shutdown()
