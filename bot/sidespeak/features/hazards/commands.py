"""The commands for hazards and falls."""

from typing import Annotated, Literal

from sidespeak.formats.typed import rungs
from sidespeak.formats.typed.names import match
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import HazardName, InTheWay, Rung, Skill, TrackName
from sidespeak_rules.extras.falls import Drop
from sidespeak_rules.extras.hazards import EndHazard, Strike
from sidespeak_rules.maths import falls
from sidespeak_rules.text import among, key

hazard = group("hazard", "Dangers such as fire, poison and falls")
_ON = "Who is in danger: characters, zones, or everyone. Put ; between names"


@slash("strike", hazard)
def strike(
    lookup: Lookup,
    on: Annotated[InTheWay, _ON],
    stress: Annotated[int | None, "How much stress each victim takes, with no roll. Use this or attack"] = None,
    attack: Annotated[
        Rung | None, "How strong its attack is, like Good. It rolls once, and each victim defends"
    ] = None,
    defence: Annotated[Skill | None, "The skill that victims defend with. Leave it out for the usual one"] = None,
    track: Annotated[TrackName | None, "The stress track that it hurts. Leave it out for physical harm"] = None,
    name: Annotated[str | None, "What it is, like Fire"] = None,
    repeat: Annotated[bool, "Make it hit again at the start of every exchange"] = False,
) -> Strike:
    """GM: hurt characters with a danger such as fire, once or in every exchange."""
    rating, met_with, on_track = rungs.read_if_any(attack), lookup.skill_if_any(defence), lookup.track_if_any(track)
    victims, zones, everyone = lookup.in_the_way(on)
    return Strike(name or _unused_name(lookup), victims, zones, everyone, stress, rating, met_with, on_track, repeat)


def _unused_name(lookup: Lookup) -> str:
    """Return a default name that no hazard in the scene has.

    A new hazard with the name of an existing one would replace it.
    """
    taken = {each.name for each in lookup.table.scene.hazards}
    name, number = "Hazard", 1
    while among(name, taken):
        number += 1
        name = f"Hazard {number}"
    return name


@slash("fall", hazard)
def fall(
    lookup: Lookup,
    on: Annotated[InTheWay, _ON],
    height: Annotated[
        Literal["short", "medium", "long", "extreme"],
        "Short gives a mild consequence, medium a moderate one, long a severe one. Extreme takes them out",
    ],
) -> Drop:
    """GM: make someone fall from a height."""
    return Drop(falls.HEIGHTS.index(height) + 1, *lookup.in_the_way(on))


@slash("end", hazard)
def end(lookup: Lookup, name: Annotated[HazardName, "The hazard to stop"]) -> EndHazard:
    """GM: stop a hazard that repeats."""
    live = [each.name for each in lookup.table.scene.hazards if each.is_live]
    return EndHazard(key(match(name, live, "hazard", hint="" if live else "No hazard is repeating in this scene.")))
