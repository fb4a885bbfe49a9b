"""The commands for the GM's cast."""

from typing import Literal

from sidespeak.commands.options import Follower, Leader, Minions, Npc, NpcSecret, group, slash
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import play

npc = group("npc", "NPCs, minions and companions")


@slash(
    "add",
    npc,
    name="Their name",
    skills="Like Weapons 4, Resolve Good",
    aspects="Split by ; and hidden until uncovered",
    gear="Like Sword, Light Armor",
    fate_points="By default their refresh",
    stunts="Like Cleave [+1 stress], split by |",
    talents="Like somatic magus",
    side="By default the opposition",
)
async def add(
    interaction: Interaction,
    name: str,
    skills: str | None = None,
    aspects: str | None = None,
    gear: str | None = None,
    fate_points: int | None = None,
    hidden: bool = False,
    stunts: str | None = None,
    talents: str | None = None,
    side: Allegiance = "opposition",
) -> None:
    """GM: add a named NPC, whose sheet only you can see."""
    await play(
        interaction,
        npcs.add,
        name,
        skills=skills,
        aspects=aspects,
        gear=gear,
        stunts=stunts,
        talents=talents,
        fate_points=fate_points,
        hidden=hidden,
        side=side,
    )


@slash(
    "minions",
    npc,
    name="The group's name",
    count="How many",
    quality="Their skill, and their boxes each",
    leader="Attach them to this leader",
    gear="What they carry, like Sword",
)
async def minions(
    interaction: Interaction,
    name: str,
    count: int,
    quality: Literal["Average", "Fair", "Good"],
    leader: Leader | None = None,
    gear: str | None = None,
    hidden: bool = False,
) -> None:
    """GM: add a group of minions."""
    await play(interaction, npcs.minions, name, count, quality, leader=leader, gear=gear, hidden=hidden)


@slash(
    "companion",
    npc,
    name="Their name",
    leader="Whose companion they are",
    quality="By default Average",
    skills="Best first, like Sailing, Alertness; or with ranks",
    advances="Like Independent, Keeping Up",
)
async def companion(
    interaction: Interaction,
    name: str,
    leader: Leader,
    quality: Literal["Average", "Fair", "Good", "Great"] = "Average",
    skills: str | None = None,
    advances: str | None = None,
) -> None:
    """GM: give someone a companion."""
    await play(interaction, npcs.companion, name, leader, quality, skills=skills, advances=advances)


@slash(
    "set",
    npc,
    name="The minions or the companion",
    quality="Their quality",
    count="How many minions in all",
    standing="How many are still up",
    advances="A companion's advances, or none",
)
async def set_(
    interaction: Interaction,
    name: Follower,
    quality: Literal["Average", "Fair", "Good", "Great"] | None = None,
    count: int | None = None,
    standing: int | None = None,
    advances: str | None = None,
) -> None:
    """GM: correct minions or a companion. The rest of a sheet is /character set."""
    given = {"quality": quality, "count": count, "standing": standing, "companion-advances": advances}
    await play(interaction, characters.correct, name, {key: value for key, value in given.items() if value is not None})


@slash("attach", npc, name="The minions, or your companion", leader="To whom, if not their usual leader")
async def attach(interaction: Interaction, name: Follower, leader: Leader | None = None) -> None:
    """Attach minions or a companion to a leader."""
    await play(interaction, followers.attach, name, leader)


@slash("detach", npc, name="The minions, or your companion")
async def detach(interaction: Interaction, name: Follower) -> None:
    """Let minions or a companion act apart from their leader."""
    await play(interaction, followers.detach, name)


@slash("split", npc, name="The group", count="How many leave it", new_name="The new group's name")
async def split(interaction: Interaction, name: Minions, count: int, new_name: str | None = None) -> None:
    """GM: split a group of minions in two."""
    await play(interaction, followers.split, name, count, new_name)


@slash("reveal", npc, name="Which NPC", aspect="One of their aspects to reveal")
async def reveal(interaction: Interaction, name: Npc, aspect: NpcSecret | None = None) -> None:
    """GM: reveal a hidden NPC, or one of an NPC's aspects."""
    await play(interaction, npcs.reveal, name, aspect)


@slash("remove", npc, name="Who goes")
async def remove(interaction: Interaction, name: Npc) -> None:
    """GM: remove an NPC, minions or a companion. /undo brings them back."""
    await play(interaction, leaving.remove, name)
