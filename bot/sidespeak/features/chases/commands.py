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

chase = group("chase", "One flees, and another pursues")


@slash("start", chase)
def start(
    lookup: Lookup,
    fleeing: Annotated[Who, "A vehicle, or someone on foot"],
    pursuing: Annotated[Who, "A vehicle, someone on foot, or minions"],
) -> StartChase:
    """GM: begin a chase."""
    ends = [[lookup.table.character(each) for each in lookup.cast(names)] for names in (fleeing, pursuing)]
    if any(len({attacking.defender_for(lookup.table, one).id for one in end}) != 1 for end in ends):
        raise Explained(
            "Name one at each end of a chase: a vehicle, someone on foot, or minions. "
            "The friends of the one who flees can take turns to help."
        )
    return StartChase(ends[0][0].id, ends[1][0].id)


@slash("run", chase)
def run(
    lookup: Lookup,
    vs: Annotated[Rung, "The difficulty, which you and the pursuer both roll against"],
    helper: Annotated[Helper | None, "A passenger who rolls too; the higher total counts"] = None,
    helper_skill: Annotated[Skill | None, "The skill that they roll, if not the same as yours"] = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Run:
    """Flee for one exchange, at a difficulty that you name."""
    if helper_skill and not helper:
        raise Explained("The option helper-skill is for a helper. Name them too.")
    fleeing = chases.own_fleeing(lookup.table)  # first, so that its refusal wins over one about a stunt's name
    added = lookup.extras(chases.runner(lookup.table, fleeing), extras)
    return Run(fleeing.id, rungs.read(vs), None, lookup.id_if_any(helper), lookup.skill_if_any(helper_skill), added)


@slash("maneuver", chase)
def maneuver(
    lookup: Lookup,
    aspect: Annotated[str, "The aspect to place on the one who flees"],
    card: Annotated[CardNumber | None, "The card's number, if not the latest"] = None,
) -> CutOff:
    """As the pursuer, spend your shifts on a maneuver instead of stress."""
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
    example = "Driven onto a Lee Shore"
    aspect = Field("aspect", "The aspect to place on them", example, limit=limits.ASPECT, required=True)
    return Form("A maneuver instead of stress", action, [aspect])


asks_for_words(CutOff, _cut_off_form)
