"""Collects every feature's slash commands, in the order of the manual."""

from typing import Any

from discord import app_commands

from sidespeak import features

# The commands of a feature that is not named here come last.
_ORDER = (
    "player_screen",
    *("rolls", "calls", "attacks", "recovery", "aspects", "stunts", "magic", "gear", "open_cards"),
    *("speech", "status", "board", "journal", "help", "advancement", "characters", "npcs", "followers"),
    *("scenes", "conflicts", "hazards", "vehicles", "chases", "notes", "adventures", "campaigns", "rulesets"),
)
_MODULES = {module.__name__.split(".")[-2]: module for module in features.load("commands")}


def every() -> list[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    """Return every top-level command and group."""
    modules = [_MODULES[name] for name in dict.fromkeys([*_ORDER, *_MODULES])]
    defined = {id(each): each for module in modules for each in vars(module).values()}.values()
    return [each for each in defined if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent]


def on_messages() -> list[app_commands.ContextMenu]:
    """Return the commands in the Apps menu of a message."""
    defined = (each for module in _MODULES.values() for each in vars(module).values())
    return [each for each in defined if isinstance(each, app_commands.ContextMenu)]


def registered() -> list[app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu]:
    """Return all that is registered with Discord."""
    return [*every(), *on_messages()]
