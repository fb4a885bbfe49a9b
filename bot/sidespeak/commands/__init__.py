"""The slash commands and the buttons. Each turns what was typed or pressed into one action, and holds no rule."""

from typing import Any

from discord import app_commands

from sidespeak.commands import (
    acquiring,
    advances,
    adventures,
    answering,
    aspects,
    belongings,
    campaigns,
    characters,
    chases,
    conflicts,
    hazards,
    looking,
    magic,
    notes,
    npcs,
    rolling,
    scenes,
    stunts,
    vehicles,
)

_MODULES = (
    rolling,
    aspects,
    stunts,
    magic,
    acquiring,
    answering,
    looking,
    advances,
    characters,
    belongings,
    npcs,
    scenes,
    conflicts,
    hazards,
    vehicles,
    chases,
    notes,
    adventures,
    campaigns,
)


def every() -> list[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    defined = {id(each): each for module in _MODULES for each in vars(module).values()}.values()
    return [each for each in defined if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent]
