"""Finding what is stored about a user, and forgetting a user or a server.

Rows are found outside any transaction and rewritten a few at a time, so no campaign waits long. What shows that a draft
or a note was the user's is removed last, so running this again finishes whatever an interruption left.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Column, ColumnElement, Connection, Table, delete, exists, func, insert, or_, select, update

from sidespeak.english import series
from sidespeak.errors import Explained
from sidespeak.storage import codec, whole_campaigns
from sidespeak.storage.database import Database
from sidespeak.storage.engines import StorageError
from sidespeak.storage.forgetting_json import Eraser, is_own, is_private
from sidespeak.storage.sql_documents import Stored
from sidespeak.storage.tables import campaigns, documents, export_parts, journal, owed, passages, posts
from sidespeak_rules.state.audience import FORGOTTEN
from sidespeak_rules.state.campaign import CAMPAIGN
from sidespeak_rules.state.journal import Entry, Event

log = logging.getLogger(__name__)
_ROWS = 50  # rewritten in one transaction
_PASSES = 5  # play may copy the id while it is being removed, so a campaign is searched until none is found
_CHECKPOINTS = 5
COMPACTED_BYTES = 64 * 2**20  # rebuilding a larger file would keep every campaign waiting
# Each table's key and its columns of JSON, in the order in which they are rewritten.
_TEXTS: dict[Table, tuple[Column[Any], ...]] = {
    journal: (journal.c.number, journal.c.entry, journal.c.images),
    passages: (passages.c.id, passages.c.body),
    documents: (documents.c.id, documents.c.body),
    posts: (posts.c.message, posts.c.content),
    owed: (owed.c.number, owed.c.mail),
}


@dataclass(frozen=True)
class Holding:
    """What one campaign stores about a user. Everything counted here is their own, so it tells them no secret."""

    campaign: int
    guild: int
    channel: int
    name: str
    gm: int
    is_assistant: bool
    characters: list[str]
    drafts: int
    notes: int
    passages: int
    actions: int


def _naming(table: Table, campaign: int, user: int) -> ColumnElement[bool]:
    return (table.c.campaign == campaign) & or_(*(text.contains(str(user)) for text in _TEXTS[table][1:]))


def _campaign_fields(connection: Connection, campaign: int) -> dict[str, Any] | None:
    body = connection.scalar(select(documents.c.body).filter_by(campaign=campaign, id=CAMPAIGN))
    return from_json(body) if body else None


def _holding(campaign: int, guild: int, channel: int, user: int, connection: Connection) -> Holding | None:
    """Return what a campaign stores about a user, or None if their id is nowhere in it."""
    named = or_(*(exists().where(_naming(table, campaign, user)) for table in _TEXTS))
    if not connection.scalar(select(named)) or not (fields := _campaign_fields(connection, campaign)):
        return None

    def count(text: Column[str], field: str, *more: ColumnElement[bool]) -> int:
        theirs = or_(text.contains(f'"{field}":{user}'), text.contains(f'"{field}": {user}'))
        return connection.scalar(select(func.count()).where(text.table.c.campaign == campaign, theirs, *more)) or 0

    heroes = select(documents.c.name).filter_by(campaign=campaign, player=user, hidden=False).order_by(documents.c.id)
    return Holding(
        campaign,
        guild,
        channel,
        fields["name"],
        fields["gm"],
        is_assistant=user in fields.get("assistants", ()),
        characters=list(connection.scalars(heroes.where(documents.c.role.in_(["player", "retired"])))),
        drafts=count(documents.c.body, "author", documents.c.kind == "draft"),
        notes=count(documents.c.body, "author", documents.c.kind == "note"),
        passages=count(passages.c.body, "author"),
        actions=count(journal.c.entry, "user"),
    )


async def holdings(database: Database, user: int) -> list[Holding]:
    """List the campaigns that have a user's id anywhere, searching one at a time."""
    in_play = select(*campaigns.c["id", "guild", "channel"]).where(campaigns.c.discard_at.is_(None)).order_by("id")
    found = [
        await database.read(partial(_holding, campaign, guild, channel, user))
        for campaign, guild, channel in await database.rows(in_play)
    ]
    return list(filter(None, found))


class StillAGM(Explained):
    """A campaign's GM cannot be forgotten, since that would leave nobody to run it."""


def require_not_a_gm(held: Sequence[Holding], user: int) -> None:
    if names := [each.name for each in held if each.gm == user]:
        raise _still_a_gm(names)


def _still_a_gm(names: Sequence[str]) -> StillAGM:
    return StillAGM(
        f"You are the GM of {series(names[:10])}, so I can't forget you yet. In each campaign's channel, "
        "choose a new GM with /campaign gm, or use /campaign delete. Then use /privacy again."
    )


async def forget_user(database: Database, user: int, now: int) -> list[Holding]:
    """Remove a user's id from everything stored, and return what was held. It refuses a campaign's GM."""
    held = await holdings(database, user)
    require_not_a_gm(held, user)
    await whole_campaigns.sweep(database, now)  # a campaign whose deletion was cut short
    for each in held:
        for _ in range(_PASSES):
            if not await _rewrite_campaign(database, Eraser(user, each.gm), each.campaign, now):
                break
        else:
            raise Explained("You are still being named in a game, so I could not finish. Use /privacy again later.")
    had_parts = await _discard_parts(database, export_parts.c.sender == user, now)
    await _wipe_file(database, compact=bool(held) or had_parts)
    return held


async def _discard_parts(database: Database, which: ColumnElement[bool], now: int) -> bool:
    """Erase some uploaded parts, and any campaign that is set aside. Say whether there were such parts."""
    expire = update(export_parts).where(which).values(discard_at=0)
    found = await database.write(lambda connection: connection.execute(expire).rowcount)
    await whole_campaigns.sweep(database, now)
    return bool(found)


def _own_documents(campaign: int, user: int, connection: Connection) -> dict[int, bool]:
    """Find a user's drafts and notes, with those that only an undo could bring back, and say which are private."""
    found = []
    for images in connection.scalars(
        select(journal.c.images).where(journal.c.campaign == campaign, journal.c.images.contains(str(user)))
    ):
        found += [(each["id"], each["kind"], each["before"]) for each in from_json(images) if each.get("dropped")]
    live = select(*documents.c["id", "kind", "body"]).where(_naming(documents, campaign, user))
    found += [(key, kind, from_json(body)) for key, kind, body in connection.execute(live)]
    return {key: is_private(kind, fields) for key, kind, fields in found if is_own(kind, fields, user)}


def _entries_about(eraser: Eraser, campaign: int, document: int, connection: Connection) -> set[int]:
    """Return the numbers of the entries about a draft or a note that are still to be rewritten."""
    about = select(journal).where(journal.c.campaign == campaign, journal.c.entry.contains(str(document)))
    rows = connection.execute(about).mappings()
    return {row["number"] for row in rows if row != {**row, **(_new_row(eraser, journal, row) or {})}}


async def _rewrite_campaign(database: Database, eraser: Eraser, campaign: int, now: int) -> bool:
    """Make one pass over a campaign, and say whether the user's id was found."""
    eraser.own, found = await database.read(partial(_own_documents, campaign, eraser.user)), False
    for table, (key, *_) in _TEXTS.items():
        keys = {*await database.values(select(key).where(_naming(table, campaign, eraser.user)))}
        found |= bool(keys)
        if table is journal:  # someone else may have changed one of their notes
            for own in eraser.own:
                keys |= await database.read(partial(_entries_about, eraser, campaign, own))
        in_order = sorted(keys)
        for at in range(0, len(in_order), _ROWS):
            await database.write(partial(_rewrite_rows, eraser, campaign, table, in_order[at : at + _ROWS], now))
    return found


def _rewrite_rows(
    eraser: Eraser, campaign: int, table: Table, keys: Sequence[int], now: int, connection: Connection
) -> None:
    """Rewrite some rows of one table, under the campaign's lock.

    Every process caches a campaign's documents by its version, so that is raised when they change. The documents come
    after the passages, and a roll in play is cached with its description, so it is raised for those too.
    """
    raised = campaigns.c.version + int(table in (documents, passages))
    locking = update(campaigns).where(campaigns.c.id == campaign).values(version=raised)
    version = connection.scalar(locking.returning(campaigns.c.version))
    if version is None or not (fields := _campaign_fields(connection, campaign)):
        return  # it has just been deleted
    if fields["gm"] == eraser.user:
        raise _still_a_gm([fields["name"]])
    eraser.gm = fields["gm"]
    key, ours = _TEXTS[table][0], table.c.campaign == campaign
    rows = connection.execute(select(table).where(ours, key.in_(keys))).mappings().all()
    for row in rows:
        this, values = ours & (key == row[key.name]), _new_row(eraser, table, row)
        connection.execute(update(table).where(this).values(values) if values else delete(table).where(this))
    if names := [row["name"] for row in rows if row.get("player") == eraser.user]:
        news = Event("forgotten", f"The GM now plays {series(names)}, whose player has left", audience=())
        entry = codec.encode_entry(Entry(version, FORGOTTEN, now, "bookkeeping", [news]))
        connection.execute(insert(journal).values(campaign=campaign, number=version, standing=False, entry=entry))


def _new_row(eraser: Eraser, table: Table, row: Any) -> dict[str, Any] | None:
    """Return a row's new values, or None if it is to be deleted."""
    if table is journal:
        return eraser.journal_row(row.entry, row.images, standing=row.standing)
    if table is not documents:
        name = _TEXTS[table][1].name
        return {name: row[name] and eraser.text(row[name], "passage" if table is passages else "")}
    fields = from_json(row.body)
    if is_own(row.kind, fields, eraser.user) and is_private(row.kind, fields):
        return None
    return Stored.of(codec.decode(row.kind, eraser.text(row.body, row.kind)), row.stamp).row(row.campaign, row.id)


async def forget_server(database: Database, guild: int, now: int) -> None:
    """Delete all of a server's campaigns, and the parts of restores that were sent to their channels."""
    ours = campaigns.c.guild == guild
    await _discard_parts(database, export_parts.c.channel.in_(select(campaigns.c.channel).where(ours)), now)
    await database.change(update(campaigns).where(ours).values(channel=-campaigns.c.id, due=None, discard_at=0))
    await whole_campaigns.sweep(database, now)
    await _wipe_file(database, compact=True)


async def _wipe_file(database: Database, *, compact: bool) -> None:
    """Clear old pages out of a SQLite file and its write-ahead log.

    SQLite overwrites what is deleted and every free page. A row that it once moved may have left a scrap in the unused
    part of a page, which only rebuilding the file removes.
    """
    if not database.file:
        return
    if compact and database.file.stat().st_size <= COMPACTED_BYTES:
        try:
            await database.read(lambda connection: connection.exec_driver_sql("VACUUM").close())
        except StorageError as error:
            log.warning("The database's file could not be rebuilt after forgetting. %s", error)
    for _ in range(_CHECKPOINTS):
        if not await database.read(lambda each: each.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]):
            return
        await asyncio.sleep(1)
    raise Explained("The data is removed, but the database was too busy to clear its last copy. Please do this again.")
