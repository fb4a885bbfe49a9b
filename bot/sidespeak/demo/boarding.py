"""The Islands' demo: four heroes, a villain, nine minions and a companion, at the start of a boarding action."""

from sidespeak.cards.panel import Command, row
from sidespeak.demo.opening import Opening
from sidespeak.reading import phrases
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.campaigns import StartSession
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.followers import AddMinions
from sidespeak_rules.moves.movement import Move
from sidespeak_rules.moves.npcs import AddNpc
from sidespeak_rules.moves.scenes import StartScene
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.sheet import Sheet

_TO_TRY = [
    row("Bran, the fighter", Command("/attack"), " Captain Vane, then press Invoke."),
    row("Sefa, who sings her magic", Command("/cast"), " with the target Bran and the skill Weapons."),
    row("Odile, who paints hers", Command("/maneuver"), " to leave Vane Dazzled, for a friend to tag."),
    row("Tock, the tinkerer", Command("/attack"), " the Raiders with the weapon Grenade."),
    row("The GM", Command("/attack"), " back until someone needs a ", Command("/consequence"), "."),
    row("Afterwards", Command("/award-advance"), " as the GM."),
    row("Anyone", Command("/roll"), " ", Command("/odds"), " ", Command("/sheet"), " ", Command("/help")),
]
_VANE = Sheet(
    "Captain Vane",
    aspects={"other": ["Scourge of the Reef Towns", "Never Refuses a Duel", "Afraid of Deep Water"]},
    skills={
        "Alertness": 3,
        "Athletics": 3,
        "Deceit": 2,
        "Endurance": 2,
        "Intimidation": 4,
        "Resolve": 3,
        "Sailing": 4,
        "Weapons": 5,
    },
    gear=[phrases.read_gear(ISLANDS, "Great Sword"), phrases.read_gear(ISLANDS, "Light Armor")],
)
_STOWAWAY = Sheet("The Stowaway", skills={"Stealth": 4, "Weapons": 3}, gear=[phrases.read_gear(ISLANDS, "Dagger")])
_SCENE = StartScene(
    "Boarded at Dawn",
    aspects=("Rolling Swell", "Tangled Grapnel Lines"),
    hidden=("Powder Kegs Under the Tarpaulin",),
    zones=(("Main Deck", 0), ("Quarterdeck", 1), ("Rigging", 2)),
)


OPENING = Opening(
    ISLANDS,
    server="The Shattered Isles",
    channel="the-kittiwake",
    campaign="The Kittiwake",
    party=("Bran", "Sefa", "Odile", "Tock"),
    script=[
        lambda _: AddNpc(_VANE, fate_points=3),
        lambda _: AddMinions(Sheet("Raiders"), 9, ladder.AVERAGE),
        lambda _: AddNpc(_STOWAWAY, fate_points=1, hidden=True),
        lambda _: StartSession(),
        lambda _: _SCENE,
        lambda ask: Move(ask.character("Odile").id, ask.zone("Quarterdeck")),
        lambda _: StartConflict(),
    ],
    welcome="Welcome aboard the Kittiwake",
    setting="Reef raiders are over the rail.",
    to_try=_TO_TRY,
    foe="Captain Vane",
)
