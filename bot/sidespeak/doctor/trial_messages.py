"""Posting, editing and deleting one of each kind of message, drawn from a small fight as play would draw it."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import Client
from sidespeak.delivery.discord_api import Message
from sidespeak.delivery.retries_and_limits import DiscordUnreachable, with_retries
from sidespeak.delivery.sending import boards
from sidespeak.doctor import application
from sidespeak.doctor.report import Report
from sidespeak.formats import pictures
from sidespeak.messages import all_words, notifications, outbox
from sidespeak.messages.announcement import Announcement
from sidespeak.storage import picture_store
from sidespeak.storage.message_index import Place
from sidespeak.ui.layout import Layout, filename
from sidespeak.ui.panel import Command, line, notice
from sidespeak_rules import Game
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.npcs import AddNpc, Introduced
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.sheet import Sheet

T = TypeVar("T")
_FIND_IT = "Turn on Developer Mode in Discord's settings, and use Copy Channel ID on a channel that the bot can see."
_LET_IT_IN = "Give the bot View Channel there. To let it into a private thread, @mention it."
_ADVICE = {403: "Check the permissions above, and that a thread is not locked.", 404: "Somebody else deleted it."}


async def _sample_messages(client: Client, bot: int) -> dict[str, Message]:
    """Build one message of each kind, by its description.

    The bot plays the GM, so that nobody else is mentioned.
    """
    game = Game.new("A test by sidespeak doctor", bot, narrator=all_words.narrator)
    sheets = Sheet("Ogre", skills=dict.fromkeys(game.table(bot).rules.skills, 2)), Sheet("Sentry")
    ogre, sentry = (game.play(bot, AddNpc(sheet)).facts(Introduced)[0].character.id for sheet in sheets)
    game.play(bot, StartConflict())
    board = Announcement(game.table(bot)).board(MAIN_SCENE, pictured=True)
    assert board.chart
    painted = await client.renderer.board(0, board.chart)
    played = game.play(bot, Attack(ogre, sentry))
    announcement, layout = Announcement(played.table), Layout(discord_ids=client.discord_ids)
    card = announcement.card(played.card)
    assert card
    call = notifications.together(
        played.table, [notifications.about(outbox.waiting_on(announcement, played.card), card)]
    )
    news = notice("", line("This is only a test. ", Command("/status")))
    portrait, picture = (pictures.shrink(painted, side) for side in (pictures.PORTRAIT_SIDE, pictures.LONGEST_SIDE))
    pictured = replace(card, portrait=picture_store.picture_of(portrait), picture=picture_store.picture_of(picture))
    files = {filename(picture_store.picture_of(each)): each for each in (portrait, picture)}
    return {
        "A card with buttons, a menu and its news": discord_api.components_message(layout.card(card, news), [bot]),
        "A card with a portrait and a picture": discord_api.components_message(layout.card(pictured), [bot], files),
        "A call in plain words": discord_api.text_message(call, layout, [bot]),
        "The board with its picture": boards.with_picture(
            discord_api.text_message(board.panel, layout, [bot]), board, painted
        ),
        "A file": lambda: {
            "content": "A file.",
            "files": discord_api.as_discord_files({"test.txt": b"This is only a test.\n"}),
        },
    }


async def run(report: Report, client: Client, channel: int) -> None:
    """Try each kind of message in a channel."""
    assert client.user
    report.heading(f"Test messages in channel {channel}")
    try:
        found = await with_retries(lambda: client.fetch_channel(channel))
    except discord.HTTPException as error:
        report.problem(
            f"The bot can't find that channel: {error}.",
            _LET_IT_IN if isinstance(error, discord.Forbidden) else _FIND_IT,
        )
        return
    if not isinstance(found, discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel):
        report.problem("That channel holds no messages itself.", "Give the ID of a text channel, or of a forum's post.")
        return
    await application.check_permissions(report, client, found.guild.id, channel, if_gone=_FIND_IT)
    for name, message in (await _sample_messages(client, client.user.id)).items():
        try:
            await _try_out(report, client, channel, name, message)
        except DiscordUnreachable:
            report.note(f"{name}: it may still be in the channel. If so, delete it.")
            raise
    report.note("Answers to commands, forms and direct messages need a person: start the bot, and try /help.")


async def _try_out(report: Report, client: Client, channel: int, name: str, message: Message) -> None:
    """Post a message twice with the same nonce, edit it and delete it, and report whatever fails."""
    problems = report.problems

    async def attempt(what: str, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make a request and return its result. If Discord refuses, report that and return None."""
        try:
            return await request()
        except discord.HTTPException as error:
            advice = _ADVICE.get(error.status, "Report this line as a fault in Sidespeak.")
            report.problem(f"{name}: Discord refused to {what} it. {error}", advice)
            return None

    post = partial(discord_api.post, client, channel, message, secrets.token_hex(12))
    made: set[Place] = set()
    try:
        if place := await attempt("post", post):
            made.add(place)
            made.add(await attempt("repeat", post) or place)
            if len(made) > 1:
                report.problem(
                    f"{name}: sent twice, it was shown twice.", "After an outage, a message may be repeated."
                )
            await attempt("edit", partial(discord_api.edit, client, place, message))
    finally:
        for each in made:
            await attempt("delete", partial(with_retries, discord_api.message_at(client, each).delete))
    if report.problems == problems:
        report.ok(f"{name}: posted, edited and deleted.")
