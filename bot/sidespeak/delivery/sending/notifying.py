"""Sends the notifications that are not part of a card's message: in the card's channel, or else by direct message."""

import logging
from dataclasses import replace

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.retries_and_limits import retry_later_on_failure, with_retries
from sidespeak.delivery.sending.destinations import Destinations
from sidespeak.messages import notifications
from sidespeak.messages.message_content import MessageContent
from sidespeak.messages.notifications import Notification
from sidespeak.messages.outbox import Outbox

log = logging.getLogger(__name__)


async def group_by_channel(destinations: Destinations, outbox: Outbox) -> dict[int, list[Notification]]:
    """Return the outbox's notifications by channel.

    For users who can't be mentioned there, the outbox gets a private notification each instead.
    """
    beside: dict[int, list[Notification]] = {}
    private = []
    for call in outbox.calls:
        channel = await destinations.for_call(call)
        present = destinations.announcement.present(call) if channel else []
        if channel and present:
            beside.setdefault(channel, []).append(replace(call, users=present))
        private += _as_direct_messages(replace(call, users=[user for user in call.users if user not in present]))
    outbox.calls = [*(call for each in beside.values() for call in each), *private]
    return beside


def _as_direct_messages(call: Notification) -> list[Notification]:
    """Split a notification into one private notification for each user."""
    return [replace(call, users=[user], private=True) for user in call.users]


def mark_sent(outbox: Outbox, made: list[Notification]) -> None:
    outbox.calls = [call for call in outbox.calls if call not in made]


async def send_all(destinations: Destinations, outbox: Outbox) -> list[int]:
    """Send every notification, and return the users who could not be sent their card or handout."""
    for channel, calls in (await group_by_channel(destinations, outbox)).items():
        with retry_later_on_failure():
            if not await _post(destinations, channel, calls):
                outbox.calls += [each for call in calls for each in _as_direct_messages(call)]
            mark_sent(outbox, calls)
    unreached = []
    for call in [each for each in outbox.calls if each.private]:
        with retry_later_on_failure():
            if not await _send_direct_message(destinations, outbox, call) and (call.card or call.handout):
                unreached += call.users
            mark_sent(outbox, [call])
    return unreached


async def _post(destinations: Destinations, channel: int, calls: list[Notification]) -> bool:
    """Post notifications as one message in a channel, and say whether Discord took it."""
    announcement = destinations.announcement
    worded = [notifications.about(call, announcement.card(call.card) if call.card else None) for call in calls]
    panel = notifications.together(destinations.table, worded)
    message, nonce = (
        discord_api.text_message(panel, destinations.layout, panel.calls),
        destinations.nonce("calls", channel, panel.calls),
    )
    try:
        place = await discord_api.post(destinations.client, channel, message, nonce)
    except discord.HTTPException as error:
        log.warning("Could not call on anyone in channel %s: %s", channel, error)
        return False
    destinations.note_post(place, MessageContent(news=[panel]), repeats=True)
    return True


async def _send_direct_message(destinations: Destinations, outbox: Outbox, call: Notification) -> bool:
    """Send a notification by direct message, and say whether that worked.

    Its text makes the phone ring. The card or handout that it is about follows in a silent message.
    """
    client, layout = destinations.client, replace(destinations.layout, campaign=destinations.channels.home)
    enclosed = call.handout or (destinations.announcement.card(call.card, direct=True) if call.card else None)
    name = destinations.nonce(call.users, call.card, call.text)
    if call.withdrawn and name not in outbox.direct_messages:
        return True
    try:
        member = await destinations.channels.member(call.users[0])
        if not member:
            return False
        channel = (await with_retries(member.create_dm)).id
        text = notifications.direct_message(destinations.table, notifications.about(call, enclosed))
        messages = [discord_api.text_message(text, layout)]
        if enclosed:
            messages += map(
                _silent, await discord_api.pages(client, destinations.transaction.campaign, channel, [enclosed], layout)
            )
        arrived = outbox.direct_messages.setdefault(name, 0)
        if call.withdrawn:
            outbox.to_delete.append(
                await discord_api.post(client, channel, discord_api.placeholder, destinations.nonce(name, arrived))
            )
            return True
        for at, message in enumerate(messages[arrived:], arrived):
            place = await discord_api.post(client, channel, message, destinations.nonce(name, at))
            outbox.direct_messages[name] = at + 1
            destinations.note_post(place, MessageContent(news=[text]), repeats=not call.handout)
    except discord.HTTPException as error:  # /status and /log still have it
        log.warning("Could not send a direct message: %s", error)
        return False
    return True


def _silent(message: discord_api.Message) -> discord_api.Message:
    return lambda: {**message(), "silent": True}
