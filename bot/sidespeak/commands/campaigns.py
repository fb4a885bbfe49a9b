"""The commands for a campaign and its game sessions."""

from typing import Annotated, Literal

import discord

from sidespeak.commands.options import Named, group, person, slash
from sidespeak.delivery import keeping
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import Bound, answering, play

session = group("session", "Game sessions")


@slash("start", session, refresh="Whether fate points refresh; by default they do")
async def start_session(interaction: Interaction, refresh: bool = True) -> None:
    """GM: start a game session, with a refresh."""
    await play(interaction, campaigns.start_session, refresh=refresh)


@slash("end", session)
async def end_session(interaction: Interaction) -> None:
    """GM: end the game session with a recap, and invite changes to sheets."""
    await play(interaction, campaigns.end_session)


campaign = group("campaign", "This channel's campaign")


@slash("start", campaign, name="The campaign's name", gm="Who runs it; by default you")
async def start(interaction: Interaction, name: str, gm: discord.User | None = None) -> None:
    """Start a campaign in this channel and its threads. It takes Manage Channels."""
    async with answering(interaction) as turn:
        keeping.require_manager(interaction, "start a campaign")
        await turn.run(Bound(campaigns.start, name, person(gm)), writes=True, founding=True)


@slash(
    "rules",
    campaign,
    bonus_dice="Gear's dice: roll them and keep the best four, or a flat +1 each",
    tinkerer_refresh="What the Tinkerer talent costs in refresh: 3 or 2",
    stack_consequences="Whether several consequences may absorb one hit",
    consequence_tag="Whether the attacker gets a free tag on a fresh consequence",
    half_lore="How a somatic magus rounds half Mystic Lore",
    stunts="How many stunts a character may have, from 0 to 10",
)
async def rules(
    interaction: Interaction,
    bonus_dice: Literal["keep-best", "flat"] | None = None,
    tinkerer_refresh: int | None = None,
    stack_consequences: bool | None = None,
    consequence_tag: bool | None = None,
    half_lore: Literal["up", "down"] | None = None,
    stunts: int | None = None,
) -> None:
    """See this campaign's settings, or as the GM change them."""
    await play(
        interaction,
        campaigns.rules,
        bonus_dice=bonus_dice,
        tinkerer_refresh=tinkerer_refresh,
        stack_consequences=stack_consequences,
        consequence_tag=consequence_tag,
        half_lore=half_lore,
        stunts=stunts,
    )


@slash("gm", campaign, gm="The new GM")
async def hand_over(interaction: Interaction, gm: discord.User) -> None:
    """GM: hand the campaign over. If the GM has left the server, Manage Channels will do."""
    async with answering(interaction) as turn:
        left = await keeping.gm_has_left(turn)
        await turn.run(Bound(campaigns.hand_over, person(gm) or 0, gm_has_left=left), writes=True)


@slash("pace", campaign, pace="Live, or by post with a deadline", hours="By post: the hours to answer; by default 24")
async def set_pace(
    interaction: Interaction, pace: Literal["live", "post"] | None = None, hours: int | None = None
) -> None:
    """GM: choose between live play and play by post."""
    await play(interaction, campaigns.pace, pace, hours)


@slash("export", campaign)
async def export(interaction: Interaction) -> None:
    """GM: get the whole campaign as one file."""
    async with answering(interaction) as turn:
        await keeping.export(turn)


@slash("restore", campaign, file="A file from /campaign export")
async def restore(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring back an exported campaign. In an empty channel it takes Manage Channels."""
    async with answering(interaction) as turn:
        await keeping.restore(turn, file)


class _Own(Named):
    async def options(self, interaction: Interaction) -> list[Option]:
        return [Option(name, name) for name in await keeping.own_campaigns(interaction)]


@slash("move", campaign, name="Which of your campaigns")
async def move(interaction: Interaction, name: Annotated[str, _Own()]) -> None:
    """GM: bring a campaign here from another channel, even a deleted one."""
    async with answering(interaction) as turn:
        await keeping.move(turn, name)


@slash("delete", campaign)
async def delete(interaction: Interaction) -> None:
    """GM: delete the campaign, after a question and an export."""
    async with answering(interaction) as turn:
        await keeping.delete(turn)
