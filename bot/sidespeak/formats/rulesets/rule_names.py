"""The names that a ruleset makes up. Each must survive being typed in a roll, a list of skills or a stunt."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak.formats.characters import play_state
from sidespeak.formats.typed import dice_notation, gear_and_stunts, lists, ratings
from sidespeak.formats.typed.names import match
from sidespeak.formats.typed.plain_data import Reader, is_nothing, text
from sidespeak_rules import Refused, limits
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.character import SEVERITIES
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import BOUGHT
from sidespeak_rules.text import among, clean, fold

SHORT = 24  # so that a name fits a button or a form's label beside other words
_NAME = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_SMALL_WORDS = ("of", "the", "in", "at", "to")
_TAKEN = (*lists.NOTHING, "best")


def name(typed: str, what: str, known: Iterable[str] = ()) -> str:
    """Tidy a skill's or a track's name, spelled as one that is known, or else with capitals."""
    typed = clean(typed, what, SHORT)
    if not _NAME.fullmatch(typed):
        raise Explained(f"{quote(typed)} can't be a {what}: use letters, with spaces, hyphens or apostrophes.")
    if spelled := next((each for each in known if fold(each) == fold(typed)), None):
        return spelled
    if typed.islower() or (typed.isupper() and len(typed) > len("EVA")):
        words = typed.lower().split()
        return " ".join(word if at and word in _SMALL_WORDS else word.capitalize() for at, word in enumerate(words))
    return typed


def track(typed: str, known: Iterable[str]) -> str:
    found = name(typed, "track's name", known)
    if among(found, (*play_state.OWN_KEYS, *SEVERITIES, *_TAKEN)):
        raise Explained(f"{quote(found)} means something else on a sheet. Give the track another name.")
    return found


def phase(typed: str) -> str:
    found = clean(typed, "phase", SHORT).lower()
    if among(found, (BOUGHT, "later")):
        raise Explained(f"{quote(found)} is for the aspects that come after creation. Give the phase another name.")
    return found


def skills(reader: Reader, given: Mapping[str, object], base: Ruleset) -> Mapping[str, str]:
    """Return each skill with what it is for. One that the base has keeps its words unless it is given others."""
    found = _listed(reader, given["skills"], "skills", base) if "skills" in given else dict(base.skills)
    for gone in reader.each(given.get("drop-skills", ""), "drop-skills", text, limits.SKILLS):
        with reader.at("drop-skills"):
            del found[match(gone, list(found), "skill", whole_words=True)]
    if "add-skills" in given:
        found = dict(sorted((found | _listed(reader, given["add-skills"], "add-skills", base)).items()))
    if not 1 <= len(found) <= limits.SKILLS and not reader.has_faulted("skills"):
        reader.errors.append(f"skills: There are {len(found)}, and a game has from 1 to {limits.SKILLS}.")
    return found or base.skills


def _listed(reader: Reader, data: object, where: str, base: Ruleset) -> dict[str, str]:
    def read(entry: object) -> tuple[str, str]:
        if isinstance(entry, Mapping) and len(entry) == 1:
            ((typed, purpose),) = entry.items()
        else:
            typed, purpose = text(entry), ""
        skill = name(typed, "skill's name", base.skills)
        if skill not in base.skills and not _reads_back(skill):
            raise Explained(f"{quote(skill)} would be taken for something else in a roll or on a sheet. Rename it.")
        if purpose == "":
            return skill, base.skills.get(skill, "")
        return skill, "" if is_nothing(purpose) else clean(text(purpose), f"purpose of {skill}", limits.SENTENCE)

    if isinstance(data, Mapping):
        for (skill, purpose), (after, more) in pairwise(data.items()):
            if purpose and not more and after[:1].islower():
                reader.errors.append(f"{where}.{skill}: A comma ends its text at {quote(after)}. Put it in quotes.")
                return {}
    entries = [{key: value} for key, value in data.items()] if isinstance(data, Mapping) else data
    listed = reader.each(entries, where, read, limits.SKILLS)
    reader.once_each(where, [skill for skill, _ in listed])
    return dict(listed)


def _reads_back(skill: str) -> bool:
    """Ask the readers themselves, so that no list of their words has to be kept here."""
    rules, reader = replace(ISLANDS, skills={skill: ""}, other_names={}), Reader()
    try:
        stunt = gear_and_stunts.make_stunt(rules, "A stunt", "", [f"+1 {skill}", f"{skill} instead of {skill}"])
        return (
            not among(skill, _TAKEN)
            and ratings.read(reader, rules, f"{skill} 2") == [(skill, 2)]
            and dice_notation.read(rules, skill).skill == skill
            and gear_and_stunts.read_gear(rules, f"An item ({skill})").skill == skill
            and stunt.effects.skills == [skill] * 3
        )
    except Refused:
        return False
