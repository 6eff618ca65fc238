"""A page's handler that repeats what it hears, and a server process that runs it."""

import asyncio
import json
import sys
from pathlib import Path

from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.web import site


class Echo:
    def __init__(self, link):
        self.link, self.heard, self.endings = link, [], 0

    def receive(self, text):
        self.heard.append(text)
        link = self.link
        if text == '"who"':
            text = json.dumps([link.address, link.local, link.host, link.languages])
        if text == '"fault"':
            raise RuntimeError("asked for")
        link.send(text)
        if text == '"bye"':
            link.close()

    def ended(self):
        self.endings += 1


async def serve(folder, address, port):
    site.STATIC = Path(folder)
    async with Service(Settings(database=None, bind=address, port=int(port)), open_page=Echo):
        print("ready", flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
