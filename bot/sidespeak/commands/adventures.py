"""The commands that take a whole adventure in and out."""

import asyncio

import discord

from sidespeak.asking.asker import Asker
from sidespeak.commands.declaring import group, slash
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import responding
from sidespeak.delivery.performing import Errand
from sidespeak.files import adventure as adventure_file
from sidespeak.reading import adventure as adventure_text
from sidespeak_rules.characters import adventures
from sidespeak_rules.characters.adventures import ImportAdventure
from sidespeak_rules.engine import people
from sidespeak_rules.state.ruleset import Ruleset

adventure = group("adventure", "A whole adventure as one file")


@slash("import", adventure, file="A YAML file of NPCs, scenes and notes")
async def import_(interaction: Interaction, file: discord.Attachment) -> None:
    """GM: bring in an adventure, all of it off stage. What play has changed is never overwritten."""
    async with responding(interaction) as responder:
        adventure_file.KIND.require_small(file.size)
        data = await asyncio.to_thread(adventure_file.parse, await file.read())
        # Read outside the lock, since a long one would keep every other table waiting.
        rules, here = await responder.look(_setting)
        read = await asyncio.to_thread(adventure_text.read, data, rules, here)
        await responder.run(Errand(lambda _ask: ImportAdventure(read), had_options=True))


def _setting(ask: Asker) -> tuple[Ruleset, list[str]]:
    ask.table.require_gm(ImportAdventure.__name__)
    return ask.table.rules, [one.name for one in people.listed(ask.table)]


@slash("export", adventure)
async def export(interaction: Interaction) -> None:
    """GM: get your NPCs, prepared scenes and notes as one file."""
    async with responding(interaction) as responder:
        prepared, rules = await responder.look(lambda ask: (adventures.as_it_stands(ask.table), ask.table.rules))
        download = await asyncio.to_thread(adventure_file.export, prepared, rules)
        await responder.out.file(download, download.note)
