"""Skills, tracks and gear, by the names that people give them."""

from sidespeak.english import quote, series
from sidespeak.errors import Explained
from sidespeak.reading.names import match
from sidespeak_rules.rulesets.islands import ISLANDS
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import fold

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

SKILLS, GEAR, TRACKS, SEVERITIES = ISLANDS.skills, ISLANDS.gear, tuple(ISLANDS.tracks), tuple(ISLANDS.consequences)
_GEAR_BY_NAME = {fold(item.name): item for item in GEAR}


def skill(typed: str) -> str:
    refuse_foreign_skill(typed)
    return match(typed, SKILLS, "skill", hint=f"/help topic:Skills lists all {len(SKILLS)}.")


def refuse_foreign_skill(typed: str) -> None:
    """Name our skill for another Fate game's. They seldom cover quite the same ground, so none is swapped in."""
    if ours := _OURS_FOR.get(fold(typed)):
        raise Explained(f"{quote(typed)} is a skill of another Fate game. Here, use {series(ours, 'or')}.")


def skill_if_any(typed: str | None) -> str | None:
    return skill(typed) if typed else None


def track_if_any(typed: str | None) -> str | None:
    return match(typed, TRACKS, "track") if typed else None


def gear(name: str) -> Gear | None:
    """Return the catalog's item of this name.

    >>> gear("engineer's armour").name
    "Tinker's Armor"
    """
    key = fold(name).replace("engineers", "tinkers").replace("tinkerers", "tinkers").replace("armour", "armor")
    return _GEAR_BY_NAME.get(key) or _GEAR_BY_NAME.get(key.removesuffix("s"))
