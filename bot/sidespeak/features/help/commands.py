"""The /help command."""

from functools import cache
from typing import Annotated, Any

from discord import app_commands

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Request, Share, shared_or_private
from sidespeak.delivery.pipeline import run
from sidespeak.features.help import first_pages, search
from sidespeak.features.help import taps as help_taps
from sidespeak.features.help.command_groups import Usage
from sidespeak.handlers import command_list
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Autocompleted, suggested
from sidespeak.ui.panel import Option, Panel


@cache
def usages() -> list[Usage]:
    """Describe every slash command, for the help to search."""
    found = []
    for top in command_list.every():
        commands: list[Any] = top.commands if isinstance(top, app_commands.Group) else [top]
        # A command that does not say what it plays, such as /note list, goes with the rest of its group.
        group_topics = [topic for each in commands for topic in each.extras["topics"]]
        for each in commands:
            options = {option.display_name: option.description for option in each.parameters}
            topics = each.extras["topics"] or group_topics
            feature = each.module.split(".")[2]
            found.append(Usage(each.qualified_name, each.description, options, topics, feature))
    return found


def _help(lookup: Lookup, *, for_everyone: bool = False) -> search.Help:
    table = lookup.table
    role = first_pages.GM if table.is_gm and not for_everyone else first_pages.PLAYER
    return search.Help(usages(), table.rules, role, started=bool(table.campaign.gm))


class _Topic(Autocompleted):
    """Autocompletes a help topic."""

    async def options(self, interaction: Interaction) -> list[Option]:
        """Suggest help topics that match what has been typed."""
        typed = interaction.namespace.topic or ""
        return await suggested(interaction, lambda lookup, _given: _help(lookup).suggestions(typed))


@slash("help", anywhere=True)
async def help_(
    interaction: Interaction,
    topic: Annotated[
        Annotated[str, _Topic()] | None, "A question in your own words, or a rule, a skill or a command"
    ] = None,
    share: bool = False,
) -> None:
    """Learn how to play, or ask a question."""

    def page(lookup: Lookup) -> Panel | Share:
        return shared_or_private(_help(lookup, for_everyone=share).about(topic), share=share)

    await run(interaction, Request(page, writes=False, anywhere=True))


@on_tap
def _open_help(lookup: Lookup, tap: help_taps.OpenHelp) -> Panel:
    return _help(lookup).about(tap.topic, tap.start)
