"""The commands for chases."""

from sidespeak.errors import Explained
from sidespeak.formats.typed import rungs
from sidespeak.lookup import which_card
from sidespeak.lookup.asker import NO_EXTRAS, Asker, TypedExtras
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import CardNumber, Helper, Rung, Skill, Who
from sidespeak_rules.engine import people
from sidespeak_rules.extras import chases
from sidespeak_rules.extras.chase_hits import CutOff
from sidespeak_rules.extras.chases import EndChase, Run, StartChase
from sidespeak_rules.moves import attacking

chase = group("chase", "One flees, and another pursues")


@slash("start", chase, fleeing="A vehicle, or someone on foot", pursuing="A vehicle, someone on foot, or minions")
def start(ask: Asker, fleeing: Who, pursuing: Who) -> StartChase:
    """GM: begin a chase."""
    ends = [[ask.table.character(each) for each in ask.cast(names)] for names in (fleeing, pursuing)]
    if any(len({attacking.defender_for(ask.table, one).id for one in end}) != 1 for end in ends):
        raise Explained(
            "Name one at each end of a chase: a vehicle, someone on foot, or minions. "
            "The friends of the one who flees can take turns to help."
        )
    return StartChase(ends[0][0].id, ends[1][0].id)


@slash(
    "run",
    chase,
    vs="The difficulty, which you and the pursuer both roll against",
    helper="A passenger who rolls too; the higher total counts",
    helper_skill="The skill that they roll, if not the same as yours",
)
def run(
    ask: Asker,
    vs: Rung,
    helper: Helper | None = None,
    helper_skill: Skill | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Run:
    """Flee for one exchange, at a difficulty that you name."""
    if helper_skill and not helper:
        raise Explained("The option helper-skill is for a helper. Name them too.")
    fleeing = ask.table.character(chases.running(ask.table).fleeing)
    if not people.controls(ask.table, fleeing):  # first, so that this refusal wins over one about a stunt's name
        raise chases.NotFleeing(fleeing)
    added = ask.extras(chases.runner(ask.table, fleeing), extras)
    return Run(fleeing.id, rungs.read(vs), None, ask.id_if_any(helper), ask.skill_if_any(helper_skill), added)


@slash(
    "maneuver", chase, aspect="The aspect to place on the one who flees", card="The card's number, if not the latest"
)
def maneuver(ask: Asker, aspect: str, card: CardNumber | None = None) -> CutOff:
    """As the pursuer, spend your shifts on a maneuver instead of stress."""
    return CutOff(which_card.pursuit(ask, card).id, aspect)


@slash("end", chase)
def end(_ask: Asker) -> EndChase:
    """GM: end the chase, with nobody caught."""
    return EndChase()
