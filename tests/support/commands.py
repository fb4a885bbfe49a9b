"""Every slash command, by its whole name."""

import re

from discord import app_commands

from sidespeak import commands

COMMANDS = {
    command.qualified_name: command
    for top in commands.every()
    for command in (top.commands if isinstance(top, app_commands.Group) else [top])
}


_OPTION = re.compile(
    r"\b[Tt]he option ([a-z-]+)|\b([a-z-]+):(?:true|false)|\bLeave (?!it|them|that|those|the)([a-z-]+) out"
)


def missing_options(text, command):
    """List the options that a refusal names and that neither its command nor one that it mentions has."""
    text = re.sub("“.*?”", "", text)
    mentioned = [name for name in COMMANDS if name == command or re.search(rf"/{name}\b", text)]
    had = {option.display_name for name in mentioned for option in COMMANDS[name].parameters}
    return [name for found in _OPTION.findall(text) if (name := "".join(found)) not in had]
