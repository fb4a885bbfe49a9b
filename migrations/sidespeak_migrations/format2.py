"""Format 1 as format 2. Revision 0002 does this to a database, and a restore does it to an old export."""

from typing import Any

from sidespeak.storage.images import Image


def image(old: dict[str, Any]) -> Image:
    """Format 1 kept each changed field whole, as it was before and as it was after."""
    return Image.between(old["id"], old["kind"], old["before"], old["after"])
