"""Books take turns, and neither keep exports waiting for long nor outlast their interaction."""

import asyncio

from sidespeak.delivery.admin import book as book_delivery


async def test_an_export_waits_for_one_book_however_many_are_queued(table):
    store, order = table.bot.store, []

    async def take(name, turn):
        async with turn:
            order.append(name)
            await asyncio.sleep(0)

    books = [take("book", book_delivery._turn(store, None)) for _ in range(3)]
    await asyncio.gather(*books, take("export", store.database.bulk))
    assert order == ["book", "export", "book", "book"]


async def test_a_book_that_waits_too_long_is_refused_and_holds_nothing(table, monkeypatch):
    monkeypatch.setattr(book_delivery, "_LONGEST_WAIT", 0)
    async with table.bot.database.bulk:
        await table.bran.is_refused("campaign book")
    assert await (await table.bran("campaign book")).file()


async def test_a_book_that_takes_too_long_asks_for_a_session(table, monkeypatch):
    monkeypatch.setattr(book_delivery, "_LONGEST_WORK", 0)
    await table.gm.does("session start")
    assert "session:1" in await table.bran.is_refused("campaign book")
    assert not table.bot.database.bulk.locked()
