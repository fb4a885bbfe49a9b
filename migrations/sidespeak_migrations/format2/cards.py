"""Converting rolls and offers.

Format 1 kept English where format 2 keeps a code, so the English is parsed.
"""

import re
from functools import partial

from sidespeak_migrations.format2 import characters, effects
from sidespeak_migrations.format2.fields import Fields, converted, each, without

_FORCED = "The forced consequence was set by hand."
_NOTES = {
    "forced-by-hand": re.escape(_FORCED),
    "may-be-blocked": r".{1,60} is blocking “.{0,100}”; see More\.",
    "unusual-defence": r".* is an unusual defence here\.",
}
_RESULTS = {"PLAIN": "dropped", "OFFER": "undecided"}  # any other tone is its own result

# Each label's source, in the order to try them. A label that none of them fits is kept as a name.
_SKILL = r"(?P<skill>[A-Za-z ]{1,20}?)(?: for [A-Za-z ]{1,20})?"
_RANK_TERMS = [
    ("surprised", r"(?P<skill>.+) \(surprised\)"),
    ("lent", rf"(?P<name>.+)'s {_SKILL}"),
    ("skill", _SKILL),
]
_SKILL_TERMS = [
    ("stunt", r"a stunt"),
    ("helps", r"(?P<name>.+) helps"),
    ("secondary", r"(?P<skill>[A-Za-z ]+) (?P<name>modifies|complements|restricts)"),
    ("casting", r"Art and Mystic Lore far apart"),
    ("minions", r"(?P<name>\d+) minions"),
    ("group", r"group of (?P<name>\d+)"),
    ("spell", r"(?:(?P<name>.+)'s )?spell"),
    ("gear", r"(?P<name>.+)"),
]
_FIXED_TERMS = [
    ("full defence", r"full defence"),
    ("supplemental", r"supplemental action"),
    ("moving", r"moving"),
    ("bonus dice", r"bonus dice"),
    ("spin", r"(?P<name>.+)'s spin"),
    ("dice", r"(?P<name>-?\d+d\w+ \(.*\))"),
    ("number", r"plus|minus|(?P<name>[A-Z][a-z]+)"),
]


def contest(old: Fields, whole: Fields) -> Fields:
    """Convert a roll."""
    return converted(
        card(old, whole),
        stake=partial(_stake, whole=whole),
        actor=_side,
        defence=_side,
        blocks=each(partial(_block, whole=whole)),
        notes=each(_note),
        verdict=_verdict,
    )


def card(old: Fields, whole: Fields) -> Fields:
    """Add a private card's thread to its audience."""
    venue = whole.get("venue")
    return converted(old, audience=lambda users: sorted({venue, *users})) if venue else old


def alarm(old: Fields) -> Fields:
    return without(old, "hidden") | {"known_to": [] if old.get("hidden") else None}


def _stake(old: Fields, whole: Fields) -> Fields:
    """Convert the data that is particular to one kind of roll."""
    match old["kind"]:
        case "roll":
            return old | {"reading": old.get("reading", "").partition(" vs ")[0]}
        case "attack":
            # An adjustment left no note, but only a stunt forces a consequence by itself.
            by_hand = _FORCED in whole.get("notes", []) or not whole.get("actor", {}).get("stunt")
            new = converted(without(old, "grenade"), forces=effects.severity, forced=characters.consequence)
            return new | {
                "forced_by_hand": by_hand and old.get("forces") is not None,
                "doubles": "on minions" if old.get("grenade") else None,
            }
        case "alarm":
            return alarm(old)
        case "sneak":
            return converted(old, alarm=alarm)
    return old


def _block(old: Fields, whole: Fields) -> Fields:
    watching = whole.get("stake", {}).get("alarm")
    if watching and old["card"] == 0:
        return old | {"known_to": alarm(watching)["known_to"]}
    return characters.public(old)


def _note(text: str) -> Fields:
    return {"code": next((code for code, note in _NOTES.items() if re.fullmatch(note, text)), "note"), "text": text}


def _side(old: Fields) -> Fields:
    pressed = [{"source": old["stunt"], "edge": edge} for edge in (None, 0)] if old.get("stunt") else []
    secondaries = [old["secondary"]] if old.get("secondary") else []
    return {"pressed": pressed, "secondaries": secondaries} | converted(
        without(old, "stunt", "secondary"),
        skill_terms=lambda terms: [_skill_term(term, at, old) for at, term in enumerate(terms)],
        fixed_terms=each(lambda term: _term(term, _FIXED_TERMS)),
        invokes=each(_invoked),
    )


def _skill_term(old: Fields, place: int, old_side: Fields) -> Fields:
    if place == 0:
        return _term(old, _RANK_TERMS)
    if old["label"] == old_side.get("stunt"):
        return {"source": "stunt", "value": old["value"], "name": old["label"]}
    return _term(old, _SKILL_TERMS)


def _term(old: Fields, labels: list[tuple[str, str]]) -> Fields:
    """Convert one term of a roll's total, finding its source from the first pattern that its label matches."""
    for source, label in labels:
        if found := re.fullmatch(label, old["label"]):
            return {"source": source, "value": old["value"], **found.groupdict("")}
    return {"source": "named", "value": old["value"], "name": old["label"]}


def _invoked(old: Fields) -> Fields:
    # A name never holds a curly quote, so the maker is whatever follows the last one.
    maker = old["label"].rpartition("”")[2].partition(" (free tag from ")[2].removesuffix(")")
    aspect = None if old["key"] == "+1" else old["key"]
    return without(old, "key", "label") | {"aspect": aspect, "name": _quoted(old["label"]), "maker": maker}


def _quoted(label: str) -> str:
    """Return an aspect's name, or nothing where the card said only that it was hidden."""
    return label.removeprefix("“").partition("”")[0] if label.startswith("“") else ""


def _verdict(old: Fields) -> Fields:
    changes = each(lambda change: converted(change, before=_condition, after=_condition))
    return converted(without(old, "tone"), changes=changes) | {"result": _RESULTS.get(old["tone"], old["tone"].lower())}


def _condition(old: Fields) -> Fields:
    return converted(old, wounds=characters.wounds, aspects=characters.aspects, spells=each(characters.public))


def offer(old: Fields, whole: Fields) -> Fields:
    return converted(card(old, whole), terms=_terms)


def _terms(old: Fields) -> Fields:
    if old["kind"] == "compel":
        return converted(without(old, "key"), tagged=_tagged) | {"aspect": old["key"], "name": _quoted(old["aspect"])}
    return converted(old, consequence=characters.consequence)


def _tagged(old: Fields) -> Fields:
    return converted(old, tag=lambda tag: characters.tag(tag, old["placed"]), placed=characters.placed)
