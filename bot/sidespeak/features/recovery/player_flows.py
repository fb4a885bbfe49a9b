"""The flows with which a player gives first aid, treats a consequence, or recovers from one."""

from sidespeak.features.player_screen.player_flows import for_the_actor, offer
from sidespeak.features.recovery.commands import recover
from sidespeak.handlers.flows import Pick, flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given, Suggestions
from sidespeak_rules.fate3 import first_aid, treatment
from sidespeak_rules.moves.recovery import Recover


def _treatable(lookup: Lookup, given: Given) -> Suggestions:
    return [each.name for each in treatment.treatable(lookup.table, lookup.character(given["character"]))]


_PATIENT = Pick(
    "character",
    "Who gets first aid?",
    for_the_actor(first_aid.patients),
    if_none="Nobody needs first aid.",
    confirms=True,
)
_OWN = for_the_actor(lambda acting: [each.name for each in acting.actor.wounds.consequences])

offer(first_aid.FirstAid, 52, flow("first-aid", "First aid", recover, _PATIENT), likely="outside a conflict")
offer(
    treatment.Treat,
    110,
    flow(
        "treat",
        "Treat a consequence",
        recover,
        Pick("character", "Who do you treat?", for_the_actor(treatment.patients)),
        Pick("consequence", "Which consequence? Each can be treated only once.", _treatable, confirms=True),
    ),
    "Roll to help someone else heal sooner.",
)
offer(
    Recover,
    111,
    flow("recover", "Recover", recover, Pick("consequence", "Which consequence has healed?", _OWN)),
    "Ask the GM to clear one of your consequences.",
)
