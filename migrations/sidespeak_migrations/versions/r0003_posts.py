"""Remember the messages that each action posted, and keep the parts of an export until all have arrived."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_HANDOUTS = 200  # the ids that version 2.0.0 set aside for each entry's handouts
_messages = sa.table(
    "messages", *(sa.column(name, sa.BigInteger) for name in ["campaign", "document", "channel", "message"])
)
_owed = sa.table("owed", sa.column("campaign"), sa.column("number", sa.BigInteger), sa.column("mail"))


def upgrade() -> None:
    posts = op.create_table(
        "posts",
        sa.Column("campaign", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("message", sa.BigInteger, primary_key=True),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("entry", sa.BigInteger, nullable=False),
        sa.Column("shared", sa.Boolean, nullable=False),
        sa.Column("content", sa.Text),
    )
    op.create_table(
        "export_parts",
        sa.Column("sender", sa.BigInteger, primary_key=True),
        sa.Column("channel", sa.BigInteger, primary_key=True),
        sa.Column("export", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("discard_at", sa.BigInteger, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    _move_handouts(op.get_bind(), posts)
    _convert_mail(op.get_bind())


def _move_handouts(connection: sa.Connection, posts: sa.Table) -> None:
    """Move the messages of handouts to `posts`. They had negative ids, as the forum posts that were played in do."""
    is_a_handout = (_messages.c.document < 0) & (_messages.c.document != -_messages.c.channel)
    rows = {
        (campaign, message): {"campaign": campaign, "message": message, "channel": channel, "entry": -key // _HANDOUTS}
        for campaign, key, channel, message in connection.execute(sa.select(_messages).where(is_a_handout))
    }
    if rows:
        connection.execute(sa.insert(posts).values(shared=False), list(rows.values()))
    connection.execute(sa.delete(_messages).where(is_a_handout))


def _convert_mail(connection: sa.Connection) -> None:
    """An undo's waiting mail named one entry whose messages it deletes, and now has a list of them."""
    for campaign, number, text in connection.execute(sa.select(_owed)).all():
        mail = json.loads(text)
        if undone := mail.pop("undoes", None):
            new = json.dumps(mail | {"takes_down": [undone]})
            connection.execute(
                sa.update(_owed).where(_owed.c.campaign == campaign, _owed.c.number == number).values(mail=new)
            )
