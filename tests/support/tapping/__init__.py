"""A player who taps at random, in a real browser.

They tap once or twice, type, go Back, reload and lose their connection. After each step the main button must
have done what it said, a second tap must have hit nothing, and all that is on show must be in sight.
"""

import asyncio
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tests.support.browser import until

FIT, WATCH, MEMBERS = (Path(__file__).with_name(name) for name in ("fit.js", "watch.js", "members.txt"))
NAMES = ("Asha", "Chandrakantbhai Shah", "પ્રિયંવદાબહેન", "श्रीकृष्ण 🇮🇳", "王奶奶")
TYPED = (*NAMES, "", "7", "<b>x</b>", "W" * 60, "Shall we have tea after this round, or play one more match?")

SETTLED = """() => new Promise((done) => {
  const began = performance.now();
  const isDrawn = () => document.querySelector("#screen > :not(.not-started), .sheet");
  const timer = setInterval(() => {
    const isQuiet = performance.now() - watch.heardAt > 70 || performance.now() - began > 1000;
    if (watch.frame && isDrawn() && isQuiet) done(clearInterval(timer));
  }, 20);
})"""
FAULTS = "[...watch.faults.splice(0), ...watch.faultsOfMain(), ...faultsOfFit()]"
SELECT_FIELD = """() => {
  const field = document.querySelector("#screen:not([inert]) input, .sheet input");
  return field && (field.focus(), field.select(), true);
}"""
BUTTONS = """() => {
  const top = document.querySelector(".sheet") ?? document.body;
  window.buttons = [...top.querySelectorAll("button:enabled")].filter((button) =>
    button.checkVisibility({ visibilityProperty: true }));
  const kindOf = (button) => [".slot", ".portrait", "[lang]:not(html)"].find((kind) => button.matches(kind));
  return buttons.map((button) =>
    "main" in button.dataset ? "main" : kindOf(button) ?? button.dataset.key ?? button.textContent);
}"""
# Gives a point of the button that a finger would reach, once the page takes taps there.
REACH = """async (place) => {
  const button = buttons[place];
  for (let tries = 0; tries < 50 && button.isConnected; tries++) {
    if (!button.closest(".hand")) button.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = button.getBoundingClientRect();
    const point = [left + width * (0.25 + (tries % 2) / 2), top + height / 2].map(Math.round);
    if (button.contains(document.elementFromPoint(...point))) return point;
    await new Promise((done) => setTimeout(done, 20));
  }
  return null;
}"""
# Presses the main button alone, as a newcomer does, until the screen is of some kind or the presses run out.
PRESS_ON = """([kind, presses]) => new Promise((done) => {
  const timer = setInterval(() => {
    if (watch.frame && (watch.kind() === kind || presses-- === 0)) done(clearInterval(timer));
    else document.querySelector("[data-main]:enabled")?.click();
  }, 20);
})"""


class Start(NamedTuple):
    """Where a walk starts: the server's flags, and a way there from the first screen.

    Each stage is an action to send, or the kind of screen to which the main button leads.
    """

    flags: tuple[str, ...]
    way: tuple[str, ...]


_ONE_ROUND, _EVENING = ("--deals", "1"), ("--evening", "progressive", "--games", "1", "--deals", "1")
STARTS = {
    "entry": Start((), ()),
    "lobby": Start((), ("Lobby",)),
    "play": Start((), ("Lobby", "Play")),
    "shared": Start((), ("Lobby", "add_player", "Lobby", "Cover")),
    "result": Start((), ("Lobby", "RoundResult")),
    "match": Start(_ONE_ROUND, ("Lobby", "RoundResult")),
    "review": Start(_ONE_ROUND, ("Lobby", "RoundResult", "review")),
    "room": Start(_EVENING, ("Room",)),
    "podium": Start(_EVENING, ("Room", "Play", "Room")),
    "real-cards": Start((*_EVENING, "--real-cards", "--people", str(MEMBERS)), ("Room",)),
    "names": Start((*_EVENING, "--real-cards"), ("Room", "enter_people")),
    "scorepad": Start((), ("Lobby", "keep_score", "Scorepad")),
    "season": Start((*_ONE_ROUND, "--season", "Winter league"), ("Lobby", "RoundResult", "season")),
    "lesson": Start((), ("learn:",)),
    "bots": Start((), ("bots:", "Play")),
    "daily": Start((), ("daily:",)),
    "career": Start(_ONE_ROUND, ("Lobby", "RoundResult", "career")),
}


class Tapper:
    def __init__(self, page, url, rng, on_check=None):
        self.page, self.steps, self.faults = page, [], []
        self._url, self._rng, self._on_check = url, rng, on_check
        self._tapped = Counter()

    async def open(self, **settings):
        """Each load puts these settings back, whatever the taps have made of them."""
        keep = "localStorage['mendikot.profile']"
        changed = f"{{ ...JSON.parse({keep} ?? '{{}}'), settings: {json.dumps(json.dumps(settings))} }}"
        await self.page.add_init_script(f"if (location.host) {keep} = JSON.stringify({changed})")
        for script in (FIT, WATCH):
            await self.page.add_init_script(path=script)
        await self.return_to_page()

    async def return_to_page(self):
        await self.page.goto(self._url)
        await self.check("open")

    async def follow(self, way):
        names = iter(self._rng.sample(NAMES, len(NAMES)))
        for stage in way:
            name = next(names)
            await self._type(name)
            if stage[0].isupper():
                async with asyncio.timeout(120):
                    await self.page.evaluate(PRESS_ON, [stage, -1])
            else:
                await self._answered(self.page.evaluate("(it) => watch.act(...it)", [stage, name]))
            await self.check(stage)

    async def step(self):
        ways = {
            self._tap: 12,
            self._double_tap: 4,
            self._press_on: 2,
            self._back: 1,
            self._reload: 1,
            self._drop: 1,
        }
        (way,) = self._rng.choices(list(ways), list(ways.values()))
        await self.check(f"{way.__name__[1:]} {await way() or ''}".strip())

    async def check(self, step):
        """A layout may take a frame to follow its scene, so only a fault that lasts counts."""
        await self.page.evaluate(SETTLED)
        kind, faults = await self.page.evaluate(f"[watch.kind(), {FAULTS}]")
        if faults:
            await asyncio.sleep(0.3)
            await self.page.evaluate(SETTLED)
            later = await self.page.evaluate(FAULTS)
            faults = [
                fault
                for fault in faults
                if fault in later or fault.startswith(("the main button said", "a "))
            ]
        self.steps.append(f"{step} → {kind}")
        self.faults += [f"{kind}, after step {len(self.steps)}: {fault}" for fault in faults]
        if self._on_check:
            await self._on_check(kind, faults)

    async def _tap(self, times=1):
        """A button that has been tapped less is likelier, so that a short walk gets far."""
        if self._rng.random() < 0.6:
            await self._type(self._rng.choice(TYPED))
        if not (names := await self.page.evaluate(BUTTONS)):
            return None
        eager = {"main": 2, "menu": 1.5}
        weights = [eager.get(name, 1 / (1 + self._tapped[name])) / names.count(name) for name in names]
        (place,) = self._rng.choices(range(len(names)), weights)
        self._tapped[names[place]] += 1
        if point := await self.page.evaluate(REACH, place):
            for number in range(times):
                await asyncio.sleep(0.1 * number)
                await self.page.touchscreen.tap(*point)
            await asyncio.sleep(0.05)
        return names[place]

    async def _type(self, text):
        if await self.page.evaluate(SELECT_FIELD):
            await self.page.keyboard.press("Delete")
            await self.page.keyboard.insert_text(text)

    async def _double_tap(self):
        return await self._tap(times=2)

    async def _press_on(self):
        if await self.page.evaluate("watch.kind()") in ("Play", "Cover"):
            await self.page.evaluate(PRESS_ON, ["RoundResult", self._rng.randrange(4, 40)])

    async def _back(self):
        await self.page.go_back()
        if not self.page.url.startswith("http"):
            await self.page.go_forward()

    async def _reload(self):
        await self.page.reload()

    async def _drop(self):
        """The main button is pressed while there is no connection."""
        links = await self.page.evaluate("watch.links")
        await self.page.context.set_offline(True)
        await self.page.evaluate("watch.socket.close(), document.querySelector('[data-main]')?.click()")
        if self._rng.random() < 0.3:
            await self.page.wait_for_selector(".offline", state="attached")
            await self.check("offline")
        await self.page.context.set_offline(False)
        await until(self.page, f"watch.links > {links}")

    async def _answered(self, doing):
        frames = await self.page.evaluate("watch.frames")
        await doing
        await until(self.page, f"watch.frames > {frames}")
