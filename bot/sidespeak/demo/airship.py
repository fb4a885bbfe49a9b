"""The demo of Spirit of the Century by the book: two heroes, a villain and her crew, aboard a stolen airship."""

from sidespeak.demo.opening import Opening
from sidespeak.formats.typed import gear_and_stunts
from sidespeak.ui.panel import Command, row
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.campaign.campaigns import StartSession
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.followers import AddMinions
from sidespeak_rules.moves.npcs import AddNpc
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.rulesets import SOTC
from sidespeak_rules.state.sheet import Sheet

_BARONESS = Sheet(
    "Baroness Null",
    aspects={"other": ["The Sky Belongs to Me", "Must Explain the Plan", "One Glass Eye"]},
    skills={"Alertness": 2, "Athletics": 2, "Deceit": 3, "Endurance": 1, "Guns": 5, "Resolve": 3, "Science": 4},
    gear=[gear_and_stunts.read_gear(SOTC, "Pistol")],
)
_SCENE = StartScene(
    "Ten Thousand Feet over Lisbon",
    aspects=("Howling Slipstream", "Narrow Catwalks"),
    hidden=("A Leaking Gas Cell",),
    zones=(("Gondola", 0), ("Catwalk", 1), ("Engine Pod", 2)),
)

OPENING = Opening(
    SOTC,
    server="The Aerodrome",
    channel="the-stolen-sky",
    campaign="The Stolen Sky",
    party=("Jo", "Amadou"),
    script=[
        lambda _: AddNpc(_BARONESS, fate_points=3),
        lambda _: AddMinions(Sheet("Sky Pirates"), 6, ladder.AVERAGE),
        lambda _: StartSession(),
        lambda _: _SCENE,
        lambda _: StartConflict(),
    ],
    welcome="Welcome to the Stolen Sky",
    setting="Baroness Null has the mail airship, and you have just dropped onto it.",
    to_try=[
        row("Jo, the flier", "Tap ⚔️ Null by the board. A consequence cancels a whole hit here."),
        row("Amadou, the scientist", "Tap Act, then Maneuver, to earn the one free tag that a roll can take."),
        row("The GM", "Attack Jo, who can lose her mechanic instead of taking the hit."),
        row("Anyone", Command("/help"), " teaches this game, and ", Command("/campaign ruleset"), " gives its file."),
    ],
)
