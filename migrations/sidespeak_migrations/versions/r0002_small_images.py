"""Undo images hold only what changed, and only within undo's reach. Campaigns come and go a little at a time."""

import json

import sqlalchemy as sa
from alembic import op

from sidespeak.storage import images
from sidespeak_migrations import format2

revision = "0002"
down_revision = "0001"

_UNDO_REACH = 1000
_journal = sa.table("journal", *map(sa.column, ["campaign", "number", "images"]), sa.column("standing", sa.Boolean))


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("discard_at", sa.BigInteger))
    connection = op.get_bind()
    for campaign in connection.scalars(sa.text("SELECT id FROM campaigns")).all():
        _shrink(connection, campaign)


def _shrink(connection: sa.Connection, campaign: int) -> None:
    ours, number = _journal.c.campaign == campaign, _journal.c.number
    newest = sa.select(number).where(ours, _journal.c.standing).order_by(number.desc()).limit(_UNDO_REACH)
    connection.execute(sa.update(_journal).where(ours, number.not_in(newest.correlate(None))).values(images=None))
    # One at a time, because a single entry can hold megabytes.
    for each in connection.scalars(sa.select(number).where(ours, _journal.c.images.is_not(None))).all():
        old = connection.execute(sa.select(_journal.c.images).where(ours, number == each)).scalar_one()
        new = images.encode([format2.image(image) for image in json.loads(old)])
        connection.execute(sa.update(_journal).where(ours, number == each).values(images=new))
