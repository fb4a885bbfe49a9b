"""Counters: plain numbers such as money, and clocks, which have boxes to fill."""

from dataclasses import dataclass
from typing import Annotated, Literal

from sidespeak_rules import limits

Period = Literal["exchange", "scene", "session"]
Lasts = Literal["scene", "session", "campaign"]
Boxes = Annotated[int, limits.Between(1, limits.CLOCK_BOXES)]
Value = Annotated[int, limits.Between(-limits.COUNTER_VALUE, limits.COUNTER_VALUE)]
THE_PARTY = 0  # an owner that stands for every player character


@dataclass(frozen=True)
class PreparedCounter:
    """A counter as it is written down, before it is in play."""

    name: limits.Name
    boxes: Boxes | None = None
    value: Value = 0
    secret: bool = False
    tick: Period | None = None


@dataclass(kw_only=True)
class Counter:
    """A counter in play.

    Each is a document of its own, so that changing one makes no other button stale and prevents no other undo.
    """

    id: int
    name: limits.Name
    boxes: Boxes | None = None  # only a clock has them
    value: Value = 0
    tick: Period | None = None  # it goes up by 1 as each of these ends
    lasts: Lasts = "campaign"
    scene: int | None = None  # the scene that it ends with
    owner: int | None = None  # a character or `THE_PARTY`, whose players may change it
    known_to: list[int] | None = None  # empty if it is the GM's secret

    @property
    def secret(self) -> bool:
        """Say whether only the GM knows of it."""
        return self.known_to == []

    @property
    def is_full(self) -> bool:
        """Say whether it is a clock with every box filled."""
        return self.value == self.boxes

    @property
    def reading(self) -> str:
        """Its value, such as "2/4" for a clock or "400" for a number."""
        return f"{self.value}/{self.boxes}" if self.boxes else str(self.value)


def value_range(boxes: int | None) -> tuple[int, int]:
    """Return the least and the most that a clock with these boxes can show, or a number if there are none."""
    return (0, boxes) if boxes else (-limits.COUNTER_VALUE, limits.COUNTER_VALUE)
