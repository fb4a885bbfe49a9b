"""The names that a phrase may use."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from sidespeak_rules.facts import Refused
from sidespeak_rules.text import fold

_GLUE = "\u2060"  # stands for a space in a name, so that the "and" of Arts and Crafts joins nothing


class NoSuchName(Refused):
    kind: str  # skill, track or consequence
    typed: str


@dataclass(frozen=True)
class Vocabulary:
    """It takes whole names, in any letter case. Whoever reads what people type can be more forgiving."""

    skills: Collection[str]
    tracks: Collection[str]
    severities: Collection[str]

    def skill(self, typed: str) -> str:
        return _one("skill", typed, self.skills)

    def track(self, typed: str) -> str:
        return _one("track", typed, self.tracks)

    def severity(self, typed: str | None) -> str:
        """With none typed, it is the least."""
        return _one("consequence", typed, self.severities) if typed else next(iter(self.severities))

    def exactly(self, typed: str) -> tuple[str, ...]:
        """Return the skills of a list, or none if any of it is something else."""
        known = {fold(skill): skill for skill in self.skills}
        names = [known.get(fold(each)) for each in re.split(r"(?i) (?:or|and) |/", typed)]
        return tuple(dict.fromkeys(filter(None, names))) if all(names) else ()

    def glued(self, text: str) -> str:
        for name in (name for name in (*self.skills, *self.tracks) if " " in name):
            text = re.sub(rf"(?i)\b{re.escape(name)}\b", lambda found: found[0].replace(" ", _GLUE), text)
        return text


def unglued(text: str) -> str:
    return text.replace(_GLUE, " ")


def _one(kind: str, typed: str, names: Collection[str]) -> str:
    for name in names:
        if fold(name) == fold(typed):
            return name
    raise NoSuchName(kind, unglued(typed))
