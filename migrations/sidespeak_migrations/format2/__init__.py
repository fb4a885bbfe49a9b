"""Format 1, which 1.0.0 stored, as format 2. Revision 0002 does this to a database, and a restore to an old export.

It works on plain JSON and imports neither the rules nor the bot, so that it means the same however they change.
A field that is new in format 2 is left out wherever its default is right.
"""

from sidespeak_migrations.format2.images import shrunk
from sidespeak_migrations.format2.upgrade import Upgrade

__all__ = ["Upgrade", "shrunk"]
