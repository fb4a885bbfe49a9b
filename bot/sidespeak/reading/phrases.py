"""Gear and stunts as people type them, read and written back."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from sidespeak.english import count, quote
from sidespeak.errors import Explained
from sidespeak.reading import catalog
from sidespeak.reading.lists import DASHES, split
from sidespeak_rules import Refused, limits
from sidespeak_rules.limits import within
from sidespeak_rules.rulesets.islands import ISLANDS
from sidespeak_rules.state.sheet import Gear, Stunt
from sidespeak_rules.text import clean, clean_if_any, fold, tidy

_Phrases = dict[str, Callable[[re.Match[str]], dict[str, Any]]]
_SKILLS = {fold(skill): skill for skill in catalog.SKILLS}
_DICE = r"\+?(\d{1,4}) ?(?:bonus )?(?:dice|die|bd)"
_SEVERITY = "(mild|moderate|severe)"
_LONGEST_STUNT = 1000  # room for the longest name and text, with every effect

GEAR_EXAMPLE = "Harpoon (2 dice, Weapons, range 1)"
STUNT_EXAMPLES = (
    "+2 Weapons; Art instead of Rapport; +1 stress; forces a consequence; 1 fate point; once per scene; "
    "+1 Health box; extra mild consequence; +2 initiative"
)

_GEAR: _Phrases = {
    _DICE: lambda m: {"dice": int(m[1])},
    r"range (\d{1,4})": lambda m: {"range": int(m[1])},
    r"armou?r": lambda _: {"armor": True},
    r"toy|invention": lambda _: {"toy": True},
    r"gift": lambda _: {"gift": True},
    "|".join(catalog.SKILLS): lambda m: {"skill": _SKILLS[fold(m[0])]},
}
_STUNT: _Phrases = {
    r"\+?(\d{1,4}) stress(?: on a hit)?": lambda m: {"stress": within(int(m[1]), "extra stress", 1, limits.RANK)},
    r"\+?(\d{1,4}) (?:to )?initiative": lambda m: {"initiative": within(int(m[1]), "initiative", 1, limits.RANK)},
    r"\+?(\d{1,4}) (health|composure)(?: box(?:es)?)?": lambda m: {m[2]: within(int(m[1]), "extra boxes", 1, 6)},
    r"(?:costs )?(\d{1,4}) ?(?:fp|fate points?)": lambda m: {"cost": within(int(m[1]), "cost", 1, 10)},
    r"once (?:per|a) (?:game )?(scene|session)": lambda m: {"once_per": m[1]},
    rf"forces? (?:a )?(?:{_SEVERITY} )?consequence": lambda m: {"forces": m[1] or "mild"},
    rf"(?:an )?extra (?:{_SEVERITY} )?(?:consequence|slot|consequence slot)": lambda m: {"slot": m[1] or "mild"},
    r"(?:use )?(.+) (?:instead of|in place of|for) (.+)": lambda m: {
        "use": catalog.skill(m[1]),
        "instead_of": catalog.skill(m[2]),
    },
    r"([+-]\d{1,4}) (?:to )?(.+)": lambda m: {
        "bonus": within(int(m[1]), "bonus", 1, limits.RANK),
        "bonus_skill": catalog.skill(m[2]),
    },
}


def _read(phrase: str, phrases: _Phrases) -> dict[str, Any] | None:
    typed = clean(phrase, "phrase", limits.SENTENCE).translate(DASHES).lower()
    for pattern, meaning in phrases.items():
        if found := re.fullmatch(pattern, typed, re.IGNORECASE | re.ASCII):
            return meaning(found)
    return None


def make_gear(name: str, **traits: Any) -> Gear:
    """Return the catalog's item or a new one, with any traits laid over it."""
    name = clean(name, "item", limits.NAME)
    item = replace(catalog.gear(name) or Gear(name), **traits)
    attack = ISLANDS.attacks.get(item.skill) if item.skill else None
    if attack and attack.range and "range" not in traits and not catalog.gear(name):
        item = replace(item, range=attack.range)
    within(item.dice, f"bonus dice of {item.name}", 0, limits.BONUS_DICE)
    within(item.range, f"range of {item.name}", 0, limits.ZONES)
    if item.armor and item.skill:
        raise Explained(f"{item.name} is armor or a weapon, not both. List it once as each.")
    return item


def names_dice(text: str) -> bool:
    return re.search(rf"{_DICE}\b", text, re.IGNORECASE) is not None


def read_gear(text: str) -> Gear:
    """Read an item. Brackets that say nothing about dice are part of its name.

    >>> read_gear("Harpoon (2 dice, Weapons, range 1)").dice, read_gear("Rope (50 feet)").name
    (2, 'Rope (50 feet)')
    """
    typed = tidy(text)
    if any(names_dice(inside) for inside in re.findall(r"\(([^()]+)\)(?!$)", typed)):
        raise Explained(
            f"{quote(typed)} goes on after its dice. For several items, list each by itself. "
            f"For one, put all its numbers at its end, like {GEAR_EXAMPLE}."
        )
    found = re.fullmatch(r"(.+)\(([^()]+)\)", typed)
    if not found:
        return make_gear(text)
    read = {phrase: _read(phrase, _GEAR) for phrase in split(found[2], ",;")}
    if not any(read.values()):
        return make_gear(text)
    if unread := [phrase for phrase, meaning in read.items() if not meaning]:
        catalog.refuse_foreign_skill(unread[0])
        raise Explained(f"I can't read {quote(unread[0])} in {quote(text)}. Write it like {GEAR_EXAMPLE}.")
    return make_gear(found[1], **{key: value for meaning in read.values() for key, value in (meaning or {}).items()})


def gear_traits(item: Gear) -> list[str]:
    traits = [count(item.dice, "die", "dice")] if item.dice else []
    traits += [item.skill, f"range {item.range}"] if item.skill else []
    return traits + [word for word in ("armor", "toy", "gift") if getattr(item, word)]


def write_gear(item: Gear) -> str:
    if ISLANDS.is_standard(item):
        return f"{item.name} (gift)" if item.gift else item.name
    traits = gear_traits(item)
    return f"{item.name} ({', '.join(traits)})" if traits else item.name


def make_stunt(name: str, text: str, effects: Iterable[str]) -> Stunt:
    name = clean(name, "stunt's name", limits.NAME)
    mechanics: dict[str, Any] = {}
    for phrase in effects:
        meaning = _read(phrase, _STUNT)
        if not meaning:
            raise Explained(f"I can't read the effect {quote(phrase)} of {name}. Effects look like: {STUNT_EXAMPLES}.")
        if meaning.keys() & mechanics.keys():
            raise Explained(f"{name} has two effects like {quote(phrase)}. Keep one, or make it two stunts.")
        mechanics |= meaning
    boxes = {track: mechanics.pop(track.lower()) for track in catalog.TRACKS if track.lower() in mechanics}
    return Stunt(name, clean_if_any(tidy(text), f"text of {name}", limits.SENTENCE), boxes=boxes, **mechanics)


def read_stunt(line: str) -> Stunt:
    """Read "Name: text [effect; effect]"; the text and the effects are each optional.

    >>> read_stunt("Riposte: a quick answer [+1 Weapons; once per scene]").once_per
    'scene'
    """
    words, effects = clean(line, "stunt", _LONGEST_STUNT), ""
    if words.endswith("]") and "[" in words:
        words, _, effects = words[:-1].rpartition("[")
    if any(map(_has_effect, re.findall(r"\[([^][]+)(?:\]|$)", words))):
        raise Explained(
            f"{quote(line)} has effects that are not in brackets at its end. For one stunt, put them all there. "
            "For several, give each its own line, or in a command put | between them."
        )
    name, _, text = words.partition(":")
    return make_stunt(name, text, split(effects, ",;"))


def _has_effect(text: str) -> bool:
    try:
        return any(_read(phrase, _STUNT) for phrase in split(text, ",;"))
    except Refused:  # a bonus to a misspelt skill is still an effect, and "good for nothing" is not
        return any(char.isdigit() for char in text)


def stunt_effects(stunt: Stunt) -> list[str]:
    forced = "" if stunt.forces in (None, ISLANDS.least_severity) else f"{stunt.forces} "
    phrases = (
        stunt.bonus and f"{stunt.bonus:+} {stunt.bonus_skill}",
        stunt.use and f"{stunt.use} instead of {stunt.instead_of}",
        stunt.stress and f"+{stunt.stress} stress",
        stunt.forces and f"forces a {forced}consequence",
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
