"""What the board's picture costs, and what an action asks of Discord. Run it with `make bench`."""

import asyncio
import random
import statistics
import tempfile
import time
from unittest import mock

from benchmarks import scenes
from benchmarks.harness import percentile, report, timed
from sidespeak.delivery.interaction_reply import InteractionReply
from sidespeak.painting import board
from tests.support.table import SHEETS, Table

_SLOW = 0.5  # seconds, for a picture that would be noticed if anything waited for it


async def painting():
    """Measure how long boards of three sizes take to paint."""
    for zones, tokens in [(1, 3), (6, 8), (20, 30)]:
        chart, portraits = scenes.chart(zones, tokens)
        times, stalls = [await timed(asyncio.to_thread(board.paint, chart, portraits)) for _ in range(100)], []
        for _ in range(20):
            job = asyncio.create_task(asyncio.to_thread(board.paint, chart, portraits))
            while not job.done():
                before = time.perf_counter()
                await asyncio.sleep(0.001)
                stalls.append(time.perf_counter() - before - 0.001)
        slow = percentile(times, 0.95)
        detail = f"the first took {times[0] * 1000:.0f} ms; {len(job.result()) // 1024} KB; "
        detail += f"the loop's p99 delay was {percentile(stalls, 0.99) * 1000:.1f} ms"
        report(
            f"A picture, {tokens} tokens in {zones} zones, p95",
            f"{slow * 1000:.0f} ms",
            "under 40 ms",
            slow < 0.04,
            detail,
        )


async def set_up(table):
    await table.open(pictures=True)
    await table.gm("campaign start", name="Bench")
    seats = [table.bran, table.mira, table.seat("third"), table.seat("fourth")]
    for at, seat in enumerate(seats):
        await table.enrol(seat, SHEETS["mira" if at % 2 else "bran"], name=f"Hero {at}")
    await table.gm("npc add", name="Ogre", skills="Fists 3, Endurance 3")
    await table.gm("npc copy", name="Ogre", count=2)
    await table.gm("scene start", name="Docks", zones="Deck; Mast (1); Hold")
    await table.gm("conflict start")


async def answers(table, painter):
    """Time a command until its answer is sent, while each picture is made slow."""
    paint, answer, waits = painter.side_effect, InteractionReply._answer, []

    async def timed_answer(out, message):
        place = await answer(out, message)
        waits.append(time.perf_counter() - start)
        return place

    painter.side_effect = lambda *given: time.sleep(_SLOW) or paint(*given)
    with mock.patch.object(InteractionReply, "_answer", timed_answer):
        for at in range(10):
            start = time.perf_counter()
            await table.gm.does("scene aspect", name=f"Fog {at}")
    painter.side_effect = paint
    detail = f"with each of {painter.call_count} pictures slowed to {_SLOW * 1000:.0f} ms"
    report("The slowest answer", f"{max(waits) * 1000:.0f} ms", "no wait for a picture", max(waits) < _SLOW, detail)


async def repainting(table, painter):
    """Count the pictures that are painted when nothing visible changes, and in a burst of actions."""
    painter.reset_mock()
    for at in range(10):
        await table.bran.does("roll", what="1d6")
        await table.gm.does("scene aspect", name=f"Trap {at}", hidden=True)
        await table.mira("board")
    report("Pictures for 30 commands that change none", painter.call_count, "none", not painter.call_count, "")
    await scenes.burst(table, 15)
    report("Pictures for a burst of 15 actions", painter.call_count, "only the latest", painter.call_count == 1, "")


async def requests(table, actions):
    """Count the requests to Discord that each tap causes, in random play.

    The GM taps for everyone: on the card that is waiting, or else on the board.
    """
    generator, counts, waiting = random.Random(1), [], []

    async def counted(interaction):
        table.dice("".join(generator.choices("+0-", k=20)))
        before = len(table.env.http_requests)
        reply = await interaction
        counts.append(len(table.env.http_requests) - before)
        waiting.extend(reply.cards)
        return await counted(table.gm.fill(reply, *["Hurt"] * len(reply.fields))) if reply.result.modal else reply

    while len(counts) < actions:
        waiting[:] = [card for card in waiting if card.is_waiting]
        message = waiting[0] if waiting else table.board()
        attacks = [label for label in message.buttons if "⚔️" in label]
        if not waiting and not attacks:
            await table.gm("scene start", name="Docks", zones="Deck; Mast (1); Hold")
            await table.gm("scene rest", length="a few months")
            await table.gm("scene enter", character="Ogre; Ogre 2; Ogre 3")
            await counted(table.gm("conflict start"))
            continue
        others = [label for label in ("Maneuver", "Block", "End turn") if label in message.buttons]
        label = message.buttons[0] if waiting else generator.choice([*attacks, *attacks, *others])
        reply = await counted(table.gm.press(message, label))
        if label in ("Maneuver", "Block"):
            await counted(table.gm.press(reply, reply.buttons[0]))
    detail = f"over {len(counts)} taps, with a mean of {statistics.mean(counts):.1f}"
    report("The most requests for one action", max(counts), "at most 6", max(counts) <= 6, detail)


async def main():
    print("\n| Work | Figure | Target | | Detail |\n|---|---|---|---|---|")
    await painting()
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(board, "paint", side_effect=board.paint) as painter:
        table = Table(f"sqlite:///{folder}/bench.db")
        await set_up(table)
        painter.reset_mock()
        await answers(table, painter)
        await repainting(table, painter)
        await requests(table, 500)
        await table.close()


if __name__ == "__main__":
    asyncio.run(main())
