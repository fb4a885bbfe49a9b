"""The flows with which a player rolls a skill, openly or in secret."""

from sidespeak.features.conflicts.acting import Acting
from sidespeak.features.player_screen.player_flows import for_the_actor, offer, others
from sidespeak.formats.typed import rungs
from sidespeak.handlers.flows import Pick, flow
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import Declared
from sidespeak.slash.options import As, OwnSkill
from sidespeak.ui.panel import Option
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls.rolling import MakeRoll

_AGAINST = "against "  # before an opponent's name


def _opposition(acting: Acting) -> list[Option]:
    """List the difficulties, and then the opponents."""
    opponents = [one.name for one in others(acting) if one.kind.acts and not one.out]
    difficulties = [Option(rung, rung) for rung in map(ladder.rung, range(9))]
    return [*difficulties, *(Option(f"Against {name}", _AGAINST + name) for name in opponents)]


def _roll(lookup: Lookup, skill: OwnSkill, as_: As, vs: str = "", secret: bool = False) -> MakeRoll:
    """Roll a skill. A hidden character rolls in secret, because a tap should not reveal them."""
    actor = which_character.acts(lookup, as_)
    opponent = lookup.character(vs.removeprefix(_AGAINST)).id if vs.startswith(_AGAINST) else None
    difficulty = rungs.read(vs) if vs and not opponent else None
    hidden = not actor.seen_by(lookup.table.at(actor.scene).secrecy.room)
    return MakeRoll(actor.id, lookup.skill(skill), difficulty=difficulty, against=opponent, secret=secret or hidden)


_ROLL = (
    Declared("roll", _roll),
    Pick("skill", "Which skill do you roll?"),
    Pick("vs", "Is there a difficulty or an opponent?", for_the_actor(_opposition), skip="Just roll"),
)
offer(MakeRoll, 1, flow("roll", "Roll a skill", *_ROLL), likely="outside a conflict")
offer(
    MakeRoll,
    140,
    flow("secret-roll", "Roll in secret", *_ROLL, given={"secret": True}),
    "Only you and the GM will see the roll.",
)
