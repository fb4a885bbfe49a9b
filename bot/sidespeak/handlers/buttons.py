"""Handles presses of buttons and menus, and forms that are sent.

Each carries all that it needs in its id, so it still works after a restart or a week later.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord

from sidespeak import features
from sidespeak.delivery import uploads
from sidespeak.delivery.client import Interaction, OnAnswer
from sidespeak.delivery.parse_and_play import Request
from sidespeak.delivery.pipeline import responding
from sidespeak.errors import Explained
from sidespeak.formats.pictures import PORTRAIT_SIDE
from sidespeak.handlers import reopen_form, tap_handlers
from sidespeak.ui import button_ids, taps
from sidespeak.ui.button_ids import ButtonData
from sidespeak.ui.taps import Press
from sidespeak_rules.moves import invoking
from sidespeak_rules.text import tidy

# These register their buttons as they are imported.
for _name in ("taps", "commands", "handlers", "*_flows"):
    features.load(_name)

_STALE = "That button is too old to work, so nothing was changed. Type /act to go on. /status has your cards."
_LAPSED = "That question is already answered or too old, so nothing was changed. Please start again."


async def press(interaction: Interaction) -> None:
    """Answer a button, a menu or a form. Any other kind of interaction is ignored."""
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    data: Mapping[str, Any] = interaction.data or {}
    ticked = [button_ids.read(text) for text in data.get("values") or [data["custom_id"]]]
    presses = [each.press for each in ticked if each]
    if turns := [each for each in presses if isinstance(each, taps.TurnPage)]:
        await _turn_the_page(interaction, turns[-1], presses)
        return
    carried = _as_one_press(_without_finish(ticked))
    if on_answer := _take_question(interaction, carried):
        await on_answer(interaction, [each.picked for each in presses if isinstance(each, taps.Answer)])
    else:
        await _run_press(interaction, carried, data)


def _without_finish(ticked: Sequence[ButtonData | None]) -> Sequence[ButtonData | None]:
    """Leave out the menu item that only finishes ticking, unless nothing else is ticked."""
    return [each for each in ticked if not (each and isinstance(each.press, taps.FinishTicking))] or ticked


def _take_question(interaction: Interaction, carried: ButtonData | None) -> OnAnswer | None:
    """Return the callback of the question that a press answers, and forget it so that it is answered only once."""
    if carried and isinstance(carried.press, taps.Answer):
        client, key = interaction.client, carried.press.question  # the id of the interaction that asked, or minus it
        return client.questions.pop(key, None) if abs(key) > client.removed_at.get(interaction.user.id, 0) else None
    return None


async def _run_press(interaction: Interaction, carried: ButtonData | None, data: Mapping[str, Any]) -> None:
    """Send a press through the pipeline, with any text and picture from its form."""
    sent_a_form = interaction.type is discord.InteractionType.modal_submit
    typed, files = _typed(data.get("components", [])), data.get("resolved", {}).get("attachments", {})
    async with responding(interaction, map(tidy, _own_words(data.get("components", [])))) as responder:
        if not carried:
            raise Explained(_STALE)
        if sent_a_form:
            responder.retry = reopen_form.button(interaction, carried, typed)
        request = replace(_request_for(carried.press, typed if sent_a_form else None), pressed=carried)
        for file in files.values():
            request = await uploads.with_picture(request, interaction.client, file["size"], file["url"], PORTRAIT_SIDE)
        await responder.run(request)


async def _turn_the_page(interaction: Interaction, turn: taps.TurnPage, ticked: Sequence[Press]) -> None:
    """Redraw a private panel with another page of its long menu."""
    async with responding(interaction) as responder:
        panel, layout, responder.out.picture_campaign = interaction.client.long_menus.turned(turn, ticked)
        await responder.out.replace(panel, layout)


def _as_one_press(picked: Sequence[ButtonData | None]) -> ButtonData | None:
    """Return the one press that the picked items stand for.

    Several aspects that are ticked in one menu are one invoke. Otherwise the first item counts.
    """
    first = picked[0]
    if not first or not isinstance(first.press, invoking.Invoke):
        return first
    invokes = [each.press for each in picked if each and isinstance(each.press, invoking.Invoke)]
    return ButtonData(replace(first.press, picks=tuple(pick for each in invokes for pick in each.picks)), first.stamp)


def _typed(components: list[Mapping[str, Any]]) -> dict[str, str]:
    """Return what was entered in a form, by field. Several values are joined as lines.

    A field with many check boxes comes as several groups, numbered after a #.
    """
    typed: dict[str, list[str]] = {}
    for component in (each.get("component", each) for each in components):
        if "custom_id" in component and component["type"] != discord.ComponentType.file_upload.value:
            given = [component["value"]] if component.get("value") else component.get("values") or []
            typed.setdefault(component["custom_id"].partition("#")[0], []).extend(given)
    return {key: "\n".join(lines) for key, lines in typed.items()}


def _own_words(components: list[Mapping[str, Any]]) -> list[str]:
    """Return what was written in a form's text boxes, leaving out what was only ticked."""
    inputs = (each.get("component", each) for each in components)
    return [each.get("value") or "" for each in inputs if each["type"] == discord.ComponentType.text_input.value]


def _request_for(pressed: Press, typed: Mapping[str, str] | None) -> Request:
    """Return the request that a press makes. `typed` is None unless the press sent a form."""
    if isinstance(pressed, taps.Answer):
        raise Explained(_LAPSED)
    if isinstance(pressed, taps.FinishTicking):
        raise Explained("Nothing else is ticked, so nothing was changed.")
    return tap_handlers.request_for(pressed, typed)
