"""The flow with which the GM rolls dice in secret."""

from sidespeak.features.rolls import commands
from sidespeak.handlers.flows import Write, flow

SECRET_ROLL = flow(
    "gm-roll",
    "Roll dice in secret",
    commands.roll,
    Write("what", "What do you roll?", "+2, or 1d20", required=True, default="4dF"),
    given={"secret": True},
    gm=True,
)
