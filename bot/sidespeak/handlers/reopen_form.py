"""A button that opens a refused form again, with what was typed in it."""

from collections.abc import Mapping
from dataclasses import replace

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Request
from sidespeak.delivery.pipeline import run
from sidespeak.ui import taps
from sidespeak.ui.button_ids import ButtonData
from sidespeak.ui.panel import Button


def button(interaction: Interaction, sent: ButtonData, typed: Mapping[str, str]) -> Button | None:
    """Return the button that reopens a form that has just been sent.

    There is none if the bot has restarted since the form was opened.
    """
    client, key = interaction.client, interaction.id
    form = client.forms.get(interaction.user.id)
    if not form or form.press != sent.press:
        return None
    filled = replace(form, fields=[replace(each, value=typed.get(each.key, each.value)) for each in form.fields])

    async def reopen(again: Interaction, _picked: list[int]) -> None:
        client.questions[key] = reopen  # they may close the form, and want it once more
        await run(again, Request(lambda _ask: filled, writes=False, pressed=sent))

    client.questions[key] = reopen
    return Button("Open the form again", taps.Answer(key), "main")
