"""The flow with which a player rolls a skill."""

from sidespeak.features.rolls import commands
from sidespeak.handlers.flows import Pick, flow

ROLL = flow(
    "roll",
    "Roll a skill",
    commands.roll,
    Pick("what", "Which skill do you roll?"),
    Pick("vs", "How hard is it?", skip="Just roll"),
)
