"""Convert every campaign to format 2, and add the tables for pictures and outboxes.

Undo patches are kept only while an undo can reach them. `discard_at` lets a campaign be restored or erased in small
steps.
"""

import json

import sqlalchemy as sa
from alembic import op

from sidespeak_migrations import format2

revision = "0002"
down_revision = "0001"

_UNDO_REACH = 1000
_MAIN_SCENE = 2
_ROWS = 500
_documents = sa.table(
    "documents", *map(sa.column, ["campaign", "id", "kind", "body", "scene"]), sa.column("shared", sa.Boolean)
)
_journal = sa.table(
    "journal", *map(sa.column, ["campaign", "number", "entry", "images"]), sa.column("standing", sa.Boolean)
)


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("discard_at", sa.BigInteger))
    op.add_column("documents", sa.Column("shared", sa.Boolean))
    op.add_column("documents", sa.Column("scene", sa.BigInteger))
    op.create_table(
        "pictures",
        sa.Column("campaign", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "owed",
        sa.Column("campaign", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("held_until", sa.BigInteger, nullable=False),
        sa.Column("mail", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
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
    characters = [body for kind, body in documents if kind == "character"]
    on_stage = [body["id"] for body in characters if body.get("stage") != "offstage"]
    connection.execute(sa.update(_documents).where(ours, _documents.c.kind == "character").values(shared=False))
    connection.execute(sa.update(_documents).where(ours, _documents.c.id.in_(on_stage)).values(scene=_MAIN_SCENE))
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
