import os
import socket
import subprocess
import sys

import pytest

from sidespeak.demo.playground import playground
from tests.support.browser import CHROMIUM, Visitor, chromium
from tests.support.table import ScriptedDice

# CI must never pass for want of a browser.
needs_chromium = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")


@needs_chromium
async def test_a_visitor_rolls_attacks_and_takes_a_consequence(errors, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'real.db'}")
    dice = ScriptedDice()
    async with playground(dice=dice) as preview, chromium() as page:
        assert preview.url.startswith("http://127.0.0.1:")
        visitor = Visitor(page)
        await visitor.open(preview.url)

        dice.script("++00")
        await visitor.slash("roll", what="Weapons")
        await visitor.sees("Bran Ironwake rolls Epic (+7)")

        await visitor.sit("GM")
        dice.script("++++00", "-----")
        await visitor.slash("attack", target="Bran", as_="Vane")
        await visitor.sees("Captain Vane hits Bran Ironwake for 8")

        await visitor.sit("Bran")
        await visitor.press("Moderate: mark box 4")
        await visitor.fill("Cracked Ribs")
        await visitor.sees("“Cracked Ribs” (moderate), Health box 4")
    assert not list(tmp_path.iterdir())


@needs_chromium
async def test_a_new_player_joins_the_demo_of_the_book_and_a_consequence_cancels_a_hit(errors):
    async with playground(dice=ScriptedDice(), game="sotc") as preview, chromium() as page:
        visitor = Visitor(page)
        await visitor.open(preview.url)
        await visitor.slash("attack", target="Baroness")
        await visitor.sit("GM")
        await visitor.press("Mild: no stress")
        await visitor.fill("Winged")
        await visitor.sees("“Winged” (mild), no stress")

        await visitor.sit("A new player")
        await visitor.slash("character create")
        await visitor.fill("Ada")
        await visitor.pick("ready spread", "Detective")
        await visitor.sees("Superb 1/1")


def test_a_port_that_is_taken_is_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = ["-m", "sidespeak", "demo", "--no-browser", "--port", str(taken.getsockname()[1])]
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "could not bind port" in done.stderr
