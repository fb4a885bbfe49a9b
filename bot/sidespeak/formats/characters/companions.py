"""Reading a companion's advances and scope from typed text."""

import re

from sidespeak.english import series
from sidespeak.errors import Explained
from sidespeak.formats.typed.names import candidates, match
from sidespeak.formats.typed.plain_data import Reader, one_of
from sidespeak_rules import limits
from sidespeak_rules.characters import companions
from sidespeak_rules.rulesets import sheet_parts
from sidespeak_rules.state.character import CONFLICT_KINDS, Character, ConflictKind
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.text import among

_KNOWN = (*companions.ADVANCES, *companions.IMPLIED)


def advances(reader: Reader, data: object, where: str = "advances", *, strictly: bool = False) -> list[str]:
    """Read a list of a companion's advances, in which "Skilled x2" counts twice.

    Unknown words are kept as an advance for the table to judge. With `strictly`, they are an error.
    """
    found = []
    for typed in reader.texts(data, where, limits.NAME, limits.STUNTS):
        several = re.fullmatch(r"(?i)(.+?) ?\(?[x×] ?([1-5])\)?", typed)
        name, times = (several[1], int(several[2])) if several else (typed, 1)
        with reader.at(where):
            if strictly or among(name, _KNOWN) or (len(name) > 3 and len(candidates(name, _KNOWN)) == 1):
                found += [match(name, _KNOWN, "advance", hint=f"Choose from {series(companions.ADVANCES)}.")] * times
            else:
                found.append(typed)
    with reader.at(where):
        limits.within(len(found), "number of advances", 0, limits.STUNTS)
    return found


def set_advances(rules: Ruleset, companion: Character, names: list[str]) -> None:
    """Give a companion its advances, and update its count to match them."""
    companion.companion_advances = names
    companion.count = companions.group_size(rules, companion)


def usual_ranks(quality: int, names: list[str]) -> list[int]:
    """Return the ranks of a companion's skills, when they are listed best first."""
    return companions.ranks(quality, names.count("Skilled"))


def scope(rules: Ruleset, character: Character, data: object) -> ConflictKind:
    """Read the kind of conflict that a classic companion helps in, or refuse for any other character."""
    if not (character.kind.belongs_to_leader and sheet_parts.has(rules, "scope")):
        raise Explained(
            f"{character.name} can't have a scope in {rules.name}. "
            "A scope is the kind of conflict that a companion helps in, and only the classic companion rules use it."
        )
    return one_of(data, CONFLICT_KINDS)
