"""The flows with which the GM starts, changes and ends a scene."""

from sidespeak.features.scenes import commands
from sidespeak.features.scenes import taps as scene_taps
from sidespeak.handlers.flows import Pick, Tick, Write, flow
from sidespeak.slash.autocomplete import characters_who, names_of
from sidespeak.ui.panel import Button, Option
from sidespeak_rules.engine import people
from sidespeak_rules.moves.scenes import scene_setup

NEXT_SCENE = Button("Next scene", scene_taps.ChooseNextScene())
PREPARED_SCENES = Button("Prepared scenes", scene_taps.ListScenes())
_WHO_GOES = Tick(
    "with_", "Who goes? Tick nobody for everyone.", characters_who(lambda _, one: one.kind.in_the_party), several=True
)

flow("split", "Who is in this scene?", commands.start, Pick("name", "Which scene?"), _WHO_GOES, gm=True)
flow(
    "new-scene",
    "Start a new scene",
    commands.start,
    Write("name", "What is the scene called?", "The Night Market", required=True),
    Write("aspects", "What stands out here? One aspect a line.", "Thick Crowds", long=True),
    Write("zones", "Its zones, if it needs any", "Street; Rooftops"),
    _WHO_GOES,
    gm=True,
)
END_SCENE = flow(
    "end-scene",
    "End the scene",
    commands.end,
    Pick(
        "keep_mild",
        "Ending the scene clears everyone's stress. Do they also get a short rest, which heals mild consequences?",
        lambda _lookup, _given: [Option("End it, with a rest", "no"), Option("End it, with no rest", "yes")],
    ),
    gm=True,
    when=lambda table, _: table.peek_scene.is_up,
)
ADD_ASPECT = flow(
    "add-aspect",
    "Add an aspect",
    commands.aspect,
    Pick("character", "Is the aspect on the scene, or on a character?", names_of(people.cast), skip="On the scene"),
    Write("name", "The aspect, in a few words", "Thick Smoke", required=True),
    Tick("hidden", "Hide it from the players?", default="no"),
    Tick("lasts", "How long does it last?", default="scene"),
    gm=True,
)
REVEAL_ASPECT = flow(
    "reveal-aspect",
    "Reveal an aspect",
    commands.reveal,
    Pick("aspect", "Which hidden aspect do the players learn?", if_none="There are no hidden aspects here."),
    gm=True,
    when=lambda table, _: bool(scene_setup.revealable(table)),
)
REMOVE_ASPECT = flow(
    "remove-aspect",
    "Remove an aspect",
    commands.remove,
    Pick("aspect", "Which aspect do you want to remove?", if_none="There are no temporary aspects here."),
    gm=True,
    when=lambda table, _: bool(scene_setup.temporary(table)),
)
BRING_ON = flow(
    "bring-on",
    "Bring someone on",
    commands.enter,
    Pick("character", "Who comes into the scene?", if_none="Everyone is in this scene already."),
    gm=True,
    when=lambda table, _: any(one.scene != table.user_scene for one in people.listed(table)),
)
TAKE_OFF = flow(
    "take-off",
    "Send someone away",
    commands.leave,
    Pick("character", "Who leaves the scene?", if_none="Nobody is in this scene."),
    gm=True,
    when=lambda table, _: table.peek_scene.is_up,
)
