"""A picture, as a document names it. Whoever keeps the campaign keeps the bytes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    key: str
    size: int  # in bytes
