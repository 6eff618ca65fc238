"""The page's files, read once into a fixed table. A request's path is only ever a key to that table."""

import gzip
import hashlib
import re
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from .headers import accepts_gzip
from .preloads import preloads

STATIC = Path(__file__).with_name("static")
VERSION_MARK = b"{{version}}"

# The system's own table is not asked, because on Windows it often calls a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
# The page has no build step. The comments and spaces that begin its lines would be a quarter of its weight.
_LEADING_COMMENTS = re.compile(rb"^(?:\s+|//[^\n]*|/\*.*?\*/)+", re.MULTILINE | re.DOTALL)
_NOTHING_ALLOWED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


class _File(Struct, frozen=True):
    type: str
    plain: bytes
    gzipped: bytes


class Files:
    def __init__(self, folder: Path) -> None:
        contents = {
            f"/{path.relative_to(folder).as_posix()}": path.read_bytes()
            for path in sorted(folder.rglob("*"))
            if path.suffix in _TYPES and not path.name.startswith(".")
        }
        self.version = hashlib.sha256(repr(contents).encode()).hexdigest()[:16]
        if page := contents.get("/index.html"):
            contents["/index.html"] = page.replace(b"</head>", preloads(contents) + b"</head>")
        self._table: dict[str, _File] = {}
        for name, content in contents.items():
            suffix = Path(name).suffix
            plain = content.replace(VERSION_MARK, self.version.encode())
            if suffix in (".css", ".js"):
                plain = _LEADING_COMMENTS.sub(b"", plain)
            self._table[name] = _File(_TYPES[suffix], plain, gzip.compress(plain, mtime=0))

    def answer(self, request: web.BaseRequest, origin: str, head: str = "") -> web.Response:
        """`origin` is the page's own, as the browser has it. `head` is added to a page, after its title."""
        file = self._table.get("/index.html" if request.path == "/" else request.path)
        if not file:
            raise web.HTTPNotFound(text="There is no such page. The game is at /.")
        # All files share one tag, so a browser never mixes scripts of two versions.
        headers = {"ETag": f'W/"{self.version}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if any(tag.value == self.version for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        policy = _page_policy(origin) if file.type == _TYPES[".html"] else _NOTHING_ALLOWED
        headers |= {"Content-Type": file.type, "Content-Security-Policy": policy}
        if head and file.type == _TYPES[".html"]:
            return web.Response(
                body=file.plain.replace(b"</title>", b"</title>" + head.encode()), headers=headers
            )
        if len(file.gzipped) < len(file.plain) and accepts_gzip(request.headers.get("Accept-Encoding", "")):
            return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.plain, headers=headers)


def _page_policy(origin: str) -> str:
    """A page's policy also rules its scripts and styles, so theirs need allow nothing."""
    # Safari 15 does not count a WebSocket as 'self'. A policy cannot spell every host, though.
    socket = "" if "[" in origin or "_" in origin else f" ws{origin.removeprefix('http')}"
    return (
        f"{_NOTHING_ALLOWED}; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"manifest-src 'self'; connect-src 'self'{socket}"
    )
