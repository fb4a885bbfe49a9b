"""A character sheet: what changes only with the GM's approval."""

from dataclasses import dataclass, field
from typing import Literal

BOUGHT = "bought"  # the phase of aspects that came after creation, with Advances or without
UNSORTED = "other"  # the phase of those that were given none
Talent = Literal["physical magus", "somatic magus", "tinkerer"]
TALENTS: tuple[Talent, ...] = ("physical magus", "somatic magus", "tinkerer")


@dataclass(frozen=True)
class Gear:
    name: str
    dice: int = 0
    skill: str | None = None
    range: int = 0
    armor: bool = False
    toy: bool = False
    gift: bool = False  # from the GM, so outside the limit on starting toys


@dataclass(frozen=True)
class Stunt:
    name: str
    text: str = ""
    bonus: int = 0
    bonus_skill: str | None = None
    use: str | None = None
    instead_of: str | None = None
    stress: int = 0
    forces: str | None = None  # a severity: the lowest empty slot from this one up
    cost: int = 0
    once_per: Literal["scene", "session"] | None = None
    boxes: dict[str, int] = field(default_factory=dict)  # by track
    slot: str | None = None  # a severity
    initiative: int = 0

    @property
    def skill(self) -> str | None:
        """The skill of the roll that this stunt is for."""
        return self.instead_of or self.bonus_skill

    @property
    def skills(self) -> list[str]:
        return [skill for skill in (self.bonus_skill, self.use, self.instead_of) if skill]

    @property
    def severities(self) -> list[str]:
        return [severity for severity in (self.forces, self.slot) if severity]

    @property
    def needs_a_roll(self) -> bool:
        return bool(self.skill or self.stress or self.forces)


@dataclass(frozen=True)
class Waiver:
    """A broken rule that the GM has allowed."""

    rule: str
    excess: int  # how far past the rule, so that it does not cover a worse breach
    text: str


@dataclass
class Sheet:
    name: str
    people: str = ""
    homeland: str = ""
    talents: list[Talent] = field(default_factory=list)
    aspects: dict[str, list[str]] = field(default_factory=dict)  # by phase, in the order of the phases
    wild_talents: list[str] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    gear: list[Gear] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    stunts: list[Stunt] = field(default_factory=list)
    raised_to: list[int] = field(default_factory=list)  # the new rank of each step bought with Advances
    exceptions: list[Waiver] = field(default_factory=list)
    background: str = ""

    def rank(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    @property
    def all_aspects(self) -> list[str]:
        return [aspect for aspects in self.aspects.values() for aspect in aspects]

    @property
    def bought(self) -> list[str]:
        return self.aspects.get(BOUGHT, [])

    @property
    def points(self) -> int:
        return sum(rank for rank in self.skills.values() if rank > 0)

    @property
    def somatic(self) -> bool:
        return "somatic magus" in self.talents

    @property
    def magus(self) -> bool:
        return self.somatic or "physical magus" in self.talents

    def best_armor(self) -> Gear | None:
        return max((item for item in self.gear if item.armor), key=lambda item: item.dice, default=None)
