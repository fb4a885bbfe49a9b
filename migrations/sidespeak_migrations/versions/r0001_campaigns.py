"""Create the tables for campaigns, their documents, their journals, and where their cards are posted."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _campaign() -> sa.Column[int]:
    return sa.Column("campaign", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel", sa.BigInteger, nullable=False, unique=True),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, index=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "documents",
        _campaign(),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("stamp", sa.BigInteger, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("role", sa.Text),
        sa.Column("player", sa.BigInteger),
        sa.Column("stand_in", sa.BigInteger),
        sa.Column("hidden", sa.Boolean),
    )
    op.create_table(
        "journal",
        _campaign(),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("interaction", sa.BigInteger, unique=True),
        sa.Column("standing", sa.Boolean, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Column("images", sa.Text),
    )
    op.create_table(
        "messages",
        _campaign(),
        sa.Column("document", sa.BigInteger, primary_key=True),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("message", sa.BigInteger, nullable=False),
    )
