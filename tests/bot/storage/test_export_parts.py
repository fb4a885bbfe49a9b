"""The parts of a restore are kept and erased in the same way on each kind of database."""

import asyncio

from sidespeak.storage import uploaded_parts
from sidespeak.storage.uploaded_parts import KEPT_SECONDS, Upload

OURS, OTHER = Upload(2**60, 2**61, "aaaa"), Upload(2**60, 2**61, "bbbb")


async def test_of_parts_that_arrive_together_at_least_one_sees_them_all(store):
    sent = [uploaded_parts.add(store.database, OURS, number, b"\0part", 0) for number in (1, 2, 2, 3)]
    assert {1, 2, 3} in [progress.numbers for progress in await asyncio.gather(*sent)]
    assert await uploaded_parts.content(store.database, OURS, 2) == b"\0part"


async def test_discarding_and_sweeping_erase_only_their_own_parts(store):
    database, later = store.database, OURS._replace(channel=1)
    for upload, now in ((OURS, 0), (OTHER, 0), (later, 1)):
        await uploaded_parts.add(database, upload, 1, b"part", now)

    async def left():
        return [each for each in (OURS, OTHER, later) if await uploaded_parts.content(database, each, 1)]

    await uploaded_parts.discard(database, OURS)
    assert await left() == [OTHER, later]
    await uploaded_parts.sweep(database, KEPT_SECONDS)
    assert await left() == [later]
