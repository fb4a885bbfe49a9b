"""The ruleset of Spirit of the Century, as its rulebook gives it."""

from sidespeak_rules.rulesets import common
from sidespeak_rules.rulesets.common import listed
from sidespeak_rules.state.ruleset import AttackRule, Creation, Ruleset
from sidespeak_rules.state.sheet import Gear

_PURPOSES = common.SKILLS | {
    "Drive": "Handling cars and boats, above all in a chase",
    "Engineering": "Building, mending and wrecking machines",
    "Mysteries": "The occult: hidden lore, hypnosis and a feel for the uncanny",
    "Pilot": "Flying anything that leaves the ground",
    "Science": "Laboratory work, theory and medicine",
}

SOTC = Ruleset(
    name="Spirit of the Century",
    based_on="sotc",
    skills=dict(sorted(_PURPOSES.items())),
    tracks=common.tracks(boxes=5),
    harm="replace",
    consequences=common.CONSEQUENCES,
    free_tags="one",
    companions="classic",
    features=(),
    attacks={
        **common.CLOSE_ATTACKS,
        "Guns": AttackRule("Health", ("Athletics", "Fists"), 2, needs_gear=True),
        **common.OTHER_ATTACKS,
    },
    met_by=common.MET_BY,
    conflicts=common.CONFLICTS,
    uses={
        **common.USES,
        "first-aid": ("Science",),
        "declare": ("Academics", "Mysteries", "Science"),
        "knowledge": listed("Academics, Art, Mysteries, Science, Engineering, Drive, Pilot, Survival, Investigation"),
        "research": ("Academics", "Mysteries"),
        "building": ("Engineering",),
        "inventing": ("Engineering",),
        "steering": ("Drive", "Pilot"),
    },
    creation=Creation(
        "pyramid", points=35, cap=5, refresh=10, aspects={"background": 2, "war": 2, "novel": 2, "guest": 4}
    ),
    free_languages=None,
    gear=(
        Gear("Knife", skill="Weapons"),
        Gear("Sword", skill="Weapons"),
        Gear("Thrown Weapon", skill="Weapons", range=1),
        Gear("Pistol", skill="Guns", range=2),
        Gear("Rifle", skill="Guns", range=3),
    ),
    spreads={
        "Brawler": listed(
            "Fists, Athletics, Endurance, Might, Alertness, Intimidation, Resolve, Drive, Contacting, Weapons, "
            "Rapport, Gambling, Stealth, Survival, Guns"
        ),
        "Air Ace": listed(
            "Pilot, Guns, Alertness, Athletics, Engineering, Resolve, Drive, Rapport, Endurance, Fists, Gambling, "
            "Contacting, Survival, Leadership, Resources"
        ),
        "Scientist": listed(
            "Science, Engineering, Academics, Resolve, Investigation, Resources, Alertness, Athletics, Endurance, "
            "Guns, Drive, Pilot, Rapport, Leadership, Mysteries"
        ),
        "Detective": listed(
            "Investigation, Contacting, Empathy, Alertness, Guns, Deceit, Fists, Stealth, Burglary, Resolve, "
            "Athletics, Endurance, Drive, Intimidation, Rapport"
        ),
        "Mystic": listed(
            "Mysteries, Resolve, Empathy, Academics, Stealth, Intimidation, Alertness, Athletics, Sleight of Hand, "
            "Art, Deceit, Endurance, Fists, Investigation, Rapport"
        ),
    },
    ordinary_people=(
        "Most people are Average at their job and Mediocre at the rest. Someone Good stands out in a city, "
        "and someone Superb is among the best alive."
    ),
    other_names={
        **common.OTHER_NAMES,
        "Archery": ("Weapons", "Guns"),
        "Crafts": ("Engineering",),
        "Lore": ("Academics", "Mysteries"),
        "Mystic Lore": ("Mysteries",),
        "Sailing": ("Drive", "Pilot"),
        "Shoot": ("Guns",),
        "Tinkerer": ("Engineering",),
    },
)
