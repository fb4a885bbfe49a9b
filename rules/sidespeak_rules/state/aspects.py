"""What play puts on a character or a scene: temporary aspects, free tags and spells.

`known_to` has no default anywhere, so that whoever makes one of these must say who knows of it.
"""

from dataclasses import dataclass, field, replace

from sidespeak_rules.text import fold


@dataclass(kw_only=True)
class Placed:
    name: str
    known_to: list[int] | None
    fragile: bool = False
    zone: str | None = None


@dataclass(kw_only=True)
class FreeTag:
    aspect: str
    maker: int
    contributor: str  # the player who earned it; each NPC or group stands as a player of its own
    known_to: list[int] | None
    kept: bool = False
    scenes: int = 1  # how many scene endings it takes to lapse


@dataclass
class Learned:
    """A hidden aspect that came to light in a private thread."""

    name: str
    known_to: list[int]


@dataclass
class Aspects:
    placed: list[Placed] = field(default_factory=list)
    tags: list[FreeTag] = field(default_factory=list)
    uncovered: list[str] = field(default_factory=list)  # an NPC's own aspects that the table has learned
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
        return [placed.name for placed in gone if placed.known_to is None]


@dataclass(kw_only=True)
class Spell:
    card: int
    caster: int
    size: int  # below zero for a hindrance
    skill: str | None
    known_to: list[int] | None
    rolls: int | None = None  # None on a place: it lasts until it is ended
    place: str | None = None
    spent_on: list[int] = field(default_factory=list)  # cards, so that a change of skill can give the roll back

    @property
    def rolls_left(self) -> int | None:
        return None if self.rolls is None else self.rolls - len(self.spent_on)
