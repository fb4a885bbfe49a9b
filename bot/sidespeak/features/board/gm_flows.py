"""The flow with which the GM shows the board again."""

from sidespeak.features.board import commands
from sidespeak.handlers.flows import flow

SHOW = flow("show-board", "Show everyone the board", commands.board, gm=True)
