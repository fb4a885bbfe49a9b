"""The command with which the GM calls for a roll."""

from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.features.calls import taps as call_taps
from sidespeak.features.calls import views as call_views
from sidespeak.features.open_cards import menus, more_menu
from sidespeak.formats.typed import rungs
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Rung, Skill, Who
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import rolls
from sidespeak_rules.moves.rolls.calls import CallForRolls
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall


@slash("call")
def call(
    lookup: Lookup,
    skill: Annotated[Skill, "The skill that they roll"],
    vs: Rung | None = None,
    who_: Annotated[Who | None, "Who rolls, split by ; and by default every player character in the scene"] = None,
    secret: Annotated[bool, "Each result is for its roller and you, and the difficulty for you alone"] = False,
) -> CallForRolls:
    """GM: ask for a roll from everyone, on one card."""
    lookup.named_a_secret |= secret
    # The call takes place in the first character's scene, so those in the user's scene go first.
    asked = sorted(lookup.several(who_), key=lambda key: not lookup.table.character(key).is_in(lookup.table.user_scene))
    return CallForRolls(lookup.skill(skill), rungs.read_if_any(vs), tuple(asked), secret)


@on_tap
def _open_results(lookup: Lookup, tap: call_taps.OpenResults) -> Panel:
    return call_views.results(lookup.table, lookup.table.card(RollCall, tap.card))


@on_tap
def _invoke_on_call(lookup: Lookup, tap: call_taps.InvokeOnCall) -> Panel:
    """Show the aspects to invoke, or the More panel, for the user's open roll in a call for rolls."""
    table = lookup.table
    rolled = (table.docs.find(Roll, answer.card) for answer in table.card(RollCall, tap.card).answers.values())
    for roll in filter(None, rolled):
        if people.plays(table, table.character(roll.actor.character)) and not roll.verdict:
            rolls.still_open(table, roll.id)
            return more_menu.panel(table, roll) if tap.more else menus.invoke_picker(table, roll, roll.actor)
    raise Explained("You have no open roll on that card. For another's, the GM uses /invoke with as.")
