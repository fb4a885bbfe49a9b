"""The flow with which a player describes their latest roll."""

from sidespeak.features.player_screen.player_flows import offer
from sidespeak.features.summaries import commands
from sidespeak.handlers.flows import flow

DESCRIBE = flow(
    "describe", "Describe your last roll", commands.describe, when=lambda _, actor: bool(actor and actor.cards)
)
offer(None, 158, DESCRIBE, "Add a line to its card, and to the recap.")
