"""The flows with which the GM opens a character's sheet, or offers them to the players."""

from sidespeak.features.characters import commands
from sidespeak.handlers.flows import Pick, flow

SHEET = flow("see-sheet", "See a character sheet", commands.sheet, Pick("character", "Whose sheet?"), gm=True)
OFFER = flow(
    "offer-hero",
    "Offer a character to the players",
    commands.offer,
    Pick("character", "Who do you want to offer?", if_none="There is nobody to offer yet.", confirms=True),
    gm=True,
)
