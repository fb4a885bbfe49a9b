"""Sending what was saved but not shown, once Discord is back or the bot is."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from sidespeak.delivery.background_task import Alarm, now
from sidespeak.delivery.client import Client
from sidespeak.delivery.destinations import Routes
from sidespeak.delivery.posters import Unasked, age
from sidespeak.delivery.sending import Sender
from sidespeak.messages import outbox, stale_messages
from sidespeak.messages.announcement import Bulletin
from sidespeak.messages.outbox import Mail
from sidespeak.storage.engines import StorageError
from sidespeak.storage.message_index import HOLD, Debt
from sidespeak.storage.store import NoCampaign, Ticket
from sidespeak_rules import Game
from sidespeak_rules.state.journal import Entry

log = logging.getLogger(__name__)
FIRST_PAUSE, LONGEST_PAUSE = 2, 60
_LONGEST_SLEEP = 6 * 3600
_GIVEN_UP_AFTER = timedelta(days=7)


class Postman:
    def __init__(self, client: Client, serves: Callable[[int], bool]) -> None:
        self._client, self._serves, self.alarm = client, serves, Alarm(client, self._round)
        self._visiting: set[int] = set()  # campaigns

    def come_again(self, waited: float) -> None:
        self.alarm.wake_by(now() + min(max(FIRST_PAUSE, int(waited / 2)), LONGEST_PAUSE))

    async def _round(self) -> None:
        self.alarm.wake_by(now() + _LONGEST_SLEEP)  # for what another process left as it died
        try:
            debts = await self._client.postbook.debts()
        except StorageError as error:
            log.error("Looking for unsent messages failed, and will be tried again. %s", error)
            self.alarm.wake_by(now() + LONGEST_PAUSE)
            return
        due: dict[int, list[Debt]] = {}
        for debt in debts:
            # A press in a direct message comes to shard 0, whichever server its campaign is in.
            if not self._serves(debt.guild) and (debt.campaign, debt.number) not in self._client.postbook.left_here:
                continue
            if debt.held_until > now() or (debt.campaign, debt.number) in self._client.postbook.sending:
                self.alarm.wake_by(max(debt.held_until, now() + FIRST_PAUSE))
            else:
                due.setdefault(debt.campaign, []).append(debt)
        await asyncio.gather(*map(self._visit, due.values()))

    async def _visit(self, debts: Sequence[Debt]) -> None:
        """Send one campaign's, in the order that they were played."""
        campaign, postbook = debts[0].campaign, self._client.postbook
        if campaign in self._visiting:
            self.come_again(0)
            return
        self._visiting.add(campaign)
        try:
            for debt in debts:
                try:
                    if not self._client.stopping and (packed := await postbook.take(debt, now())):
                        await self._send(debt, outbox.unpacked(packed))
                    else:
                        self.alarm.wake_by(now() + LONGEST_PAUSE)
                except (StorageError, NoCampaign) as error:
                    log.warning("Entry %s in channel %s could not be shown yet. %s", debt.number, debt.channel, error)
                    self.alarm.wake_by(now() + HOLD)
                except Exception:  # it would fail the same way for ever
                    log.exception("Entry %s in channel %s could not be shown", debt.number, debt.channel)
                    postbook.note_unsent(campaign, debt.number, None)
                    self.come_again(0)
        finally:
            self._visiting.discard(campaign)

    async def _send(self, debt: Debt, mail: Mail) -> None:
        def read(game: Game) -> tuple[Bulletin, Entry | None]:
            return Bulletin(game.table(0, now=now())), next(game.keeper.entries(debt.number, debt.number), None)

        client = self._client
        visit = await client.store.look(Ticket(debt.guild, debt.channel, 0, 0, now()), read)
        if visit.campaign != debt.campaign or not visit.reply:  # it has just moved
            raise NoCampaign
        bulletin, entry = visit.reply
        mail.origin = replace(mail.origin, home=debt.channel)
        routes = Routes(client, visit, bulletin, debt.guild, mail.origin)
        sender = Sender(routes, mail, Unasked(client, mail.origin), debt=debt.number, late=True)
        async with sender.answering_for_it():
            places = await routes.locate([*mail.closed, *(key for parcel in mail.parcels for key in parcel.cards)])
            stale_messages.catch_up(mail, bulletin, entry, {key: place.channel for key, place in places.items()})
            await sender.post()
            await sender.call()
            await sender.keep_up()
            if not mail.is_empty and age(mail.origin) > _GIVEN_UP_AFTER:
                log.error("Entry %s in channel %s is given up: Discord has not taken it", debt.number, debt.channel)
                sender.mail = Mail(mail.origin, mail.number)
