"""Answers the interaction after an action, and decides in which order everyone else is told."""

from contextlib import suppress

import discord

from sidespeak.delivery import permissions
from sidespeak.delivery.interaction_reply import InteractionReply
from sidespeak.delivery.retries_and_limits import DiscordUnreachable, retry_later_on_failure
from sidespeak.delivery.sending.destinations import Destinations
from sidespeak.delivery.sending.sender import Sender
from sidespeak.errors import Explained
from sidespeak.messages.outbox import Outbox, news_address, plan_outbox
from sidespeak.storage.message_index import Place
from sidespeak.ui.panel import Panel, Person, Tone, aside, line, notice
from sidespeak_rules.state.scene import Scene

_UNCONFIRMED = "Discord never confirmed that message, so the table is not told. If it did arrive, delete it."


class ActionReply:
    """Sends the result of one request, using its interaction for the messages that it can."""

    def __init__(
        self, destinations: Destinations, out: InteractionReply, outbox: Outbox, outbox_id: int | None
    ) -> None:
        self.destinations, self.out, self.announcement = destinations, out, destinations.announcement
        self.sender = Sender(destinations, outbox, out, outbox_id=outbox_id)

    async def answer(self, pressed: int | None) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date, and last the boards."""
        out, sender = self.out, self.sender
        out.secret_options = self.announcement.secret_options
        async with sender.tracking_progress():
            with retry_later_on_failure():
                await self._answer(pressed)
            await sender.notify()
            await out.acknowledge()
            await sender.update_cards_and_boards()
        if not sender.is_stored and (sender.outbox.messages or sender.outbox.new_boards):
            raise Explained("Discord did not take that message. Try again.")
        for user in sender.unreached:
            advice = line("I could not send ", Person(user), " a direct message. Their /status has it.")
            await self._send_private(notice("", advice, tone=Tone.OFFER))
        if out.no_access and self.destinations.table.private_thread:
            await self._send_private(permissions.NOT_IN_THE_THREAD)
        elif refusal := out.no_access or next(iter(sender.refused), None):
            await self._send_private(permissions.refused(refusal))

    async def _answer(self, pressed: int | None) -> None:
        """Send the reply and the public messages. If the user missed their reply, queue it as a direct message."""
        if self.sender.outbox.quiet:
            undone = map(line, [*self.announcement.secrets(), *self.announcement.sentences()])
            await self._send_private(notice("", *undone, aside(_UNCONFIRMED)))
        else:
            await self._answer_and_post(pressed)
        outbox = self.sender.outbox
        if self.out.private_failed and outbox.receipt and self.destinations.transaction.saved:
            outbox.calls.append(outbox.receipt)
        outbox.receipt = None

    async def _answer_and_post(self, pressed: int | None) -> None:
        """Redraw the pressed card, reply to the user, and post the public messages.

        The outbox is planned again if that card could not be redrawn, or if the news has no channel to go to.
        """
        destinations, sender, out = self.destinations, self.sender, self.out
        news_channel = await destinations.channel(news_address(self.announcement, destinations.origin))
        drawn = pressed if pressed and await self._redraw_pressed(pressed) else None
        if drawn != pressed or news_channel is None:
            sender.outbox = plan_outbox(
                self.announcement, destinations.origin, in_place=drawn, reached=news_channel is not None
            )
        outbox, planned = sender.outbox, list(sender.outbox.messages)
        afterwards = await self._tell_the_user(outbox, news_channel, in_place=bool(drawn))
        await sender.post()
        if any(pending.pages_sent for pending in planned if pending.to.channel == out.channel):
            destinations.origin.token = ""  # the answer is accounted for
        if afterwards:
            await self._send_private(afterwards)

    async def _send_private(self, panel: Panel) -> None:
        await self.out.private(panel, self.destinations.layout)

    async def _redraw_pressed(self, key: int) -> bool:
        """Redraw the card whose button was pressed, and say whether its message now shows it.

        A direct message holds only a copy of a card.
        """
        out, updater = self.out, self.sender.updater
        assert out.source
        with suppress(discord.HTTPException, DiscordUnreachable):
            if out.direct:
                if card := self.announcement.card(key, direct=True):
                    await out.redraw([card], self.destinations.layout)
                return card is not None
            place = Place(out.channel, out.source.id)
            content = await updater.content_at(place, [key])
            if key in content.cards:
                await out.redraw(content.panels(updater.layout), updater.layout)
                updater.sent[key] = place
                return True
        return False

    async def _tell_the_user(self, outbox: Outbox, news_channel: int | None, *, in_place: bool) -> Panel | None:
        """Send what is for the user alone, or return it if the public answer must come first."""
        announcement, out = self.announcement, self.out
        in_sight, public = news_channel == out.channel, bool(outbox.messages or announcement.new_boards)
        # A private panel that has done its work would only repeat what is about to be posted under it.
        redundant = (
            out.from_private
            and in_sight
            and not announcement.reply
            and bool(outbox.messages)
            and not announcement.shows
        )
        in_full = not in_place and not redundant and (announcement.secret_options or out.from_private or not in_sight)
        private = announcement.reply or announcement.private(
            in_full=in_full, with_card=news_channel is None and not in_place
        )
        if not private:
            if redundant:
                await out.dismiss()
            return None
        if public and not (announcement.reply or in_full or redundant):
            return private
        await (out.replace if out.from_private else out.private)(private, self.destinations.layout)
        return None


async def clear_the_menu(destinations: Destinations, out: InteractionReply) -> None:
    """Redraw the message whose menu was used, so that the menu shows nothing as picked.

    A menu keeps what was picked until its message is edited, and picking the same item again would send nothing.
    """
    assert out.source
    client, documents, message = destinations.client, destinations.transaction.documents, out.source.id
    held = (
        []
        if out.from_private or out.direct
        else await client.message_index.shown_in(destinations.transaction.campaign, message)
    )
    if not held:
        await out.draw_again()
        return
    if shown := client.boards.get(message):
        client.boards[message] = shown._replace(words=0)
    in_play = {key for key in held if documents.holds(key)}
    boards = in_play & {*documents.ids(Scene)}
    sender = Sender(
        destinations, Outbox(destinations.origin, documents.number, outdated=in_play - boards, old_boards=boards), out
    )
    async with sender.tracking_progress():
        await sender.update_cards_and_boards()
