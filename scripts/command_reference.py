"""Write docs/commands.md from the command tree. A test fails when the two differ."""

from pathlib import Path

from discord import app_commands

from sidespeak.handlers import command_list
from sidespeak.slash.declaring import SHARED

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
KINDS = {"string": "text", "integer": "number", "boolean": "true or false", "user": "person", "attachment": "file"}
INTRODUCTION = """# Commands

`make docs` writes this page from the bot's own command tree. A star marks a required option.
Names are forgiving: case, accents and spacing do not matter, and a unique first part or word is enough.
"""


def table(options):
    lines = ["| Option | Takes | Means |", "|---|---|---|"]
    for option in options:
        takes = ", ".join(f"`{choice.value}`" for choice in option.choices) or KINDS[option.type.name]
        means = option.description.replace("|", "\\|")
        lines.append(f"| `{option.display_name}`{'*' if option.required else ''} | {takes} | {means} |")
    return [*lines, ""] if options else []


def commands_of(top):
    """List a group's commands by name. Several features add to one group, in whatever order they are imported."""
    return sorted(top.commands, key=lambda each: each.name) if isinstance(top, app_commands.Group) else [top]


def page():
    leaves = [each for top in command_list.every() for each in commands_of(top)]
    shared = [option for option in leaves[0].parameters if option.name in SHARED]
    lines = [INTRODUCTION, "## Options of every roll", "", *table(shared)]
    for command in leaves:
        rolls = {option.name for option in command.parameters} >= set(SHARED)
        note = " It takes the [options of every roll](#options-of-every-roll)." if rolls else ""
        lines += [f"## /{command.qualified_name}", "", command.description + note, ""]
        lines += table([option for option in command.parameters if not (rolls and option.name in SHARED)])
    for command in command_list.on_messages():
        how = "Hold or right-click the message, and choose Apps."
        lines += [f"## {command.name}", "", f"{command.callback.__doc__} {how}", ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
