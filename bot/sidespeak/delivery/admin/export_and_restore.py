"""Sends a campaign's export to its GM, and receives one to restore. A large one goes in parts, one to a message."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile

import discord

from sidespeak.delivery.pipeline import Responder
from sidespeak.delivery.retries_and_limits import DiscordUnreachable
from sidespeak.english import series
from sidespeak.errors import Explained, in_words
from sidespeak.exports import file as export_file
from sidespeak.exports import parts as export_parts
from sidespeak.exports.parts import Part, Parts
from sidespeak.storage import uploaded_parts, whole_campaigns
from sidespeak.storage.database import Database
from sidespeak.storage.uploaded_parts import Progress, Upload
from sidespeak.storage.whole_campaigns import Identity, Snapshot
from sidespeak.ui.panel import Command, Panel, Tone, aside, line, notice
from sidespeak_rules import Game, Refused

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Export:
    """A campaign's export, written and ready to send."""

    identity: Identity
    name: str
    parts: Parts
    fault: str  # why it would not bring the campaign back, if it would not


@asynccontextmanager
async def exported(
    database: Database, channel: int, upload_limit: int, check: Callable[[Game], None]
) -> AsyncIterator[Export]:
    """Write a campaign's export, and read it back to check that it would restore.

    It waits in a temporary file, since sending it may be slow.
    """
    with TemporaryFile() as file:
        async with database.bulk:
            identity, copy = await whole_campaigns.snapshot(database, channel, check)
            name, fault = copy.name, ""
            await asyncio.to_thread(export_file.write, copy, file)
            del copy  # so that the campaign is not in memory twice
            try:
                await asyncio.to_thread(export_file.read_from, file)
            except Refused as refused:
                log.error("The export of campaign %s would not restore: %s", identity.campaign, refused)
                fault = in_words(refused)
        yield Export(identity, name, await asyncio.to_thread(Parts, file, name, upload_limit), fault)


async def send(responder: Responder, export: Export) -> None:
    """Send every part of an export to the user, and refuse if Discord does not take one."""
    total = export.parts.total
    for number in range(1, total + 1):
        try:
            await responder.out.file(await asyncio.to_thread(export.parts.file, number), _note(export, number))
        except (discord.HTTPException, DiscordUnreachable) as error:
            log.warning("An export of campaign %s could not be sent: %s", export.identity.campaign, error)
            what = "the export" if total == 1 else f"part {number} of the export's {total} parts"
            raise Explained(f"Discord did not accept {what}. Nothing was changed. Run the command again.") from error


def _note(export: Export, number: int) -> str:
    """Write the message that goes with one part of an export."""
    total = export.parts.total
    what = "the whole campaign" if total == 1 else f"part {number} of {total} of the campaign"
    if export.fault:
        advice = "It is faulty, and can't be restored. Tell whoever hosts the bot."
    elif total == 1:
        advice = "Save it. You can bring the campaign back with `/campaign restore`."
    else:
        advice = f"Save all {total} parts. You need every one to bring the campaign back with `/campaign restore`."
    return f"This is {what}, including its secrets. {advice}"


@dataclass(frozen=True)
class ReceivedFile:
    """An export that came as one file. It is fetched for each reading, so that no question holds it in memory."""

    attachment: discord.Attachment

    async def read(self) -> Snapshot:
        return await asyncio.to_thread(export_file.read, await self.attachment.read())

    async def discard(self) -> None:
        """Do nothing, since nothing was stored."""


@dataclass(frozen=True)
class ReceivedParts:
    """An export whose parts have all arrived."""

    database: Database
    upload: Upload
    total: int

    async def read(self) -> Snapshot:
        """Join the stored parts in order, and read them as one export."""
        with TemporaryFile() as file:
            for number in range(1, self.total + 1):
                content = await uploaded_parts.content(self.database, self.upload, number)
                if content is None:
                    raise Explained("I no longer have that export's parts, so nothing was changed. Send them again.")
                await asyncio.to_thread(file.write, content)
            return await asyncio.to_thread(export_file.read_from, file)

    async def discard(self) -> None:
        await uploaded_parts.discard(self.database, self.upload)


async def receive(responder: Responder, attachment: discord.Attachment) -> ReceivedFile | ReceivedParts | None:
    """Take a file that was sent to be restored. If more parts are needed, say which, and return nothing."""
    database, caller = responder.client.database, responder.caller
    async with database.bulk:
        content = await attachment.read()
        if not export_parts.is_part(content):
            return ReceivedFile(attachment)
        part = await asyncio.to_thread(export_parts.read, content)
        upload = Upload(caller.user, caller.channel, part.code)
        progress = await uploaded_parts.add(database, upload, part.number, part.content, caller.now)
    missing = [number for number in range(1, part.total + 1) if number not in progress.numbers]
    if not missing:
        return ReceivedParts(database, upload, part.total)
    await responder.out.private(_still_needed(part, missing, progress))
    return None


def _still_needed(part: Part, missing: list[int], progress: Progress) -> Panel:
    """Show that a part has arrived, and which parts are still missing."""
    needed = f"parts {series(missing)}. Send them here, in any order," if missing[1:] else f"part {missing[0]}. Send it"
    rows = [line(f"I still need {needed} with ", Command("/campaign restore"), ".")]
    if progress.other_exports:
        rows.append(
            line(
                f"You also sent parts of a different export, and I keep those apart. Look for the code {part.code} "
                f"in the file names, and not {series(progress.other_exports, 'or')}."
            )
        )
    rows.append(aside("Nothing changes until I have checked every part. Send the next one within a day."))
    title = f"I {'already had' if progress.repeated else 'have'} part {part.number} of {part.total}"
    return notice(title, *rows, tone=Tone.OFFER)
