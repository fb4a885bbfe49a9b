"""Turns Discord's mentions, emoji and times into plain words, for text that is kept in the story."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from sidespeak.delivery.client import Interaction

# A person, a role, a channel or a time; or else a server's emoji or a command.
_MARKUP = re.compile(r"<(@!?|@&|#|t:)(\d{1,20})(?::\w)?>|<a?(:\w+:|/[\w -]+(?=:)):?\d+>")
_YEAR_9000 = 221_845_392_000


def in_words(text: str, interaction: Interaction, people: Mapping[int, str] | None = None) -> str:
    """Replace the markup in a text. `people` names those whom it mentions, if the interaction does not."""
    data: Mapping[str, Any] = interaction.data or {}
    resolved, names = data.get("resolved", {}), dict(people or {})
    for key, user in resolved.get("users", {}).items():
        nickname = resolved.get("members", {}).get(key, {}).get("nick")
        names[int(key)] = nickname or user.get("global_name") or user["username"]
    return _MARKUP.sub(lambda found: found[3] or _named(interaction, names, found[1], int(found[2])), text)


def _named(interaction: Interaction, people: Mapping[int, str], kind: str, number: int) -> str:
    """Return a mention as a name, or a time as a date. A channel is named only if everyone can see it."""
    guild = interaction.guild
    assert guild
    if kind == "t:":
        return f"{datetime.fromtimestamp(min(number, _YEAR_9000), UTC):%d %B %Y, %H:%M} UTC"
    if kind == "@&":
        return role.name if (role := guild.get_role(number)) else "a role"
    if kind == "#":
        channel = guild.get_channel(number)
        return channel.name if channel and channel.permissions_for(guild.default_role).view_channel else "a channel"
    member = guild.get_member(number)
    return people.get(number) or (member.display_name if member else "someone")
