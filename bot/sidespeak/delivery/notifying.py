"""Calls that go with no card: beside it, or else by direct message."""

import logging
from dataclasses import replace

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.destinations import Destinations
from sidespeak.delivery.retries import or_later, with_retries
from sidespeak.messages import notifications
from sidespeak.messages.message_content import MessageContent
from sidespeak.messages.notifications import Notification
from sidespeak.messages.outbox import Outbox

log = logging.getLogger(__name__)


async def sort(destinations: Destinations, mail: Outbox) -> dict[int, list[Notification]]:
    """Return the calls by channel. Those for someone who is not there become private, one to a person."""
    beside: dict[int, list[Notification]] = {}
    private = []
    for call in mail.calls:
        channel = await destinations.for_call(call)
        present = destinations.announcement.present(call) if channel else []
        if channel and present:
            beside.setdefault(channel, []).append(replace(call, users=present))
        private += _by_letter(replace(call, users=[user for user in call.users if user not in present]))
    mail.calls = [*(call for each in beside.values() for call in each), *private]
    return beside


def _by_letter(call: Notification) -> list[Notification]:
    return [replace(call, users=[user], private=True) for user in call.users]


def strike(mail: Outbox, made: list[Notification]) -> None:
    mail.calls = [call for call in mail.calls if call not in made]


async def announce(destinations: Destinations, mail: Outbox) -> list[int]:
    """Return whom a card or handout is for that no direct message could reach."""
    for channel, calls in (await sort(destinations, mail)).items():
        with or_later():
            if not await _post(destinations, channel, calls):
                mail.calls += [each for call in calls for each in _by_letter(call)]
            strike(mail, calls)
    unreached = []
    for call in [each for each in mail.calls if each.private]:
        with or_later():
            if not await _write(destinations, mail, call) and (call.card or call.handout):
                unreached += call.users
            strike(mail, [call])
    return unreached


async def _post(destinations: Destinations, channel: int, calls: list[Notification]) -> bool:
    announcement = destinations.announcement
    worded = [notifications.about(call, announcement.card(call.card) if call.card else None) for call in calls]
    panel = notifications.together(destinations.table, worded)
    message, nonce = (
        discord_api.worded(panel, destinations.layout, panel.calls),
        destinations.nonce("calls", channel, panel.calls),
    )
    try:
        place = await discord_api.post(destinations.client, channel, message, nonce)
    except discord.HTTPException as error:
        log.warning("Could not call on anyone in channel %s: %s", channel, error)
        return False
    destinations.note_post(place, MessageContent(news=[panel]), repeats=True)
    return True


async def _write(destinations: Destinations, mail: Outbox, call: Notification) -> bool:
    """The words ring, and what they are about follows in silence."""
    client, layout = destinations.client, replace(destinations.layout, campaign=destinations.rooms.home)
    enclosed = call.handout or (destinations.announcement.card(call.card, direct=True) if call.card else None)
    name = destinations.nonce(call.users, call.card, call.text)
    if call.withdrawn and name not in mail.direct_messages:
        return True
    try:
        member = await destinations.rooms.member(call.users[0])
        if not member:
            return False
        channel = (await with_retries(member.create_dm)).id
        letter = notifications.letter(destinations.table, notifications.about(call, enclosed))
        messages = [discord_api.worded(letter, layout)]
        if enclosed:
            messages += map(
                _silent, await discord_api.pages(client, destinations.transaction.campaign, channel, [enclosed], layout)
            )
        arrived = mail.direct_messages.setdefault(name, 0)
        if call.withdrawn:
            mail.to_delete.append(
                await discord_api.post(client, channel, discord_api.placeholder, destinations.nonce(name, arrived))
            )
            return True
        for at, message in enumerate(messages[arrived:], arrived):
            place = await discord_api.post(client, channel, message, destinations.nonce(name, at))
            mail.direct_messages[name] = at + 1
            destinations.note_post(place, MessageContent(news=[letter]), repeats=not call.handout)
    except discord.HTTPException as error:  # /status and /log still have it
        log.warning("Could not send a direct message: %s", error)
        return False
    return True


def _silent(message: discord_api.Message) -> discord_api.Message:
    return lambda: {**message(), "silent": True}
