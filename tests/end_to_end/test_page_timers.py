"""What a part of the page has started ends with that part."""

from tests.support.browser import MAIN, at_their_turn
from tests.support.process import EASY

KEEP_THE_LAST_FRAME = """window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (data.startsWith('m{"type":"Frame"')) window.last = { socket: this, data };
    });
  }
};"""
# The answer to a round's last card can be a scene with no cards in it. Here the page is handed one.
PLAY_A_LAST_CARD = """() => {
  const frame = JSON.parse(last.data.slice(1));
  Object.assign(frame.screen.scene, { body: null, offers: [{ id: "next", label: ["Next"], main: true }] });
  last.socket.send = () => {};
  document.querySelector("[data-main]").click();
  last.socket.onmessage({ data: `m${JSON.stringify(frame)}` });
  last.socket.onmessage = null;
}"""


async def test_the_last_card_leaves_the_next_screen_its_main_button(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone()
        await page.add_init_script(KEEP_THE_LAST_FRAME)
        await page.clock.install()
        await at_their_turn(page, home.url)
        await page.keyboard.press("ArrowRight")
        await page.evaluate(PLAY_A_LAST_CARD)
        await page.clock.run_for(1000)
        assert await page.inner_text(MAIN) == "Next"
        assert "Sending" not in await page.text_content("#said")
