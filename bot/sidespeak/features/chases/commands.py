"""The commands for chases."""

from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.features.chases import taps as chase_taps
from sidespeak.features.chases import views as chase_views
from sidespeak.formats.typed import rungs
from sidespeak.handlers.tap_handlers import asks_for_words, in_scene, on_tap
from sidespeak.lookup import which_card
from sidespeak.lookup.by_name import NO_EXTRAS, Lookup, TypedExtras
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import CardNumber, Helper, Rung, Skill, Who
from sidespeak.ui.panel import Field, Form, Panel
from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import resolvers, rolls
from sidespeak_rules.extras import chases
from sidespeak_rules.extras.chase_hits import CutOff
from sidespeak_rules.extras.chases import EndChase, Run, StartChase
from sidespeak_rules.moves import attacking

chase = group("chase", "Chases, on foot or in vehicles")


@slash("start", chase)
def start(
    lookup: Lookup,
    fleeing: Annotated[Who, "Who is fleeing: a vehicle, or someone on foot"],
    pursuing: Annotated[Who, "Who is chasing them: a vehicle, someone on foot, or minions"],
) -> StartChase:
    """GM: start a chase."""
    ends = [[lookup.table.character(each) for each in lookup.cast(names)] for names in (fleeing, pursuing)]
    if any(len({attacking.defender_for(lookup.table, one).id for one in end}) != 1 for end in ends):
        raise Explained(
            "Name just one who flees and one who chases. Each can be a vehicle, someone on foot, or minions. "
            "The friends of the one who flees can take turns to help."
        )
    return StartChase(ends[0][0].id, ends[1][0].id)


@slash("run", chase)
def run(
    lookup: Lookup,
    vs: Annotated[Rung, "The difficulty, like Good. You and whoever chases you both roll against it"],
    helper: Annotated[Helper | None, "A friend who rolls too. The better roll counts"] = None,
    helper_skill: Annotated[Skill | None, "The helper's skill, if it is not the same as yours"] = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Run:
    """Roll to get away in a chase. You choose the difficulty."""
    if helper_skill and not helper:
        raise Explained("You gave a helper-skill, but no helper. Say who helps in the helper option.")
    fleeing = chases.own_fleeing(lookup.table)  # first, so that its refusal wins over one about a stunt's name
    added = lookup.extras(chases.runner(lookup.table, fleeing), extras)
    return Run(fleeing.id, rungs.read(vs), None, lookup.id_if_any(helper), lookup.skill_if_any(helper_skill), added)


@slash("maneuver", chase)
def maneuver(
    lookup: Lookup,
    aspect: Annotated[str, "The aspect to put on the one who flees, like Cornered"],
    card: Annotated[CardNumber | None, "The card's number, if not the latest"] = None,
) -> CutOff:
    """When you are chasing and roll well, put an aspect on them instead of dealing stress."""
    return CutOff(which_card.pursuit(lookup, card).id, aspect)


@slash("end", chase)
def end(_ask: Lookup) -> EndChase:
    """GM: end the chase, with nobody caught."""
    return EndChase()


@on_tap
def _open_run(lookup: Lookup, tap: chase_taps.OpenRun) -> Panel:
    return chase_views.choice(in_scene(lookup.table, tap.scene), tap)


def _cut_off_form(lookup: Lookup, action: CutOff) -> Form:
    """Ask a pursuer for the aspect that they place instead of dealing stress."""
    table = lookup.table
    people.require_control(table, resolvers.for_roll(table, rolls.still_open(table, action.card)).defender)
    example = "Cornered in an Alley"
    aspect = Field("aspect", "What aspect do you put on them?", example, limit=limits.ASPECT, required=True)
    return Form("A maneuver instead of stress", action, [aspect])


asks_for_words(CutOff, _cut_off_form)
