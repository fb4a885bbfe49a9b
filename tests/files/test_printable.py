import re

import pytest

from tests.support.browser import chromium, needs_chromium
from tests.support.files import largest, sheet_file

# Whatever this machine has, and something wider than any font that a sheet is likely to meet.
FONTS = pytest.mark.parametrize("font", ["", "font-family: monospace; letter-spacing: .05em"], ids=["own", "wide"])


async def test_peoples_text_stays_text_on_the_printed_sheet(table):
    await table.gm.does(
        "character import", file=sheet_file(name="<script>alert(1)</script> ../x"), player=table.stranger
    )
    name, page = await (await table.stranger("character export", format="html")).file()
    assert name == "script-alert-1-script-x.html"
    assert b"<script>" not in page
    assert b"&lt;script&gt;" in page


async def printed(table, sheet, font):
    """Return the most pages on any paper, the size of the type in points, and whether anything sticks out."""
    await table.gm.does("character import", file=sheet, player=table.stranger, exception=True)
    _, html = await (await table.stranger("character export", format="html")).file()
    async with chromium() as page:
        await page.set_content(html.decode())
        await page.add_style_tag(content=f"body {{ {font} }}")
        await page.emulate_media(media="print")
        pages = [len(re.findall(rb"/Type\s*/Page\b", await page.pdf(format=paper))) for paper in ("A4", "Letter")]
        pixels = await page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)")
        return max(pages), pixels * 0.75, await page.evaluate("document.body.scrollWidth > document.body.clientWidth")


@needs_chromium
@FONTS
async def test_a_usual_sheet_prints_on_one_page(table, font):
    assert await printed(table, sheet_file(), font) == (1, 10.5, False)


@needs_chromium
@FONTS
async def test_the_largest_sheet_stays_readable_and_flows_on(table, font):
    pages, size, sticks_out = await printed(table, largest(), font)
    assert (size, sticks_out) == (7.5, False)
    assert 2 <= pages <= 4
