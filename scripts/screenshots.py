"""Make the pictures in docs/images by playing the demo in Chromium, with scripted dice."""

import asyncio
from pathlib import Path

from sidespeak.demo.playground import playground
from tests.support.browser import Visitor, chromium
from tests.support.table import ScriptedDice

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PHONE = {"viewport": {"width": 420, "height": 1500}, "device_scale_factor": 2}


async def main():
    dice = ScriptedDice()
    async with playground(dice=dice) as preview, chromium(**PHONE) as page:
        visitor = Visitor(page)
        await visitor.open(preview.url)

        async def save(name, holding):
            await visitor.picture(holding, IMAGES / f"{name}.png")

        await visitor.sit("Odile")
        dice.script("++0-", "0-00")
        await visitor.slash("maneuver", aspect="Dazzled", skill="Art", target="Vane")
        await visitor.sit("GM")
        await visitor.press("Accept")
        await visitor.sit("Sefa")
        dice.script("+0+0", "0+-0")
        await visitor.slash("cast", target="Bran", skill="Athletics")
        await visitor.press("+4 for 2 rolls")

        await visitor.sit("Bran")
        dice.script("+0+-+", "0-+0-")
        await visitor.slash("attack", target="Vane")
        await visitor.slash("invoke", aspect="Dazzled")
        await save("attack", "Attack: Sword")
        await visitor.sit("GM")
        await visitor.press("Mild consequence + box 3")
        await visitor.fill("Slashed Sleeve")
        await visitor.press("End turn")
        await visitor.picture("Text board", IMAGES / "board.png", within="[data-message-id]")

        await visitor.sit("Tock")
        await visitor.slash("odds", target="Vane")
        await save("odds", "These chances are exact")


if __name__ == "__main__":
    asyncio.run(main())
