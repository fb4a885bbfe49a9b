"""The slash commands. Each maps its options onto one move, and holds no rule and no SQL."""

from typing import Any

from discord import app_commands

from sidespeak.commands import answering, campaigns, characters, fate, npcs, reading, rolling, scenes

_MODULES = (rolling, answering, fate, reading, characters, npcs, scenes, campaigns)


def every() -> list[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    defined = (each for module in _MODULES for each in vars(module).values())
    return [each for each in defined if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent]
