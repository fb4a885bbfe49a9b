"""Looking after a whole campaign: export, restore, move and delete. Whatever destroys one asks first."""

import asyncio

import discord

from sidespeak.cards.layout import Layout
from sidespeak.files import campaign as campaign_file
from sidespeak.interact.client import Interaction
from sidespeak.interact.path import Bound, Turn, answering
from sidespeak.storage import archive
from sidespeak.storage.archive import Identity, Snapshot
from sidespeak.storage.store import NoCampaign
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.moves import campaigns
from sidespeak_rules.names import match
from sidespeak_rules.panel import Tone, line, notice


def require_manager(interaction: Interaction, to: str) -> None:
    if not interaction.permissions.manage_channels:
        raise Refused(f"It takes the Manage Channels permission to {to}. Ask someone who has it; they can name you GM.")


async def _name_for_gm(turn: Turn, to: str) -> str:
    def name(game: Game) -> str:
        game.require_gm(to)
        return game.campaign.name

    looked = await turn.client.store.look(turn.ticket, name)
    if looked.refusal:
        raise looked.refusal
    return looked.reply or ""


async def export(turn: Turn, to: str = "export the campaign") -> Identity:
    ticket = turn.ticket
    identity, copy = await archive.snapshot(
        turn.client.database, ticket.channel, lambda game: game.require_gm(to), ticket.user
    )
    download = await asyncio.to_thread(campaign_file.export, copy, copy.game(ticket.user).campaign.name)
    await turn.out.file(download, "The whole campaign, secrets included. Save it: `/campaign restore` brings it back.")
    return identity


async def delete(turn: Turn) -> None:
    name = await _name_for_gm(turn, "delete the campaign")

    async def confirmed(interaction: Interaction, _picked: str) -> None:
        async with answering(interaction) as turn:
            # The export goes first: if it can't be sent, nothing is deleted.
            await archive.destroy(turn.client.database, turn.ticket.channel, await export(turn, "delete the campaign"))
            turn.out.saved = True
            gone = notice("", line(f"{name} is deleted. The GM has its export."))
            await turn.out.public(gone, Layout(), interaction.channel_id or 0, whole=True)

    warning = line("Every sheet and the whole journal will go. You get an export first, and it will be the only copy.")
    await turn.out.private(
        notice(f"Delete {name}?", warning, tone=Tone.OUT, choices=[turn.question("Delete it", confirmed)]), Layout()
    )


async def restore(turn: Turn, file: discord.Attachment) -> None:
    try:
        name = await _name_for_gm(turn, "restore over this campaign")
    except NoCampaign:
        require_manager(turn.interaction, "restore a campaign here")
        await _put(turn, await _read(file), None)
        return
    incoming = (await _read(file)).game(turn.ticket.user)

    async def confirmed(interaction: Interaction, _picked: str) -> None:
        async with answering(interaction) as turn:
            copy = await _read(file)  # again, so that no question holds a campaign in memory
            await _put(turn, copy, await export(turn, "restore over this campaign"))

    warning = line(
        f"The file holds {incoming.campaign.name}, up to entry {incoming.number - 1}. You get an export first."
    )
    await turn.out.private(
        notice(f"Replace {name}?", warning, tone=Tone.OUT, choices=[turn.question("Replace it", confirmed)]), Layout()
    )


async def _read(file: discord.Attachment) -> Snapshot:
    campaign_file.require_small(file.size)
    return await asyncio.to_thread(campaign_file.read, await file.read())


async def _put(turn: Turn, copy: Snapshot, replacing: Identity | None) -> None:
    due = await archive.restore(turn.client.database, turn.ticket, copy, replacing)
    turn.out.saved = True
    if due is not None:
        turn.client.wake_by(due)
    await turn.run(Bound(campaigns.resume, "is restored"), writes=False)


async def own_campaigns(interaction: Interaction) -> dict[str, int]:
    """Return the channels of the user's campaigns in this server, and of any whose channel is gone, by name."""
    guild = interaction.guild
    found: dict[str, int] = {}
    for channel, campaign in (await archive.in_guild(interaction.client.database, interaction.guild_id or 0)).items():
        orphan = guild is not None and guild.get_channel(channel) is None and interaction.permissions.administrator
        if campaign.gm == interaction.user.id or orphan:
            found[campaign.name if campaign.name not in found else f"{campaign.name} {len(found) + 1}"] = channel
    return found


async def move(turn: Turn, name: str) -> None:
    require_manager(turn.interaction, "move a campaign here")
    mine = await own_campaigns(turn.interaction)
    channel = mine[
        match(name, list(mine), "campaign of yours", hint="" if mine else "You are GM of none in this server.")
    ]
    await archive.move(turn.client.database, channel, turn.ticket.channel)
    turn.out.saved = True
    await turn.run(Bound(campaigns.resume, "has moved here"), writes=False)


async def gm_has_left(turn: Turn) -> bool:
    """Say whether someone who manages the channel may name a GM, because the old one is no longer in the server."""
    guild = turn.interaction.guild
    gm = (await turn.client.store.look(turn.ticket, lambda game: game.campaign.gm)).reply
    if not guild or not gm or gm == turn.ticket.user or not turn.interaction.permissions.manage_channels:
        return False
    try:
        await guild.fetch_member(gm)
    except discord.NotFound:
        return True
    return False
