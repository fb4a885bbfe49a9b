"""The Discord permissions that the bot needs, and the messages that explain a missing one."""

from typing import NamedTuple

import discord

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.find_campaign import in_a_forum_post
from sidespeak.ui.panel import Panel, Tone, aside, line, notice, row


class Need(NamedTuple):
    """One permission, and what goes wrong without it."""

    flag: str
    name: str
    without: str


# Interactions need no permission at all. These are for reminders, and for news that is not the answer to a command.
NEEDS = (
    Need("view_channel", "View Channel", "I can't keep cards or the board up to date"),
    Need("send_messages", "Send Messages", "I can't post reminders or say whose turn it is"),
    Need("send_messages_in_threads", "Send Messages in Threads", "I can't post reminders or turns in a thread"),
    Need("attach_files", "Attach Files", "I can't show pictures, so the board is only text"),
)
PERMISSIONS = discord.Permissions(**{need.flag: True for need in NEEDS})
HOW = "To fix this, open Edit Channel, then Permissions, and allow each one for the bot or its role."
NOT_IN_THE_THREAD = notice(
    "I am not in this private thread",
    line("Please @mention me here to let me in. Until then I can't post reminders here, and old boards may stay up."),
    aside("Your commands still work, and what you do is saved."),
    tone=Tone.OFFER,
)


def lacking(held: discord.Permissions, *, in_a_forum: bool) -> list[Need]:
    """Return the needed permissions that are not among those `held`.

    In a forum, Send Messages is only for making posts, so it is not needed.
    """
    return [
        need for need in NEEDS if not getattr(held, need.flag) and not (in_a_forum and need.flag == "send_messages")
    ]


def advice(interaction: Interaction) -> Panel | None:
    """Return a panel that lists the permissions that the bot lacks here, if it lacks any."""
    rows = [
        row(need.name, f"Without it, {need.without}.")
        for need in lacking(interaction.app_permissions, in_a_forum=in_a_forum_post(interaction))
    ]
    return notice("I need more permissions here", *rows, aside(HOW), tone=Tone.OFFER) if rows else None


def refused(error: discord.HTTPException) -> Panel:
    """Return a panel that tells the user why Discord refused one of their action's messages."""
    if isinstance(error, discord.Forbidden):
        rows = [
            line("I can't post or edit there. I need View Channel, Send Messages and Send Messages in Threads."),
            line("To let me into a private thread, @mention me in it. A locked thread has to be unlocked."),
        ]
    else:
        rows = [line(f"Discord refused one of my messages, with error {error.code}. Tell whoever hosts the bot.")]
    return notice("", *rows, aside("What you did is saved. Use /status to see its card."), tone=Tone.REFUSAL)
