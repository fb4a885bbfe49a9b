"""Gear and stunts as people type them, read and written back."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from sidespeak.english import count, quote
from sidespeak.errors import Explained
from sidespeak.reading import catalog
from sidespeak.reading.lists import DASHES, split
from sidespeak.reading.names import match
from sidespeak_rules import Refused, limits
from sidespeak_rules.limits import within
from sidespeak_rules.state.character import SEVERITIES
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Gear, Stunt
from sidespeak_rules.text import among, clean, clean_if_any, fold, tidy

_Phrases = dict[str, Callable[[Ruleset, re.Match[str]], dict[str, Any] | None]]
_DICE = r"\+?(\d{1,4}) ?(?:bonus )?(?:dice|die|bd)"
_SEVERITY = f"({'|'.join(SEVERITIES)})"
_LONGEST_STUNT = 1000  # room for the longest name and text, with every effect

_GEAR: _Phrases = {
    _DICE: lambda _, m: {"dice": int(m[1])},
    r"range (\d{1,4})": lambda _, m: {"range": int(m[1])},
    r"armou?r": lambda _, _m: {"armor": True},
    r"toy|invention": lambda _, _m: {"toy": True},
    r"gift": lambda _, _m: {"gift": True},
    r".+": lambda rules, m: next(({"skill": each} for each in rules.skills if fold(each) == fold(m[0])), None),
}
_STUNT: _Phrases = {
    r"\+?(\d{1,4}) stress(?: on a hit)?": lambda _, m: {"stress": within(int(m[1]), "extra stress", 1, limits.RANK)},
    r"\+?(\d{1,4}) (?:to )?initiative": lambda _, m: {"initiative": within(int(m[1]), "initiative", 1, limits.RANK)},
    r"\+?(\d{1,4}) (.+?)( box(?:es)?)?": lambda rules, m: _boxes(rules, int(m[1]), m[2], said_so=bool(m[3])),
    r"(?:costs )?(\d{1,4}) ?(?:fp|fate points?)": lambda _, m: {"cost": within(int(m[1]), "cost", 1, 10)},
    r"once (?:per|a) (?:game )?(scene|session)": lambda _, m: {"once_per": m[1]},
    rf"forces? (?:an? )?(?:{_SEVERITY} )?consequence": lambda rules, m: {
        "forces": _severity(rules, m[1]) if m[1] else SEVERITIES[0]
    },
    rf"(?:an )?extra (?:{_SEVERITY} )?(?:consequence|slot|consequence slot)": lambda rules, m: {
        "slot": _severity(rules, m[1] or rules.least_severity)
    },
    r"(?:use )?(.+) (?:instead of|in place of|for) (.+)": lambda rules, m: {
        "use": catalog.skill(rules, m[1]),
        "instead_of": catalog.skill(rules, m[2]),
    },
    r"([+-]\d{1,4}) (?:to )?(.+)": lambda rules, m: {
        "bonus": within(int(m[1]), "bonus", 1, limits.RANK),
        "bonus_skill": catalog.skill(rules, m[2]),
    },
}


def gear_example(rules: Ruleset) -> str:
    return f"Harpoon ({'2 dice, ' if rules.has('gear-dice') else ''}{rules.first_attack}, range 1)"


def stunt_examples(rules: Ruleset) -> str:
    skills = list(rules.skills)
    return (
        f"+2 {rules.first_attack}; {skills[0]} instead of {skills[-1]}; +1 stress; forces a consequence; 1 fate point; "
        f"once per scene; +1 {rules.bodily_track} box; extra {rules.least_severity} consequence; +2 initiative"
    )


def _boxes(rules: Ruleset, number: int, name: str, *, said_so: bool) -> dict[str, Any] | None:
    """Where a skill and a track have one name, only the word box means the track."""
    if not said_so and (not among(name, rules.tracks) or among(name, rules.skills)):
        return None
    return {f"boxes {match(name, list(rules.tracks), 'track')}": within(number, "extra boxes", 1, limits.EXTRA_BOXES)}


def _severity(rules: Ruleset, typed: str) -> str:
    if typed not in rules.consequences:
        raise Explained(f"{rules.name} has no {typed} consequence.")
    return typed


def _read(rules: Ruleset, phrase: str, phrases: _Phrases) -> dict[str, Any] | None:
    typed = clean(phrase, "phrase", limits.SENTENCE).translate(DASHES).lower()
    for pattern, meaning in phrases.items():
        if (found := re.fullmatch(pattern, typed, re.IGNORECASE | re.ASCII)) and (meant := meaning(rules, found)):
            return meant
    return None


def make_gear(rules: Ruleset, name: str, **traits: Any) -> Gear:
    """Return the catalog's item or a new one, with any traits laid over it."""
    name = clean(name, "item", limits.NAME)
    item = replace(catalog.gear(rules, name) or Gear(name), **traits)
    attack = rules.attacks.get(item.skill) if item.skill else None
    if attack and attack.range and "range" not in traits and not catalog.gear(rules, name):
        item = replace(item, range=attack.range)
    within(item.dice, f"bonus dice of {item.name}", 0, limits.BONUS_DICE)
    within(item.range, f"range of {item.name}", 0, limits.ZONES)
    if item.armor and item.skill:
        raise Explained(f"{item.name} is armor or a weapon, not both. List it once as each.")
    return item


def names_dice(text: str) -> bool:
    return re.search(rf"{_DICE}\b", text, re.IGNORECASE) is not None


def read_gear(rules: Ruleset, text: str) -> Gear:
    """Read an item. Brackets that say nothing about dice are part of its name.

    >>> from sidespeak_rules.rulesets import ISLANDS
    >>> read_gear(ISLANDS, "Harpoon (2 dice, range 1)").dice, read_gear(ISLANDS, "Rope (50 feet)").name
    (2, 'Rope (50 feet)')
    """
    typed = tidy(text)
    if any(names_dice(inside) for inside in re.findall(r"\(([^()]+)\)(?!$)", typed)):
        raise Explained(
            f"{quote(typed)} goes on after its dice. For several items, list each by itself. "
            f"For one, put all its numbers at its end, like {gear_example(rules)}."
        )
    found = re.fullmatch(r"(.+)\(([^()]+)\)", typed)
    if not found:
        return make_gear(rules, text)
    read = {phrase: _read(rules, phrase, _GEAR) for phrase in split(found[2], ",;")}
    if not any(read.values()):
        return make_gear(rules, text)
    if unread := [phrase for phrase, meaning in read.items() if not meaning]:
        catalog.refuse_foreign_skill(rules, unread[0])
        raise Explained(f"I can't read {quote(unread[0])} in {quote(text)}. Write it like {gear_example(rules)}.")
    return make_gear(
        rules, found[1], **{key: value for meaning in read.values() for key, value in (meaning or {}).items()}
    )


def gear_traits(item: Gear) -> list[str]:
    traits = [count(item.dice, "die", "dice")] if item.dice else []
    traits += [item.skill, f"range {item.range}"] if item.skill else []
    return traits + [word for word in ("armor", "toy", "gift") if getattr(item, word)]


def write_gear(rules: Ruleset, item: Gear) -> str:
    if rules.is_standard(item):
        return f"{item.name} (gift)" if item.gift else item.name
    return with_traits(item)


def with_traits(item: Gear) -> str:
    traits = gear_traits(item)
    return f"{item.name} ({', '.join(traits)})" if traits else item.name


def make_stunt(rules: Ruleset, name: str, text: str, effects: Iterable[str]) -> Stunt:
    """A name alone brings the library's stunt of that name, if there is one."""
    name = clean(name, "stunt's name", limits.NAME)
    mechanics: dict[str, Any] = {}
    for phrase in effects:
        meaning = _read(rules, phrase, _STUNT)
        if not meaning:
            raise Explained(
                f"I can't read the effect {quote(phrase)} of {name}. Effects look like: {stunt_examples(rules)}."
            )
        if meaning.keys() & mechanics.keys():
            raise Explained(f"{name} has two effects like {quote(phrase)}. Keep one, or make it two stunts.")
        mechanics |= meaning
    boxes = {track: mechanics.pop(f"boxes {track}") for track in rules.tracks if f"boxes {track}" in mechanics}
    stunt = Stunt(name, clean_if_any(tidy(text), f"text of {name}", limits.SENTENCE), boxes=boxes, **mechanics)
    return (catalog.stunt(rules, name) if stunt == Stunt(name) else None) or stunt


def read_stunt(rules: Ruleset, line: str) -> Stunt:
    """Read "Name: text [effect; effect]"; the text and the effects are each optional.

    >>> from sidespeak_rules.rulesets import ISLANDS
    >>> read_stunt(ISLANDS, "Riposte: a quick answer [+1 stress; once per scene]").once_per
    'scene'
    """
    words, effects = clean(line, "stunt", _LONGEST_STUNT), ""
    if words.endswith("]") and "[" in words:
        words, _, effects = words[:-1].rpartition("[")
    if any(_has_effect(rules, inside) for inside in re.findall(r"\[([^][]+)(?:\]|$)", words)):
        raise Explained(
            f"{quote(line)} has effects that are not in brackets at its end. For one stunt, put them all there. "
            "For several, give each its own line, or in a command put | between them."
        )
    name, _, text = words.partition(":")
    return make_stunt(rules, name, text, split(effects, ",;"))


def _has_effect(rules: Ruleset, text: str) -> bool:
    try:
        return any(_read(rules, phrase, _STUNT) for phrase in split(text, ",;"))
    except Refused:  # a bonus to a misspelt skill is still an effect, and "good for nothing" is not
        return any(char.isdigit() for char in text)


def stunt_effects(stunt: Stunt) -> list[str]:
    forced = "" if stunt.forces in (None, SEVERITIES[0]) else f"{stunt.forces} "
    phrases = (
        stunt.bonus and f"{stunt.bonus:+} {stunt.bonus_skill}",
        stunt.use and f"{stunt.use} instead of {stunt.instead_of}",
        stunt.stress and f"+{stunt.stress} stress",
        stunt.forces and f"forces {'an' if stunt.forces == 'extreme' else 'a'} {forced}consequence",
        stunt.cost and count(stunt.cost, "fate point"),
        stunt.once_per and f"once per {stunt.once_per}",
        *(f"+{count(boxes, f'{track} box', f'{track} boxes')}" for track, boxes in stunt.boxes.items()),
        stunt.slot and f"extra {stunt.slot} consequence",
        stunt.initiative and f"+{stunt.initiative} initiative",
    )
    return [phrase for phrase in phrases if isinstance(phrase, str)]


def write_stunt(stunt: Stunt) -> str:
    effects = "; ".join(stunt_effects(stunt))
    return stunt.name + (f": {stunt.text}" if stunt.text else "") + (f" [{effects}]" if effects else "")
