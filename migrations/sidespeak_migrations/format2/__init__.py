"""Converting format 1, which 1.0.0 stored, to format 2.

Revision 0002 does this to a database, and a restore does it to an old export. It works on plain JSON and imports
neither the rules nor the bot, so that it means the same however they change. A field that is new in format 2 is left
out wherever its default is right.

Names here are those of the stored formats: a "contest" is a roll, its "stake" is the roll's data, and an "image" is an
undo patch. A parameter `old` may hold only some of a document's fields, and `whole` then holds all of them.
"""

from sidespeak_migrations.format2.images import shrunk
from sidespeak_migrations.format2.upgrade import Upgrade

__all__ = ["Upgrade", "shrunk"]
