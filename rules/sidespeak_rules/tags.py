"""Temporary aspects, and the free tags that wait on aspects of every kind."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from sidespeak_rules.text import fold

STICKY_FROM = 3
BONUS = 2


@dataclass
class Placed:
    name: str
    fragile: bool = False
    hidden: bool = False
    zone: str | None = None
    known_to: list[int] = field(default_factory=list)  # hidden, but not from this audience


@dataclass
class FreeTag:
    aspect: str
    maker: int
    contributor: str  # the player who earned it; each NPC or group stands as a player of its own
    kept: bool = False
    scenes: int = 1  # how many scene endings it takes to lapse
    known_to: list[int] | None = None


@dataclass
class Learned:
    """A hidden aspect that came to light in a private thread."""

    name: str
    known_to: list[int]


@dataclass
class Aspects:
    """What play has put on one character or on the scene."""

    placed: list[Placed] = field(default_factory=list)
    tags: list[FreeTag] = field(default_factory=list)
    uncovered: list[str] = field(default_factory=list)  # an NPC's own aspects that the players have learned
    learned: list[Learned] = field(default_factory=list)

    def find(self, name: str) -> Placed | None:
        return next((placed for placed in self.placed if fold(placed.name) == fold(name)), None)

    def tags_on(self, name: str) -> list[FreeTag]:
        return [tag for tag in self.tags if fold(tag.aspect) == fold(name)]

    def learned_by(self, name: str) -> list[int]:
        return [key for each in self.learned if fold(each.name) == fold(name) for key in each.known_to]

    def remove(self, name: str) -> None:
        self.learned = [each for each in self.learned if fold(each.name) != fold(name)]
        self.placed = [placed for placed in self.placed if fold(placed.name) != fold(name)]
        self.tags = [tag for tag in self.tags if fold(tag.aspect) != fold(name)]

    def end_scene(self) -> list[str]:
        """Clear all but what an assessment carries into the next scene, and return the open aspects that went."""
        self.tags = [replace(tag, scenes=tag.scenes - 1) for tag in self.tags if tag.scenes > 1]
        gone = [placed for placed in self.placed if not self.tags_on(placed.name)]
        for placed in gone:
            self.remove(placed.name)
        self.placed = [replace(placed, zone=None) for placed in self.placed]
        return [placed.name for placed in gone if not placed.hidden]


class Barred(Enum):
    OTHER_SIDE = auto()
    KEPT = auto()
    ALREADY_GAVE = auto()


def barred(tag: FreeTag, roller: int, *, allied: bool, contributors: Collection[str]) -> Barred | None:
    """Say why a free tag cannot go on a roll, if it cannot: any number may, but one from each player."""
    if tag.maker != roller and not allied:
        return Barred.OTHER_SIDE
    if tag.maker != roller and tag.kept:
        return Barred.KEPT
    return Barred.ALREADY_GAVE if tag.contributor in contributors else None


def one_from_each(usable: Mapping[str, Sequence[FreeTag]]) -> dict[str, FreeTag]:
    """Pick a tag for as many aspects as can have one, no two from one player. An earlier aspect never loses out."""
    taken: dict[str, tuple[str, FreeTag]] = {}  # by contributor

    def seat(aspect: str, asked: set[str]) -> bool:
        for tag in usable[aspect]:
            if tag.contributor not in asked:
                asked.add(tag.contributor)
                # An aspect that holds this player's tag may be able to use another player's instead.
                if tag.contributor not in taken or seat(taken[tag.contributor][0], asked):
                    taken[tag.contributor] = aspect, tag
                    return True
        return False

    for aspect in usable:
        seat(aspect, set())
    return dict(taken.values())
