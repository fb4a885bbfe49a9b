"""A document's reference to a picture, whose bytes are stored separately."""

from dataclasses import dataclass
from typing import Annotated

from sidespeak_rules import limits


@dataclass(frozen=True)
class Picture:
    key: limits.Name  # the hash of its bytes
    size: Annotated[int, limits.Between(1, limits.PICTURE_BYTES)]  # in bytes
