"""Sending what was saved but not shown, once Discord is back or the bot is."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from sidespeak.delivery.background_task import BackgroundTask, now
from sidespeak.delivery.client import Client
from sidespeak.delivery.destinations import Destinations
from sidespeak.delivery.posters import ChannelPoster, age
from sidespeak.delivery.sending import Sender
from sidespeak.messages import outbox, stale_messages
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.outbox import Outbox
from sidespeak.storage.engines import StorageError
from sidespeak.storage.message_index import HOLD, OutboxRow
from sidespeak.storage.store import Caller, NoCampaign
from sidespeak_rules import Game
from sidespeak_rules.state.journal import Entry

log = logging.getLogger(__name__)
FIRST_PAUSE, LONGEST_PAUSE = 2, 60
_LONGEST_SLEEP = 6 * 3600
_GIVEN_UP_AFTER = timedelta(days=7)


class Resender:
    def __init__(self, client: Client, serves: Callable[[int], bool]) -> None:
        self._client, self._serves, self.alarm = client, serves, BackgroundTask(client, self._round)
        self._visiting: set[int] = set()  # campaigns

    def come_again(self, waited: float) -> None:
        self.alarm.wake_by(now() + min(max(FIRST_PAUSE, int(waited / 2)), LONGEST_PAUSE))

    async def _round(self) -> None:
        self.alarm.wake_by(now() + _LONGEST_SLEEP)  # for what another process left as it died
        try:
            debts = await self._client.message_index.debts()
        except StorageError as error:
            log.error("Looking for unsent messages failed, and will be tried again. %s", error)
            self.alarm.wake_by(now() + LONGEST_PAUSE)
            return
        due: dict[int, list[OutboxRow]] = {}
        for outbox_id in debts:
            # A press in a direct message comes to shard 0, whichever server its campaign is in.
            if (
                not self._serves(outbox_id.guild)
                and (outbox_id.campaign, outbox_id.number) not in self._client.message_index.left_here
            ):
                continue
            if (
                outbox_id.held_until > now()
                or (outbox_id.campaign, outbox_id.number) in self._client.message_index.sending
            ):
                self.alarm.wake_by(max(outbox_id.held_until, now() + FIRST_PAUSE))
            else:
                due.setdefault(outbox_id.campaign, []).append(outbox_id)
        await asyncio.gather(*map(self._visit, due.values()))

    async def _visit(self, debts: Sequence[OutboxRow]) -> None:
        """Send one campaign's, in the order that they were played."""
        campaign, message_index = debts[0].campaign, self._client.message_index
        if campaign in self._visiting:
            self.come_again(0)
            return
        self._visiting.add(campaign)
        try:
            for outbox_id in debts:
                try:
                    if not self._client.stopping and (packed := await message_index.take(outbox_id, now())):
                        await self._send(outbox_id, outbox.unpacked(packed))
                    else:
                        self.alarm.wake_by(now() + LONGEST_PAUSE)
                except (StorageError, NoCampaign) as error:
                    log.warning(
                        "Entry %s in channel %s could not be shown yet. %s", outbox_id.number, outbox_id.channel, error
                    )
                    self.alarm.wake_by(now() + HOLD)
                except Exception:  # it would fail the same way for ever
                    log.exception("Entry %s in channel %s could not be shown", outbox_id.number, outbox_id.channel)
                    message_index.note_unsent(campaign, outbox_id.number, None)
                    self.come_again(0)
        finally:
            self._visiting.discard(campaign)

    async def _send(self, outbox_id: OutboxRow, mail: Outbox) -> None:
        def read(game: Game) -> tuple[Announcement, Entry | None]:
            return Announcement(game.table(0, now=now())), next(
                game.store.entries(outbox_id.number, outbox_id.number), None
            )

        client = self._client
        transaction = await client.store.look(Caller(outbox_id.guild, outbox_id.channel, 0, 0, now()), read)
        if transaction.campaign != outbox_id.campaign or not transaction.reply:  # it has just moved
            raise NoCampaign
        announcement, entry = transaction.reply
        mail.origin = replace(mail.origin, home=outbox_id.channel)
        destinations = Destinations(client, transaction, announcement, outbox_id.guild, mail.origin)
        sender = Sender(destinations, mail, ChannelPoster(client, mail.origin), outbox_id=outbox_id.number, late=True)
        async with sender.answering_for_it():
            places = await destinations.locate(
                [*mail.closed, *(key for pending in mail.messages for key in pending.cards)]
            )
            stale_messages.catch_up(mail, announcement, entry, {key: place.channel for key, place in places.items()})
            await sender.post()
            await sender.call()
            await sender.keep_up()
            if not mail.is_empty and age(mail.origin) > _GIVEN_UP_AFTER:
                log.error(
                    "Entry %s in channel %s is given up: Discord has not taken it", outbox_id.number, outbox_id.channel
                )
                sender.mail = Outbox(mail.origin, mail.number)
