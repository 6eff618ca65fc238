"""A club of 128 in a browser: entered from one phone, shown whole on a television, and printed."""

import re

from tests.support.browser import MAIN, axe
from tests.support.screens import TABLET, measured
from tests.support.tapping import FIT, WATCH

FIRST = "Asha", "Meenakshi", "Chandrakant", "Dev", "Élise", "Hasmukh", "Jyoti", "મીના"
LAST = "Patel", "Shah", "Desai", "Kulkarni", "Mehta", "Deshpande", "Joshi", "Trivedi"
CLUB = [f"{first} {last}{end}" for end in ("", "kar") for last in LAST for first in FIRST]
CLUB[1] = "Chandrakantbhai Venkataraghavans"

# The pages turn only when a test says so. The screen's lock is counted, as a secure address would grant it.
TELEVISION_SET = """{
  const [set, clear, due] = [setTimeout, clearTimeout, new Map()];
  let last = 0;
  window.setTimeout = (work, ms) => (ms === 10000 ? due.set(--last, work) && last : set(work, ms));
  window.clearTimeout = (id) => due.delete(id) || clear(id);
  window.turnPages = () => [...due].forEach(([id, work]) => due.delete(id) && work());
  window.locks = 0;
  navigator.wakeLock = { request: async () => ({ count: ++window.locks, release() {} }) };
}"""

# Shows the last scene with changes. Gives the names that each list showed whole, and the number of pages.
SHOW = """async (changes) => {
  const frame = structuredClone(watch.frame);
  Object.assign(frame.screen.scene.body, changes);
  watch.socket.dispatchEvent(new MessageEvent("message", { data: `m${JSON.stringify(frame)}` }));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const lists = [...document.querySelectorAll(".pager")].filter((it) => it.checkVisibility());
  const seen = lists.map(() => []);
  const pages = Math.max(1, ...lists.map((it) => it.querySelectorAll(".dots i").length));
  for (let page = 0; page < pages; page++, turnPages()) {
    lists.forEach((list, at) => {
      const room = list.getBoundingClientRect();
      for (const name of [...list.querySelectorAll("bdi")].filter((it) => it.checkVisibility())) {
        const own = name.getBoundingClientRect();
        const isInside = own.right <= room.right + 1 && own.bottom <= Math.min(room.bottom, innerHeight) + 1;
        if (isInside && name.scrollWidth <= name.clientWidth + 1) seen[at].push(name.textContent);
      }
    });
  }
  return { seen, pages };
}"""

# Shows a night's standings over the scene, and gives the names that were seen whole as it scrolled by itself.
STANDINGS = """(names) => {
  const rows = names.map((name) => [[[name, "verbatim", ""]], ["1 of 1"]]);
  const grid = { type: "Grid", headers: [[], ["Matches won"]], rows, own: [], faces: [] };
  const dialog = { layer: 99, scene: { type: "Page", title: ["Tonight"], blocks: [grid] } };
  const data = `m${JSON.stringify({ ...watch.frame, dialog })}`;
  watch.socket.dispatchEvent(new MessageEvent("message", { data }));
  const [seen, sheet] = [new Set(), document.querySelector(".sheet-body")];
  for (let page = 0; page < 4; page++, turnPages()) {
    for (const name of sheet.querySelectorAll("bdi")) {
      const [own, room] = [name, sheet].map((it) => it.getBoundingClientRect());
      if (own.top >= room.top && own.bottom <= room.bottom && name.scrollWidth <= name.clientWidth + 1)
        seen.add(name.textContent);
    }
  }
  return [...seen];
}"""


def guest(name):
    return {"name": name, "face": "owl"}


def table(number, names):
    teams = [list(map(guest, names[:2])), list(map(guest, names[2:]))]
    return {
        "title": [f"Table {number}"],
        "teams": teams,
        "score": [3, 12],
        "status": ["finished"],
        "progress": 1,
    }


def under_way(names):
    ranking = [
        guest(name) | {"rank": str(rank), "figure": "12.5", "tie_breaks": ["31"]}
        for rank, name in enumerate(names, 1)
    ]
    tables = [table(at // 4 + 1, names[at : at + 4]) for at in range(0, len(names), 4)]
    return {"seats": [], "tables": tables, "ranking": ranking, "ranked_by": [["Points"], ["Tens"]]}


async def television_of(phone, url):
    page = await phone(2, viewport={"width": 1920, "height": 1080}, is_mobile=False, reduced_motion="reduce")
    for script in ({"path": FIT}, {"path": WATCH}, {"script": TELEVISION_SET}):
        await page.add_init_script(**script)
    await page.goto(f"{url}?watch")
    return page


async def shown(television, **changes):
    found = await television.evaluate(SHOW, changes)
    return list(map(set, found["seen"])), found["pages"]


async def test_128_people_are_entered_shown_whole_and_printed(home, phone, tmp_path):
    (tmp_path / "club.txt").write_text("\n".join(CLUB[1:4]), encoding="utf-8")
    async with home.server(tmp_path, "--real-cards", "--people", tmp_path / "club.txt"):
        organiser, television = await measured(phone), await television_of(phone, home.url)
        await organiser.goto(home.url)
        await organiser.fill("input[name=name]", CLUB[0])
        await organiser.tap(MAIN)
        await organiser.wait_for_selector("[data-key=enter_people]")
        await organiser.evaluate("document.querySelector('[data-key=enter_people]').click()")
        sheet = "".join(f"{number}\t{name}\t{'-' * 80}\n" for number, name in enumerate(CLUB[4:]))
        await organiser.fill(".list textarea", f"No\tName\tNotes\n{sheet}")
        assert (await organiser.evaluate("faultsOfFit()"), await axe(organiser)) == ([], [])
        await organiser.tap(MAIN)
        await organiser.tap("text=Add them")
        await television.wait_for_selector("text=128 people are here")
        assert (await shown(television))[0] == [set(CLUB)]
        assert await television.evaluate("locks") == 1

        await organiser.tap(MAIN)
        await television.wait_for_selector(".seat-cards li")
        assert (await shown(television))[0] == [set(CLUB)]
        await organiser.tap("[data-key=print_seats]")
        await organiser.tap("button.print")
        await organiser.wait_for_selector(".paper", state="attached")
        assert await organiser.locator(".paper .grid >> nth=0 >> tbody tr").count() == 128
        assert len(re.findall(rb"/Type\s*/Page\b", await organiser.pdf(format="A4"))) == 2

        assert await shown(television, **under_way(CLUB[:40])) == ([set(CLUB[:40])] * 2, 1)
        assert await television.evaluate("faultsOfFit()") == []
        assert await television.evaluate(STANDINGS, CLUB[:40]) == CLUB[:40]
        for width, height in (TABLET, (960, 540)):
            await television.set_viewport_size({"width": width, "height": height})
            assert (await shown(television, **under_way(CLUB)))[0] == [set(CLUB)] * 2, width
        assert (await shown(television, **under_way(CLUB) | {"tables": []}))[0] == [set(CLUB)]
