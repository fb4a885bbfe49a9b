"""The /help command."""

from typing import Annotated, Any

from discord import app_commands

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.pipeline import run
from sidespeak.delivery.playing import Request, Share, shared_or_private
from sidespeak.features.help import search
from sidespeak.features.help import taps as help_taps
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Autocompleted, suggested
from sidespeak.ui.panel import Option, Panel


def _usages(interaction: Interaction) -> list[search.Usage]:
    """Describe every registered slash command, for the help to search."""
    commands: list[Any] = [
        each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command)
    ]
    return [
        search.Usage(
            each.qualified_name,
            each.description,
            {option.display_name: option.description for option in each.parameters},
            each.extras.get("needs"),
        )
        for each in commands
    ]


class _Topic(Autocompleted):
    """Autocompletes a help topic."""

    async def options(self, interaction: Interaction) -> list[Option]:
        usages, typed = _usages(interaction), interaction.namespace.topic or ""
        return await suggested(
            interaction, lambda lookup, _given: search.suggestions(usages, lookup.table.rules, typed)
        )


@slash("help", anywhere=True)
async def help_(
    interaction: Interaction,
    topic: Annotated[Annotated[str, _Topic()] | None, "A rule, a skill or a command"] = None,
    share: bool = False,
) -> None:
    """Learn the bot, and this campaign's game."""

    def page(lookup: Lookup) -> Panel | Share:
        found = search.about(topic, _usages(interaction), lookup.table.rules, started=bool(lookup.table.campaign.gm))
        return shared_or_private(found, share=share)

    await run(interaction, Request(page, writes=False, anywhere=True))


@on_tap
def _open_help(lookup: Lookup, tap: help_taps.OpenHelp) -> Panel:
    return search.page(tap.topic, lookup.table.rules)
