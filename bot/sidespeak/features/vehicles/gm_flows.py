"""The flows with which the GM makes a vehicle and puts people aboard."""

from sidespeak.features.vehicles import commands
from sidespeak.handlers.flows import Pick, Tick, Write, flow
from sidespeak.slash.autocomplete import here_who

_PEOPLE = here_who(lambda one: one.kind.acts)

MAKE = flow(
    "make-vehicle",
    "Make a vehicle",
    commands.add,
    Pick("helm", "Who steers it?", _PEOPLE, skip="Nobody yet"),
    Write("name", "Its name", "The Sea Wolf"),
    Tick("speed", "How fast is it?", skip="Its speed doesn't matter"),
    Write("boxes", "Its number of stress boxes (optional)"),
    Write("aspects", "Its aspects, with ; between them (optional)", long=True),
    gm=True,
)
BOARD = flow(
    "board-vehicle",
    "Put people aboard",
    commands.board,
    Pick("name", "Which vehicle?", here_who(lambda one: one.kind.has_crew)),
    Tick("who_", "Who goes aboard?", _PEOPLE, several=True, required=True),
    gm=True,
)
