"""Handles presses of buttons and menus, and forms that are sent.

Each carries all that it needs in its id, so it still works after a restart or a week later.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from sidespeak import features
from sidespeak.delivery import uploads
from sidespeak.delivery.client import Interaction, OnAnswer
from sidespeak.delivery.pipeline import responding
from sidespeak.delivery.playing import Request
from sidespeak.errors import Explained
from sidespeak.features.help import taps as help_taps
from sidespeak.features.open_cards import forms as open_card_forms
from sidespeak.formats.pictures import PORTRAIT_SIDE
from sidespeak.handlers import reopen_form, tap_handlers
from sidespeak.lookup.by_name import Lookup
from sidespeak.ui import button_ids, taps
from sidespeak.ui.button_ids import ButtonData
from sidespeak.ui.panel import Form
from sidespeak.ui.taps import Press, Tap
from sidespeak_rules.characters import advancement, approval
from sidespeak_rules.engine import people, resolvers, rolls
from sidespeak_rules.engine.action import Action
from sidespeak_rules.extras import chase_hits
from sidespeak_rules.fate3 import conceding
from sidespeak_rules.moves import harm, invoking
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.text import NotThere, tidy

features.load("taps")

_STALE = "That button is from an earlier version of the bot, so nothing was changed. /status has your cards."
_LAPSED = "That question has been answered or has lapsed, so nothing was changed. Run the command again."
# The actions that a button carries without their words, which a form then asks for.
_ASKING_FOR_WORDS = (harm.Absorb, conceding.Concede, approval.SendBack, advancement.BuyAspect, chase_hits.CutOff)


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
        return interaction.client.questions.pop(carried.press.question, None)
    return None


async def _run_press(interaction: Interaction, carried: ButtonData | None, data: Mapping[str, Any]) -> None:
    """Send a press through the pipeline, with any text and picture from its form."""
    sent_a_form = interaction.type is discord.InteractionType.modal_submit
    typed, files = _typed(data.get("components", [])), data.get("resolved", {}).get("attachments", {})
    async with responding(interaction, map(tidy, typed.values())) as responder:
        if not carried:
            raise Explained(_STALE)
        if sent_a_form:
            responder.retry = reopen_form.button(interaction, carried, typed)
        request = replace(_request_for(carried.press, typed if sent_a_form else None), pressed=carried)
        for file in files.values():
            request = await uploads.with_picture(request, interaction.client, file["size"], file["url"], PORTRAIT_SIDE)
        await responder.run(request)


async def _turn_the_page(interaction: Interaction, turn: taps.TurnPage, ticked: Sequence[Press]) -> None:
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


def _request_for(pressed: Press, typed: Mapping[str, str] | None) -> Request:
    """Return the request that a press makes. `typed` is None unless the press sent a form."""
    if isinstance(pressed, taps.Answer):
        raise Explained(_LAPSED)
    if isinstance(pressed, taps.FinishTicking):
        raise Explained("Nothing else is ticked, so nothing was changed.")
    if isinstance(pressed, Tap):
        intent = partial(tap_handlers.tapped, pressed, typed or {})
        return Request(intent, writes=pressed.writes, anywhere=isinstance(pressed, help_taps.OpenHelp))
    if not isinstance(pressed, _ASKING_FOR_WORDS) or (isinstance(pressed, harm.Absorb) and not pressed.taking):
        return Request(lambda _ask: pressed)
    if typed is None:
        return Request(partial(_form_for, pressed), writes=False)
    return Request(lambda _ask: _with_words(pressed, typed))


def _form_for(action: Action, lookup: Lookup) -> Form:
    """Return the form that asks for an action's words.

    Someone who would not be allowed to send the form is refused before they fill it in.
    """
    table = lookup.table
    match action:
        case harm.Absorb(card=card):
            resolver = resolvers.for_roll(table, rolls.still_open(table, card))
            if isinstance(resolver, harm.HitResolver):
                people.require_control(table, resolver.target)
                return open_card_forms.consequences(resolver, action)
        case chase_hits.CutOff(card=card):
            people.require_control(table, resolvers.for_roll(table, rolls.still_open(table, card)).defender)
            return open_card_forms.cutting_off(action)
        case conceding.Concede():
            return open_card_forms.concession(action)
        case approval.SendBack(card=card):
            table.require_gm(approval.SendBack.__name__)
            return open_card_forms.rejection(table.card(ApprovalRequest, card))
        case advancement.BuyAspect(character=character):
            return open_card_forms.new_aspect(advancement.advancing(table, character))
    raise NotThere


def _with_words(action: Action, typed: Mapping[str, str]) -> Action:
    """Return an action with the words that were typed in its form."""
    match action:
        case harm.Absorb(taking=taking):
            return replace(action, words=tuple(typed.get(f"{severity}-{at}", "") for at, severity in enumerate(taking)))
        case approval.SendBack():
            return replace(action, reason=typed.get("reason", "").strip())
    return action.worded(next(iter(typed.values()), ""))
