"""Every slash command, by its whole name."""

import re

from discord import app_commands

from sidespeak.handlers import command_list

COMMANDS = {
    command.qualified_name: command
    for top in command_list.every()
    for command in (top.commands if isinstance(top, app_commands.Group) else [top])
}


_ANY = "|".join({option.display_name for command in COMMANDS.values() for option in command.parameters})
_NAMES = rf"((?:{_ANY})(?: (?:or|and) (?:{_ANY}))?)(?![\w-])"
_WAYS_TO_NAME_AN_OPTION = [
    r"\b[Tt]he options? ([a-z-]+(?: (?:or|and) [a-z-]+)?)",
    rf"\b{_NAMES}:(?=[\w+-])",
    rf"\bLeave {_NAMES} out",
    rf"\bLeave out {_NAMES}",
    rf"\b(?:[Nn]ame|[Gg]ive|Say|Change) [^.]*\bwith {_NAMES}[.,]",
    rf"\bUse {_NAMES}\.",
]


def missing_options(text, command):
    """List the options that a refusal names and that neither its command nor one that it mentions has.

    A button or a form has no command, and so no options.
    """
    text = re.sub("“.*?”|You wrote .*", "", re.sub("(?<=option )“(.*?)”", r"\1", text))
    mentioned = [name for name in COMMANDS if name == command or re.search(rf"/{name}\b", text)]
    had = {option.display_name for name in mentioned for option in COMMANDS[name].parameters}
    named = [found for way in _WAYS_TO_NAME_AN_OPTION for found in re.findall(way, text)]
    return [name for found in named for name in re.split(" or | and ", found) if name not in had]
