"""The Islands' demo: four heroes, at the start of the example adventure's boarding action."""

from importlib.resources import files

from sidespeak.demo.opening import Opening
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.lookup.by_name import Lookup
from sidespeak.ui.panel import Command, row
from sidespeak_rules.adventures.importing import ImportAdventure
from sidespeak_rules.extras.vehicles import Board
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.campaign.campaigns import StartSession
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.rulesets import ISLANDS

ADVENTURE = files(__package__) / "a-bell-for-the-tide.yaml"


def _import_adventure(lookup: Lookup) -> ImportAdventure:
    return ImportAdventure(adventure_reader.read(adventure_file.parse(ADVENTURE.read_bytes()), lookup.table.rules, ()))


OPENING = Opening(
    ISLANDS,
    server="The Shattered Isles",
    channel="the-kittiwake",
    campaign="The Kittiwake",
    party=("Bran", "Sefa", "Odile", "Tock"),
    heroes_in=ADVENTURE,
    script=[
        _import_adventure,
        lambda _: StartSession(),
        lambda _: StartScene("Boarded at Dawn"),
        lambda lookup: Board(lookup.character("Kittiwake").id, lookup.cast("the party")),
        lambda lookup: Board(lookup.character("Kittiwake").id, lookup.cast("Sefa"), helm=True),
        lambda lookup: Move(lookup.character("Odile").id, lookup.zone("Quarterdeck")),
        lambda _: StartConflict(),
    ],
    welcome="Welcome aboard the Kittiwake",
    setting="Reef raiders are over the rail.",
    to_try=[
        row("Bran, the fighter", "Tap ⚔️ Vane by the board, then Invoke."),
        row("Sefa, who sings her magic", "Tap Act, then Cast, and help Bran."),
        row("Odile, who paints hers", "Tap Act, then Maneuver, to leave an aspect for a friend to tag."),
        row("Tock, the tinkerer", "Tap Act, and attack with a Grenade."),
        row("The GM", "Hit back until someone needs a consequence."),
        row("Afterwards", Command("/gm"), " as the GM, for a broadside, a chase and the rest of the adventure."),
        row("The story", Command("/say"), " ", Command("/who"), " ", Command("/session recap")),
        row("Anyone", Command("/roll"), " ", Command("/odds"), " ", Command("/sheet"), " ", Command("/help")),
    ],
)
