"""The builder fits a phone, and points out aspects that were typed as a list."""

import pytest

from sidespeak.demo.playground import playground
from tests.support.browser import Visitor, chromium, height_of, needs_chromium
from tests.support.builder import change


@pytest.mark.parametrize(
    ("typed", "pointed_out"),
    [
        ("Brave, Loyal, Afraid of Water", True),
        ("Stubborn\nbrave, loyal, and kind", True),
        ("Brave, Loyal", True),
        ("Late, but Thorough", False),
        ("Pell, Son of Ulf\nBrave", False),
        ("Owes 1,000,000 Crowns", False),
    ],
)
async def test_a_list_of_aspects_is_pointed_out_but_never_split(table, typed, pointed_out):
    player = table.stranger
    panel = await player.fill(await player("character create"), name="Pell")
    await change(player, panel, "Aspects", other_aspects=typed)
    assert ("own line" in panel.text) == pointed_out
    assert f"{len(typed.splitlines())}/10" in panel.text


async def test_the_rest_of_a_long_draft_is_one_tap_away(table):
    player = table.stranger
    panel = await player.fill(await player("character create"), name="Pell")
    await change(player, panel, "Gear", gear="Spyglass")
    assert "Spyglass" not in panel.text
    await player.press(panel, "More")
    assert "Spyglass" in panel.text
    assert {"Background and portrait", "Discard"} <= set(panel.buttons)
    await player.press(panel, "Back")
    assert "More" in panel.buttons


@needs_chromium
async def test_a_draft_fits_in_a_browser(errors):
    async with playground() as preview, chromium(viewport={"width": 390, "height": 640}) as page:
        visitor, heights = Visitor(page), []
        card = visitor.messages.locator(".component-container", has_text="draft saved").last
        await visitor.open(preview.url)
        await visitor.slash("character create")
        await visitor.fill("Pell")
        heights.append(await height_of(card))
        await visitor.press("Aspects")
        await visitor.fill("Brave, Loyal, Afraid of Water", "Old Soldier\nNever Late", "Best Shot in Town")
        heights.append(await height_of(card))
        assert all(0 < each <= 640 for each in heights), heights
