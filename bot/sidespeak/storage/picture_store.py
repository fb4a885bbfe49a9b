"""The bytes of a campaign's pictures, kept apart from its documents so that no action has to load them."""

from collections.abc import Collection, Mapping
from hashlib import sha256

from sqlalchemy import Connection, delete, func, insert, select

from sidespeak.storage.database import Database
from sidespeak.storage.tables import pictures
from sidespeak_rules import limits
from sidespeak_rules.state.picture import Picture

Pictures = Mapping[str, bytes]  # by key


def picture_of(content: bytes) -> Picture:
    """Return the key and size by which a document refers to these bytes."""
    return Picture(sha256(content).hexdigest()[:32], len(content))


def add(connection: Connection, campaign: int, number: int, new: Pictures, held: Collection[str]) -> None:
    """Store new pictures, and delete old ones that no document uses.

    `held` has the keys that are in use. The newest unused pictures stay, up to a limit, for an undo to bring back.
    """
    ours = pictures.c.campaign == campaign
    connection.execute(delete(pictures).where(ours, pictures.c.key.in_(new)))
    for key, content in new.items():
        connection.execute(insert(pictures).values(campaign=campaign, key=key, number=number, content=content))
    sizes = select(pictures.c.key, func.length(pictures.c.content)).where(ours).order_by(pictures.c.number.desc())
    room, to_delete = limits.PICTURE_BYTES, []
    for key, size in connection.execute(sizes):
        room -= 0 if key in held else size
        if key not in held and room < 0:
            to_delete.append(key)
    connection.execute(delete(pictures).where(ours, pictures.c.key.in_(to_delete)))


def read(connection: Connection, campaign: int, keys: Collection[str]) -> dict[str, bytes]:
    wanted = select(pictures.c.key, pictures.c.content).where(pictures.c.campaign == campaign, pictures.c.key.in_(keys))
    return {key: bytes(content) for key, content in connection.execute(wanted.order_by(pictures.c.key))}


async def fetch(database: Database, campaign: int, keys: Collection[str]) -> Pictures:
    return await database.read(lambda connection: read(connection, campaign, keys))
