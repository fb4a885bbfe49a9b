"""Checks of Discord's side: the application, and what it may do in each campaign's channel."""

from collections.abc import Sequence
from functools import partial

import discord

from sidespeak.config import Config
from sidespeak.delivery import permissions
from sidespeak.delivery.background import startup_sync
from sidespeak.delivery.client import Client
from sidespeak.delivery.retries_and_limits import with_retries
from sidespeak.doctor.report import Report
from sidespeak.english import count
from sidespeak.handlers import command_list
from sidespeak.ui import emoji_ids

_FEW_CONNECTIONS, _SERVERS_TO_A_SHARD = 100, 2500
_MOVE = "Its GM can use /campaign move in another channel."


async def check(report: Report, client: Client, config: Config) -> None:
    """Check the application's settings, connection allowance, commands and emoji."""
    application = client.application
    assert application
    report.ok(f"The token is {client.user}'s.")
    if application.interactions_endpoint_url:
        report.problem(
            "The application has an Interactions Endpoint URL, so no command would reach this bot.",
            "Clear it in the Developer Portal, under General Information.",
        )
    if application.bot_require_code_grant:
        report.problem(
            "The invite link can't add the bot to a server.",
            "Turn off Requires OAuth2 Code Grant in the Developer Portal, under Bot.",
        )
    if application.approximate_guild_count > _SERVERS_TO_A_SHARD * (config.shard_count or 1):
        report.problem("It is in too many servers for its shards.", "Raise SHARD_COUNT to one for each 2,500 servers.")
    try:
        await _check_connections(report, client)
        await _check_commands_and_emoji(report, client)
    except discord.HTTPException as error:
        report.problem(f"Discord would not describe the application: {error}.", "Check it in the Developer Portal.")


async def _check_connections(report: Report, client: Client) -> None:
    """Report how many more times Discord will let the bot connect today."""
    _, _, limit = await with_retries(client.http.get_bot_gateway)
    finding = f"It may connect {limit['remaining']} more times today, of {limit['total']}."
    if limit["remaining"] < _FEW_CONNECTIONS:
        report.problem(finding, "Stop whatever keeps restarting it: at none, Discord resets the token.")
    else:
        report.ok(finding)


async def _check_commands_and_emoji(report: Report, client: Client) -> None:
    registered = await with_retries(client.tree.fetch_commands)
    startup_sync.learn_commands(client, registered)
    if {each.name for each in registered} == {each.name for each in command_list.registered()}:
        report.ok(f"Its {len(registered)} commands are registered.")
    else:
        report.note("Its commands are not this version's yet: sidespeak run registers them.")
    await startup_sync.learn_emoji(client)
    if missing := len(emoji_ids.EMOJI) - len(client.discord_ids.emoji):
        report.note(f"It lacks {missing} of its emoji, so dice are text: sidespeak run uploads them.")
    else:
        report.ok("It has all its emoji.")


async def check_channels(report: Report, client: Client, campaigns: Sequence[tuple[int, int]]) -> None:
    """Check the bot's permissions in each campaign's channel, given the ids of its server and channel."""
    if campaigns:
        report.heading(f"The channels of {count(len(campaigns), 'campaign')}")
    left = []
    for guild in dict.fromkeys(guild for guild, _ in campaigns):
        channels = [channel for server, channel in campaigns if server == guild]
        try:
            await with_retries(partial(client.fetch_guild, guild))
        except (discord.NotFound, discord.Forbidden):
            left.append((guild, len(channels)))
            continue
        for channel in channels:
            await check_permissions(report, client, guild, channel, if_gone=_MOVE)
    if left:
        report.heading("Servers that the bot has left")
    for guild, held in left:
        report.problem(
            f"The bot is not in server {guild}, and still stores {count(held, 'campaign')} from it.",
            f"Add it again with the link from sidespeak invite, or run: sidespeak forget --server {guild}",
        )


async def check_permissions(report: Report, client: Client, server: int, channel_id: int, *, if_gone: str) -> None:
    """Check the bot's permissions in one channel. `if_gone` is the advice if that has been deleted."""
    assert client.user
    user = client.user.id
    try:
        guild = await with_retries(lambda: client.fetch_guild(server))
        me = await with_retries(lambda: guild.fetch_member(user))
    except (discord.NotFound, discord.Forbidden):
        report.problem(
            f"The bot is not in server {server}, of channel {channel_id}.",
            "Add it with the link from sidespeak invite.",
        )
        return
    try:
        channel = await with_retries(lambda: guild.fetch_channel(channel_id))
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        governing = await with_retries(lambda: guild.fetch_channel(parent)) if parent else channel
    except discord.NotFound:
        report.problem(f"Channel {channel_id} in {guild.name} is gone.", if_gone)
        return
    except discord.Forbidden:
        report.problem(
            f"Channel {channel_id} in {guild.name} is hidden from the bot: it lacks View Channel.", permissions.HOW
        )
        return
    name = f"#{channel.name} in {guild.name}"
    lacking = permissions.lacking(governing.permissions_for(me), in_a_forum=isinstance(governing, discord.ForumChannel))
    for need in lacking:
        report.problem(f"{name} lacks {need.name}. Without it, {need.without}.", permissions.HOW)
    if not lacking:
        report.ok(f"{name} allows all that the bot needs.")
