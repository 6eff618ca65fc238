"""The review in Chromium, at the real command's table."""

from tests.support.browser import axe, join, tap_through, until
from tests.support.screens import SCREENS
from tests.support.tapping import FIT

LEAST_RANK_PIXELS = 18


# With the last hand scrolled into sight.
LAYOUT = """() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const isOnTop = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const last = all(".held .chip").pop();
  last.scrollIntoView({ block: "center" });
  const ranks = all(".held [role=img]");
  const suitsOf = (strip) => all("[role=img]", strip).map((rank) => rank.ariaLabel.split(" ").pop());
  return {
    inSight: isOnTop(last) && isOnTop(document.querySelector(".trump-suit")),
    fits: ranks.every((rank) => rank.getBoundingClientRect().right <= innerWidth),
    pixels: Math.min(...ranks.map((rank) => parseFloat(getComputedStyle(rank).fontSize))),
    hands: all(".held").map((hand) => all(".chip", hand).map(suitsOf)),
  };
}"""
FAULTS_WHILE_SCROLLING = """() => [0, 100, 200, 300, 450, 9999].flatMap((top) => {
  document.querySelector(".review").scrollTop = top;
  return faultsOfFit();
})"""


async def test_trump_stays_in_sight_and_each_hand_is_grouped_by_suit_at_every_size(home, phone, tmp_path):
    async with home.server(tmp_path, "--bots", "easy", "--trump", "open"):
        page = await join(await phone(), home.url, "Asha")
        await tap_through(page, ".result")
        await page.tap("[data-key=review]")
        await page.wait_for_selector("[data-key=deeper]", timeout=120_000)
        assert await axe(page) == []
        for trick in range(12, -1, -1):
            await page.tap(f"[data-key='trick:{trick}']")
            await until(
                page, f"document.querySelector('.trick-on-show').innerText.match(/\\d+/)[0] == {trick + 1}"
            )
            assert await page.locator(".trump-suit .chip").count() == 1
        for width, height in SCREENS:
            await page.set_viewport_size({"width": width, "height": height})
            layout = await page.evaluate(LAYOUT)
            assert layout["inSight"] and layout["fits"] and layout["pixels"] >= LEAST_RANK_PIXELS, width
        for strips in layout["hands"]:
            assert sum(map(len, strips)) == 12
            assert all(len(set(strip)) == 1 for strip in strips)
            assert len({strip[0] for strip in strips}) == len(strips)
        await page.tap("[data-key=deeper]")
        await page.wait_for_selector(".trick-on-show :text('Looking deeper')")


async def test_eight_hands_stay_in_their_column_on_a_phone_held_sideways(home, phone, tmp_path):
    async with home.server(tmp_path, "--bots", "easy", "--players", "8", "--packs", "1"):
        page = await phone()
        await page.add_init_script(path=FIT)
        await join(page, f"{home.url}?lang=mr", "Asha")
        await tap_through(page, ".result")
        await page.tap("[data-key=review]")
        await page.set_viewport_size({"width": 740, "height": 340})
        hands = await page.wait_for_selector(".open-hands")
        assert await hands.evaluate("(hands) => hands.scrollHeight == hands.clientHeight")
        assert await page.evaluate(FAULTS_WHILE_SCROLLING) == []
