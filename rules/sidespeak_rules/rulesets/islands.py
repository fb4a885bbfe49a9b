"""The ruleset of Spirit of the Islands."""

from sidespeak_rules.effect_notation import reading
from sidespeak_rules.effect_notation.vocabulary import Vocabulary
from sidespeak_rules.rulesets import common
from sidespeak_rules.rulesets.common import listed
from sidespeak_rules.rulesets.island_stunts import LIBRARY
from sidespeak_rules.state.effects import Effects
from sidespeak_rules.state.ruleset import FEATURES, AttackRule, Creation, Languages, Ruleset
from sidespeak_rules.state.sheet import Gear, Stunt

_PURPOSES = common.SKILLS | {
    "Archery": "Shooting bows and crossbows",
    "Crafts": "Building and mending ordinary things, from a boot to a hull",
    "Mystic Lore": "Knowing how magic works, and the tales of spirits and strange places",
    "Sailing": "Handling a boat, finding a course and reading the sea",
    "Tinkerer": "Clockwork and strange science: understanding, mending and inventing devices",
}
_SKILLS = listed(
    "Academics, Alertness, Archery, Art, Athletics, Burglary, Contacting, Crafts, Deceit, Empathy, Endurance, Fists, "
    "Gambling, Guns, Intimidation, Investigation, Leadership, Mystic Lore, Might, Rapport, Resolve, Resources, "
    "Sailing, Sleight of Hand, Stealth, Survival, Tinkerer, Weapons"
)
_NAMES = Vocabulary(_SKILLS, common.tracks(boxes=3), common.CONSEQUENCES)


def _effects(line: str) -> Effects:
    """Read effects from clauses in the notation, separated by semicolons."""
    return reading.read(_NAMES, line.split("; "))


ISLANDS = Ruleset(
    name="Spirit of the Islands",
    based_on="islands",
    skills={skill: _PURPOSES[skill] for skill in _SKILLS},
    tracks=common.tracks(boxes=3),
    harm="absorb",
    consequences=common.CONSEQUENCES,
    free_tags="per-player",
    companions="reloaded",
    features=FEATURES,
    attacks={
        **common.CLOSE_ATTACKS,
        "Guns": AttackRule("Health", ("Athletics",), 2, needs_gear=True),
        "Archery": AttackRule("Health", ("Athletics",), 2, needs_gear=True),
        **common.OTHER_ATTACKS,
    },
    met_by=common.MET_BY,
    conflicts=common.CONFLICTS,
    uses={
        **common.USES,
        "first-aid": ("Academics",),
        "declare": ("Academics", "Mystic Lore"),
        "knowledge": listed("Academics, Art, Mystic Lore, Crafts, Tinkerer, Sailing, Survival, Investigation"),
        "research": ("Academics", "Mystic Lore"),
        "building": ("Crafts",),
        "inventing": ("Tinkerer",),
        "steering": ("Sailing",),
        "casting": ("Art", "Mystic Lore"),
        "preparing": ("Mystic Lore",),
        "resist-magic": ("Resolve",),
        "toys": ("Resources", "Tinkerer"),
        "alarm": ("Tinkerer",),
        "sneak": ("Stealth",),
    },
    creation=Creation(
        "columns", points=35, cap=5, refresh=10, aspects={"homeland": 2, "training": 2, "profession": 2, "other": 4}
    ),
    free_languages=Languages(everyone=("Sidespeak",), peoples={"Human": "Shardathi"}),
    gear=(
        Gear("Light Armor", 1, armor=True),
        Gear("Heavy Armor", 2, armor=True),
        Gear("Tinker's Armor", 2, armor=True, toy=True, effects=_effects("can swim in it")),
        Gear("Dagger", 1, "Weapons"),
        Gear("Rapier", 1, "Weapons"),
        Gear("Sword", 1, "Weapons"),
        Gear("Big Honking Axe", 2, "Weapons"),
        Gear("Great Sword", 2, "Weapons"),
        Gear("Flintlock Pistol", 1, "Guns", 2),
        Gear("Tinker's Pistol", 2, "Guns", 2, toy=True, effects=_effects("can fire multi-shot")),
        Gear("Flintlock Rifle", 2, "Guns", 3),
        Gear("Tinker's Rifle", 3, "Guns", 3, toy=True, effects=_effects("can fire multi-shot")),
        Gear("Grenade", 2, "Weapons", 1, toy=True, effects=_effects("double stress against minions")),
        Gear("Burglar Alarm", toy=True),
    ),
    stunts=tuple(
        Stunt(name, text, _effects(line), skill) for skill, stunts in LIBRARY.items() for name, text, line in stunts
    ),
    spreads={
        "Swashbuckler": listed(
            "Weapons, Athletics, Alertness, Endurance, Fists, Resolve, Guns, Sailing, Rapport, Might, Intimidation, "
            "Stealth, Gambling, Deceit, Survival"
        ),
        "Magus": listed(
            "Art, Mystic Lore, Resolve, Empathy, Academics, Rapport, Alertness, Athletics, Crafts, Investigation, "
            "Endurance, Deceit, Contacting, Stealth, Weapons"
        ),
        "Tinkerer": listed(
            "Tinkerer, Guns, Resources, Crafts, Academics, Alertness, Athletics, Burglary, Investigation, Resolve, "
            "Endurance, Sailing, Contacting, Rapport, Stealth"
        ),
        "Scoundrel": listed(
            "Stealth, Burglary, Deceit, Sleight of Hand, Athletics, Alertness, Contacting, Weapons, Gambling, "
            "Empathy, Endurance, Resolve, Rapport, Fists, Guns"
        ),
        "Captain": listed(
            "Sailing, Leadership, Resolve, Guns, Rapport, Alertness, Weapons, Intimidation, Resources, Endurance, "
            "Athletics, Contacting, Empathy, Survival, Academics"
        ),
    },
    ordinary_people=(
        "Someone who stays at home is Fair or Good at their trade, and the pick of a trade reach Great. "
        "Anything higher marks out a rare gift."
    ),
    other_names={
        **common.OTHER_NAMES,
        "Drive": ("Sailing",),
        "Engineering": ("Tinkerer", "Crafts"),
        "Mysteries": ("Mystic Lore",),
        "Pilot": ("Sailing",),
        "Science": ("Academics",),
        "Shoot": ("Guns", "Archery"),
    },
    spellings={"Engineer's": "Tinker's", "Tinkerer's": "Tinker's"},
    alarm="Burglar Alarm",
)
