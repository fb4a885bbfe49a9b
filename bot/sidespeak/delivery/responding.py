"""After an action: how its interaction is answered, and in which order everyone else is told."""

from contextlib import suppress

import discord

from sidespeak.delivery import permissions
from sidespeak.delivery.destinations import Routes
from sidespeak.delivery.interaction_reply import Outbox
from sidespeak.delivery.retries import Unreached, or_later
from sidespeak.delivery.sending import Sender
from sidespeak.errors import Explained
from sidespeak.messages import outbox
from sidespeak.messages.outbox import Mail
from sidespeak.storage.message_index import Place
from sidespeak.ui.panel import Panel, Person, Tone, aside, line, notice
from sidespeak_rules.state.scene import Scene

_UNCONFIRMED = "Discord never confirmed that message, so the table is not told. If it did arrive, delete it."


class Telling:
    def __init__(self, routes: Routes, out: Outbox, mail: Mail, debt: int | None) -> None:
        self.routes, self.out, self.bulletin = routes, out, routes.bulletin
        self.sender = Sender(routes, mail, out, debt=debt)

    async def answer(self, pressed: int | None) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date, and last the boards."""
        out, sender = self.out, self.sender
        out.discreet = self.bulletin.discreet
        async with sender.answering_for_it():
            with or_later():
                await self._answer(pressed)
            await sender.call()
            await out.acknowledge()
            await sender.keep_up()
        if not sender.is_owed and (sender.mail.parcels or sender.mail.new_boards):
            raise Explained("Discord did not take that message. Try again.")
        for user in sender.unreached:
            advice = line("I could not send ", Person(user), " a direct message. Their /status has it.")
            await self._whisper(notice("", advice, tone=Tone.OFFER))
        if out.shut_out and self.routes.table.private_thread:
            await self._whisper(permissions.NOT_IN_THE_THREAD)
        elif refusal := out.shut_out or next(iter(sender.refused), None):
            await self._whisper(permissions.refused(refusal))

    async def _answer(self, pressed: int | None) -> None:
        if self.sender.mail.quiet:
            undone = map(line, [*self.bulletin.secrets(), *self.bulletin.sentences()])
            await self._whisper(notice("", *undone, aside(_UNCONFIRMED)))
        else:
            await self._answer_and_post(pressed)
        mail = self.sender.mail
        if self.out.unheard and mail.receipt and self.routes.visit.saved:
            mail.calls.append(mail.receipt)
        mail.receipt = None

    async def _answer_and_post(self, pressed: int | None) -> None:
        routes, sender, out = self.routes, self.sender, self.out
        venue = await routes.channel(outbox.for_news(self.bulletin, routes.origin))
        drawn = pressed if pressed and await self._redraw_pressed(pressed) else None
        if drawn != pressed or venue is None:
            sender.mail = outbox.of(self.bulletin, routes.origin, in_place=drawn, reached=venue is not None)
        mail, planned = sender.mail, list(sender.mail.parcels)
        afterwards = await self._tell_the_user(mail, venue, in_place=bool(drawn))
        await sender.post()
        if any(parcel.pages_sent for parcel in planned if parcel.to.channel == out.channel):
            routes.origin.token = ""  # the answer is accounted for
        if afterwards:
            await self._whisper(afterwards)

    async def _whisper(self, panel: Panel) -> None:
        await self.out.private(panel, self.routes.layout)

    async def _redraw_pressed(self, key: int) -> bool:
        """Say whether the message that was pressed now shows that card. A direct message holds only a copy of one."""
        out, upkeep = self.out, self.sender.upkeep
        assert out.source
        with suppress(discord.HTTPException, Unreached):
            if out.direct:
                if card := self.bulletin.card(key, direct=True):
                    await out.redraw([card], self.routes.layout)
                return card is not None
            place = Place(out.channel, out.source.id)
            bundle = await upkeep.bundle_at(place, [key])
            if key in bundle.cards:
                await out.redraw(bundle.panels(upkeep.layout), upkeep.layout)
                upkeep.sent[key] = place
                return True
        return False

    async def _tell_the_user(self, mail: Mail, venue: int | None, *, in_place: bool) -> Panel | None:
        """Send what is for them alone, or return it if the public answer must come first."""
        bulletin, out = self.bulletin, self.out
        in_sight, public = venue == out.channel, bool(mail.parcels or bulletin.new_boards)
        # A private panel that has done its work would only repeat what is about to be posted under it.
        spent = out.from_private and in_sight and not bulletin.reply and bool(mail.parcels) and not bulletin.shows
        hushed = not in_place and not spent and (bulletin.discreet or out.from_private or not in_sight)
        private = bulletin.reply or bulletin.private(in_full=hushed, with_card=venue is None and not in_place)
        if not private:
            if spent:
                await out.dismiss()
            return None
        if public and not (bulletin.reply or hushed or spent):
            return private
        await (out.replace if out.from_private else out.private)(private, self.routes.layout)
        return None


async def clear_the_menu(routes: Routes, out: Outbox) -> None:
    """A menu keeps what was picked until its message is edited, and to pick that again would send nothing."""
    assert out.source
    client, shelf, message = routes.client, routes.visit.shelf, out.source.id
    held = [] if out.from_private or out.direct else await client.postbook.shown_in(routes.visit.campaign, message)
    if not held:
        await out.draw_again()
        return
    if shown := client.boards.get(message):
        client.boards[message] = shown._replace(words=0)
    in_play = {key for key in held if shelf.holds(key)}
    boards = in_play & {*shelf.ids(Scene)}
    sender = Sender(routes, Mail(routes.origin, shelf.number, outdated=in_play - boards, old_boards=boards), out)
    async with sender.answering_for_it():
        await sender.keep_up()
