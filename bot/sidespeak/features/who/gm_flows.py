"""The flow with which the GM opens who's who."""

from sidespeak.features.who import commands
from sidespeak.handlers.flows import flow

WHO = flow("who", "See who the players have met", commands.who, gm=True)
