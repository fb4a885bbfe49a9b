"""Looking after a whole campaign: export, restore, move and delete. Whatever destroys one asks first."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace

import discord

from sidespeak.cards.layout import Layout
from sidespeak.files import campaign as campaign_file
from sidespeak.files.download import Download
from sidespeak.delivery import outbox
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import Bound, Turn, answering
from sidespeak.storage import archive
from sidespeak.storage.archive import Identity, Snapshot
from sidespeak.storage.store import NoCampaign

log = logging.getLogger(__name__)
_UNKNOWN_CHANNEL, _UNKNOWN_MEMBER = 10003, 10007  # Discord's error codes


def require_manager(interaction: Interaction, to: str) -> None:
    if not interaction.permissions.manage_channels:
        raise Explained(f"It takes the Manage Channels permission to {to}. Ask someone who has it; they can name you GM.")


@dataclass(frozen=True)
class _Export:
    identity: Identity
    name: str
    files: list[Download]
    fault: str = ""  # why it would not bring the campaign back


def _write_and_read_back(identity: Identity, copy: Snapshot, limit: int) -> _Export:
    name, files = copy.game(user=0).campaign.name, []
    try:
        files = campaign_file.export(copy, name, limit)
        copy.documents.clear()  # so that they are not in memory twice
        campaign_file.read(files[0].content)
    except Refused as refused:
        log.error("The export of campaign %s would not restore: %s", identity.campaign, refused)
        return _Export(identity, name, files, str(refused))
    return _Export(identity, name, files)


async def _exported(turn: Turn, to: str) -> _Export:
    ticket, database = turn.ticket, turn.client.database
    await _require_gm(turn, to)  # before waiting in line
    async with database.bulk:
        identity, copy = await archive.snapshot(database, ticket.channel, lambda game: game.require_gm(to), ticket.user)
        return await asyncio.to_thread(_write_and_read_back, identity, copy, turn.interaction.filesize_limit)


async def _require_gm(turn: Turn, to: str) -> None:
    looked = await turn.client.store.look(turn.ticket, lambda game: game.require_gm(to))
    if looked.refusal:
        raise looked.refusal


async def _hand_over(turn: Turn, made: _Export) -> None:
    if not made.files:
        return
    main, *logs = made.files
    if made.fault:
        note = "The campaign, secrets included. It will not restore as it is: tell whoever hosts the bot."
    elif logs:
        note = "The campaign, secrets included. Save it: `/campaign restore` brings it back, less its oldest log."
    else:
        note = "The whole campaign, secrets included. Save it: `/campaign restore` brings it back."
    await turn.out.file(main, note)
    for at, earlier in enumerate(logs, start=1):
        await turn.out.file(earlier, f"The oldest log did not fit in that file. This is part {at} of {len(logs)}.")


async def export(turn: Turn) -> None:
    made = await _exported(turn, "export the campaign")
    if not made.files:
        raise Explained(made.fault)
    await _hand_over(turn, made)


async def _ask(turn: Turn, verb: str, to: str, warning: str, act: Callable[[Turn, _Export], Awaitable[None]]) -> None:
    """Ask before destroying a campaign, with an export to save first: a private message is gone after a reload."""
    made = await _exported(turn, to)
    campaign, name, warned = made.identity.campaign, made.name, bool(made.fault)

    async def confirmed(interaction: Interaction, _picked: str) -> None:
        async with answering(interaction) as turn:
            latest = await _exported(turn, to)
            if latest.identity.campaign != campaign:
                raise Explained(f"That question was about {name}, and another campaign is here now. Nothing was changed.")
            if latest.fault and not warned:
                raise Explained("The campaign's export would not restore, so nothing was changed. Run the command again.")
            await _hand_over(turn, latest)  # if it can't be sent, nothing is destroyed
            await act(turn, latest)

    label, advice = f"{verb} it", "Save the export below before you press."
    if warned:
        label, advice = f"{verb} it anyway", f"No export can bring {name} back. {made.fault}"
    question = notice(
        f"{verb} {name}?", line(warning), line(advice), tone=Tone.OUT, choices=[turn.question(label, confirmed)]
    )
    await turn.out.private(question, Layout())
    await _hand_over(turn, made)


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
    async def destroy(turn: Turn, made: _Export) -> None:
        async with _retiring(turn, turn.ticket.channel), turn.client.database.bulk:
            await archive.destroy(turn.client.database, turn.ticket.channel, made.identity)
        news = f"{made.name} is deleted." if made.fault else f"{made.name} is deleted. The GM has its export."
        await turn.out.public(notice("", line(news)), Layout(), turn.out.channel, whole=True)

    await _ask(turn, "Delete", "delete the campaign", "Every sheet and the whole journal will go.", destroy)


async def restore(turn: Turn, file: discord.Attachment) -> None:
    database, to = turn.client.database, "restore over this campaign"
    campaign_file.require_small(file.size)

    async def put(turn: Turn, replacing: Identity | None) -> int | None:
        async with database.bulk:
            return await archive.restore(database, turn.ticket, await _read(file), replacing)

    async def put_over(turn: Turn, made: _Export) -> None:
        async with _retiring(turn, turn.ticket.channel):
            due = await put(turn, made.identity)
        await _resume(turn, due)

    try:
        await _require_gm(turn, to)
    except NoCampaign:
        require_manager(turn.interaction, "restore a campaign here")
        await _resume(turn, await put(turn, None))
        return
    async with database.bulk:  # the file is read again later, so that no question holds a campaign in memory
        warning = _contents(await _read(file))
    await _ask(turn, "Replace", to, warning, put_over)


async def _read(file: discord.Attachment) -> Snapshot:
    return await asyncio.to_thread(campaign_file.read, await file.read())


def _contents(copy: Snapshot) -> str:
    return f"The file holds {copy.game(user=0).campaign.name}, up to entry {copy.version}."


async def _resume(turn: Turn, due: int | None, how: str = "is restored") -> None:
    turn.out.saved = True
    if due is not None:
        turn.client.wake_by(due)
    await turn.run(Bound(campaigns.resume, how), writes=False)


async def _is_gone(fetching: Awaitable[object], code: int) -> bool:
    """Discord also answers 404 about a server that the bot is not in, which says nothing of who or what is there."""
    try:
        await fetching
    except discord.HTTPException as error:
        return error.code == code
    return False


async def own_campaigns(interaction: Interaction) -> dict[str, int]:
    """Return the channels of the user's campaigns in this server, and of any whose channel is gone, by name."""
    client = interaction.client
    found: dict[str, int] = {}
    for channel, campaign in (await archive.in_guild(client.database, interaction.guild_id or 0)).items():
        may_adopt = interaction.permissions.administrator and client.get_channel(channel) is None
        if campaign.gm == interaction.user.id or (
            may_adopt and await _is_gone(client.fetch_channel(channel), _UNKNOWN_CHANNEL)
        ):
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
    return await _is_gone(guild.fetch_member(gm), _UNKNOWN_MEMBER)
