"""The flow with which a player opens who's who."""

from sidespeak.features.player_screen.player_flows import offer
from sidespeak.features.who import commands
from sidespeak.handlers.flows import flow

offer(None, 143, flow("own-who", "Who's who", commands.who), "See the people that you have met.")
