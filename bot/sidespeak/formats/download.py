"""A file that the bot sends to a user."""

import re
import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Download:
    """A file's content, the title that its name is made from, and the note that is sent with it."""

    title: str
    suffix: str
    content: bytes
    note: str = "Here it is."

    @property
    def filename(self) -> str:
        plain = unicodedata.normalize("NFKD", self.title).encode("ascii", "ignore").decode().lower()
        return ("-".join(re.findall("[a-z0-9]+", plain)) or "sidespeak") + self.suffix
