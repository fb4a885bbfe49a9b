"""The forms that a button opens when its action needs some typed text."""

from typing import Any

from sidespeak.english import possessive
from sidespeak.features.characters import taps as character_taps
from sidespeak.features.open_cards import taps as open_card_taps
from sidespeak.ui.panel import Field, Form
from sidespeak_rules import limits
from sidespeak_rules.characters import advancement, approval
from sidespeak_rules.extras import chase_hits
from sidespeak_rules.fate3 import conceding
from sidespeak_rules.moves import harm
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll

_EXAMPLES = {"mild": "Winded", "moderate": "Cracked Ribs", "severe": "Run Through", "extreme": "Lost an Eye"}
_VEHICLE_EXAMPLES = {"mild": "Scorched", "moderate": "Holed", "severe": "Barely Steering", "extreme": "Broken-Backed"}


def consequences(resolver: harm.HitResolver[Any], action: harm.Absorb) -> Form:
    """Ask for the wording of each consequence that absorbs a hit."""
    fields, examples = [], _VEHICLE_EXAMPLES if resolver.target.role == "vehicle" else _EXAMPLES
    for at, severity in enumerate(action.taking):
        label = f"{severity.title()} consequence{', forced' if resolver.hit.forced and not at else ''}"
        fields.append(Field(f"{severity}-{at}", label, examples[severity], limit=limits.ASPECT, required=True))
    return Form(f"What happens to {resolver.target.name}?", action, fields)


def concession(action: conceding.Concede) -> Form:
    """Ask for the terms of a concession."""
    example = "Knocked overboard, and left for dead"
    terms = Field("terms", "How do you lose?", example, limit=limits.SENTENCE, required=True)
    return Form("Offer a concession", action, [terms])


def cutting_off(action: chase_hits.CutOff) -> Form:
    """Ask a pursuer for the aspect that they place instead of dealing stress."""
    aspect = Field(
        "aspect", "The aspect to place on them", "Driven onto a Lee Shore", limit=limits.ASPECT, required=True
    )
    return Form("A maneuver instead of stress", action, [aspect])


def rejection(request: ApprovalRequest) -> Form:
    """Ask the GM why they are sending a sheet back."""
    reason = Field("reason", "What should change?", limit=limits.SENTENCE, long=True)
    return Form(f"Send back {request.sheet.name}", approval.SendBack(request.id), [reason])


def new_aspect(character: Character) -> Form:
    """Ask for the wording of an aspect that a character buys."""
    wording = Field("aspect", "The new aspect", "Terror of the Eastern Reef", limit=limits.ASPECT, required=True)
    return Form(f"An aspect for {character.name}", advancement.BuyAspect(character.id), [wording])


def background(character: Character) -> Form:
    """Ask for a character's background."""
    text = Field("background", "Who they are, and where they come from", value=character.sheet.background, long=True)
    return Form(f"{possessive(character.name)} background", character_taps.SaveBackground(character.id), [text])


def adjustment(roll: Roll) -> Form:
    """Ask the GM for a roll's new skills, modifiers and difficulty."""
    actor, defence = roll.actor, roll.defence
    fields = [
        Field("skill", "Skill", value=actor.skill or "", limit=limits.NAME),
        Field("modifier", "Modifier", value=str(actor.modifier), limit=6),
    ]
    if defence:
        fields.append(Field("defence", "Defence skill", value=defence.skill or "", limit=limits.NAME))
        fields.append(Field("defence-modifier", "Defence modifier", value=str(defence.modifier), limit=6))
    if not defence or roll.difficulty is not None:
        difficulty = "" if roll.difficulty is None else str(roll.difficulty)
        fields.append(Field("vs", "Difficulty", "Fair, or +2", difficulty, 20))
    return Form(f"Change card {roll.label}", open_card_taps.SaveAdjustment(roll.id), fields)
