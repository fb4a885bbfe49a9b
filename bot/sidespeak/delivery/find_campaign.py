"""Finds which campaign an interaction is for."""

from dataclasses import replace

import discord

from sidespeak.delivery.client import Interaction
from sidespeak.storage import whole_campaigns
from sidespeak.storage.store import Caller

NOWHERE = 0  # the id of no server and no channel, where no campaign is ever found


def installed_here(interaction: Interaction) -> bool:
    """Say whether the bot is installed in this server, and not only on the user's account.

    Someone who has added the app to their own account can use it in servers that never let it in.
    """
    return interaction.is_guild_integration() or not interaction.is_user_integration()


def identify(interaction: Interaction) -> Caller:
    """Return who is asking and where, without reading the database.

    A thread belongs to its channel's campaign. A channel's own parent is only a category, and is ignored.
    """
    channel = interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    home = thread.parent_id if thread else interaction.channel_id
    return Caller(
        guild=NOWHERE if interaction.guild_id is None else interaction.guild_id,
        channel=home if home and installed_here(interaction) else NOWHERE,
        user=interaction.user.id,
        stamp=interaction.id,
        now=int(discord.utils.utcnow().timestamp()),
        private_thread=thread.id if thread and thread.is_private() else None,
        open_thread=thread.id if thread and not thread.is_private() else None,
    )


def in_a_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


def in_a_forum_post(interaction: Interaction) -> bool:
    """Say whether an interaction comes from a forum's post, in a server where the bot is installed."""
    thread = interaction.channel
    in_a_forum = isinstance(thread, discord.Thread) and isinstance(thread.parent, discord.ForumChannel)
    return in_a_forum and installed_here(interaction)


def forum_post_caller(interaction: Interaction) -> Caller:
    """Return the caller for a forum's post that has its own campaign, and so counts as a channel."""
    return replace(identify(interaction), channel=interaction.channel_id or NOWHERE, open_thread=None)


async def find_caller(interaction: Interaction) -> Caller:
    """Return the caller, with the channel of the campaign that the interaction is for.

    A forum's post counts as a channel of its own, unless it has no campaign and its forum has one.
    """
    caller = identify(interaction)
    if not in_a_forum_post(interaction):
        return caller
    own = forum_post_caller(interaction)
    taken = await whole_campaigns.occupied(interaction.client.database, [own.channel, caller.channel])
    return caller if taken == {caller.channel} else own
