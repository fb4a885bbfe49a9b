"""Buttons, menus and forms. Each carries all that it needs, so it works after a restart and a week later."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from sidespeak.cards import ids
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import ANSWER, Bound, answering


def _typed(components: list[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in (each.get("component", each) for each in components):
        if "custom_id" in component:
            yield component["custom_id"], component.get("value") or "\n".join(component.get("values") or ())


async def press(interaction: Interaction) -> None:
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    data: Mapping[str, Any] = interaction.data or {}
    carried, picked = ids.read(data["custom_id"]), data.get("values", ())
    if carried and carried.verb == ANSWER and (answer := interaction.client.questions.pop(int(carried.detail), None)):
        await answer(interaction, picked[0] if picked else "")
        return
    typed = dict(_typed(data.get("components", [])))
    async with answering(interaction, map(tidy, typed.values()), carried.subject if carried else 0) as turn:
        pressed = (
            Press(carried.verb, carried.subject, carried.detail, carried.stamp, picked, typed).resolved()
            if carried
            else None
        )
        if not pressed or pressed.verb not in VERBS:
            raise Explained(
                "That question has been answered or has lapsed, so nothing was changed. Run the command again."
            )
        await turn.run(
            Bound(presses.press, pressed), writes=VERBS[pressed.verb].writes, anywhere=pressed.verb == "help"
        )
