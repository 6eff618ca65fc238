"""The screens that the page must fit, as (width, height)."""

from tests.support.tapping import FIT

SIZES = {
    "phone": (360, 640),
    "zoomed": (240, 427),  # the phone at 150%
    "landscape": (740, 340),
    "tablet": (768, 1024),
    "television": (1920, 1080),
}
SCREENS = tuple(SIZES.values())
UPRIGHT, ZOOMED, LANDSCAPE, TABLET, TELEVISION = SCREENS
NARROW_LANDSCAPE, LAPTOP = (640, 360), (1280, 720)


async def measured(phone, *machine):
    """Open a page that has `faultsOfFit()`."""
    page = await phone(*machine)
    await page.add_init_script(path=FIT)
    return page


async def resize(page, width, height, text="normal"):
    await page.evaluate(f"document.documentElement.className = 'text-{text}'")
    await page.set_viewport_size({"width": width, "height": height})
    await page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 120))")
