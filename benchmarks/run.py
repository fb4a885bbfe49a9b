"""Print each speed target beside what this machine does. Run it with `make bench`."""

import argparse
import asyncio
import io
import os
import platform
import random
import tempfile
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks.harness import medians, open_bench, percentile, report, resident_megabytes, timed
from sidespeak.exports import file as export_file
from sidespeak.formats.typed import dice_notation
from sidespeak.storage import whole_campaigns
from sidespeak_rules.maths import dice
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.campaign import MAIN_SCENE

SMALL, LARGE, LONG, OLD, PREPARED, TALKATIVE = range(1, 7)
MANY = range(1000, 2000)


def ratio(work, ours, baseline, target):
    """Report a time as a multiple of a baseline."""
    report(
        work,
        f"{ours / baseline:.2f}x",
        f"at most {target}x",
        ours / baseline <= target,
        f"{ours * 1000:.2f} ms against {baseline * 1000:.2f} ms",
    )


async def one_table(bench):
    """Measure how an action's time grows with the size of its campaign."""
    await bench.create_campaign(LARGE, 60, 200)
    await bench.copy(SMALL, [LONG, PREPARED])
    await bench.prepare(PREPARED, 200, 100, 500)
    await bench.pad_journal(LONG, 100_000)
    times = await medians(
        500,
        bare=lambda: timed(bench.bare_insert()),
        **{f"attack{each}": partial(bench.timed_attack, each) for each in (SMALL, LARGE, LONG, PREPARED)},
        **{f"undo{each}": partial(bench.timed_undo, each) for each in (SMALL, LONG)},
        **{f"status{each}": lambda each=each: timed(bench.status(each)) for each in (SMALL, LONG)},
    )
    ratio("`/attack`, against a bare insert", times[f"attack{SMALL}"], times["bare"], 3)
    ratio("`/attack`, ten times the cast", times[f"attack{LARGE}"], times[f"attack{SMALL}"], 1.5)
    ratio(
        "`/attack`, 200 prepared NPCs, 100 scenes and 500 notes",
        times[f"attack{PREPARED}"],
        times[f"attack{SMALL}"],
        1.2,
    )
    for command in ("attack", "undo", "status"):
        ratio(f"`/{command}`, 100,000 entries", times[f"{command}{LONG}"], times[f"{command}{SMALL}"], 1.2)


async def many_passages(bench):
    """Measure a campaign with 100,000 passages against one with none."""
    await bench.copy(SMALL, [TALKATIVE])
    await bench.pad_journal(TALKATIVE, 100_000)
    await bench.pad_passages(TALKATIVE, 100_000)
    works = {
        "`/attack`": bench.timed_attack,
        "`/status`": lambda channel: timed(bench.status(channel)),
        "Loading the campaign": lambda channel: timed(bench.load(channel)),
    }
    for name, work in works.items():
        times = await medians(500, small=partial(work, SMALL), large=partial(work, TALKATIVE))
        ratio(f"{name}, 100,000 passages", times["large"], times["small"], 1.2)


async def autocompletes(bench, until):
    """Time autocompletes in random campaigns, until `until` accepts the times so far."""
    times, generator = [], random.Random(1)
    while not until(times):
        times.append(await timed(bench.autocomplete(generator.choice(MANY))))
        await asyncio.sleep(0.005)
    return times


async def many_tables(bench):
    """Measure 1,000 campaigns that all act at once."""
    latencies, busy, bare_seconds, our_seconds = [], [], 0, 0

    async def act(channel):
        start = time.perf_counter()
        played = await bench.attack(channel)
        latencies.append(time.perf_counter() - start)
        await bench.record_posts(played)

    async def bare_thousand():
        for _ in MANY:
            await bench.bare_insert()

    for channel in MANY:  # a first action, so that these are campaigns in play
        await bench.attack(channel)
        await bench.undo_last(channel)
    idle = await autocompletes(bench, lambda times: len(times) == 1000)
    for typing in (False, True, False, True, False, True):
        if not typing:
            bare_seconds += await timed(bare_thousand())
        start, acting = time.perf_counter(), asyncio.gather(*map(act, MANY))
        if typing:
            await asyncio.sleep(0)
            busy += await autocompletes(bench, lambda _, acting=acting: acting.done())
        await acting
        if not typing:
            our_seconds += time.perf_counter() - start
        await asyncio.gather(*map(bench.undo_last, MANY))

    share, worst = bare_seconds / our_seconds, percentile(latencies, 0.99)
    report(
        "1,000 campaigns at once",
        f"{share:.1%}",
        "at least 30%",
        share >= 0.3,
        f"{3000 / our_seconds:.0f} attacks a second against {3000 / bare_seconds:.0f} inserts",
    )
    report(
        "Their p99, all asking in one instant",
        f"{worst:.2f} s",
        "Discord's 3 s",
        worst < 3,
        "past 1.5 s the bot defers",
    )
    ratio("Autocomplete p99 meanwhile, against idle", percentile(busy, 0.99), percentile(idle, 0.99), 3)


async def beside_long_searches(bench):
    """Measure autocomplete while another campaign searches a very long journal.

    Each search is for someone whom the log names only at its very start.
    """
    searches = asyncio.gather(*(bench.search(LONG) for _ in range(4)))
    start, times = time.perf_counter(), await autocompletes(bench, lambda _: searches.done())
    await searches
    report(
        "Another table's slowest autocomplete, beside four searches of 100,000 entries",
        f"{max(times) * 1000:.0f} ms",
        "no wait for them",
        max(times) < 0.25,
        f"they took {time.perf_counter() - start:.1f} s",
    )


async def years_of_play(bench, actions):
    """Measure the export of a campaign after this many actions.

    Three years of weekly sessions, at 200 actions each, is about 30,000.
    """
    await bench.copy(SMALL, [OLD])
    for _ in range(actions):
        await bench.fight(OLD)
    _, snapshot = await whole_campaigns.snapshot(bench.database, OLD, lambda game: None)
    export_file.write(snapshot, file := io.BytesIO())
    content = file.getvalue()
    seconds = await timed(asyncio.to_thread(export_file.read, content))
    size = len(content) / 2**20
    report(
        f"An export after {actions:,} actions",
        f"{size:.1f} MB",
        "Discord's 10 MB",
        size < 10,
        f"checked for a restore in {seconds:.1f} s",
    )


def reading_dice():
    import d20

    face = partial(random.SystemRandom().choice, dice.FACES)

    def ours():
        read = dice_notation.read(ISLANDS, "4dF+3")
        return dice.total([face() for _ in range(read.throws[0].count)]) + read.numbers[0][1]

    mine, theirs = (
        min(timeit.repeat(work, number=5000, repeat=5)) / 5000 for work in (ours, lambda: d20.roll("4d3-8+3").total)
    )
    report(
        "Reading and rolling `4dF+3`, against d20",
        f"{mine / theirs:.2f}x",
        "at most 1x",
        mine <= theirs,
        f"{mine * 1e6:.1f} µs against {theirs * 1e6:.1f} µs",
    )


def memory(url, actions):
    """Play this many actions across 1,000 campaigns, and return the memory in use after each round."""
    generator = random.Random(1)

    async def act(bench, channel):
        played = await bench.fight(channel)
        await bench.record_posts(played)
        if generator.random() < 0.02:  # enough to fill every cache, where each would take half an hour
            await bench.renderer.board(
                played.campaign, played.reply.announcement.board(MAIN_SCENE, pictured=True).chart
            )
        await bench.autocomplete(channel)

    async def run():
        async with open_bench(url) as bench:
            sizes = []
            for _ in range(actions // len(MANY)):
                for start in range(0, len(MANY), 50):
                    await asyncio.gather(*(act(bench, channel) for channel in MANY[start : start + 50]))
                sizes.append(resident_megabytes())
            return sizes

    return asyncio.run(run())


async def main(url, actions):
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {url.partition(':')[0]}\n"
    )
    print("| Work | Figure | Target | | Detail |\n|---|---|---|---|---|")
    async with open_bench(url) as bench:
        await bench.create_campaign(SMALL)
        await bench.copy(SMALL, MANY)
        await one_table(bench)
        await many_passages(bench)
        await many_tables(bench)
        await beside_long_searches(bench)
        if actions:
            await years_of_play(bench, actions * 3 // 10)
    reading_dice()
    if actions:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # so that only the bot's own memory counts
            sizes = await asyncio.wrap_future(fresh.submit(memory, url, actions))
        early, flat = sizes[len(sizes) // 10], sizes[-1] - sizes[len(sizes) // 10] < 5
        report(
            "Memory with 1,000 campaigns",
            f"{max(sizes):.0f} MB",
            "under 200 MB, and flat",
            max(sizes) < 200 and flat,
            f"{early:.0f} MB a tenth of the way through {actions:,} actions",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty database to use in place of a temporary SQLite file")
    parser.add_argument(
        "--actions", type=int, default=100_000, help="how many to watch memory over; 0 skips that and the export"
    )
    options = parser.parse_args()
    # Beside the project, because the system's temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        asyncio.run(main(options.database or f"sqlite:///{folder}/bench.db", options.actions))
