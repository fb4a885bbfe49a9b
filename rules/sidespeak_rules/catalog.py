"""Skills, talents and gear."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from sidespeak_rules.errors import Refused
from sidespeak_rules.names import match
from sidespeak_rules.stress import TrackName
from sidespeak_rules.text import fold, quote, series

SKILLS = (
    *("Academics", "Alertness", "Archery", "Art", "Athletics", "Burglary", "Contacting", "Crafts", "Deceit"),
    *("Empathy", "Endurance", "Fists", "Gambling", "Guns", "Intimidation", "Investigation", "Leadership"),
    *("Mystic Lore", "Might", "Rapport", "Resolve", "Resources", "Sailing", "Sleight of Hand", "Stealth"),
    *("Survival", "Tinkerer", "Weapons"),
)
KNOWLEDGE_SKILLS = ("Academics", "Art", "Mystic Lore", "Crafts", "Tinkerer", "Sailing", "Survival", "Investigation")
# The skills of Spirit of the Century and Fate Core that go by other names here.
_OURS_FOR = {
    "contacts": ("Contacting",),
    "deceive": ("Deceit",),
    "drive": ("Sailing",),
    "engineering": ("Tinkerer", "Crafts"),
    "fight": ("Fists", "Weapons"),
    "investigate": ("Investigation",),
    "mysteries": ("Mystic Lore",),
    "notice": ("Alertness",),
    "physique": ("Endurance", "Might"),
    "pilot": ("Sailing",),
    "provoke": ("Intimidation",),
    "science": ("Academics",),
    "shoot": ("Guns", "Archery"),
    "will": ("Resolve",),
}

Talent = Literal["physical magus", "somatic magus", "tinkerer"]
TALENTS: tuple[Talent, ...] = ("physical magus", "somatic magus", "tinkerer")
MAGUS_REFRESH = 5
BASE_REFRESH = 10


@dataclass(frozen=True)
class AttackSkill:
    track: TrackName
    defences: tuple[str, ...]
    range: int | None = None


ATTACKS = {
    "Weapons": AttackSkill("Health", ("Athletics", "Fists", "Weapons"), 0),
    "Fists": AttackSkill("Health", ("Athletics", "Fists", "Weapons"), 0),
    "Guns": AttackSkill("Health", ("Athletics",), 2),
    "Archery": AttackSkill("Health", ("Athletics",), 2),
    "Might": AttackSkill("Health", ("Might",), 0),
    "Intimidation": AttackSkill("Composure", ("Resolve",)),
    "Deceit": AttackSkill("Composure", ("Resolve", "Empathy")),
    "Rapport": AttackSkill("Composure", ("Resolve", "Deceit")),
}
TRACK_SKILL: dict[TrackName, str] = {"Health": "Endurance", "Composure": "Resolve"}
_PLAIN_DEFENCE: dict[TrackName, str] = {"Health": "Athletics", "Composure": "Resolve"}
# In a contest a skill meets itself, except for these.
MET_BY = {"Stealth": "Alertness", "Sleight of Hand": "Alertness", "Deceit": "Empathy", "Intimidation": "Resolve"}


@dataclass(frozen=True)
class Gear:
    name: str
    dice: int = 0
    skill: str | None = None
    range: int = 0
    armor: bool = False
    toy: bool = False
    gift: bool = False  # from the GM, so outside the limit on starting toys

    @property
    def grenade(self) -> bool:
        return self.name == "Grenade"

    @property
    def thrown(self) -> bool:
        return self.skill == "Weapons" and self.range > 0


GEAR = (
    Gear("Light Armor", 1, armor=True),
    Gear("Heavy Armor", 2, armor=True),
    Gear("Tinker's Armor", 2, armor=True, toy=True),
    Gear("Dagger", 1, "Weapons"),
    Gear("Rapier", 1, "Weapons"),
    Gear("Sword", 1, "Weapons"),
    Gear("Big Honking Axe", 2, "Weapons"),
    Gear("Great Sword", 2, "Weapons"),
    Gear("Flintlock Pistol", 1, "Guns", 2),
    Gear("Tinker's Pistol", 2, "Guns", 2, toy=True),
    Gear("Flintlock Rifle", 2, "Guns", 3),
    Gear("Tinker's Rifle", 3, "Guns", 3, toy=True),
    Gear("Grenade", 2, "Weapons", 1, toy=True),
    Gear("Burglar Alarm", toy=True),
)
_GEAR_BY_NAME = {fold(item.name): item for item in GEAR}


def skill(typed: str) -> str:
    refuse_foreign_skill(typed)
    return match(typed, SKILLS, "skill", hint="/help topic:Skills lists all 28.")


def refuse_foreign_skill(typed: str) -> None:
    """Name our skill for another Fate game's. They seldom cover quite the same ground, so none is swapped in."""
    if ours := _OURS_FOR.get(fold(typed)):
        raise Refused(f"{quote(typed)} is a skill of another Fate game. Here, use {series(ours, 'or')}.")


def native_language(people: str) -> str:
    """Return the tongue of a people, whatever is noted beside their name.

    >>> native_language("Human (Shardathi)"), native_language("Merrow, of the deep")
    ('Shardathi', 'Merrow')
    """
    name = re.split(r"[(\[,;:/]| [-–—] ", people, maxsplit=1)[0].strip() or people
    human = not name or any(fold(word) in ("human", "humans") for word in name.split())
    return "Shardathi" if human else name


def gear(name: str) -> Gear | None:
    """Return the catalog's item of this name.

    >>> gear("engineer's armour").name
    "Tinker's Armor"
    """
    key = fold(name).replace("engineers", "tinkers").replace("tinkerers", "tinkers").replace("armour", "armor")
    return _GEAR_BY_NAME.get(key) or _GEAR_BY_NAME.get(key.removesuffix("s"))


def track_for(attack: str) -> TrackName:
    return ATTACKS[attack].track if attack in ATTACKS else "Health"


def defences(attack: str, track: TrackName, weapon: Gear | None = None) -> tuple[str, ...]:
    """Return the skills that fit as a defence."""
    usual = ATTACKS.get(attack)
    if usual and usual.track == track and not (weapon and weapon.thrown):
        return usual.defences
    return (_PLAIN_DEFENCE[track],)


def is_standard(item: Gear) -> bool:
    return gear(item.name) == replace(item, gift=False)
