"""The database schema, one Alembic revision at a time. The bot runs them when it starts."""
