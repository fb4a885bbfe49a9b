import io
import re

import pytest
from PIL import Image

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


async def test_a_vehicle_prints_its_hull_and_speed_and_nothing_that_only_people_have(table):
    await table.gm.does("character import", file=("skiff.yaml", b"name: Skiff\nkind: vehicle\nboxes: 4\nspeed: Good"))
    page = (await (await table.gm("character export", character="Skiff", format="html")).file())[1].decode()
    assert "<b>4</b><span>Hull</span>" in page
    assert "speed Good" in page
    assert not re.findall("Fate points|Refresh|Skills|Languages", page)


async def described(table):
    """Return the printed page of someone with a portrait, and with words in every part of their sheet."""
    companion = {"name": "Sprocket", "aspects": ["Ticks Loudly"], "stunts": ["Nip: It bites ankles."], "gear": ["Key"]}
    await table.enrol(
        table.stranger,
        name="Ysolde",
        aspects=["Gills"],
        background="Born at sea.\n\nRaised by gulls.",
        powers={"Gills": "She breathes water."},
        gear=[{"name": "Fog Lens", "text": "It shows reefs."}],
        companions=[companion],
        **{"wild-talents": ["Gills"]},
    )
    face = io.BytesIO()
    Image.new("RGB", (60, 90), "teal").save(face, "PNG")
    await table.stranger.does("character portrait", picture=("face.png", face.getvalue()))
    return (await (await table.stranger("character export", format="html")).file())[1].decode()


@needs_chromium
async def test_the_printed_sheet_shows_every_part_of_a_character(table):
    html = await described(table)
    async with chromium() as page:
        await page.set_content(html)
        shown = await page.inner_text("body")
        assert await page.evaluate("document.images[0].naturalWidth") > 0
    for words in ("She breathes water", "Raised by gulls", "It bites ankles", "Ticks Loudly", "It shows reefs"):
        assert words in shown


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


async def test_the_printed_sheet_says_what_each_slot_absorbs(table):
    _, page = await (await table.gm("character export", character="Bran", format="html")).file()
    assert "<th>Mild −2</th>" in page.decode()
