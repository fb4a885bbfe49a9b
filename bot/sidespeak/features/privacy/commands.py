"""The /privacy command, and being forgotten."""

import logging
from collections.abc import Iterator
from contextlib import suppress

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import Client, Interaction
from sidespeak.delivery.parse_and_play import SlowWork
from sidespeak.delivery.pipeline import Responder, responding
from sidespeak.delivery.retries_and_limits import DiscordUnreachable
from sidespeak.english import count, series
from sidespeak.errors import Explained
from sidespeak.features.privacy.taps import OpenPrivacy
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.storage import forgetting
from sidespeak.storage.engines import StorageError
from sidespeak.storage.forgetting import Holding
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import Button, Person, Row, Tone, aside, line, notice, row

log = logging.getLogger(__name__)
_WARNING = (
    line("This is for every campaign, in every server. It can't be undone."),
    line("I remove your Discord ID from everything that I store. Your characters go to the GM."),
    line("Your drafts are deleted. So are your notes, unless the whole table can read them or you wrote them as a GM."),
    line("What you said in the story stays, with no author."),
    aside("Messages in Discord and files that people downloaded do not change. My backups last up to six months."),
)


@slash("privacy", anywhere=True)
async def privacy(interaction: Interaction) -> None:
    """See what is stored about you, or ask to be forgotten."""
    async with responding(interaction) as responder:
        await _show(responder)


@on_tap
def _open_privacy(_lookup: Lookup, _tap: OpenPrivacy) -> SlowWork:
    return SlowWork(lambda responder, _campaign: _show(responder), notice("Privacy", line("I am looking now.")))


def _own_things(held: Holding, user: int) -> Iterator[str]:
    """List what a campaign has of the user's own. Anything else that names them may be the GM's secret."""
    if held.gm == user or held.is_assistant:
        yield "your place as the GM" if held.gm == user else "your place as an assistant GM"
    if held.characters:
        yield series(held.characters) if len(held.characters) <= 3 else count(len(held.characters), "character")
    counted = (held.drafts, "draft"), (held.notes, "note"), (held.passages, "story post"), (held.actions, "action")
    yield from (count(number, thing) for number, thing in counted if number)


async def _show(responder: Responder) -> None:
    """Tell the user alone what is stored about them, and offer to forget them."""
    client, user = responder.client, responder.caller.user
    async with client.searching:
        held = await forgetting.holdings(client.database, user)
    rows: list[Row] = [row(each.name, series(own)) for each in held if (own := list(_own_things(each, user)))]
    policy = f"The host's privacy policy: {client.privacy_url}" if client.privacy_url else ""

    async def ask(interaction: Interaction, _picked: list[int]) -> None:
        async with responding(interaction) as again:
            forgetting.require_not_a_gm(held, user)
            choices = [Button("Yes, forget me", again.question(_forget), "grave")]
            await again.out.reply(notice("Forget you?", *_WARNING, tone=Tone.OUT, choices=choices))

    panel = notice(
        "What I store about you",
        line("When you play or a GM names you, I store your Discord ID. I also store what you type or send to me."),
        *(rows or [line("You have no character, notes or actions in any campaign.")]),
        aside("I can't read chat. If your message is added to the story, I store it with your display name."),
        line(policy or "The host of this bot has not given me a privacy policy. Ask them for it."),
        choices=[Button("Forget me…", responder.question(ask))],
    )
    await responder.out.reply(panel)


async def _forget(interaction: Interaction, _picked: list[int]) -> None:
    """Forget whoever confirmed it, and tell each GM who has gained a character."""
    async with responding(interaction) as responder:
        client, user = responder.client, responder.caller.user
        await responder.out.reply(
            notice("", line("I am forgetting you now. If I don't say that it is done, ask again."))
        )
        _drop_from_memory(client, user)
        try:
            await client.message_index.save()
            held = await forgetting.forget_user(client.database, user, responder.caller.now)
        except StorageError as error:
            log.warning("Forgetting someone was cut short. %s", error)
            raise Explained("I could not finish forgetting you. Use /privacy again to finish it.") from None
        responder.out.saved = True
        await responder.out.reply(notice("You are forgotten", line("If you play again, I will store your ID again.")))
        for each in (each for each in held if each.characters):
            news = notice(
                "", line(Person(each.gm), f", you now play {series(each.characters[:10])}. Their player has left.")
            )
            with suppress(discord.HTTPException, DiscordUnreachable):  # the GM's log says so too
                await discord_api.post(client, each.channel, discord_api.text_message(news, Layout(), [each.gm]))


def _drop_from_memory(client: Client, user: int) -> None:
    """Drop the user's last form, and any edit to an old card that would store their id again."""
    client.forms.pop(user, None)
    for edits in client.postponed_edits.values():
        for place in [place for place, content in edits.items() if str(user) in content.packed()]:
            del edits[place]
