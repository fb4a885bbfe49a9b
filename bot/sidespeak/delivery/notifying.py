"""Calls that go with no card: beside it, or else by direct message."""

import logging
from dataclasses import replace

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.destinations import Routes
from sidespeak.delivery.retries import insist, or_later
from sidespeak.messages import notifications
from sidespeak.messages.message_content import Bundle
from sidespeak.messages.notifications import Summons
from sidespeak.messages.outbox import Mail

log = logging.getLogger(__name__)


async def sort(routes: Routes, mail: Mail) -> dict[int, list[Summons]]:
    """Return the calls by channel. Those for someone who is not there become private, one to a person."""
    beside: dict[int, list[Summons]] = {}
    private = []
    for call in mail.calls:
        channel = await routes.for_call(call)
        present = routes.bulletin.present(call) if channel else []
        if channel and present:
            beside.setdefault(channel, []).append(replace(call, users=present))
        private += _by_letter(replace(call, users=[user for user in call.users if user not in present]))
    mail.calls = [*(call for each in beside.values() for call in each), *private]
    return beside


def _by_letter(call: Summons) -> list[Summons]:
    return [replace(call, users=[user], private=True) for user in call.users]


def strike(mail: Mail, made: list[Summons]) -> None:
    mail.calls = [call for call in mail.calls if call not in made]


async def announce(routes: Routes, mail: Mail) -> list[int]:
    """Return whom a card or handout is for that no direct message could reach."""
    for channel, calls in (await sort(routes, mail)).items():
        with or_later():
            if not await _post(routes, channel, calls):
                mail.calls += [each for call in calls for each in _by_letter(call)]
            strike(mail, calls)
    unreached = []
    for call in [each for each in mail.calls if each.private]:
        with or_later():
            if not await _write(routes, mail, call) and (call.card or call.handout):
                unreached += call.users
            strike(mail, [call])
    return unreached


async def _post(routes: Routes, channel: int, calls: list[Summons]) -> bool:
    bulletin = routes.bulletin
    worded = [notifications.about(call, bulletin.card(call.card) if call.card else None) for call in calls]
    panel = notifications.together(routes.table, worded)
    message, nonce = discord_api.worded(panel, routes.layout, panel.calls), routes.nonce("calls", channel, panel.calls)
    try:
        place = await discord_api.post(routes.client, channel, message, nonce)
    except discord.HTTPException as error:
        log.warning("Could not call on anyone in channel %s: %s", channel, error)
        return False
    routes.note_post(place, Bundle(news=[panel]), repeats=True)
    return True


async def _write(routes: Routes, mail: Mail, call: Summons) -> bool:
    """The words ring, and what they are about follows in silence."""
    client, layout = routes.client, replace(routes.layout, campaign=routes.rooms.home)
    enclosed = call.handout or (routes.bulletin.card(call.card, direct=True) if call.card else None)
    name = routes.nonce(call.users, call.card, call.text)
    if call.withdrawn and name not in mail.letters:
        return True
    try:
        member = await routes.rooms.member(call.users[0])
        if not member:
            return False
        channel = (await insist(member.create_dm)).id
        letter = notifications.letter(routes.table, notifications.about(call, enclosed))
        messages = [discord_api.worded(letter, layout)]
        if enclosed:
            messages += map(
                _silent, await discord_api.pages(client, routes.visit.campaign, channel, [enclosed], layout)
            )
        arrived = mail.letters.setdefault(name, 0)
        if call.withdrawn:
            mail.litter.append(
                await discord_api.post(client, channel, discord_api.placeholder, routes.nonce(name, arrived))
            )
            return True
        for at, message in enumerate(messages[arrived:], arrived):
            place = await discord_api.post(client, channel, message, routes.nonce(name, at))
            mail.letters[name] = at + 1
            routes.note_post(place, Bundle(news=[letter]), repeats=not call.handout)
    except discord.HTTPException as error:  # /status and /log still have it
        log.warning("Could not send a direct message: %s", error)
        return False
    return True


def _silent(message: discord_api.Message) -> discord_api.Message:
    return lambda: {**message(), "silent": True}
