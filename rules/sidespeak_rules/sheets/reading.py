"""From loosely typed data to a sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from sidespeak_rules import catalog, ladder, limits
from sidespeak_rules.catalog import TALENTS, Gear, Talent
from sidespeak_rules.errors import Refused
from sidespeak_rules.names import among, candidates, match
from sidespeak_rules.sheet import PHASES, Phase, Sheet, Stunt
from sidespeak_rules.sheets import phrases
from sidespeak_rules.sheets.reader import Reader, items, mapping, number, text, truth
from sidespeak_rules.text import DASHES, clean, fold, quote, tidy

KEYS = (
    *("name", "people", "homeland", "talents", "aspects", "wild-talents", "skills", "gear", "languages", "stunts"),
    *("raised-to", "exceptions"),
)
_RANK = rf"(?:(?:{'|'.join(ladder.RANKS)})(?: ?\(?[+-]?\d+\)?)?|\(?[+-]?\d+\)?)"
_SKILL_THEN_RANK = re.compile(rf"(?P<skill>[^\d:=+(]+?)[ :=]*(?P<rank>{_RANK})", re.IGNORECASE)
_RANK_THEN_SKILL = re.compile(rf"(?P<rank>{_RANK})[ :=]+(?P<skill>\D+)", re.IGNORECASE)


def sheet(reader: Reader, given: Mapping[str, object], base: Sheet) -> Sheet:
    """Return `base` with each given part replaced. Errors collect in the reader."""
    read = deepcopy(base)
    for key in ("name", "people", "homeland"):
        if key in given:
            with reader.at(key):
                typed = tidy(text(given[key]))
                setattr(read, key, typed and clean(typed, key, limits.NAME))
    parts = {
        "talents": lambda data: sorted(set(reader.each(data, "talents", _talent, 10))),
        "aspects": lambda data: _aspects(reader, data),
        "wild-talents": lambda data: reader.texts(data, "wild-talents", limits.ASPECT, limits.ASPECTS, ";"),
        "skills": lambda data: skills(reader, data),
        "gear": lambda data: reader.each(_rejoined(data), "gear", lambda item: _gear(reader, item), limits.GEAR),
        "languages": lambda data: reader.texts(data, "languages", limits.NAME, limits.LANGUAGES),
        "stunts": lambda data: reader.each(data, "stunts", lambda item: _stunt(reader, item), limits.STUNTS, ""),
        "raised-to": lambda data: sorted(reader.each(data, "raised-to", _bought_rank, 600)),
        "exceptions": lambda data: reader.texts(data, "exceptions", 2000, 50, ""),
    }
    for key in (key for key in parts if key in given):
        setattr(read, key.replace("-", "_"), parts[key](given[key]))  # type: ignore[no-untyped-call]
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
    if sum(stunt.health + stunt.composure for stunt in read.stunts) > limits.EXTRA_BOXES:
        reader.errors.append(f"stunts: Together they may add {limits.EXTRA_BOXES} boxes at most.")
    if sum(stunt.slot is not None for stunt in read.stunts) > limits.EXTRA_SLOTS:
        reader.errors.append(f"stunts: Together they may add {limits.EXTRA_SLOTS} consequence slots at most.")


def _talent(data: object) -> Talent:
    hint = "The talents are physical magus, somatic magus and tinkerer; a Wild Talent is an aspect."
    return match(re.sub(r"(?i)\bmage\b", "magus", text(data)), TALENTS, "talent", hint=hint)


def _bought_rank(data: object) -> int:
    return number(rank(data), 1, limits.RANK)


def rank(data: object) -> int:
    return ladder.read(text(data), "rank", limits.RANK)


def _aspects(reader: Reader, data: object) -> dict[Phase, list[str]]:
    given = reader.keys(data, PHASES, "aspects") if isinstance(data, Mapping) else {"other": data}
    read = {
        phase: reader.texts(given.get(phase, ""), f"{phase} aspects", limits.ASPECT, limits.ASPECTS, ";")
        for phase in PHASES
    }
    if not isinstance(data, Mapping) and len(listed := read["other"]) == 10:
        # Ten in a plain list are in the order that the creation rules ask for them.
        read |= {"homeland": listed[:2], "training": listed[2:4], "profession": listed[4:6], "other": listed[6:]}
    return {phase: names for phase, names in read.items() if names}


def skills(reader: Reader, data: object) -> dict[str, int]:
    read = ranks(reader, data)
    return {skill: read[skill] for skill in catalog.SKILLS if read.get(skill)}


def ranks(reader: Reader, data: object) -> dict[str, int]:
    """Read ranks with their skills, skills with their ranks, or a line like "Weapons 4, Resolve Good"."""
    read: dict[str, int] = {}
    for typed, at in _skill_pairs(reader, data):
        with reader.at("skills"):
            skill = catalog.skill(typed)
            if read.setdefault(skill, at) != at:
                raise Refused(f"{skill} is both {ladder.word(read[skill])} and {ladder.word(at)}. Keep one.")
    return read


def with_rank(typed: str, otherwise: int) -> object:
    """Give a typed skill a rank, unless it came with one."""
    ranked = any(char.isdigit() for char in typed) or any(fold(word).title() in ladder.RANKS for word in typed.split())
    return typed if ranked else {str(otherwise): [typed]}


def _skill_pairs(reader: Reader, data: object) -> Iterator[tuple[str, int]]:
    if not isinstance(data, Mapping):
        for pairs in reader.each(data, "skills", lambda item: _listed_skill(reader, item), 100):
            yield from pairs
        return
    for key, value in list(data.items())[:100]:
        with reader.at("skills"):
            if candidates(key, catalog.SKILLS):
                yield key, rank(value)
            elif isinstance(value, str) and re.fullmatch(_RANK, tidy(value), re.IGNORECASE):
                yield catalog.skill(key), rank(value)
            else:
                at = rank(key)
                yield from ((typed, at) for typed in reader.each(value, f"{key} skills", text, 100))
    if len(data) > 100:
        reader.errors.append(f"skills: There are {len(data)} keys here, and only {len(catalog.SKILLS)} skills.")


def _listed_skill(reader: Reader, item: object) -> list[tuple[str, int]]:
    if isinstance(item, Mapping):
        return list(_skill_pairs(reader, item))
    typed = clean(text(item), "skill", limits.NAME).translate(DASHES)
    if re.search(r"[a-z]- ?\d| - \d", typed, re.IGNORECASE):
        raise Refused(f"The dash in {quote(typed)} could be a minus. Write it like Weapons 3, or Weapons -1.")
    found = _SKILL_THEN_RANK.fullmatch(typed) or _RANK_THEN_SKILL.fullmatch(typed)
    if not found:
        raise Refused(f"I can't read {quote(typed)}. Give a skill and a rank, like Weapons 4 or Resolve Good.")
    return [(found["skill"], rank(found["rank"].strip("()") if found["rank"][0] == "(" else found["rank"]))]


def _rejoined(data: object) -> object:
    """In a list between square brackets, YAML cuts "Harpoon (2 dice, Weapons)" in two at the comma."""
    if not isinstance(data, list):
        return data
    whole: list[object] = []
    for item in data:
        if isinstance(item, str) and whole and isinstance(last := whole[-1], str) and last.count("(") > last.count(")"):
            whole[-1] = f"{last}, {item}"
        else:
            whole.append(item)
    return whole


def _gear(reader: Reader, data: object) -> Gear:
    if not isinstance(data, Mapping):
        return phrases.read_gear(text(data))
    given = _named(reader, data, ("name", "dice", "skill", "range", "armor", "toy", "gift"), "gear")
    traits: dict[str, Any] = {key: number(given[key], 0, limits.NUMBER) for key in ("dice", "range") if key in given}
    traits |= {key: truth(given[key]) for key in ("armor", "toy", "gift") if key in given}
    if "skill" in given:
        traits["skill"] = None if fold(text(given["skill"])) == "none" else catalog.skill(text(given["skill"]))
    return phrases.make_gear(text(given["name"]), **traits)


def _stunt(reader: Reader, data: object) -> Stunt:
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
        raise Refused("One of these has an empty name.")
    return given
