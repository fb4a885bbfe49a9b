"""The flows with which the GM gives and takes items."""

from sidespeak.features.gear import commands
from sidespeak.handlers.flows import Pick, Write, flow
from sidespeak.slash.autocomplete import here_who

GIVE = flow(
    "give-item",
    "Give an item",
    commands.give,
    Pick("character", "Who gets it?"),
    Write("item", "What is it?", "A brass key"),
    gm=True,
)
TAKE = flow(
    "take-item",
    "Take an item away",
    commands.give,
    Pick("character", "Who loses it?", here_who(lambda one: bool(one.sheet.gear))),
    Pick(
        "item",
        "Which item?",
        lambda lookup, given: [each.name for each in lookup.character(given["character"]).sheet.gear],
        confirms=True,
    ),
    given={"remove": True},
    gm=True,
)
