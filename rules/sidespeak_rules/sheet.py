"""A character sheet: what changes only with the GM's approval."""

from dataclasses import dataclass, field
from typing import Literal

from sidespeak_rules import magic, stress
from sidespeak_rules.catalog import BASE_REFRESH, MAGUS_REFRESH, SKILLS, TRACK_SKILL, Gear, Talent, native_language
from sidespeak_rules.settings import Settings
from sidespeak_rules.stress import Severity, TrackName

Phase = Literal["homeland", "training", "profession", "other", "bought"]
PHASES: tuple[Phase, ...] = ("homeland", "training", "profession", "other", "bought")


@dataclass(frozen=True)
class Stunt:
    name: str
    text: str = ""
    bonus: int = 0
    bonus_skill: str | None = None
    use: str | None = None
    instead_of: str | None = None
    stress: int = 0
    forces: Severity | None = None  # the lowest empty slot from this one up
    cost: int = 0
    once_per: Literal["scene", "session"] | None = None
    health: int = 0
    composure: int = 0
    slot: Severity | None = None
    initiative: int = 0

    @property
    def skill(self) -> str | None:
        """The skill of the roll that this stunt is for."""
        return self.instead_of or self.bonus_skill

    @property
    def needs_a_roll(self) -> bool:
        return bool(self.skill or self.stress or self.forces)


@dataclass
class Sheet:
    name: str
    people: str = ""
    homeland: str = ""
    talents: list[Talent] = field(default_factory=list)
    aspects: dict[Phase, list[str]] = field(default_factory=dict)
    wild_talents: list[str] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    gear: list[Gear] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    stunts: list[Stunt] = field(default_factory=list)
    raised_to: list[int] = field(default_factory=list)  # the new rank of each step bought with Advances
    exceptions: list[str] = field(default_factory=list)  # the broken rules that the GM has allowed

    def rank(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def by_rank(self) -> dict[int, list[str]]:
        ranks = sorted(set(self.skills.values()), reverse=True)
        return {rank: [skill for skill in SKILLS if self.skills.get(skill) == rank] for rank in ranks}

    @property
    def all_aspects(self) -> list[str]:
        return [aspect for phase in PHASES for aspect in self.aspects.get(phase, ())]

    @property
    def points(self) -> int:
        return sum(rank for rank in self.skills.values() if rank > 0)

    @property
    def somatic(self) -> bool:
        return "somatic magus" in self.talents

    @property
    def magus(self) -> bool:
        return self.somatic or "physical magus" in self.talents

    @property
    def casting_penalty(self) -> int:
        return magic.casting_penalty(self.rank("Art"), self.rank("Mystic Lore"))

    @property
    def free_languages(self) -> list[str]:
        return ["Sidespeak", native_language(self.people)]

    @property
    def slots(self) -> list[Severity]:
        return sorted([*Severity, *(stunt.slot for stunt in self.stunts if stunt.slot)])

    def refresh(self, settings: Settings) -> int:
        talents = MAGUS_REFRESH * self.magus + settings.tinkerer_refresh * ("tinkerer" in self.talents)
        return BASE_REFRESH + len(self.aspects.get("bought", ())) - talents

    def boxes(self, track: TrackName) -> int:
        extra = sum(stunt.health if track == "Health" else stunt.composure for stunt in self.stunts)
        return stress.boxes(self.rank(TRACK_SKILL[track])) + extra

    def free_pieces(self, settings: Settings) -> int:
        if not self.magus:
            return 0
        return magic.free_pieces(self.rank("Mystic Lore"), somatic=self.somatic, round_up=settings.half_lore == "up")

    def best_weapon(self, skill: str) -> Gear | None:
        """Return the weapon that a skill implies, which is never a grenade."""
        fitting = (item for item in self.gear if item.skill == skill and not item.grenade)
        return max(fitting, key=lambda item: item.dice, default=None)

    def best_armor(self) -> Gear | None:
        return max((item for item in self.gear if item.armor), key=lambda item: item.dice, default=None)
