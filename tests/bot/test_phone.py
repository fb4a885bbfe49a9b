"""The board and the cards fit a phone, measured in the demo at 390 by 640 px."""

from sidespeak.demo.playground import playground
from sidespeak.painting import placement, tokens
from tests.support.browser import Visitor, chromium, expect, needs_chromium
from tests.support.table import ScriptedDice

ROOM = 420  # what the demo's own bars leave for messages


async def pictures_load(message):
    for picture in await message.locator("img").all():
        await picture.scroll_into_view_if_needed()
        await expect(picture).not_to_have_js_property("naturalWidth", 0)


async def height(visitor, holding):
    """Measure the latest card that holds some text, from its first line to its last button."""
    card = visitor.messages.locator(".component-container", has_text=holding).last
    await card.scroll_into_view_if_needed()
    await pictures_load(card)
    return await card.evaluate(
        """card => {
            const all = document.createRange();
            all.selectNodeContents(card);
            return all.getBoundingClientRect().height;
        }"""
    )


@needs_chromium
async def test_the_board_a_hit_and_a_fire_each_fit_a_phone(errors):
    dice = ScriptedDice()
    async with playground(dice=dice) as preview, chromium(viewport={"width": 390, "height": 640}) as page:
        visitor = Visitor(page)
        await visitor.open(preview.url)
        board = visitor.messages.locator("[data-message-id]", has_text="Text board").last
        tops = await board.locator("button.component-button").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().top)"
        )
        assert 0 < len(set(tops)) <= 3
        await pictures_load(board)
        picture = await board.get_by_alt_text("The board of").bounding_box()
        assert tokens.FONT_SIZE * picture["width"] / placement.WIDTH >= 11

        dice.script("++++0", "0-+0-")
        await visitor.press("⚔️ Vane")
        assert await height(visitor, "hits Captain Vane") <= ROOM

        await visitor.sit("GM")
        dice.script("++++00", "-----")
        await visitor.slash("attack", target="Bran", as_="Vane")
        assert await height(visitor, "hits Bran Ironwake for 8") <= ROOM

        await visitor.slash("hazard strike", name="Fire", on="everyone", stress=2)
        await expect(visitor.messages.locator(".component-container", has_text="Fire")).to_have_count(1)
        assert await height(visitor, "Fire") <= ROOM


@needs_chromium
async def test_the_list_of_scenes_and_a_prepared_scene_fit_a_phone(errors):
    async with playground() as preview, chromium(viewport={"width": 390, "height": 640}) as page:
        visitor = Visitor(page)
        await visitor.open(preview.url)
        await visitor.sit("GM")
        await visitor.slash("scene list")
        assert await height(visitor, "Prepare a new scene") <= ROOM
        await visitor.pick("Read, change or end", "Read: Boarded at Dawn")
        assert await height(visitor, "Read all") <= ROOM
