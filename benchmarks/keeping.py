"""What a campaign costs to store and to restore. Run it with `python -m benchmarks.keeping`."""

import argparse
import asyncio
import gzip
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.harness import GM, bench, resident_megabytes, timed
from sidespeak.files import campaign as campaign_file
from sidespeak.storage import archive
from sidespeak_rules import Refused, limits
from sidespeak_rules.characters.advancement import Award
from sidespeak_rules.engine.action import Action
from sidespeak_rules.state.character import Character, LedgerLine

OTHER, LONG, FULL, AWARDS, RESTORED = range(1, 6)
REASON = "For holding the deck against all comers. ".ljust(limits.SENTENCE, "x")


class FillLedgers(Action):
    def apply(self, table):
        for character in table.docs.every(Character):
            character.ledger = [LedgerLine(1, REASON) for _ in range(limits.LEDGER)]
            character.advances = limits.LEDGER


async def play(table, channel, action):
    visit = await table.store.play(table.ticket(channel), lambda game: game.play(GM, action))
    if visit.refusal:
        raise visit.refusal


async def exported(table, channel):
    _, copy = await archive.snapshot(table.database, channel, lambda game: None)
    return (await asyncio.to_thread(campaign_file.export, copy, "Bench"))[0].content


async def files(table):
    await table.found(LONG)
    await table.pad_journal(LONG, 120_000)
    await table.found(FULL, heroes=limits.CHARACTERS, villains=0)
    await play(table, FULL, FillLedgers())
    small = gzip.decompress(await exported(table, OTHER))
    aspects = b'"placed":[' + b",".join([b'{"name":"a"}'] * 10**6) + b"]"
    return {
        "120,000 entries": await exported(table, LONG),
        "500 characters, each with the longest Advance history": await exported(table, FULL),
        "20 MB of `[[]],`": gzip.compress(small.replace(b'"sessions":[', b'"sessions":[' + b"[[]]," * 2**22, 1)),
        "A million aspects": gzip.compress(small.replace(b'"placed":[]', aspects, 1)),
    }


def round_trip(url, content):
    """Restore, export and delete, while another table attacks without a pause. This gets a process to itself."""

    async def work(table):
        start = time.perf_counter()
        try:
            copy = await asyncio.to_thread(campaign_file.read, content)
        except Refused:
            return f"Refused in {time.perf_counter() - start:.1f} s"
        await archive.restore(table.database, table.ticket(RESTORED), copy)
        seconds = time.perf_counter() - start
        del copy
        await exported(table, RESTORED)
        looked = await table.store.look(table.ticket(RESTORED), lambda game: None)
        await archive.destroy(table.database, RESTORED, archive.Identity(looked.campaign, looked.version))
        return f"Restored in {seconds:.0f} s"

    async def run():
        async with bench(url) as table:
            working, waits = asyncio.create_task(work(table)), []
            while not working.done():
                waits += [await timed(table.attack(OTHER)), await timed(table.tidy(OTHER))]
            return working.result(), resident_megabytes("VmHWM"), max(waits)

    return asyncio.run(run())


async def award_costs(table):
    """Return how much the database grows for each award to six characters, early and late."""
    await table.found(AWARDS, villains=0)

    def size(connection):
        if not table.database.file:
            return connection.exec_driver_sql("SELECT pg_total_relation_size('journal')").scalar()
        pages, free, page = (
            connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("page_count", "freelist_count", "page_size")
        )
        return (pages - free) * page

    costs = []
    for _ in range(3):
        before = await table.database.read(size)
        for _ in range(320):
            await play(table, AWARDS, Award(reason=REASON))
        costs.append((await table.database.read(size) - before) / 320)
    return costs


async def main(url):
    async with bench(url) as table:
        await table.found(OTHER)
        costs = ", ".join(f"{cost / 1024:.1f} KB" for cost in await award_costs(table))
        print(f"An award, over the first, second and third 320: {costs}\n")
        made = await files(table)
    print("| File | Result | Peak memory | Another table's longest wait |\n|---|---|---|---|")
    for name, content in made.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            result, peak, wait = await asyncio.wrap_future(fresh.submit(round_trip, url, content))
        print(f"| {name} | {result} | {peak:.0f} MB | {wait:.2f} s |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty database to use in place of a temporary SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        asyncio.run(main(options.database or f"sqlite:///{folder}/bench.db"))
