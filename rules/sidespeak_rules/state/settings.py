"""The questions that the rules leave to each campaign, with their default answers."""

from dataclasses import dataclass
from typing import Annotated, Literal

from sidespeak_rules import limits


@dataclass(frozen=True)
class Settings:
    """The optional rules that each campaign chooses for itself."""

    bonus_dice: Literal["keep-best", "flat"] = "keep-best"  # roll them and keep the best four, or add 1 for each
    # The refresh that it costs to be a tinkerer.
    tinkerer_refresh: Annotated[int, limits.Between(*limits.TINKERER_PRICES)] = 3
    stack_consequences: bool = True  # one hit may be absorbed by several consequences
    consequence_tag: bool = False  # a new consequence comes with a free tag
    half_lore: Literal["up", "down"] = "up"  # which way a magus's number of free pieces is rounded
    stunts: Annotated[int, limits.Between(0, limits.STUNTS)] = 5  # how many stunts a character may have
