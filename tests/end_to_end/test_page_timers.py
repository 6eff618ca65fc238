"""What a part of the page has started ends with that part."""

from tests.support.browser import MAIN, join
from tests.support.process import EASY
from tests.support.tapping import WATCH

# Plays the picked card, and answers at once with a frame that has no cards, as the instant pace can.
ANSWER_WITH = """(frame) => {
  watch.socket.send = () => {};
  document.querySelector("[data-main]").click();
  watch.socket.dispatchEvent(new MessageEvent("message", { data: `m${JSON.stringify(frame)}` }));
  watch.socket.onmessage = null;
}"""


async def test_the_last_card_leaves_the_next_screen_its_main_button(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone(lively=True)
        await page.add_init_script(path=WATCH)
        await page.clock.install()
        lobby = await (await join(page, home.url, "Asha")).evaluate("watch.frame")
        await page.tap(MAIN)
        for label in ("Start the match", "Next"):
            await page.wait_for_selector(".your-turn")
            empty = await page.evaluate("watch.frame")
            empty["screen"]["scene"].update(
                body=None, offers=[{"id": "next", "label": ["Next"], "main": True}]
            )
            await page.keyboard.press("ArrowRight")
            await page.evaluate(ANSWER_WITH, empty if label == "Next" else lobby)
            await page.clock.run_for(1000)
            assert await page.inner_text(MAIN) == label
            assert "Sending" not in await page.text_content("#said")
            await page.reload()
