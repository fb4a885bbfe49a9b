"""How many of our own functions one `/attack` calls. Run it with `python -m benchmarks.calls`."""

import asyncio
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

import sidespeak
import sidespeak_rules
from benchmarks.harness import report
from tests.support.table import SHEETS, Table

OURS = tuple(str(Path(package.__file__).parent) for package in (sidespeak, sidespeak_rules))
# The attacker's dice for each case, and the calls that it made in version 2.0.0.
CASES = {"that hits": ("++00", 5048), "that misses": ("0000", 8825)}


async def count_calls(dice):
    """Count the calls of each function in one attack, from the command to its card and the board."""
    calls, counting = Counter(), False

    def profile(frame, event, _):
        if counting and event == "call" and frame.f_code.co_filename.startswith(OURS):
            calls[frame.f_code] += 1

    threading.setprofile(profile)  # before the database starts its threads
    with tempfile.TemporaryDirectory() as folder:
        table = Table(f"sqlite:///{folder}/calls.db")
        await table.open()
        await table.gm("campaign start", name="The Reef")
        await table.enrol(table.bran, SHEETS["bran"])
        await table.enrol(table.mira, SHEETS["mira"])
        ogre = {"skills": "Fists 3, Might 2, Endurance 1", "aspects": "Slow of Thought; Hates Bells", "fate_points": 2}
        await table.gm.does("npc add", name="Ogre", **ogre)
        await table.gm.does("conflict start")
        await table.gm.does("attack", target="Mira")  # so that what a process does only once is not counted
        await table.gm.does("undo")
        table.dice(dice)
        counting = True
        sys.setprofile(profile)
        await table.bran.member.slash(table.channel, "attack", target="Ogre")
        sys.setprofile(None)
        counting = False
        await table.close()
    return calls


async def main():
    for case, (dice, before) in CASES.items():
        calls = await count_calls(dice)
        named = {code: number for code, number in calls.items() if not code.co_name.startswith("<")}
        files, target = {code.co_filename for code in calls}, before // 2
        detail = f"{sum(named.values()):,} are of {len(named)} named functions; {len(files)} files"
        report(f"Calls in an `/attack` {case}", f"{calls.total():,}", f"{target:,}", calls.total() <= target, detail)


if __name__ == "__main__":
    asyncio.run(main())
