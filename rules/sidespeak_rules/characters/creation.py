"""The rules that a player character's sheet must keep."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from sidespeak_rules.facts import Fact
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import among

Rule = Literal[
    "points", "cap", "floor", "column", "aspects", "talents", "languages", "toys", "stunts",
    "ranks kept", "aspect dropped", "talents changed",
]  # fmt: skip


class Problem(Fact):
    """A broken rule: something is held of which fewer are allowed."""

    rule: Rule
    held: int = 1
    allowed: int = 0
    where: str = ""  # the rank of a column, or the phase of aspects
    names: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.rule} {self.where}".strip()

    @property
    def excess(self) -> int:
        return self.held - self.allowed

    def is_waived_on(self, sheet: Sheet) -> bool:
        return any(waiver.rule == self.key and waiver.excess >= self.excess for waiver in sheet.exceptions)


def point_allowance(rules: Ruleset, sheet: Sheet) -> int:
    return rules.creation.points + len(sheet.raised_to)


def unspent_points(rules: Ruleset, sheet: Sheet) -> int:
    return max(0, point_allowance(rules, sheet) - sheet.points)


def unwritten_aspects(rules: Ruleset, sheet: Sheet) -> int:
    return sum(max(0, room - len(sheet.aspects.get(phase, ()))) for phase, room in rules.creation.aspects.items())


def problems(rules: Ruleset, sheet: Sheet) -> list[Problem]:
    """List every broken rule at once."""
    checks = (*_skills(rules, sheet), *_columns(sheet), *_aspects(rules, sheet), *_belongings(rules, sheet))
    return [problem for problem in checks if problem.excess > 0]


def new_problems(rules: Ruleset, before: Sheet, after: Sheet) -> list[Problem]:
    """List what a change breaks, or breaks further. The limit on toys binds new characters only."""
    allowed = {problem.key: problem.excess for problem in problems(rules, before)}
    return [each for each in problems(rules, after) if each.rule != "toys" and each.excess > allowed.get(each.key, 0)]


def _skills(rules: Ruleset, sheet: Sheet) -> Iterator[Problem]:
    cap = rules.creation.cap
    yield Problem("points", sheet.points, point_allowance(rules, sheet))
    high = sorted(skill for skill, rank in sheet.skills.items() if rank > cap)
    steps = Counter(step for skill in high for step in range(cap + 1, sheet.rank(skill) + 1))
    yield Problem("cap", (steps - Counter(sheet.raised_to)).total(), names=tuple(high))
    low = sorted(skill for skill, rank in sheet.skills.items() if rank < ladder.MEDIOCRE)
    yield Problem("floor", len(low), names=tuple(low))


def _columns(sheet: Sheet) -> Iterator[Problem]:
    held = Counter(sheet.skills.values())
    for rank in sorted((rank for rank in held if rank >= ladder.FAIR), reverse=True):
        yield Problem("column", held[rank], held[rank - 1], str(rank))


def _aspects(rules: Ruleset, sheet: Sheet) -> Iterator[Problem]:
    for phase, room in rules.creation.aspects.items():
        yield Problem("aspects", len(sheet.aspects.get(phase, ())), room, phase)


def _belongings(rules: Ruleset, sheet: Sheet) -> Iterator[Problem]:
    if sheet.somatic and "physical magus" in sheet.talents:
        yield Problem("talents")
    learned = [language for language in sheet.languages if not among(language, rules.free_languages(sheet))]
    yield Problem("languages", len(learned), max(sheet.rank(rules.uses.languages), 0))
    toys = tuple(item.name for item in sheet.gear if item.toy and not item.gift)
    if "tinkerer" in sheet.talents:
        yield Problem("toys", len(toys), max(0, min(sheet.rank(skill) for skill in rules.uses.toys)))
    else:
        yield Problem("toys", len(toys), names=toys)
    yield Problem("stunts", len(sheet.stunts), rules.settings.stunts)
