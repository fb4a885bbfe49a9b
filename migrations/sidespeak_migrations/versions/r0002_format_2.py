"""Format 2, with undo images only within undo's reach. Campaigns come and go a little at a time."""

import json

import sqlalchemy as sa
from alembic import op

from sidespeak_migrations import format2

revision = "0002"
down_revision = "0001"

_UNDO_REACH = 1000
_ROWS = 500
_documents = sa.table("documents", *map(sa.column, ["campaign", "id", "kind", "body"]))
_journal = sa.table(
    "journal", *map(sa.column, ["campaign", "number", "entry", "images"]), sa.column("standing", sa.Boolean)
)


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("discard_at", sa.BigInteger))
    connection = op.get_bind()
    for campaign in connection.scalars(sa.text("SELECT id FROM campaigns")).all():
        converter = _convert_documents(connection, campaign)
        _convert_images(connection, campaign, converter)
        _convert_entries(connection, campaign, converter)


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _convert_documents(connection: sa.Connection, campaign: int) -> format2.Upgrade:
    ours = _documents.c.campaign == campaign
    rows = connection.execute(sa.select(_documents.c.kind, _documents.c.body).where(ours))
    documents = [(kind, json.loads(body)) for kind, body in rows]
    converter = format2.Upgrade(documents)
    rewrite = sa.update(_documents).where(ours, _documents.c.id == sa.bindparam("key")).values(body=sa.bindparam("new"))
    bodies = [{"key": body["id"], "new": _text(converter.document(kind, body))} for kind, body in documents]
    connection.execute(rewrite, bodies)
    return converter


def _convert_images(connection: sa.Connection, campaign: int, converter: format2.Upgrade) -> None:
    ours, number, images = _journal.c.campaign == campaign, _journal.c.number, _journal.c.images
    newest = sa.select(number).where(ours, _journal.c.standing).order_by(number.desc()).limit(_UNDO_REACH)
    connection.execute(sa.update(_journal).where(ours, number.not_in(newest.correlate(None))).values(images=None))
    # One at a time, because a single entry can hold megabytes.
    for each in connection.scalars(sa.select(number).where(ours, images.is_not(None)).order_by(number.desc())).all():
        old = connection.execute(sa.select(images).where(ours, number == each)).scalar_one()
        new = converter.images([format2.shrunk(image) for image in json.loads(old)])
        connection.execute(sa.update(_journal).where(ours, number == each).values(images=_text(new)))


def _convert_entries(connection: sa.Connection, campaign: int, converter: format2.Upgrade) -> None:
    ours, number = _journal.c.campaign == campaign, _journal.c.number
    page = sa.select(number, _journal.c.entry).where(ours).order_by(number).limit(_ROWS)
    rewrite = sa.update(_journal).where(ours, number == sa.bindparam("key")).values(entry=sa.bindparam("new"))
    last = 0
    while rows := connection.execute(page.where(number > last)).all():
        connection.execute(rewrite, [{"key": key, "new": _text(converter.entry(json.loads(old)))} for key, old in rows])
        last = rows[-1].number
