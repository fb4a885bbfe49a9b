"""Reading a table's own ruleset from a file that says how it differs from a built-in one.

Each error is listed under its key.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, get_args

from sidespeak.english import series
from sidespeak.errors import Explained
from sidespeak.formats.characters import sheets
from sidespeak.formats.rulesets import rule_names, rule_parts, unused_rules
from sidespeak.formats.typed.names import match
from sidespeak.formats.typed.plain_data import Reader, boolean, is_nothing, number, one_of, refuse_other_format, text
from sidespeak_rules import limits
from sidespeak_rules.rulesets import BUILT_IN
from sidespeak_rules.rulesets.narrowing import Dropped, narrowed
from sidespeak_rules.state.ruleset import FEATURES, Companions, Feature, FreeTags, Harm, Languages, Ruleset, TrackRule
from sidespeak_rules.state.sheet import Gear, Stunt
from sidespeak_rules.text import among, clean, fold

FORMAT_ADVICE = (
    "A ruleset file is YAML with keys like based-on, skills and tracks, and /campaign ruleset writes one to copy."
)
# Each setting that has a key of its own, and its field. The number of stunts is under creation.
SETTINGS = {
    name.replace("_", "-"): name
    for name in ("bonus_dice", "tinkerer_refresh", "stack_consequences", "consequence_tag", "half_lore")
}
_CHOICES: dict[str, tuple[str, ...]] = {
    "harm": get_args(Harm),
    "companions": get_args(Companions),
}
KEYS = (
    *("name", "based-on", "skills", "add-skills", "drop-skills", "tracks", "add-tracks", "consequences", "attacks"),
    *("met-by", "conflicts", "uses", "creation", "free-languages", "gear", "add-gear", "stunts", "add-stunts"),
    *("spreads", "ordinary-people", "free-tags"),
    *_CHOICES,
    *FEATURES,
    *SETTINGS,
)
Given = Mapping[str, object]
GearOrStunt = TypeVar("GearOrStunt", Gear, Stunt)


@dataclass(frozen=True)
class ParsedRuleset:
    """A ruleset that was read from a file, with what the user should be told about it."""

    rules: Ruleset
    dropped: list[Dropped]  # parts of the base game that no longer fit, and that the file does not replace
    unused: Sequence[str] = ()  # a sentence for each key that has no effect


def read(data: object, usual_base: str) -> ParsedRuleset:
    """Read a ruleset file's data, or refuse with every error in it."""
    if not isinstance(data, Mapping):
        raise Explained(f"That is not a ruleset file. {FORMAT_ADVICE}")
    refuse_other_format(data, KEYS, FORMAT_ADVICE)
    reader, base = Reader(), BUILT_IN[usual_base]
    given = reader.keys(data, KEYS)
    with reader.at("based-on"):
        base = _base(text(given.get("based-on", usual_base)))

    skills = rule_names.skills(reader, given, base)
    tracks = _tracks(reader, given, replace(base, skills=skills, other_names={}))
    consequences = base.consequences
    if "consequences" in given:
        consequences = rule_parts.consequences(reader, given["consequences"]) or consequences
    rules, dropped = narrowed(base, skills, tracks, consequences, _features(reader, given, base))
    said = {(part, fold(entry)) for part in ("attacks", "conflicts", "uses") for entry in _keys_of(given.get(part))}

    rules = _with_simple_keys(reader, given, replace(rules, consequences=consequences))
    rules = rule_parts.with_attacks(reader, given, rules)
    rules = rule_parts.with_uses(reader, given.get("uses", ""), rules)
    rules = rule_parts.with_creation(reader, given.get("creation", ""), rules)
    rules = _with_gear_stunts_and_spreads(reader, given, rules)
    if rules.has("magic") and not rules.skills_for("casting"):
        if "magic" in given:
            reader.errors.append("magic: Magic needs a skill to cast with. Name it under uses, as casting.")
        rules = replace(rules, features=tuple(each for each in rules.features if each != "magic"))
        dropped.append(Dropped("", "magic", base.skills_for("casting"), whole=True))
    if rules.has("magic") and not rules.skills_for("preparing"):
        rules = replace(rules, uses={**rules.uses, "preparing": rules.skills_for("casting")})
    reader.finish("I can't use that ruleset yet. Fix these and send it again:")
    whole = {part for part in ("met-by", "gear", "stunts", "spreads") if part in given}
    dropped = [each for each in dropped if each.part not in whole and (each.part, fold(each.entry)) not in said]
    return ParsedRuleset(rules, dropped, tuple(unused_rules.find(given, rules)))


def _tracks(reader: Reader, given: Given, rules: Ruleset) -> Mapping[str, TrackRule]:
    own = rule_parts.tracks(reader, given["tracks"], "tracks", rules) if "tracks" in given else {}
    added = rule_parts.tracks(reader, given["add-tracks"], "add-tracks", rules) if "add-tracks" in given else {}
    tracks = {**(own or rules.tracks), **added}
    if len(tracks) > limits.TRACKS:
        reader.errors.append(f"add-tracks: That makes {len(tracks)} tracks, and the limit is {limits.TRACKS}.")
    return tracks


def _keys_of(data: object) -> list[str]:
    """List the keys of a mapping, or nothing for any other data."""
    return list(data) if isinstance(data, Mapping) else []


def _base(typed: str) -> Ruleset:
    """Return the built-in ruleset that the text names."""
    by_name = {name: rules for rules in BUILT_IN.values() for name in (rules.based_on, rules.name)}
    return by_name[match(typed, list(by_name), "built-in game", hint=f"Choose {series(BUILT_IN, 'or')}.")]


def _features(reader: Reader, given: Given, base: Ruleset) -> tuple[Feature, ...]:
    """Return the features that are on: the base's, with any that the file switches on or off."""
    has = {feature: base.has(feature) for feature in FEATURES}
    for feature in (each for each in FEATURES if each in given):
        with reader.at(feature):
            has[feature] = not is_nothing(given[feature]) and boolean(given[feature])
    return tuple(feature for feature in FEATURES if has[feature])


def _with_simple_keys(reader: Reader, given: Given, rules: Ruleset) -> Ruleset:
    """Apply the keys that name no skill or track, such as the name, the languages and the settings."""
    readers: dict[str, Callable[[object], object]] = {
        "name": lambda data: clean(text(data), "name", limits.NAME),
        "ordinary-people": lambda data: "" if is_nothing(data) else clean(text(data), "text", limits.SENTENCE),
        "free-languages": lambda data: _languages(reader, data, rules),
        **{key: partial(one_of, choices=choices) for key, choices in _CHOICES.items()},
        "free-tags": lambda data: one_of("one" if data == "1" else data, get_args(FreeTags)),
        "bonus-dice": partial(one_of, choices=("keep-best", "flat")),
        "tinkerer-refresh": partial(number, low=2, high=3),
        "stack-consequences": boolean,
        "consequence-tag": boolean,
        "half-lore": partial(one_of, choices=("up", "down")),
    }
    parts: dict[str, Any] = {}
    for key in (key for key in readers if key in given):
        with reader.at(key):
            parts[key.replace("-", "_")] = readers[key](given[key])
    settings = {name: parts.pop(name) for name in SETTINGS.values() if name in parts}
    return replace(rules, **parts, settings=replace(rules.settings, **settings))


def _languages(reader: Reader, data: object, rules: Ruleset) -> Languages | None:
    """Read the languages that characters get for free, or return None if there are none."""
    if is_nothing(data):
        return None
    if isinstance(data, str) and among(data, ("true", "yes")):
        return rules.free_languages or Languages((), {})
    given = reader.keys(
        data if isinstance(data, Mapping) else {"everyone": data}, ("everyone", "peoples"), "free-languages"
    )
    everyone = reader.texts(given.get("everyone", ""), "free-languages.everyone", limits.NAME, limits.LANGUAGES)
    peoples = {}
    for people, tongue in reader.entries(given.get("peoples", ""), "free-languages.peoples", limits.LANGUAGES):
        with reader.at(f"free-languages.peoples.{people}"):
            peoples[clean(people, "people", limits.NAME)] = clean(text(tongue), "language", limits.NAME)
    return Languages(tuple(everyone), peoples)


def _with_gear_stunts_and_spreads(reader: Reader, given: Given, rules: Ruleset) -> Ruleset:
    """Apply the catalog of gear, the library of stunts and the spreads of skills.

    An item or a stunt that is only a name is the base game's entry of that name.
    """
    gear = _catalog(reader, given, rules)
    rules = _with_gear_dice_if_needed(reader, given, rules, gear)
    if len(gear) > limits.CATALOG:
        reader.errors.append(f"add-gear: That makes {len(gear)} items, and the limit is {limits.CATALOG}.")
    stunts = _library(reader, given, rules)
    if len(stunts) > limits.LIBRARY:
        reader.errors.append(f"add-stunts: That makes {len(stunts)} stunts, and the limit is {limits.LIBRARY}.")
    return replace(rules, gear=tuple(gear), stunts=tuple(stunts), spreads=_spreads(reader, given, rules))


def _catalog(reader: Reader, given: Given, rules: Ruleset) -> list[Gear]:
    """Return the file's `gear`, or else the inherited gear, with `add-gear` added."""
    gear = _gear(reader, given, "gear", rules) if "gear" in given else list(rules.gear)
    return _with_added(gear, _gear(reader, given, "add-gear", rules))


def _gear(reader: Reader, given: Given, key: str, rules: Ruleset) -> list[Gear]:
    gear = sheets.gear(reader, rules, given.get(key, ""), limits.CATALOG, where=key)
    reader.check_unique(key, [item.name for item in gear])
    return gear


def _with_gear_dice_if_needed(reader: Reader, given: Given, rules: Ruleset, gear: Sequence[Gear]) -> Ruleset:
    """Switch on `gear-dice` if the catalog gives dice to any item, and record an error if the file switched it off."""
    with_dice = [item.name for item in gear if item.dice != rules.dice_of(item)]
    if not with_dice:
        return rules
    if "gear-dice" in given:
        reader.errors.append(f"gear-dice: This is false, but the catalog gives dice to {series(with_dice[:5])}.")
    return replace(rules, features=tuple(each for each in FEATURES if rules.has(each) or each == "gear-dice"))


def _library(reader: Reader, given: Given, rules: Ruleset) -> list[Stunt]:
    """Return the file's `stunts`, or else the inherited stunts, with `add-stunts` added."""
    stunts = list(rules.stunts)
    if "stunts" in given:
        stunts = sheets.stunts(reader, rules, given["stunts"], limits.LIBRARY)
        reader.check_unique("stunts", [stunt.name for stunt in stunts])
    return _with_added(stunts, sheets.stunts(reader, rules, given.get("add-stunts", ""), limits.LIBRARY))


def _with_added(entries: list[GearOrStunt], added: Sequence[GearOrStunt]) -> list[GearOrStunt]:
    """Put each added entry at the end of the list, removing any earlier one of the same name."""
    for new in added:
        entries = [each for each in entries if fold(each.name) != fold(new.name)]
        entries.append(new)
    return entries


def _spreads(reader: Reader, given: Given, rules: Ruleset) -> dict[str, tuple[str, ...]]:
    spreads = {} if "spreads" in given else dict(rules.spreads)
    for name, order in reader.entries(given.get("spreads", ""), "spreads", limits.SPREADS):
        with reader.at(where := f"spreads.{name}"):
            spreads[clean(name, "name", rule_names.LONGEST_NAME)] = rule_parts.skill_list(reader, order, where, rules)
    return spreads
