"""From loosely typed data to a sheet."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak.reading import catalog, phrases, ratings
from sidespeak.reading.data import Reader, items, mapping, number, text, truth
from sidespeak.reading.names import match
from sidespeak_rules import limits
from sidespeak_rules.rulesets.islands import ISLANDS
from sidespeak_rules.state.sheet import TALENTS, Gear, Sheet, Stunt, Talent, Waiver
from sidespeak_rules.text import among, clean, fold, tidy

KEYS = (
    *("name", "people", "homeland", "talents", "aspects", "wild-talents", "skills", "gear", "languages", "stunts"),
    *("raised-to", "exceptions"),
)


def sheet(reader: Reader, given: Mapping[str, object], base: Sheet, usual_ranks: Sequence[int] = ()) -> Sheet:
    """Return `base` with each given part replaced. Errors collect in the reader."""
    read = deepcopy(base)
    for key in ("name", "people", "homeland"):
        if key in given:
            with reader.at(key):
                typed = tidy(text(given[key]))
                setattr(read, key, typed and clean(typed, key, limits.NAME))
    parts: dict[str, Callable[[object], object]] = {
        "talents": lambda data: sorted(set(reader.each(data, "talents", _talent, 10))),
        "aspects": lambda data: _aspects(reader, data),
        "wild-talents": lambda data: reader.texts(
            items(data, ";", read.all_aspects), "wild-talents", limits.ASPECT, limits.ASPECTS
        ),
        "skills": lambda data: ratings.on_sheet(ratings.ranks(reader, ratings.read(reader, data, usual_ranks))),
        "gear": lambda data: reader.each(_gear_list(data, base), "gear", lambda item: _gear(reader, item), limits.GEAR),
        "languages": lambda data: reader.texts(
            items(data, known=base.languages), "languages", limits.NAME, limits.LANGUAGES
        ),
        "stunts": lambda data: reader.each(
            reader.worded(data, "stunts", "stunt"), "stunts", lambda item: _stunt(reader, item), limits.STUNTS
        ),
        "raised-to": lambda data: sorted(reader.each(data, "raised-to", _bought_rank, 600)),
        "exceptions": lambda data: [Waiver("", 0, each) for each in reader.texts(data, "exceptions", 2000, 50, "")],
    }
    for key in (key for key in parts if key in given):
        setattr(read, key.replace("-", "_"), parts[key](given[key]))
    if "wild-talents" not in given:
        read.wild_talents = [name for name in read.wild_talents if among(name, read.all_aspects)]
    _check_whole(reader, read)
    return read


def _check_whole(reader: Reader, read: Sheet) -> None:
    if not read.name and not any(error.startswith("name") for error in reader.errors):
        reader.errors.append("name: A character needs a name.")
    hint = "A Wild Talent is one of the character's aspects."
    found = reader.each(
        read.wild_talents, "wild-talents", lambda name: match(str(name), read.all_aspects, "aspect", hint=hint), 99
    )
    read.wild_talents = list(dict.fromkeys(found))
    for where, names in (("aspects", read.all_aspects), ("stunts", [stunt.name for stunt in read.stunts])):
        times = Counter(map(fold, names))
        twice = {fold(name): name for name in names if times[fold(name)] > 1}
        reader.errors += [f"{where}: {quote(name)} is there twice." for name in twice.values()]
    if len(read.all_aspects) > limits.ASPECTS:
        reader.errors.append(f"aspects: The limit is {limits.ASPECTS} on a sheet.")
    if sum(sum(stunt.boxes.values()) for stunt in read.stunts) > limits.EXTRA_BOXES:
        reader.errors.append(f"stunts: Together they may add {limits.EXTRA_BOXES} boxes at most.")
    if sum(stunt.slot is not None for stunt in read.stunts) > limits.EXTRA_SLOTS:
        reader.errors.append(f"stunts: Together they may add {limits.EXTRA_SLOTS} consequence slots at most.")


def _talent(data: object) -> Talent:
    hint = "The talents are physical magus, somatic magus and tinkerer; a Wild Talent is an aspect."
    return match(re.sub(r"(?i)\bmage\b", "magus", text(data)), TALENTS, "talent", hint=hint)


def _bought_rank(data: object) -> int:
    return number(ratings.rank(data), 1, limits.RANK)


def _aspects(reader: Reader, data: object) -> dict[str, list[str]]:
    given = reader.keys(data, ISLANDS.phases, "aspects") if isinstance(data, Mapping) else {"other": data}
    read: dict[str, list[str]] = {}
    for phase in ISLANDS.phases:
        where = f"{phase} aspects"
        worded = reader.worded(given.get(phase, ""), where, "aspect")
        read[phase] = reader.texts(worded, where, limits.ASPECT, limits.ASPECTS)
    if not isinstance(data, Mapping) and len(listed := read["other"]) == 10:
        # Ten in a plain list are in the order that the creation rules ask for them.
        read |= {"homeland": listed[:2], "training": listed[2:4], "profession": listed[4:6], "other": listed[6:]}
    return {phase: names for phase, names in read.items() if names}


def _gear_list(data: object, base: Sheet) -> Sequence[object]:
    if not isinstance(data, list):
        return items(data, known=[item.name for item in base.gear])
    # In a list between square brackets, YAML cuts "Harpoon (2 dice, Weapons)" in two at the comma.
    whole: list[object] = []
    opened = None
    for item in data:
        whole.append(item)
        if not isinstance(item, str):
            opened = None
        elif item.count("(") > item.count(")"):
            opened = len(whole) - 1
        elif opened is not None and item.count(")") > item.count("("):
            whole[opened:] = [", ".join(map(str, whole[opened:]))]
            opened = None
    return whole


def _gear(reader: Reader, data: object) -> Gear:
    if isinstance(data, Gear):
        return data
    if not isinstance(data, Mapping):
        return phrases.read_gear(text(data))
    given = _named(reader, data, ("name", "dice", "skill", "range", "armor", "toy", "gift"), "gear")
    traits: dict[str, Any] = {key: number(given[key], 0, limits.NUMBER) for key in ("dice", "range") if key in given}
    traits |= {key: truth(given[key]) for key in ("armor", "toy", "gift") if key in given}
    if "skill" in given:
        traits["skill"] = None if fold(text(given["skill"])) == "none" else catalog.skill(text(given["skill"]))
    return phrases.make_gear(text(given["name"]), **traits)


def _stunt(reader: Reader, data: object) -> Stunt:
    if isinstance(data, Stunt):
        return data
    if not isinstance(data, Mapping):
        return phrases.read_stunt(text(data))
    if len(data) == 1 and not among("name", data):
        # "- Riposte: a quick answer" is a mapping to YAML, and a stunt to anyone else.
        ((name, rest),) = data.items()
        return phrases.read_stunt(f"{name}: {text(rest)}")
    given = _named(reader, data, ("name", "text", "effects"), "stunts")
    effects = [text(effect) for effect in items(given.get("effects", ""))]
    return phrases.make_stunt(text(given["name"]), text(given.get("text", "")), effects)


def _named(reader: Reader, data: object, keys: tuple[str, ...], where: str) -> dict[str, object]:
    if not among("name", mapping(data)):
        text(data)  # refuses, naming the colon
    given = reader.keys(data, keys, where)
    if "name" not in given:
        raise Explained("One of these has an empty name.")
    return given
