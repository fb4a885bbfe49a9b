"""Looking after a whole campaign: export, restore, move and delete. Whatever destroys one asks first."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from sidespeak.cards.layout import Layout
from sidespeak.files import campaign as campaign_file
from sidespeak.interact import outbox
from sidespeak.interact.client import Answer, Interaction
from sidespeak.interact.path import Bound, Turn, answering
from sidespeak.storage import archive
from sidespeak.storage.archive import Identity, Snapshot
from sidespeak.storage.store import NoCampaign
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.moves import campaigns
from sidespeak_rules.names import match
from sidespeak_rules.panel import Panel, Tone, line, notice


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


async def _ask(turn: Turn, title: str, warning: str, label: str, confirmed: Answer) -> None:
    """Ask, with an export to save first: a private message is gone once Discord is reloaded."""
    rows = line(warning), line("Save the export below before you press.")
    await turn.out.private(notice(title, *rows, tone=Tone.OUT, choices=[turn.question(label, confirmed)]), Layout())
    await export(turn)


@asynccontextmanager
async def _retiring(turn: Turn, channel: int) -> AsyncIterator[None]:
    """Once a campaign has left a channel, take the buttons off the cards that it left there."""
    client = turn.client
    looked = await client.store.look(replace(turn.ticket, channel=channel), lambda _game: None)
    places = await client.places.find(looked.campaign, looked.shelf.stored.keys())
    yield
    turn.out.saved = True
    for place in places.values():
        with suppress(discord.HTTPException):
            await outbox.edit(client, place, Panel("", subtitle="This is no longer in play here."), Layout())


async def delete(turn: Turn) -> None:
    name = await _name_for_gm(turn, "delete the campaign")

    async def confirmed(interaction: Interaction, _picked: str) -> None:
        async with answering(interaction) as turn:
            # The export goes first: if it can't be sent, nothing is deleted.
            identity = await export(turn, "delete the campaign")
            async with _retiring(turn, turn.ticket.channel):
                await archive.destroy(turn.client.database, turn.ticket.channel, identity)
            gone = notice("", line(f"{name} is deleted. The GM has its export."))
            await turn.out.public(gone, Layout(), interaction.channel_id or 0, whole=True)

    await _ask(turn, f"Delete {name}?", "Every sheet and the whole journal will go.", "Delete it", confirmed)


async def restore(turn: Turn, file: discord.Attachment) -> None:
    try:
        name = await _name_for_gm(turn, "restore over this campaign")
    except NoCampaign:
        require_manager(turn.interaction, "restore a campaign here")
        await _resume(turn, await archive.restore(turn.client.database, turn.ticket, await _read(file)))
        return
    incoming = (await _read(file)).game(turn.ticket.user)

    async def confirmed(interaction: Interaction, _picked: str) -> None:
        async with answering(interaction) as turn:
            copy = await _read(file)  # again, so that no question holds a campaign in memory
            identity = await export(turn, "restore over this campaign")
            async with _retiring(turn, turn.ticket.channel):
                due = await archive.restore(turn.client.database, turn.ticket, copy, identity)
            await _resume(turn, due)

    warning = f"The file holds {incoming.campaign.name}, up to entry {incoming.number - 1}."
    await _ask(turn, f"Replace {name}?", warning, "Replace it", confirmed)


async def _read(file: discord.Attachment) -> Snapshot:
    campaign_file.require_small(file.size)
    return await asyncio.to_thread(campaign_file.read, await file.read())


async def _resume(turn: Turn, due: int | None, how: str = "is restored") -> None:
    turn.out.saved = True
    if due is not None:
        turn.client.wake_by(due)
    await turn.run(Bound(campaigns.resume, how), writes=False)


async def _is_gone(fetching: Awaitable[object]) -> bool:
    try:
        await fetching
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return False


async def own_campaigns(interaction: Interaction) -> dict[str, int]:
    """Return the channels of the user's campaigns in this server, and of any whose channel is gone, by name."""
    client = interaction.client
    found: dict[str, int] = {}
    for channel, campaign in (await archive.in_guild(client.database, interaction.guild_id or 0)).items():
        may_adopt = interaction.permissions.administrator and client.get_channel(channel) is None
        if campaign.gm == interaction.user.id or (may_adopt and await _is_gone(client.fetch_channel(channel))):
            found[campaign.name if campaign.name not in found else f"{campaign.name} {len(found) + 1}"] = channel
    return found


async def move(turn: Turn, name: str) -> None:
    require_manager(turn.interaction, "move a campaign here")
    mine = await own_campaigns(turn.interaction)
    channel = mine[
        match(name, list(mine), "campaign of yours", hint="" if mine else "You are GM of none in this server.")
    ]
    async with _retiring(turn, channel):
        await archive.move(turn.client.database, channel, turn.ticket.channel)
    await _resume(turn, None, "has moved here")


async def gm_has_left(turn: Turn) -> bool:
    """Say whether someone who manages the channel may name a GM, because the old one is no longer in the server."""
    guild = turn.interaction.guild
    gm = (await turn.client.store.look(turn.ticket, lambda game: game.campaign.gm)).reply
    if not guild or not gm or gm == turn.ticket.user or not turn.interaction.permissions.manage_channels:
        return False
    return await _is_gone(guild.fetch_member(gm))
