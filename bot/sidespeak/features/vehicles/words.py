"""The words for vehicles, their crews and their repairs."""

from sidespeak.english import possessive, series
from sidespeak.features.recovery.words import time_name
from sidespeak.features.shared.headlines import roll_headline
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.engine import people
from sidespeak_rules.extras import repairs, vehicles
from sidespeak_rules.moves import attacking
from sidespeak_rules.moves.rolls import timed_tasks


def _boarded(fact: vehicles.Boarded, voice: Voice) -> str:
    one, vehicle = fact.characters[0], voice.name(fact.vehicle)
    if fact.helm:
        return f"{voice.does(one, 'takes', 'take')} the helm of {vehicle}"
    who = f"{series(map(voice.name, fact.characters))} go" if fact.characters[1:] else voice.does(one, "goes", "go")
    return f"{who} aboard {vehicle}"


def _damage(fact: repairs.Repaired, voice: Voice) -> str:
    what = voice.wording(fact.vehicle, fact.consequence) if fact.consequence else "hull"
    return f"{possessive(voice.name(fact.vehicle))} {what}"


@roll_headline
def repair_headline(resolver: repairs.RepairResolver, voice: Voice, who: str) -> str:
    """Return the headline of a repair roll."""
    damage, time = _damage(resolver.repaired, voice), timed_tasks.timing_of(resolver.table, resolver.roll)
    if resolver.waits:
        return f"{who} can repair {damage}"
    if resolver.succeeds:
        return f"{who} finds {damage} repaired already"
    return f"{who} cannot repair {damage}" + (f" in {time_name(time.helped)}" if time else "")


def _already_aboard(refused: vehicles.AlreadyAboard, _voice: Voice) -> str:
    where = "has the helm of" if refused.vehicle.helm == refused.character.id else "is aboard"
    return f"{refused.character.name} already {where} {refused.vehicle.name}."


word(vehicles.Boarded, _boarded)
word(vehicles.WentAshore, lambda f, v: f"{v.does(f.character, 'leaves', 'leave')} {v.name(f.vehicle)}")
word(vehicles.LeftTheHelm, lambda f, v: f"{v.does(f.character, 'leaves', 'leave')} the helm of {v.name(f.vehicle)}")
word(vehicles.AlreadyAboard, _already_aboard)
word(vehicles.NotAboard, lambda r, _: f"{r.character.name} is not aboard anything.")
fixed(vehicles.OneHelm, "One character has the helm. Name only them.")
word(
    people.IsAVehicle,
    lambda r, _: f"{r.vehicle.name} is a vehicle, and only a person can do that, or have it done to them.",
)
word(attacking.OnlyAHull, lambda r, _: f"{r.vehicle.name} is a vehicle, so it has a hull and no {r.track}.")
fixed(attacking.SmallArms, "No vehicle's weapon is used, so the GM judges whether this can harm a hull.")
word(repairs.Repaired, lambda f, v: f"{v.name(f.mender)} repairs {_damage(f, v)}")
word(repairs.NothingToRepair, lambda r, _: f"{r.vehicle.name} has no damage to repair.")
fixed(repairs.NoTimeToRepair, "Repairs take hours, so they wait until the conflict or the chase is over.")
