"""The slash commands and the buttons. Each turns what was typed or pressed into one action, and holds no rule."""

from typing import Any

from discord import app_commands

from sidespeak.commands import (
    adventures,
    answering,
    aspects,
    campaigns,
    characters,
    conflicts,
    looking,
    magic,
    notes,
    npcs,
    rolling,
    scenes,
)

_MODULES = (
    rolling,
    aspects,
    magic,
    answering,
    looking,
    characters,
    npcs,
    scenes,
    conflicts,
    notes,
    adventures,
    campaigns,
)


def every() -> list[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    defined = (each for module in _MODULES for each in vars(module).values())
    return [each for each in defined if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent]
