"""Where each card's message is, so that a command can edit it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select
from sqlalchemy.exc import IntegrityError

from sidespeak.storage.database import Database
from sidespeak.storage.tables import campaigns, messages

_FIND = select(messages.c.document, messages.c.channel, messages.c.message).where(
    messages.c.campaign == bindparam("key"), messages.c.document.in_(bindparam("wanted", expanding=True))
)


class Place(NamedTuple):
    channel: int
    message: int


class Places:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._upsert = database.upsert(messages)
        self._unsaved: dict[tuple[int, int], Place] = {}
        self._saving = False

    async def find(self, campaign: int, documents: Collection[int]) -> dict[int, Place]:
        if not documents:
            return {}
        recent = {key: self._unsaved[campaign, key] for key in documents if (campaign, key) in self._unsaved}
        wanted = {"key": campaign, "wanted": list(documents)}
        rows = await self._database.read(lambda connection: connection.execute(_FIND, wanted).all())
        return {key: Place(channel, message) for key, channel, message in rows} | recent

    async def remember(self, campaign: int, document: int, place: Place) -> None:
        """Save a place. Under load, all that arrive while the writer is busy share one commit."""
        self._unsaved[campaign, document] = place
        if self._saving:
            return
        self._saving = True
        try:
            while self._unsaved:
                try:
                    saved = await self._database.write(self._save)
                except IntegrityError:
                    continue  # a campaign was deleted under us; the next round leaves it out
                self._unsaved = {key: each for key, each in self._unsaved.items() if saved.get(key) != each}
        finally:
            self._saving = False

    def _save(self, connection: Connection) -> dict[tuple[int, int], Place]:
        batch = dict(self._unsaved)
        alive = set(connection.scalars(select(campaigns.c.id).where(campaigns.c.id.in_({key for key, _ in batch}))))
        rows = [
            {"campaign": key, "document": document, **place._asdict()}
            for (key, document), place in batch.items()
            if key in alive
        ]
        if rows:
            connection.execute(self._upsert, rows)
        return batch

    async def forget(self, campaign: int, document: int) -> None:
        self._unsaved.pop((campaign, document), None)
        gone = delete(messages).where(messages.c.campaign == campaign, messages.c.document == document)
        await self._database.write(lambda connection: connection.execute(gone))
