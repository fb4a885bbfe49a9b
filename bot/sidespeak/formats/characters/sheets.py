"""Converting between a sheet and plain data."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from sidespeak.english import quote, series
from sidespeak.errors import Explained
from sidespeak.formats.characters import wild_talents
from sidespeak.formats.typed import catalog, effect_checks, effects, gear_and_stunts, ratings
from sidespeak.formats.typed.lists import split
from sidespeak.formats.typed.names import candidates, match
from sidespeak.formats.typed.plain_data import Reader, boolean, items, mapping, number, text
from sidespeak_rules import limits
from sidespeak_rules.effect_notation import writing
from sidespeak_rules.engine import rewording
from sidespeak_rules.state.character import SEVERITIES
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import UNSORTED, Gear, Sheet, Stunt, Talent, Waiver
from sidespeak_rules.text import among, clean, clean_lines, fold, tidy

KEYS = (
    *("name", "people", "homeland", "talents", "aspects", "wild-talents", "skills", "gear", "languages", "stunts"),
    *("raised-to", "exceptions", "background", "grit", "powers"),
)


def sheet(
    reader: Reader,
    rules: Ruleset,
    given: Mapping[str, object],
    base: Sheet,
    usual_ranks: Sequence[int] = (),
    *,
    saved: bool = False,
) -> Sheet:
    """Return a copy of `base` with each given part replaced, recording errors in the reader.

    `saved` means that the data comes from a file. An earlier version may have written it, so its stunts and gear are
    not checked for effects that could never work.
    """
    result = deepcopy(base)
    for key in ("name", "people", "homeland"):
        if key in given:
            with reader.at(key):
                typed = tidy(text(given[key]))
                setattr(result, key, typed and clean(typed, key, limits.NAME))
    if "background" in given:
        with reader.at("background"):
            result.background = clean_lines(text(given["background"]), "background", limits.TEXT)
    if "grit" in given:
        with reader.at("grit"):
            result.grit = number(given["grit"], 0, len(SEVERITIES) + limits.EXTRA_SLOTS)
    parts: dict[str, Callable[[object], object]] = {
        "talents": lambda data: sorted(set(reader.each(data, "talents", partial(_talent, rules), 10))),
        "aspects": lambda data: _aspects(reader, rules, data, base),
        "wild-talents": lambda data: reader.texts(
            items(data, ";", result.all_aspects), "wild-talents", limits.ASPECT, limits.ASPECTS
        ),
        "skills": lambda data: ratings.on_sheet(
            rules, ratings.ranks(reader, rules, ratings.read(reader, rules, data, usual_ranks))
        ),
        "gear": lambda data: gear(reader, rules, data, limits.GEAR, held=base.gear),
        "languages": lambda data: reader.texts(
            items(data, known=base.languages), "languages", limits.NAME, limits.LANGUAGES
        ),
        "stunts": lambda data: stunts(reader, rules, data, limits.STUNTS),
        "raised-to": lambda data: sorted(reader.each(data, "raised-to", _bought_rank, 600)),
        "exceptions": lambda data: [Waiver("", 0, each) for each in reader.texts(data, "exceptions", 2000, 50, "")],
    }
    for key in (key for key in parts if key in given):
        setattr(result, key.replace("-", "_"), parts[key](given[key]))
    wordings = _wordings_as_listed(base, result) if "wild-talents" in given else _similar_wordings(reader, base, result)
    result = rewording.with_wordings(result, wordings)
    if "wild-talents" not in given:
        result.wild_talents = [name for name in result.wild_talents if among(name, result.all_aspects)]
    if result.wild_talents and not rules.has("wild-talents"):
        reader.errors.append(f"wild-talents: {rules.name} has no Wild Talents.")
    result.aspects = {phase: names for phase, names in result.aspects.items() if names}
    if not saved:
        with reader.at(""):
            effect_checks.require_working(rules, result.sources, base.sources)
    _check_whole(reader, result)
    with reader.at("powers"):
        result.powers = (
            wild_talents.read_powers(result, given["powers"], wordings)
            if "powers" in given
            else wild_talents.remaining_powers(result)
        )
    return result


def _wordings_as_listed(base: Sheet, new: Sheet) -> dict[str, str]:
    """Map each reworded aspect to its new wording, when the Wild Talents were typed too.

    The Wild Talents may have been typed as only part of their names.
    """
    named = [aspect for typed in new.wild_talents for aspect in candidates(typed, new.all_aspects, str)]
    return rewording.of_aspects(base, replace(new, wild_talents=named))


def _similar_wordings(reader: Reader, base: Sheet, new: Sheet) -> dict[str, str]:
    """Map each reworded aspect to its new wording, but only where the two are alike.

    Very different words may be a new aspect. If a Wild Talent's power could be lost that way, record an error that asks
    the user.
    """
    wordings = rewording.of_aspects(base, new, only_alike=True)
    lost = [name for name in base.powers if name not in (*new.all_aspects, *wordings)]
    if lost and any(name not in (*base.all_aspects, *wordings.values()) for name in new.all_aspects):
        reader.errors.append(
            f"aspects: {quote(lost[0])} is a Wild Talent with a power, and I can't tell if you reworded it. "
            "Send this again with the option wild-talents. List the new wording there to keep the power, "
            "or write none if there are no Wild Talents now."
        )
    return wordings


def _check_whole(reader: Reader, new: Sheet) -> None:
    """Check the finished sheet's name, duplicates and limits, and match its Wild Talents to its aspects."""
    if not new.name and not reader.has_errors_at("name"):
        reader.errors.append("name: A character needs a name.")
    hint = "A Wild Talent is one of the character's aspects."
    found = reader.each(
        new.wild_talents, "wild-talents", lambda name: match(str(name), new.all_aspects, "aspect", hint=hint), 99
    )
    new.wild_talents = list(dict.fromkeys(found))
    reader.check_unique("aspects", new.all_aspects)
    reader.check_unique("stunts", [stunt.name for stunt in dict.fromkeys(new.stunts)])  # but one may be taken again
    if len(new.all_aspects) > limits.ASPECTS:
        reader.errors.append(f"aspects: The limit is {limits.ASPECTS} on a sheet.")
    if sum(each.number for each in new.kept("boxes") if each.track) > limits.EXTRA_BOXES:
        reader.errors.append(f"stunts: Together they may add {limits.EXTRA_BOXES} boxes at most.")
    if len(new.kept("slot")) > limits.EXTRA_SLOTS:
        reader.errors.append(f"stunts: Together they may add {limits.EXTRA_SLOTS} consequence slots at most.")


def _talent(rules: Ruleset, data: object) -> Talent:
    hint = f"The talents are {series(rules.talents)}" if rules.talents else f"{rules.name} has no talents"
    hint += "; a Wild Talent is an aspect." if rules.has("wild-talents") else "."
    return match(re.sub(r"(?i)\bmage\b", "magus", text(data)), rules.talents, "talent", hint=hint)


def _bought_rank(data: object) -> int:
    return number(ratings.rank(data), 1, limits.RANK)


def _aspects(reader: Reader, rules: Ruleset, data: object, base: Sheet) -> dict[str, list[str]]:
    """Read aspects by phase, from a mapping of phases or from a plain list."""
    phases = rules.phases(base, Sheet("", aspects={UNSORTED: []}))
    given = reader.keys(data, phases, "aspects") if isinstance(data, Mapping) else {UNSORTED: data}
    read: dict[str, list[str]] = {}
    for phase in phases:
        where = f"{catalog.phase_name(rules, phase)} aspects"
        worded = reader.aspects_or_stunts(given.get(phase, ""), where, "aspect")
        read[phase] = reader.texts(worded, where, limits.ASPECT, limits.ASPECTS)
    if not isinstance(data, Mapping) and len(read[UNSORTED]) == sum(rules.creation.aspects.values()):
        # A full set in a plain list is in the order that the creation rules ask for.
        listed = iter(read[UNSORTED])
        return {phase: list(islice(listed, room)) for phase, room in rules.creation.aspects.items()}
    return read


def gear(
    reader: Reader, rules: Ruleset, data: object, limit: int, *, held: Sequence[Gear] = (), where: str = "gear"
) -> list[Gear]:
    """Read a list of gear.

    An item that is already `held` keeps its description, since a line of text has no place for one.
    """
    read = reader.each(_gear_list(data, held), where, partial(_gear, reader, rules), limit)
    names = rewording.of_gear(held, read)
    described = {names.get(item.name, item.name): item.text for item in held}
    return [replace(item, text=item.text or described.get(item.name, "")) for item in read]


def stunts(reader: Reader, rules: Ruleset, data: object, limit: int) -> list[Stunt]:
    """Read a list of stunts."""
    return reader.each(
        reader.aspects_or_stunts(data, "stunts", "stunt"), "stunts", partial(_stunt, reader, rules), limit
    )


def _gear_list(data: object, held: Sequence[Gear]) -> Sequence[object]:
    """List the entries of gear, joining again any that YAML split at a comma inside their brackets."""
    if not isinstance(data, list):
        return items(data, known=[item.name for item in held])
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


def _gear(reader: Reader, rules: Ruleset, data: object) -> Gear:
    if isinstance(data, Gear):
        return data
    if not isinstance(data, Mapping):
        return gear_and_stunts.read_gear(rules, text(data))
    given = _fields_with_name(
        reader, data, ("name", "text", "dice", "skill", "range", "armor", "toy", "gift", "effects"), "gear"
    )
    traits: dict[str, Any] = {key: number(given[key], 0, limits.NUMBER) for key in ("dice", "range") if key in given}
    traits |= {key: boolean(given[key]) for key in ("armor", "toy", "gift") if key in given}
    if "skill" in given:
        traits["skill"] = None if fold(text(given["skill"])) == "none" else catalog.skill(rules, text(given["skill"]))
    if "text" in given:
        traits["text"] = clean(text(given["text"]), "description", limits.STUNT_TEXT)
    if "effects" in given:
        traits["effects"] = effects.read(rules, text(given["name"]), _phrases(given["effects"]))
    return gear_and_stunts.make_gear(rules, text(given["name"]), **traits)


def _phrases(data: object) -> list[str]:
    return [phrase for each in items(data) for phrase in split(text(each), ";")]


def _stunt(reader: Reader, rules: Ruleset, data: object) -> Stunt:
    if isinstance(data, Stunt):
        return data
    if not isinstance(data, Mapping):
        return gear_and_stunts.read_stunt(rules, text(data))
    if len(data) == 1 and not among("name", data):
        # "- Riposte: a quick answer" is a mapping to YAML, and a stunt to anyone else.
        ((name, rest),) = data.items()
        return gear_and_stunts.read_stunt(rules, f"{name}: {text(rest)}")
    given = _fields_with_name(reader, data, ("name", "text", "effects", "skill"), "stunts")
    skill = catalog.skill(rules, text(given["skill"])) if given.get("skill") else None
    typed = _phrases(given["effects"]) if "effects" in given else None
    return gear_and_stunts.make_stunt(rules, text(given["name"]), text(given.get("text", "")), typed, skill)


def _fields_with_name(reader: Reader, data: object, keys: tuple[str, ...], where: str) -> dict[str, object]:
    """Return the keys of an item or a stunt that is written as a mapping, which must include a name."""
    if not among("name", mapping(data)):
        text(data)  # this refuses, and explains that a colon made the text a key
    given = reader.keys(data, keys, where)
    if "name" not in given:
        raise Explained("One of these has an empty name.")
    return given


def write(sheet: Sheet, rules: Ruleset) -> dict[str, object]:
    """Return a sheet as plain data, leaving out the optional parts that are empty."""
    data: dict[str, object] = {
        "name": sheet.name,
        "people": sheet.people,
        "homeland": sheet.homeland,
        "background": sheet.background,
        "grit": sheet.grit,
        "talents": sheet.talents,
        "aspects": {
            catalog.phase_name(rules, phase): sheet.aspects[phase]
            for phase in rules.phases(sheet)
            if phase in sheet.aspects
        },
        "wild-talents": sheet.wild_talents,
        "powers": sheet.powers,
        "skills": {ratings.write_rank(rank): skills for rank, skills in rules.by_rank(sheet).items()},
        "gear": [write_gear(rules, item) for item in sheet.gear],
        "languages": sheet.languages,
        "stunts": [write_stunt(stunt) for stunt in sheet.stunts],
        "raised-to": [ratings.write_rank(rank) for rank in sheet.raised_to],
        "exceptions": [waiver.text for waiver in sheet.exceptions],
    }
    shown_empty = {"people": rules.free_languages, "talents": rules.talents, "wild-talents": rules.has("wild-talents")}
    shown_empty |= dict.fromkeys(["name", "aspects", "skills", "gear", "languages"], True)
    return {key: value for key, value in data.items() if value or shown_empty.get(key)}


def write_stunt(stunt: Stunt) -> dict[str, object]:
    written: dict[str, object] = {
        "name": stunt.name,
        "text": stunt.text,
        "effects": gear_and_stunts.stunt_effects(stunt),
    }
    return written | ({"skill": stunt.skill} if stunt.skill else {})


def write_gear(rules: Ruleset, item: Gear) -> object:
    """Return an item as plain data: its name alone, or a mapping of what differs from the catalog's item."""
    listed = catalog.gear(rules, item.name)
    if item == (listed or Gear(item.name)) and "(" not in item.name:
        return item.name
    usual = vars(listed or Gear(""))
    traits = {key: value for key, value in vars(item).items() if value != usual[key]}
    if "effects" in traits:
        traits["effects"] = writing.phrases(item.effects)
    if "skill" in traits:
        traits |= {"skill": item.skill or "none", "range": item.range}
    return {"name": item.name} | traits
