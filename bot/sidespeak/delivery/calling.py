"""Calls that go with no answer: beside their card, or else by direct message."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from sidespeak.cards.bulletin import calling
from sidespeak.cards.panel import Panel
from sidespeak.delivery import outbox
from sidespeak.delivery.routes import Routes
from sidespeak_rules.engine.table import Call
from sidespeak_rules.moves import notes

log = logging.getLogger(__name__)


async def announce(routes: Routes, calls: Sequence[Call]) -> list[int]:
    """Return whom a card waits on that no direct message could reach."""
    unreached = []
    for call in calls:
        channel = await routes.for_call(call)
        present = routes.bulletin.present(call) if channel else []
        if channel and present:
            await _post(routes, channel, calling(routes.table, replace(call, users=present)), present)
        away = [user for user in call.users if user not in present]
        unreached += [
            user
            for user in away
            if not await _write_to(routes, user, call) and (call.card or isinstance(call.fact, notes.HandedToYou))
        ]
    return unreached


async def _write_to(routes: Routes, user: int, call: Call) -> bool:
    try:
        member = await routes.rooms.member(user)
        channel = await member.create_dm() if member else None
    except discord.HTTPException as error:
        log.warning("Could not open a direct message: %s", error)
        return False
    return channel is not None and await _post(routes, channel.id, routes.bulletin.letter(call), (), direct=True)


async def _post(routes: Routes, channel: int, panel: Panel, users: Sequence[int], *, direct: bool = False) -> bool:
    layout = replace(routes.layout, campaign=routes.rooms.home) if direct else routes.layout
    try:
        [panel], files = await outbox.with_pictures(routes.client, routes.visit.campaign, [panel])
        for at, view in enumerate(layout.pages(panel) if direct else [layout.card(panel)]):
            await outbox.post(routes.client, channel, outbox.drawn(view, users, {} if at else files))
    except discord.HTTPException as error:  # /status and /log still have it
        log.warning("Could not call on anyone in channel %s: %s", channel, error)
        return False
    return True
