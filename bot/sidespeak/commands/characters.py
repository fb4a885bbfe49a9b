"""The commands that make, change and advance characters."""

import asyncio
from typing import Literal

import discord

from sidespeak.commands.options import (
    Anyone,
    Hero,
    Item,
    Owned,
    OwnSkill,
    Played,
    Skill,
    Waiting,
    Who,
    group,
    person,
    slash,
)
from sidespeak.files import character as character_file
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import Bound, answering, look, play


@slash("award-advance", character="Who gets it; by default everyone", amount="How many; by default 1")
async def award_advance(
    interaction: Interaction, character: Hero | None = None, amount: int = 1, reason: str | None = None
) -> None:
    """GM: give Advances to one character, or to the whole party."""
    await play(interaction, advancement.award, character, amount, reason)


@slash("advance", skill="The skill to raise one step", aspect="Or the wording of a new aspect")
async def advance(
    interaction: Interaction, skill: OwnSkill | None = None, aspect: str | None = None, as_: Owned | None = None
) -> None:
    """Ask to raise a skill or buy an aspect. With no options, see what you can afford."""
    await play(interaction, advancement.advance, skill, aspect, as_=as_)


sheets = group("character", "Make and look after characters")


@slash("create", sheets, player="GM: build it for this player")
async def create(interaction: Interaction, player: discord.User | None = None) -> None:
    """Make a character step by step, or go back to your draft."""
    await look(interaction, lambda game: building.create(game, person(player)))


@slash("edit", sheets, character="Whose; by default yours")
async def edit(interaction: Interaction, character: Owned | None = None) -> None:
    """Reword aspects, shift skills, or change gear and stunts, for the GM to approve."""
    await play(interaction, building.edit, character)


@slash("drafts", sheets)
async def drafts(interaction: Interaction) -> None:
    """See your drafts, to open or discard one. The GM can discard anyone's."""
    await look(interaction, drafts_view.listing)


@slash("import", sheets, file="A YAML or JSON character file", player="GM: whose character it is")
async def import_(
    interaction: Interaction, file: discord.Attachment, player: discord.User | None = None, exception: bool = False
) -> None:
    """Bring in a character from a file, or propose a change to one."""
    async with answering(interaction) as turn:
        character_file.require_small(file.size)
        data = await asyncio.to_thread(character_file.parse, await file.read())
        await turn.run(Bound(approval.import_record, data, player=person(player), exception=exception), writes=True)


@slash("export", sheets, character="Whose; by default yours", format_="yaml to import again, or html to print")
async def export(
    interaction: Interaction, character: Anyone | None = None, format_: Literal["yaml", "html"] = "yaml"
) -> None:
    """Get a character as a file."""
    await look(interaction, character_file.export, character, format_)


@slash("approve", sheets, character="Whose sheet or change")
async def approve(interaction: Interaction, character: Waiting, exception: bool = False) -> None:
    """GM: approve the sheet or change that is waiting."""
    await play(
        interaction,
        lambda game: approval.approve(
            game, approval.waiting_for(game, character, "approve a sheet"), exception=exception
        ),
    )


@slash("reject", sheets, character="Whose sheet or change", reason="What should change")
async def reject(interaction: Interaction, character: Waiting, reason: str | None = None) -> None:
    """GM: send a waiting sheet or change back."""
    await play(
        interaction,
        lambda game: approval.reject(game, approval.waiting_for(game, character, "send a sheet back"), reason),
    )


@slash(
    "set",
    sheets,
    fate_points="Their fate points",
    advances="Their unspent Advances",
    health="The marked boxes, like 1 3, or none",
    composure="The marked boxes, like 1 3, or none",
    mild="The mild consequence, or none",
    moderate="The moderate consequence, or none",
    severe="The severe consequence, or none",
    taken_out="Whether they are taken out",
    skills="The skills that change, like Weapons 4, Art Mediocre",
    aspects="All their aspects, split by ;",
    wild_talents="Which aspects are Wild Talents, split by ;",
    gear="All their gear, split by commas",
    stunts="All their stunts, split by |",
    talents="Their talents, or none",
    languages="Their extra languages",
    pieces="Their prepared pieces, split by ;",
    preparations_left="Their free preparations left",
    name="A new name",
    people="Their people",
    homeland="Their homeland",
    side="Whose side they are on",
    player="Their player; this also brings back a retired character",
)
async def set_(
    interaction: Interaction,
    character: Anyone,
    fate_points: int | None = None,
    advances: int | None = None,
    health: str | None = None,
    composure: str | None = None,
    mild: str | None = None,
    moderate: str | None = None,
    severe: str | None = None,
    taken_out: bool | None = None,
    skills: str | None = None,
    aspects: str | None = None,
    wild_talents: str | None = None,
    gear: str | None = None,
    stunts: str | None = None,
    talents: str | None = None,
    languages: str | None = None,
    pieces: str | None = None,
    preparations_left: int | None = None,
    name: str | None = None,
    people: str | None = None,
    homeland: str | None = None,
    side: Allegiance | None = None,
    player: discord.User | None = None,
    exception: bool = False,
) -> None:
    """GM: correct anything on a sheet."""
    # Every other option is a part of the sheet, under the name that it has in a character file.
    parts = {
        key: value for key, value in interaction.namespace if key not in ("character", "side", "player", "exception")
    }
    await play(
        interaction,
        lambda game: characters.correct(game, character, parts, player=person(player), side=side, exception=exception),
    )


@slash(
    "give",
    sheets,
    item="From the catalog, or anything else",
    dice="Its bonus dice",
    skill="The skill that it attacks with",
    range_="Its range in zones",
    armor="Its dice go on defence",
    remove="Take it away instead",
)
async def give(
    interaction: Interaction,
    character: Who,
    item: Item,
    dice: int | None = None,
    skill: Skill | None = None,
    range_: int | None = None,
    armor: bool | None = None,
    remove: bool = False,
) -> None:
    """GM: give someone an item, or give an item bonus dice."""
    await play(
        interaction, characters.give, character, item, dice=dice, skill=skill, range_=range_, armor=armor, remove=remove
    )


@slash("switch", sheets)
async def switch(interaction: Interaction, character: Played) -> None:
    """Choose which of your characters your commands act as."""
    await play(interaction, characters.switch, character)


@slash(
    "lend", sheets, player="The stand-in; leave it out to end the loan", character="Which; by default your active one"
)
async def lend(interaction: Interaction, player: discord.User | None = None, character: Owned | None = None) -> None:
    """Let someone play your character while you are away."""
    await play(interaction, lambda game: characters.lend(game, character, person(player)))


@slash("retire", sheets, character="Which; by default your active one")
async def retire(interaction: Interaction, character: Owned | None = None) -> None:
    """Take a character out of play. The sheet is kept."""
    await play(interaction, characters.retire, character)
