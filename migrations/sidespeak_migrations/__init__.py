"""The database schema, one Alembic revision at a time. The bot runs them when it starts."""

HEAD = "0003"  # the newest, so that a database that is up to date can be opened without Alembic
