"""Start an installed `sidespeak demo` in an empty folder, and play all five main commands in Chromium."""

import asyncio
import re
import sys
import tempfile

from tests.support.browser import Visitor, chromium

SEVERITY = "mild|moderate|severe"


async def play(visitor):
    await visitor.slash("roll", what="Weapons vs Fair")
    await visitor.sees("Roll: Weapons vs Fair")
    await visitor.slash("character export", format="html")
    await visitor.sees("bran-ironwake.html")

    await visitor.sit("Sefa")
    await visitor.slash("cast", target="Bran", skill="Sailing", modifier=6)
    await visitor.slash("accept")
    await visitor.sees("spell gives Bran Ironwake")

    # The dice are real: this is a hit of 1 to 17, so the card always offers some consequences that absorb it.
    await visitor.sit("GM")
    await visitor.slash("attack", target="Bran", as_="Vane", modifier=9)
    await visitor.sees("Captain Vane hits Bran Ironwake")
    await visitor.sit("Bran")
    way = await visitor.messages.get_by_role("button", name=re.compile("^(Mild|Moderate|Severe)")).first.inner_text()
    await visitor.slash(
        "consequence", **{severity: f"A {severity} cut" for severity in re.findall(SEVERITY, way.lower())}
    )
    await visitor.sees(" cut” (")

    await visitor.sit("GM")
    await visitor.slash("award-advance")
    await visitor.sees("1 Advance to Bran Ironwake")


async def main(*command):
    with tempfile.TemporaryDirectory() as empty:
        demo = await asyncio.create_subprocess_exec(
            *command, "demo", "--no-browser", cwd=empty, stdout=asyncio.subprocess.PIPE
        )
        try:
            address = re.search(
                r"http://127\.0\.0\.1\S+", (await asyncio.wait_for(demo.stdout.readline(), 120)).decode()
            )[0]
            async with chromium() as page:
                visitor = Visitor(page)
                await visitor.open(address)
                await play(visitor)
        finally:
            demo.terminate()
        if await demo.wait():
            sys.exit("The demo did not stop cleanly.")
    print("The installed demo plays.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
