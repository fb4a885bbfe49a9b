"""Puts what the campaign is about on a player's screen."""

from sidespeak.features.player_screen.player_flows import offer
from sidespeak.features.welcome import commands
from sidespeak.handlers.flows import flow

offer(None, 144, flow("own-about", "About this campaign", commands.about), "Read the pitch, or propose an aspect.")
