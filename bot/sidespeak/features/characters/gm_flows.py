"""The flow with which the GM opens a character's sheet."""

from sidespeak.features.characters import commands
from sidespeak.handlers.flows import Pick, flow

SHEET = flow("see-sheet", "See a character sheet", commands.sheet, Pick("character", "Whose sheet?"), gm=True)
