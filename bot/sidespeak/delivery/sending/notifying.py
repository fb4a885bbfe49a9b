"""Sends the notifications that are not part of a card's message: in the card's channel, or else by direct message."""

import logging
from dataclasses import replace

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.retries_and_limits import retry_later_on_failure, with_retries
from sidespeak.delivery.sending import destinations
from sidespeak.delivery.sending.attempt import Attempt
from sidespeak.messages import notifications
from sidespeak.messages.message_content import MessageContent
from sidespeak.messages.notifications import Notification
from sidespeak.messages.outbox import Outbox

log = logging.getLogger(__name__)


async def send_all(attempt: Attempt) -> None:
    """Send every notification, and note the users who could not be sent their card or handout.

    None is sent while messages are still to be posted, since it must not arrive before the card that it is about.
    """
    outbox = attempt.outbox
    if outbox.messages or not outbox.calls:
        return
    with retry_later_on_failure():
        for channel, calls in (await group_by_channel(attempt)).items():
            with retry_later_on_failure():
                await _post(attempt, channel, calls)
                mark_sent(outbox, calls)
        for call in [each for each in outbox.calls if each.private]:
            with retry_later_on_failure():
                if not await _send_direct_message(attempt, call) and (call.card or call.handout):
                    attempt.unreached += call.users
                mark_sent(outbox, [call])


async def group_by_channel(attempt: Attempt) -> dict[int, list[Notification]]:
    """Return the outbox's notifications by channel.

    For users who can't be mentioned there, the outbox gets a private notification each instead.
    """
    beside: dict[int, list[Notification]] = {}
    private = []
    for call in attempt.outbox.calls:
        channel = await destinations.for_call(attempt, call)
        present = attempt.announcement.present(call) if channel else []
        if channel and present:
            beside.setdefault(channel, []).append(replace(call, users=present))
        private += [replace(call, users=[user], private=True) for user in call.users if user not in present]
    attempt.outbox.calls = [*(call for each in beside.values() for call in each), *private]
    return beside


def mark_sent(outbox: Outbox, made: list[Notification]) -> None:
    outbox.calls = [call for call in outbox.calls if call not in made]


async def _post(attempt: Attempt, channel: int, calls: list[Notification]) -> None:
    """Post notifications as one message in a channel. If Discord refuses, queue them as direct messages."""
    worded = [notifications.about(call, attempt.announcement.card(call.card) if call.card else None) for call in calls]
    panel = notifications.together(attempt.table, worded)
    message = discord_api.text_message(panel, attempt.layout, panel.calls)
    try:
        place = await discord_api.post(attempt.client, channel, message, attempt.nonce("calls", channel, panel.calls))
    except discord.HTTPException as error:
        log.warning("Could not call on anyone in channel %s: %s", channel, error)
        attempt.outbox.calls += [replace(call, users=[user], private=True) for call in calls for user in call.users]
    else:
        attempt.note_post(place, MessageContent(news=[panel]), repeats=True)


async def _send_direct_message(attempt: Attempt, call: Notification) -> bool:
    """Send a notification by direct message, and say whether that worked.

    Its text makes the phone ring. The card or handout that it is about follows in a silent message.
    """
    client, outbox, layout = attempt.client, attempt.outbox, replace(attempt.layout, campaign=attempt.origin.home)
    enclosed = call.handout or (attempt.announcement.card(call.card, direct=True) if call.card else None)
    name = attempt.nonce(call.users, call.card, call.text)
    if call.withdrawn and name not in outbox.direct_messages:
        return True
    try:
        member = await destinations.member(client, attempt.origin.home, call.users[0])
        if not member:
            return False
        channel = (await with_retries(member.create_dm)).id
        text = notifications.direct_message(attempt.table, notifications.about(call, enclosed))
        pages = await discord_api.pages(client, attempt.campaign, channel, [enclosed], layout) if enclosed else []
        messages = [discord_api.text_message(text, layout), *map(_silent, pages)]
        arrived = outbox.direct_messages.setdefault(name, 0)
        if call.withdrawn:
            nonce = attempt.nonce(name, arrived)
            outbox.to_delete.append(await discord_api.post(client, channel, discord_api.placeholder, nonce))
            return True
        for at, message in enumerate(messages[arrived:], arrived):
            place = await discord_api.post(client, channel, message, attempt.nonce(name, at))
            outbox.direct_messages[name] = at + 1
            attempt.note_post(place, MessageContent(news=[text]), repeats=not call.handout)
    except discord.HTTPException as error:  # /status and /log still have it
        log.warning("Could not send a direct message: %s", error)
        return False
    return True


def _silent(message: discord_api.Message) -> discord_api.Message:
    return lambda: {**message(), "silent": True}
