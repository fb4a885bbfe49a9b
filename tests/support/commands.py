"""Every slash command, by its whole name."""

from discord import app_commands

from sidespeak import commands

COMMANDS = {
    command.qualified_name: command
    for top in commands.every()
    for command in (top.commands if isinstance(top, app_commands.Group) else [top])
}
