"""The flow with which the GM awards Advances."""

from sidespeak.features.advancement import commands
from sidespeak.handlers.flows import Pick, Write, flow

AWARD = flow(
    "award",
    "Award Advances",
    commands.award_advance,
    Pick("character", "Who gets Advances? Players spend them to improve their characters.", skip="The whole party"),
    Write("amount", "How many Advances each?", default="1"),
    Write("reason", "What are they for? (optional)", "Saving the village"),
    gm=True,
)
