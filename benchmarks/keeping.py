"""What a campaign costs to store and to restore. Run it with `python -m benchmarks.keeping`."""

import argparse
import asyncio
import gzip
import io
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from PIL import Image

from benchmarks.harness import GM, bench, resident_megabytes, timed
from sidespeak.delivery import exports
from sidespeak.exports import file as export_file
from sidespeak.exports import parts as export_parts
from sidespeak.storage import archive, picture_store
from sidespeak.storage import export_parts as stored_parts
from sidespeak_rules import Refused, limits
from sidespeak_rules.characters.advancement import Award
from sidespeak_rules.engine.action import Action
from sidespeak_rules.moves.notes import AddNote
from sidespeak_rules.state.character import Character, LedgerLine

OTHER, LONG, FULL, AWARDS, RESTORED, PICTURED = range(1, 7)
UPLOAD_LIMIT = 10 * 2**20
REASON = "For holding the deck against all comers. ".ljust(limits.SENTENCE, "x")


class FillLedgers(Action):
    def apply(self, table):
        for character in table.docs.every(Character):
            character.ledger = [LedgerLine(1, REASON) for _ in range(limits.LEDGER)]
            character.advances = limits.LEDGER


async def play(table, channel, action, **options):
    transaction = await table.store.play(table.caller(channel), lambda game: game.play(GM, action), **options)
    if transaction.refusal:
        raise transaction.refusal


async def fill_with_pictures(table, channel):
    """Add notes with pictures of noise, which do not compress, until the campaign has room for no more."""
    chance, room = random.Random(1), limits.PICTURE_BYTES
    while True:
        Image.frombytes("RGB", (440, 440), chance.randbytes(3 * 440**2)).save(saved := io.BytesIO(), "WEBP", method=0)
        picture = picture_store.picture_of(saved.getvalue())
        room -= picture.size
        if room < 0:
            return
        await play(table, channel, AddNote(f"Map {room}", picture=picture), uploads={picture.key: saved.getvalue()})


async def exported(table, channel):
    """Yield the files that the GM would be sent."""
    async with exports.exported(table.database, channel, UPLOAD_LIMIT, lambda game: None) as made:
        assert not made.fault
        for number in range(1, made.parts.total + 1):
            yield (await asyncio.to_thread(made.parts.file, number)).content


async def files(table):
    async def of(channel):
        return [content async for content in exported(table, channel)]

    await table.found(LONG)
    await table.pad_journal(LONG, 120_000)
    await table.found(FULL, heroes=limits.CHARACTERS, villains=0)
    await play(table, FULL, FillLedgers())
    await table.found(PICTURED)
    await table.pad_journal(PICTURED, 30_000)
    await fill_with_pictures(table, PICTURED)
    small = gzip.decompress(*await of(OTHER))
    aspects = b'"placed":[' + b",".join([b'{"name":"a"}'] * 10**6) + b"]"
    return {
        "120,000 entries": await of(LONG),
        "50 MB of pictures, and 30,000 entries": await of(PICTURED),
        "500 characters, each with the longest Advance history": await of(FULL),
        "20 MB of `[[]],`": [gzip.compress(small.replace(b'"sessions":[', b'"sessions":[' + b"[[]]," * 2**22, 1))],
        "A million aspects": [gzip.compress(small.replace(b'"placed":[]', aspects, 1))],
    }


async def received(table, paths):
    """Read an export as a restore does, by way of the database if it is in parts."""
    if len(paths) == 1:
        return await asyncio.to_thread(export_file.read, paths[0].read_bytes())
    for path in paths:
        part = await asyncio.to_thread(export_parts.read, path.read_bytes())
        upload = stored_parts.Upload(GM, RESTORED, part.code)
        await stored_parts.add(table.database, upload, part.number, part.content, 0)
    parts = exports.ReceivedParts(table.database, upload, len(paths))
    copy = await parts.read()
    await parts.discard()
    return copy


def round_trip(url, paths):
    """Restore, export and delete, while another table attacks without a pause. This gets a process to itself."""

    async def work(table):
        start = time.perf_counter()
        try:
            copy = await received(table, paths)
        except Refused:
            return f"Refused in {time.perf_counter() - start:.1f} s"
        await archive.restore(table.database, table.caller(RESTORED), copy)
        seconds = time.perf_counter() - start
        del copy
        async for _ in exported(table, RESTORED):
            pass
        looked = await table.store.look(table.caller(RESTORED), lambda game: None)
        await archive.destroy(table.database, RESTORED, archive.Identity(looked.campaign, looked.version))
        return f"Restored in {seconds:.0f} s" + (f", from {len(paths)} parts" if paths[1:] else "")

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


async def main(url, folder):
    async with bench(url) as table:
        await table.found(OTHER)
        costs = ", ".join(f"{cost / 1024:.1f} KB" for cost in await award_costs(table))
        print(f"An award, over the first, second and third 320: {costs}\n")
        made = await files(table)
    print("| File | Result | Peak memory | Another table's longest wait |\n|---|---|---|---|")
    for name, contents in made.items():
        paths = [Path(folder, f"sent-{at}") for at in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            result, peak, wait = await asyncio.wrap_future(fresh.submit(round_trip, url, paths))
        print(f"| {name} | {result} | {peak:.0f} MB | {wait:.2f} s |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty database to use in place of a temporary SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        asyncio.run(main(options.database or f"sqlite:///{folder}/bench.db", folder))
