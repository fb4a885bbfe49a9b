"""Operations on whole campaigns: copy, restore, move, delete and list.

A campaign can be far too large for one transaction, which would keep every other campaign waiting. So it is written and
erased in small steps while it is set aside, where no command can find it. It is put in play, or taken out of play, in
one step.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, Table, case, delete, exists, insert, select, update
from sqlalchemy.exc import IntegrityError

from sidespeak.errors import Explained
from sidespeak.storage import codec, joined_channels, passage_store, picture_store, store, tables, uploaded_parts
from sidespeak.storage.database import Database
from sidespeak.storage.engines import StorageError
from sidespeak.storage.journal_pages import PAGE_SIZE, Line, Page, PageWriter
from sidespeak.storage.journal_store import Journal, standing_numbers
from sidespeak.storage.passage_store import PassageFile
from sidespeak.storage.spool import Spool
from sidespeak.storage.sql_documents import Contents, SqlDocuments, Stored
from sidespeak.storage.store import Caller, NoCampaign
from sidespeak.storage.tables import campaigns, documents, journal, messages, passages, pictures, posts
from sidespeak_rules import limits
from sidespeak_rules.engine.documents.pictures import held
from sidespeak_rules.game import Game
from sidespeak_rules.state.campaign import CAMPAIGN, Campaign
from sidespeak_rules.state.card import IDS_PER_ENTRY

log = logging.getLogger(__name__)
_ROWS = 200  # read or erased at once
_LONGEST_RESTORE = 3600  # after this many seconds, its process is taken to have died
_IMMEDIATELY = 0  # a value of `discard_at` that is always in the past
_KEYS = (journal.c.number, passages.c.id, documents.c.id, messages.c.document, posts.c.message, pictures.c.key)


@dataclass(frozen=True)
class Snapshot:
    """A copy of a whole campaign, as an export holds it."""

    version: int
    documents: dict[int, Stored]
    journal: list[Page]
    pictures: picture_store.Pictures = field(default_factory=dict)
    passages: PassageFile = field(default_factory=PassageFile)

    def game(self) -> Game:
        """Return the campaign as a read-only game, without its journal or its passages."""
        return Game(SqlDocuments(Contents.of(self.version, self.documents)))

    @property
    def name(self) -> str:
        return self.game().table(user=0).campaign.name


class Identity(NamedTuple):
    """A campaign's id and version, so that what gets deleted is exactly what the GM confirmed."""

    campaign: int
    version: int


class Due(NamedTuple):
    """A campaign's server and channel, and the time of its next deadline."""

    guild: int
    channel: int
    due: int


async def snapshot(database: Database, channel: int, check: Callable[[Game], None]) -> tuple[Identity, Snapshot]:
    """Copy a channel's campaign as it is at one moment. `check` is called first, and may refuse."""

    def work(connection: Connection) -> tuple[Identity, Snapshot]:
        """Copy the campaign's documents, journal, pictures and passages within one read transaction."""
        connection.exec_driver_sql("BEGIN" if database.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            campaign, contents = store.load(connection, channel)
            check(Game(SqlDocuments(contents)))
            in_use = _copy_pictures(connection, campaign, contents)
            copy = Snapshot(contents.version, contents.stored, _copy_journal(connection, campaign), in_use)
            for row in passage_store.between(Journal(connection, campaign), 0, (copy.version + 1) * IDS_PER_ENTRY):
                copy.passages.add(row)
            return Identity(campaign, contents.version), copy
        finally:
            connection.exec_driver_sql("ROLLBACK")

    return await database.read(work)


def _copy_pictures(connection: Connection, campaign: int, contents: Contents) -> picture_store.Pictures:
    """Copy the pictures that the campaign uses, leaving out those that only an undo could bring back."""
    if not connection.scalar(select(pictures.c.key).where(pictures.c.campaign == campaign).limit(1)):
        return {}
    copied = Spool()
    for wanted in sorted({picture.key for picture in held(Game(SqlDocuments(contents)).table(0))}):
        for key, content in picture_store.read(connection, campaign, [wanted]).items():
            copied.add(key, content)
    return copied


def _copy_journal(connection: Connection, campaign: int) -> list[Page]:
    """Copy the journal, leaving out the undo patches that are too old for an undo to use."""
    ours = journal.c.campaign == campaign
    reach = connection.scalar(standing_numbers(campaign).offset(limits.UNDO_REACH - 1).limit(1))
    patches = journal.c.images if reach is None else case((journal.c.number >= reach, journal.c.images))
    lines = (
        select(journal.c.number, journal.c.standing, journal.c.entry, patches).where(ours).order_by(journal.c.number)
    )
    writer, last = PageWriter(), 0
    while rows := connection.execute(lines.where(journal.c.number > last).limit(_ROWS)).all():
        for row in rows:
            writer.add(Line(*row))
        last = rows[-1].number
    return writer.pages()


def _set_aside(connection: Connection, channel: int, confirmed: Identity) -> None:
    """Take a campaign out of its channel and mark it for erasing, unless it has changed since `confirmed`."""
    locked = store.LOCK.first(connection, here=channel)
    if not locked:
        raise NoCampaign
    campaign, version = locked
    if Identity(campaign, version - 1) != confirmed:
        raise Explained(
            "The campaign has changed since that copy was made, so nothing was touched. Run the command again."
        )
    gone = update(campaigns).where(campaigns.c.id == campaign)
    connection.execute(gone.values(channel=-campaign, due=None, discard_at=_IMMEDIATELY))
    connection.execute(delete(tables.joined_channels).filter_by(campaign=campaign))


async def destroy(database: Database, channel: int, confirmed: Identity) -> None:
    """Delete a channel's campaign, unless it has changed since `confirmed`."""
    await database.write(lambda connection: _set_aside(connection, channel, confirmed))
    await _try_to_erase(database, confirmed.campaign)


async def restore(database: Database, caller: Caller, copy: Snapshot, replacing: Identity | None = None) -> int | None:
    """Put a copy of a campaign in the caller's channel, and return its next deadline."""
    due, deadline = store.next_due(copy.game().store), caller.now + _LONGEST_RESTORE
    aside = insert(campaigns).values(
        guild=caller.guild,
        channel=-caller.stamp,
        version=copy.version,
        passages=copy.passages.count,
        discard_at=deadline,
    )
    campaign = await database.write(lambda connection: connection.execute(aside.returning(campaigns.c.id)).scalar_one())

    def put_in_play(connection: Connection) -> None:
        """Give the restored campaign its channel, setting aside any campaign that it replaces."""
        joined_channels.require_free(connection, caller.channel)
        if replacing:
            _set_aside(connection, caller.channel, replacing)
        waiting = update(campaigns).where(campaigns.c.id == campaign, campaigns.c.discard_at == deadline)
        try:
            updated = connection.execute(waiting.values(channel=caller.channel, due=due, discard_at=None))
        except IntegrityError as error:
            raise Explained(store.OCCUPIED) from error
        if not updated.rowcount:
            raise Explained("That restore took too long, so nothing was changed. Try again.")

    try:
        for table, rows in _row_batches(copy, campaign):
            await database.change(insert(table), rows)
        await database.write(put_in_play)
    except Explained:
        await _try_to_erase(database, campaign)
        raise
    if replacing:
        await _try_to_erase(database, replacing.campaign)
    return due


def _row_batches(copy: Snapshot, campaign: int) -> Iterator[tuple[Table, list[dict[str, object]]]]:
    """Yield a snapshot's rows in batches that are each small enough for one transaction."""
    rows: list[dict[str, object]] = []
    size = 0
    for key, stored in copy.documents.items():
        if size >= PAGE_SIZE:
            yield documents, rows
            rows, size = [], 0
        rows.append(stored.row(campaign, key))
        size += len(stored.body)
    yield documents, rows
    for name, content in copy.pictures.items():
        yield pictures, [{"campaign": campaign, "key": name, "number": copy.version, "content": content}]
    for some in copy.passages.pages():
        yield passages, [{"campaign": campaign, **row._asdict()} for row in some]
    for page in copy.journal:
        yield journal, [{"campaign": campaign, **line._asdict()} for line in page.lines()]


async def _try_to_erase(database: Database, campaign: int) -> None:
    """Erase a campaign that is set aside, or leave it for `sweep` if the database fails.

    What the user asked for is already done by now, so a failure here must not be reported to them.
    """
    try:
        await _erase(database, campaign)
    except StorageError as error:
        log.warning("Campaign %s is out of play, and will be erased later. %s", campaign, error)


async def _erase(database: Database, campaign: int) -> None:
    """Delete all of a campaign's rows, a few in each transaction."""

    def erase_some(connection: Connection) -> bool:
        """Delete one batch of the campaign's rows, or at last the campaign. Say whether to call again."""
        for key in _KEYS:
            ours = key.table.c.campaign == campaign
            some = select(key).where(ours).order_by(key).limit(_ROWS).correlate(None)
            if connection.execute(delete(key.table).where(ours, key.in_(some))).rowcount:
                return True
        connection.execute(delete(campaigns).where(campaigns.c.id == campaign))
        return False

    while await database.write(erase_some):
        pass
    if database.file:  # the write-ahead log would otherwise keep the old pages
        await database.read(lambda connection: connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all())


async def sweep(database: Database, now: int) -> None:
    """Erase what a restore or a deletion left behind when it was cut short."""
    await uploaded_parts.sweep(database, now)
    overdue = campaigns.c.discard_at <= now
    if await database.rows(select(campaigns.c.id).where(overdue).limit(1)):
        # Mark them first, so that a restore that is only slow cannot put a half-erased campaign in play.
        claim = update(campaigns).where(overdue).values(discard_at=_IMMEDIATELY).returning(campaigns.c.id)
        for campaign in await database.write(lambda connection: connection.scalars(claim).all()):
            await _erase(database, campaign)


async def in_guild(database: Database, guild: int) -> dict[int, Campaign]:
    """Return a server's campaigns by channel."""
    query = select(campaigns.c.channel, documents.c.kind, documents.c.body).join_from(campaigns, documents)
    query = query.where(campaigns.c.guild == guild, campaigns.c.discard_at.is_(None), documents.c.id == CAMPAIGN)
    query = query.order_by(campaigns.c.id)
    rows = await database.rows(query)
    return {channel: found for channel, kind, body in rows if isinstance(found := codec.decode(kind, body), Campaign)}


async def played_by(database: Database, guild: int, user: int) -> set[int]:
    """Return the channels of a server's campaigns in which a user plays a character."""
    theirs = (documents.c.player == user) | (documents.c.stand_in == user)
    playing = exists().where(documents.c.campaign == campaigns.c.id, theirs)
    return set(await database.values(select(campaigns.c.channel).where(campaigns.c.guild == guild, playing)))


async def all_channels(database: Database) -> list[tuple[int, int]]:
    """Return each campaign's server and channel.

    This works on a database of any revision.
    """
    query = select(campaigns.c.guild, campaigns.c.channel).where(campaigns.c.channel > 0).order_by(campaigns.c.id)
    return [(guild, channel) for guild, channel in await database.rows(query)]


async def occupied(database: Database, channels: Collection[int]) -> set[int]:
    """Return those of the channels that have a campaign."""
    return set(await database.values(select(campaigns.c.channel).where(campaigns.c.channel.in_(channels))))


async def move(database: Database, old: int, new: int) -> None:
    """Move the campaign in channel `old` to channel `new`."""

    def work(connection: Connection) -> None:
        """Give the campaign its new channel, and forget where its cards were posted."""
        joined_channels.require_free(connection, new)
        moved = update(campaigns).where(campaigns.c.channel == old).values(channel=new)
        campaign = connection.scalar(moved.returning(campaigns.c.id))
        if campaign is None:
            raise Explained("That campaign has just been moved or deleted.")
        # Cards and boards are left behind. `posts` is kept, so an undo can still delete what told a secret.
        # So are the messages of passages, so that editing or deleting one still changes the words that are on show.
        ours = messages.c.campaign == campaign
        card = messages.c.document  # a long passage has more cards, whose ids follow its own within its entry
        of_a_passage = exists().where(
            passages.c.campaign == campaign, passages.c.id.between(card - card % IDS_PER_ENTRY, card)
        )
        connection.execute(delete(messages).where(ours, card > 0, ~of_a_passage))

    try:
        await database.write(work)
    except IntegrityError as error:
        raise Explained(store.OCCUPIED) from error


async def deadlines(database: Database, until: int) -> list[Due]:
    """List the campaigns whose next deadline is no later than `until`."""
    query = select(campaigns.c.guild, campaigns.c.channel, campaigns.c.due).where(campaigns.c.due <= until)
    return [Due(*row) for row in await database.rows(query)]
