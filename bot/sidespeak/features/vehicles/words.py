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
    mender = resolver.roll.actor
    if resolver.waits:
        return f"{who} can repair {damage}"
    if resolver.succeeds:
        return f"{voice.does(mender, 'finds', 'find')} that {damage} is already repaired"
    return f"{who} cannot repair {damage}" + (f" in {time_name(time.helped)}" if time else "")


def _already_aboard(refused: vehicles.AlreadyAboard, voice: Voice) -> str:
    where = "steering" if refused.vehicle.helm == refused.character.id else "aboard"
    return f"{voice.does(refused.character, 'is', 'are')} already {where} {refused.vehicle.name}."


word(vehicles.Boarded, _boarded)
word(vehicles.WentAshore, lambda f, v: f"{v.does(f.character, 'leaves', 'leave')} {v.name(f.vehicle)}")
word(vehicles.LeftTheHelm, lambda f, v: f"{v.does(f.character, 'stops', 'stop')} steering {v.name(f.vehicle)}")
word(vehicles.AlreadyAboard, _already_aboard)
word(vehicles.NotAboard, lambda r, v: f"{v.does(r.character, 'is', 'are')} not aboard a vehicle.")
fixed(vehicles.OneHelm, "Only one character can steer. Name just that one.")
word(
    people.IsAVehicle,
    lambda r, _: f"{r.vehicle.name} is a vehicle, and that only works for people. Choose a person instead.",
)
word(
    attacking.OnlyAHull,
    lambda r, _: f"{r.vehicle.name} is a vehicle, so it has no {r.track}. Only its hull can be damaged.",
)
fixed(attacking.SmallArms, "This is not a vehicle's weapon, so the GM decides whether it can damage a hull.")
word(repairs.Repaired, lambda f, v: f"{v.does(f.mender, 'repairs', 'repair')} {_damage(f, v)}")
word(repairs.NothingToRepair, lambda r, _: f"{r.vehicle.name} has no damage to repair.")
fixed(repairs.NoTimeToRepair, "Repairs take hours. Try again when the conflict or the chase is over.")
