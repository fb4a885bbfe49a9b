"""After an action: how its interaction is answered, and in which order everyone else is told."""

from contextlib import suppress

import discord

from sidespeak.delivery import permissions
from sidespeak.delivery.destinations import Destinations
from sidespeak.delivery.interaction_reply import InteractionReply
from sidespeak.delivery.retries import DiscordUnreachable, or_later
from sidespeak.delivery.sending import Sender
from sidespeak.errors import Explained
from sidespeak.messages import outbox
from sidespeak.messages.outbox import Outbox
from sidespeak.storage.message_index import Place
from sidespeak.ui.panel import Panel, Person, Tone, aside, line, notice
from sidespeak_rules.state.scene import Scene

_UNCONFIRMED = "Discord never confirmed that message, so the table is not told. If it did arrive, delete it."


class ActionReply:
    def __init__(self, destinations: Destinations, out: InteractionReply, mail: Outbox, outbox_id: int | None) -> None:
        self.destinations, self.out, self.announcement = destinations, out, destinations.announcement
        self.sender = Sender(destinations, mail, out, outbox_id=outbox_id)

    async def answer(self, pressed: int | None) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date, and last the boards."""
        out, sender = self.out, self.sender
        out.discreet = self.announcement.discreet
        async with sender.answering_for_it():
            with or_later():
                await self._answer(pressed)
            await sender.call()
            await out.acknowledge()
            await sender.keep_up()
        if not sender.is_owed and (sender.mail.messages or sender.mail.new_boards):
            raise Explained("Discord did not take that message. Try again.")
        for user in sender.unreached:
            advice = line("I could not send ", Person(user), " a direct message. Their /status has it.")
            await self._whisper(notice("", advice, tone=Tone.OFFER))
        if out.shut_out and self.destinations.table.private_thread:
            await self._whisper(permissions.NOT_IN_THE_THREAD)
        elif refusal := out.shut_out or next(iter(sender.refused), None):
            await self._whisper(permissions.refused(refusal))

    async def _answer(self, pressed: int | None) -> None:
        if self.sender.mail.quiet:
            undone = map(line, [*self.announcement.secrets(), *self.announcement.sentences()])
            await self._whisper(notice("", *undone, aside(_UNCONFIRMED)))
        else:
            await self._answer_and_post(pressed)
        mail = self.sender.mail
        if self.out.unheard and mail.receipt and self.destinations.transaction.saved:
            mail.calls.append(mail.receipt)
        mail.receipt = None

    async def _answer_and_post(self, pressed: int | None) -> None:
        destinations, sender, out = self.destinations, self.sender, self.out
        venue = await destinations.channel(outbox.for_news(self.announcement, destinations.origin))
        drawn = pressed if pressed and await self._redraw_pressed(pressed) else None
        if drawn != pressed or venue is None:
            sender.mail = outbox.for_action(
                self.announcement, destinations.origin, in_place=drawn, reached=venue is not None
            )
        mail, planned = sender.mail, list(sender.mail.messages)
        afterwards = await self._tell_the_user(mail, venue, in_place=bool(drawn))
        await sender.post()
        if any(pending.pages_sent for pending in planned if pending.to.channel == out.channel):
            destinations.origin.token = ""  # the answer is accounted for
        if afterwards:
            await self._whisper(afterwards)

    async def _whisper(self, panel: Panel) -> None:
        await self.out.private(panel, self.destinations.layout)

    async def _redraw_pressed(self, key: int) -> bool:
        """Say whether the message that was pressed now shows that card. A direct message holds only a copy of one."""
        out, updater = self.out, self.sender.updater
        assert out.source
        with suppress(discord.HTTPException, DiscordUnreachable):
            if out.direct:
                if card := self.announcement.card(key, direct=True):
                    await out.redraw([card], self.destinations.layout)
                return card is not None
            place = Place(out.channel, out.source.id)
            bundle = await updater.bundle_at(place, [key])
            if key in bundle.cards:
                await out.redraw(bundle.panels(updater.layout), updater.layout)
                updater.sent[key] = place
                return True
        return False

    async def _tell_the_user(self, mail: Outbox, venue: int | None, *, in_place: bool) -> Panel | None:
        """Send what is for them alone, or return it if the public answer must come first."""
        announcement, out = self.announcement, self.out
        in_sight, public = venue == out.channel, bool(mail.messages or announcement.new_boards)
        # A private panel that has done its work would only repeat what is about to be posted under it.
        spent = (
            out.from_private and in_sight and not announcement.reply and bool(mail.messages) and not announcement.shows
        )
        hushed = not in_place and not spent and (announcement.discreet or out.from_private or not in_sight)
        private = announcement.reply or announcement.private(in_full=hushed, with_card=venue is None and not in_place)
        if not private:
            if spent:
                await out.dismiss()
            return None
        if public and not (announcement.reply or hushed or spent):
            return private
        await (out.replace if out.from_private else out.private)(private, self.destinations.layout)
        return None


async def clear_the_menu(destinations: Destinations, out: InteractionReply) -> None:
    """A menu keeps what was picked until its message is edited, and to pick that again would send nothing."""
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
    async with sender.answering_for_it():
        await sender.keep_up()
