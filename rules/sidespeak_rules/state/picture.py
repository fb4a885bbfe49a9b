"""A document's reference to a picture, whose bytes are stored separately."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    key: str  # the hash of its bytes
    size: int  # in bytes
