"""Reading and writing the keys of a character file that only a vehicle has."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, get_args

from sidespeak.formats.typed import catalog, ratings
from sidespeak.formats.typed.plain_data import Reader, number, one_of, text
from sidespeak_rules import limits
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import Allegiance, Character
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Frame

KEYS = ("boxes", "speed", "steering", "side")
PERSON_KEYS = ("skills", "stunts", "talents", "languages", "wild-talents", "companions", "count", "grit")


def require_none(reader: Reader, given: Mapping[str, object], keys: Iterable[str]) -> None:
    """Record an error for each of these keys that is given, since a vehicle cannot have them."""
    advice = {"stunts": " Its effects go on its gear."}
    reader.errors += [f"{key}: A vehicle has none.{advice.get(key, '')}" for key in keys if given.get(key)]


def read(reader: Reader, rules: Ruleset, given: Mapping[str, object], vehicle: Character) -> None:
    """Set a vehicle's frame and side from a file's keys."""
    require_none(reader, given, PERSON_KEYS)
    vehicle.sheet.frame = changed_frame(reader, rules, given, Frame())
    with reader.at("side"):
        vehicle.side = one_of(given.get("side", "party"), get_args(Allegiance))


def changed_frame(reader: Reader, rules: Ruleset, given: Mapping[str, object], frame: Frame) -> Frame:
    """Return a frame with each given part replaced.

    "none" removes its speed or its steering skill.
    """
    parts: dict[str, Any] = {}
    for key in (key for key in ("boxes", "speed", "quality", "steering") if given.get(key) is not None):
        with reader.at(key):
            if key in ("speed", "steering") and text(given[key]).strip().lower() in ("", "none"):
                parts[key] = None
            elif key == "steering":
                parts[key] = catalog.skill(rules, text(given[key]))
            elif key == "boxes":
                parts[key] = number(given[key], 1, limits.BOXES)
            else:
                parts[key] = number(ratings.rank(given[key]), ladder.ABYSMAL, limits.RANK)
    return replace(frame, **parts)


def write(vehicle: Character) -> dict[str, object]:
    """Return a vehicle's side and frame as a file's keys."""
    frame = vehicle.sheet.frame or Frame()
    speed = None if frame.speed is None else ratings.write_rank(frame.speed)
    quality = ratings.write_rank(frame.quality)
    written = {"boxes": frame.boxes, "speed": speed, "quality": quality, "steering": frame.steering}
    return {"side": vehicle.side} | {key: value for key, value in written.items() if value}


def in_words(frame: Frame | None) -> list[str]:
    """Describe a frame in short phrases, starting with its boxes."""
    if not frame:
        return []
    said = [f"{frame.boxes} boxes", "" if frame.speed is None else f"speed {ladder.rung(frame.speed)}"]
    said += [f"quality {ladder.rung(frame.quality)}", f"steered with {frame.steering}" if frame.steering else ""]
    return list(filter(None, said))
