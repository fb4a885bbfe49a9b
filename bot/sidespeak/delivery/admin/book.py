"""Makes a campaign's book and sends it to one reader, without holding up any table."""

import asyncio
import itertools
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import discord

from sidespeak.delivery.pipeline import Responder
from sidespeak.delivery.retries_and_limits import DiscordUnreachable
from sidespeak.errors import Explained
from sidespeak.features.book import page as book_page
from sidespeak.features.book.contents import Book
from sidespeak.formats import pictures
from sidespeak.formats.download import Download
from sidespeak.storage import picture_store
from sidespeak.storage.store import Caller, Store
from sidespeak_rules.engine.table import Table

log = logging.getLogger(__name__)
MOST_BYTES = 25 * 2**20  # even where Discord takes more, since it is held in memory and must open on a phone
_PICTURES_AT_ONCE = 16
# In seconds. Exports and restores wait while a book is made, and Discord takes no answer after 15 minutes.
_LONGEST_WAIT, _LONGEST_WORK = 600, 120
_TO_SHARE = "/campaign book players-copy:True"


class BookTooBig(Explained):
    """A book would not fit in one file, even with smaller pictures."""


def _too_big(book: Book, why: str = "is too big to send in Discord") -> BookTooBig:
    advice = "You can still read it with /session recap or /log."
    if not book.session and book.sessions:
        advice = f"Ask for one session at a time, like this: /campaign book session:{book.sessions}"
    what = f"The book of session {book.session}" if book.session else "The book of the whole campaign"
    return BookTooBig(f"{what} {why}. {advice}")


def _note(book: Book, *, smaller: bool) -> str:
    """Write the message that goes with a book."""
    lines = ["Here is the book. Download it, and open it in a web browser to read it or print it."]
    if book.warning:
        session = f" session:{book.session}" if book.session else ""
        lines.append(f"{book.warning} For a copy that everyone may read, use `{_TO_SHARE}{session}`.")
    else:
        lines.append("It holds only what the whole table knows, so you can share it with everyone.")
    if smaller:
        advice = " A book of one session has room for larger ones." if book.sessions and not book.session else ""
        lines.append(f"I made its pictures smaller, so that it fits in Discord.{advice}")
    return "\n".join(lines)


@asynccontextmanager
async def _turn(store: Store, book: Book) -> AsyncIterator[Callable[[], None]]:
    """Wait for a book's turn, and yield a function that refuses once it has had its time."""

    def require_time() -> None:
        if time.monotonic() - began >= _LONGEST_WORK:
            raise _too_big(book, "takes too long to make")

    async with AsyncExitStack() as held:
        try:
            async with asyncio.timeout(_LONGEST_WAIT):
                for lock in (store.one_book, store.database.bulk):
                    await held.enter_async_context(lock)
        except TimeoutError:
            raise Explained("I am too busy to make the book now. Please ask for it again later.") from None
        began = time.monotonic()
        yield require_time


async def make(store: Store, caller: Caller, campaign: int, book: Book, limit: int) -> Download:
    """Make a book's file in at most `limit` bytes, and refuse as soon as it is clear that it will not fit."""

    async def look(work: Callable[[Table], object]) -> None:
        """Do some work once. The book keeps what it reads, so a second try would tell things twice."""
        tries = itertools.count()
        looked = await store.look(caller, lambda game: next(tries) or work(caller.table(game)), long=True)
        if looked.refusal or looked.reply or looked.campaign != campaign:
            raise Explained("I was interrupted while I was making the book. Please ask for it again.")

    async with _turn(store, book) as require_time:
        for first, last in book.stretches():
            require_time()
            await look(partial(book.read, first=first, last=last))
            if book.least_size > limit:
                raise _too_big(book)
        await look(book.finish)
        page = await asyncio.to_thread(book_page.write, book, limit)
        if not page or not (most := page.bytes_for_each_picture(limit)):
            raise _too_big(book)
        keys, contents = [each.key for each in page.pictures], {}
        for at in range(0, len(keys), _PICTURES_AT_ONCE):
            stored = await picture_store.fetch(store.database, campaign, keys[at : at + _PICTURES_AT_ONCE])
            for key, content in stored.items():
                require_time()
                if fitted := await asyncio.to_thread(pictures.squeeze, content, most):
                    contents[key] = fitted
        whole = await asyncio.to_thread(page.with_pictures, contents)
        if book.viewer.gm:  # they may have been removed while it was made
            await look(lambda table: table.require_gm("read the GM's book"))
    title = f"{book.title} {'GM secrets' if book.viewer.gm else 'my copy' if book.warning else ''}"
    return Download(title, ".html", whole, _note(book, smaller=any(each.size > most for each in page.pictures)))


async def send(book: Book, responder: Responder, campaign: int) -> None:
    """Make a book and send it to the user, who may have only one on its way at a time."""
    client, caller = responder.client, responder.caller
    if caller.user in client.making_books:
        raise Explained("I am still making the book that you asked for. You can ask for another when it has arrived.")
    client.making_books.add(caller.user)
    try:
        await responder.out.acknowledge()
        made = await make(client.store, caller, campaign, book, min(responder.interaction.filesize_limit, MOST_BYTES))
        await responder.out.file(made, made.note)
    except (discord.HTTPException, DiscordUnreachable) as error:
        log.warning("The book of campaign %s could not be sent: %s", campaign, error)
        raise Explained("Discord did not accept the book. Please ask for it again.") from error
    finally:
        client.making_books.discard(caller.user)
