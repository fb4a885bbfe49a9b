import re

import pytest

from tests.bot.test_characters import file, largest
from tests.bot.test_demo import needs_chromium
from tests.support.browser import chromium


async def test_peoples_text_stays_text_on_the_printed_sheet(table):
    await table.gm.does("character import", file=file(name="<script>alert(1)</script> ../x"), player=table.stranger)
    name, page = await (await table.stranger("character export", format="html")).file()
    assert name == "script-alert-1-script-x.html"
    assert b"<script>" not in page
    assert b"&lt;script&gt;" in page


@needs_chromium
@pytest.mark.parametrize("sheet", [file, largest])
async def test_a_sheet_prints_on_one_page(table, sheet):
    await table.gm.does("character import", file=sheet(), player=table.stranger, exception=True)
    _, html = await (await table.stranger("character export", format="html")).file()
    async with chromium() as page:
        await page.set_content(html.decode())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", await page.pdf(format=paper))) == 1
