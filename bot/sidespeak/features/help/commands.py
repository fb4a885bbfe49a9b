"""The /help command."""

from functools import cache
from typing import Annotated, Any

from discord import app_commands

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Request, Share, shared_or_private
from sidespeak.delivery.pipeline import run
from sidespeak.features.help import search
from sidespeak.features.help import taps as help_taps
from sidespeak.handlers import command_list
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Autocompleted, suggested
from sidespeak.ui.panel import Option, Panel


@cache
def _usages() -> list[search.Usage]:
    """Describe every slash command, for the help to search."""
    usages = []
    for top in command_list.every():
        commands: list[Any] = top.commands if isinstance(top, app_commands.Group) else [top]
        # A command that does not say what it plays, such as /note list, goes with the rest of its group.
        group_topics = [topic for each in commands for topic in each.extras["topics"]]
        for each in commands:
            options = {option.display_name: option.description for option in each.parameters}
            topics = each.extras["topics"] or group_topics
            usages.append(search.Usage(each.qualified_name, each.description, options, topics))
    return usages


class _Topic(Autocompleted):
    """Autocompletes a help topic."""

    async def options(self, interaction: Interaction) -> list[Option]:
        """Suggest help topics that match what has been typed."""
        typed = interaction.namespace.topic or ""
        return await suggested(
            interaction, lambda lookup, _given: search.suggestions(_usages(), lookup.table.rules, typed)
        )


@slash("help", anywhere=True)
async def help_(
    interaction: Interaction,
    topic: Annotated[Annotated[str, _Topic()] | None, "A rule, a skill or a command"] = None,
    share: bool = False,
) -> None:
    """Learn the bot, and this campaign's game."""

    def page(lookup: Lookup) -> Panel | Share:
        found = search.about(topic, _usages(), lookup.table.rules, started=bool(lookup.table.campaign.gm))
        return shared_or_private(found, share=share)

    await run(interaction, Request(page, writes=False, anywhere=True))


@on_tap
def _open_help(lookup: Lookup, tap: help_taps.OpenHelp) -> Panel:
    return search.page(tap.topic, _usages(), lookup.table.rules)
