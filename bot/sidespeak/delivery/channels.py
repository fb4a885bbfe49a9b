"""Checks where a campaign may post: its channel, that channel's threads, and direct messages to the server's members.

Ids in saved state prove nothing, since a campaign can be moved, restored elsewhere, or restored from an edited file.
"""

from dataclasses import dataclass

import discord

from sidespeak.delivery.client import Client
from sidespeak.delivery.request_retries import with_retries
from sidespeak.errors import Explained


@dataclass(frozen=True)
class CampaignChannels:
    """Asks Discord about the threads and members that belong to one campaign's channel."""

    client: Client
    home: int  # the campaign's own channel

    async def _channel(self, key: int) -> discord.abc.GuildChannel | discord.Thread | None:
        try:
            channel = self.client.get_channel(key) or await with_retries(lambda: self.client.fetch_channel(key))
        except (discord.NotFound, discord.Forbidden):
            return None
        return channel if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else None

    async def has_thread(self, key: int, *, private: bool) -> bool:
        thread = await self._channel(key)
        return isinstance(thread, discord.Thread) and thread.parent_id == self.home and thread.is_private() == private

    @property
    def is_a_forum(self) -> bool:
        return isinstance(self.client.get_channel(self.home), discord.ForumChannel)

    async def member(self, user: int) -> discord.Member | None:
        home = await self._channel(self.home)
        try:
            return await with_retries(lambda: home.guild.fetch_member(user)) if home else None
        except discord.NotFound:
            return None

    async def admit(self, user: int) -> int:
        """Return the id of the campaign's server, or refuse if the user is no longer in it.

        This is for a button that is pressed in a direct message.
        """
        member = await self.member(user)
        if not member:
            raise Explained(
                "That campaign's channel is gone, or you have left its server. There, /status has your cards."
            )
        return member.guild.id
