"""What the book of a very long campaign costs. Run it with `python -m benchmarks.book`."""

import argparse
import asyncio
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

from sqlalchemy import insert

from benchmarks.harness import GM, PLAYER, open_bench, percentile, resident_megabytes, timed
from benchmarks.storage import UPLOAD_LIMIT, fill_with_pictures
from sidespeak.delivery.admin import book as book_delivery
from sidespeak.features.book.contents import Book
from sidespeak.storage import codec, tables
from sidespeak_rules.state.card import IDS_PER_ENTRY
from sidespeak_rules.state.passage import Passage

OTHER, ENTRIES = 1, 100_000
SENTENCE = "“We sail at *dawn*,” she says, and looks out over the water. "
# By description: the entries from one speech to the next, the sentences in each, whether it is full of pictures, and
# the upload limit.
CAMPAIGNS = {
    "One in five has a speech": (5, 2, False, UPLOAD_LIMIT),
    "The same, with 50 MB of pictures": (5, 2, True, UPLOAD_LIMIT),
    "Nearly all have a short speech, and the limit is 25 MB": (1, 1, False, book_delivery.MOST_BYTES),
    "Nearly all have a speech of 1,000 characters": (1, 16, False, UPLOAD_LIMIT),
}


async def fill(bench, channel, every, sentences):
    """Fill the journal with attacks, and put a speech beside every so many."""
    await bench.pad_journal(channel, ENTRIES)
    looked = await bench.store.look(bench.caller(channel), lambda game: None)
    speaker, keys = (
        looked.documents.roster()[0],
        range(1000 * IDS_PER_ENTRY, ENTRIES * IDS_PER_ENTRY, every * IDS_PER_ENTRY),
    )
    said = Passage(kind="speech", text=SENTENCE * sentences, author=PLAYER, speaker=speaker.id, name=speaker.name)
    for start in range(0, len(keys), 1000):
        copies = (replace(said, id=key + 400) for key in keys[start : start + 1000])
        rows = [{"campaign": looked.campaign, "id": one.id, "stamp": 0, "body": codec.encode(one)} for one in copies]
        await bench.database.change(insert(tables.passages), rows)


def make(url, channel, limit):
    """Make a book while another campaign keeps attacking, in a process of its own to measure peak memory."""

    async def work(bench):
        start, caller = time.perf_counter(), bench.caller(channel)
        looked = await bench.store.look(caller, lambda game: Book(game.table(GM), None, to_share=False))
        try:
            made = await book_delivery.make(bench.store, caller, looked.campaign, looked.reply, limit)
        except book_delivery.BookTooBig:
            return f"Refused in {time.perf_counter() - start:.1f} s"
        return f"{len(made.content) / 2**20:.1f} MB in {time.perf_counter() - start:.0f} s"

    async def run():
        async with open_bench(url) as bench:
            await bench.timed_undo(OTHER)
            working, waits = asyncio.create_task(work(bench)), []
            while not working.done():
                waits += [await timed(bench.attack(OTHER)), await timed(bench.undo_last(OTHER))]
                await asyncio.sleep(0.2)
            return working.result(), resident_megabytes("VmHWM"), percentile(waits, 0.5), max(waits)

    return asyncio.run(run())


async def main(url):
    print(
        f"| {ENTRIES:,} entries | Result | Peak memory | Another table's median and longest wait |\n|---|---|---|---|"
    )
    async with open_bench(url) as bench:
        await bench.create_campaign(OTHER)
    for channel, (name, (every, sentences, pictured, limit)) in enumerate(CAMPAIGNS.items(), start=OTHER + 1):
        async with open_bench(url) as bench:
            await bench.create_campaign(channel)
            if pictured:
                await fill_with_pictures(bench, channel)
            await fill(bench, channel, every, sentences)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            result, peak, median, longest = await asyncio.wrap_future(fresh.submit(make, url, channel, limit))
        print(f"| {name} | {result} | {peak:.0f} MB | {median:.2f} s, {longest:.2f} s |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty database to use in place of a temporary SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        asyncio.run(main(options.database or f"sqlite:///{folder}/bench.db"))
