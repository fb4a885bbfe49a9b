"""The calls to Alembic.

Alembic takes 9 MB of memory, so this module is imported only when a database is not up to date.
"""

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection


def _config(scripts: str) -> Config:
    """Return Alembic's configuration for a folder of migration scripts."""
    config = Config()
    config.set_main_option("script_location", scripts)
    return config


def newest_first(scripts: str) -> list[str]:
    """List the ids of the revisions, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config(scripts)).walk_revisions()]


def upgrade(connection: Connection, scripts: str) -> None:
    """Run every migration that the database has not had yet."""
    config = _config(scripts)
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
