"""The commands for first aid, treatment and rest."""

from typing import Annotated

from sidespeak.features.scenes.commands import scene
from sidespeak.formats.typed import times
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import NO_EXTRAS, Lookup, TypedExtras
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import As, ConsequenceName, OwnSkill, RestLength, Who
from sidespeak_rules.engine import people
from sidespeak_rules.fate3.first_aid import FirstAid
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.fate3.treatment import Treat
from sidespeak_rules.moves.recovery import Recover


@slash("recover")
def recover(
    lookup: Lookup,
    character: Annotated[Who | None, "Who needs the care. Leave it out if it is you"] = None,
    consequence: Annotated[
        ConsequenceName | None, "Choose your own to ask the GM to clear it, or someone else's to treat it"
    ] = None,
    skill: Annotated[OwnSkill | None, "The skill for first aid or treatment, if not the usual one"] = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> FirstAid | Recover | Treat:
    """Give first aid, treat someone's consequence, or ask the GM to clear one of yours."""
    patient = lookup.character_if_any(character) or which_character.acts(lookup, as_)
    if consequence is not None:
        wanted = lookup.consequence(patient, consequence)
        if people.controls(lookup.table, patient) and (as_ is None or which_character.acts(lookup, as_) is patient):
            return Recover(patient.id, wanted)
        healer = which_character.acts(lookup, as_, other_than=patient)
        return Treat(healer.id, patient.id, wanted, lookup.skill_if_any(skill), lookup.extras(healer, extras))
    healer = which_character.takes_action(lookup, as_)
    return FirstAid(healer.id, patient.id, lookup.skill_if_any(skill), lookup.extras(healer, extras))


@slash("rest", scene)
def rest(
    lookup: Lookup,
    length: Annotated[
        RestLength, "A breather heals mild consequences, a night (default) moderate, and days severe. Or type any time"
    ] = "night",
    character: Annotated[Who | None, "Who rests. Put ; between names, or leave it out for the whole party"] = None,
) -> Rest:
    """GM: let characters rest, to clear their stress and heal consequences."""
    return Rest(times.rest(length), lookup.several(character), times.own_words(length))
