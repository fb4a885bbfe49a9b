"""The rules that a player character's sheet must keep."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from sidespeak_rules import catalog, ladder
from sidespeak_rules.catalog import Gear
from sidespeak_rules.names import among
from sidespeak_rules.settings import Settings
from sidespeak_rules.sheet import Phase, Sheet, Stunt
from sidespeak_rules.sheets import phrases
from sidespeak_rules.text import count, fold, quote, series, split

POINTS = 35
ASPECTS: dict[Phase, int] = {"homeland": 2, "training": 2, "profession": 2, "other": 4}
_WITH_DICE = {fold(item.name): item.name for item in catalog.GEAR if item.dice}
_MEASURE = re.compile(r"x ?\d+|\d+ ?(?:x|'|ft\.?|f(?:ee|oo)t|yards?|m|met(?:er|re)s?|lbs?\.?|kg)?", re.IGNORECASE)


@dataclass(frozen=True)
class Problem:
    rule: str
    excess: int  # how far past the rule, so that an old exception does not cover a worse breach
    text: str


def point_allowance(sheet: Sheet) -> int:
    return POINTS + len(sheet.raised_to)


def problems(sheet: Sheet, settings: Settings) -> list[Problem]:
    """List every broken rule at once.

    >>> sheet = Sheet("Bran", skills={"Art": 2, "Guns": 2, "Might": 1})
    >>> [problem.text for problem in problems(sheet, Settings())]
    ['Columns: 2 Fair but only 1 Average.']
    """
    checks = (*_skills(sheet), *_columns(sheet), *_aspects(sheet), *_belongings(sheet, settings))
    return [problem for problem in checks if problem.excess > 0]


def new_problems(before: Sheet, after: Sheet, settings: Settings) -> list[Problem]:
    """List what a change breaks, or breaks further. The limit on toys binds new characters only."""
    allowed = {problem.rule: problem.excess for problem in problems(before, settings)}
    found = problems(after, settings)
    return [each for each in found if each.rule != "toys" and each.excess > allowed.get(each.rule, 0)]


def _skills(sheet: Sheet) -> Iterator[Problem]:
    allowance = point_allowance(sheet)
    yield Problem("points", sheet.points - allowance, f"Skills cost {sheet.points} points, and there are {allowance}.")
    high = [skill for skill, rank in sheet.skills.items() if rank > ladder.SUPERB]
    steps = Counter(step for skill in high for step in range(ladder.SUPERB + 1, sheet.rank(skill) + 1))
    unbought = (steps - Counter(sheet.raised_to)).total()
    yield Problem("cap", unbought, f"No skill starts above Superb: lower {series(sorted(high))}.")
    low = sorted(skill for skill, rank in sheet.skills.items() if rank < ladder.MEDIOCRE)
    yield Problem("floor", len(low), f"No skill starts below Mediocre: leave out {series(low)}.")


def _columns(sheet: Sheet) -> Iterator[Problem]:
    held = Counter(sheet.skills.values())
    for rank in sorted((rank for rank in held if rank >= ladder.FAIR), reverse=True):
        below = f"only {held[rank - 1]}" if held[rank - 1] else "no"
        text = f"Columns: {held[rank]} {ladder.word(rank)} but {below} {ladder.word(rank - 1)}."
        yield Problem(f"column {rank}", held[rank] - held[rank - 1], text)


def _aspects(sheet: Sheet) -> Iterator[Problem]:
    for phase, allowed in ASPECTS.items():
        held = len(sheet.aspects.get(phase, ()))
        yield Problem(phase, held - allowed, f"{held} {phase} aspects, and there is room for {allowed}.")


def _belongings(sheet: Sheet, settings: Settings) -> Iterator[Problem]:
    both = sheet.somatic and "physical magus" in sheet.talents
    yield Problem("talents", both, "A magus is physical or somatic, never both.")

    learned = sum(not among(language, sheet.free_languages) for language in sheet.languages)
    academics = max(sheet.rank("Academics"), 0)
    text = f"{count(learned, 'extra language')}, and {ladder.word(academics)} Academics allows {academics}."
    yield Problem("languages", learned - academics, text)

    toys = [item.name for item in sheet.gear if item.toy and not item.gift]
    if "tinkerer" in sheet.talents:
        allowed = max(0, min(sheet.rank("Resources"), sheet.rank("Tinkerer")))
        text = f"{count(len(toys), 'toy')}, and the lower of Resources and Tinkerer allows {allowed}."
        yield Problem("toys", len(toys) - allowed, text)
    else:
        yield Problem("toys", len(toys), f"Only a Tinkerer starts with toys: {series(toys)}.")

    text = f"{count(len(sheet.stunts), 'stunt')}, and this campaign allows {settings.stunts}."
    yield Problem("stunts", len(sheet.stunts) - settings.stunts, text)


def unwritten_aspects(sheet: Sheet) -> int:
    return sum(max(0, allowed - len(sheet.aspects.get(phase, ()))) for phase, allowed in ASPECTS.items())


def unfinished(sheet: Sheet) -> list[str]:
    """List what is legal but still open."""
    points = point_allowance(sheet) - sheet.points
    aspects = unwritten_aspects(sheet)
    notes = [f"{count(points, 'skill point')} unspent"] if points > 0 else []
    return [*notes, f"{count(aspects, 'aspect')} unwritten"] if aspects else notes


def claims(sheet: Sheet, before: Sheet | None) -> list[str]:
    """List what a player's sheet takes for granted that is the GM's to give."""
    fresh = [item for item in sheet.gear if not before or item not in before.gear]
    found = [
        f"{item.name} has {count(item.dice, 'bonus die', 'bonus dice')}"
        for item in fresh
        if item.dice and not catalog.is_standard(item)
    ]
    found += [f"{item.name} is a gift from the GM" for item in fresh if item.toy and (item.gift or before)]
    if not before and sheet.raised_to:
        found.append(f"{count(sum(sheet.raised_to), 'Advance')} already spent on skills")
    if not before and (bought := sheet.aspects.get("bought")):
        found.append(f"{count(len(bought), 'aspect')} already bought")
    return found


def remarks(sheet: Sheet) -> list[str]:
    """Point out what is legal as plain text but looks as if it was meant otherwise."""
    plain = [item.name for item in sheet.gear if item == Gear(item.name)]
    return [*_joined(sheet), *filter(None, map(_about_item, plain)), *_about_stunts(sheet)][:5]


def _joined(sheet: Sheet) -> Iterator[str]:
    names = [name for name in (*(item.name for item in sheet.gear), *sheet.languages) if len(split(name, ",;")) > 1]
    names += [name for name in sheet.all_aspects if len(split(name, ";")) > 1]
    if names:
        yield (
            f"Read as one entry{' each' if names[1:] else ''}: {series(map(quote, names[:5]))}. "
            "If you meant several, give each its own line."
        )


def _about_item(name: str) -> str:
    if phrases.names_dice(name):
        return f"{quote(name)} is only text. For its dice to count, write it like {phrases.GEAR_EXAMPLE}."
    if _MEASURE.fullmatch(name):
        return f"{quote(name)} is an item by itself. To keep it with another, use brackets, like Rope (50 feet)."
    words = re.findall(r"[^\W\d]{4,}", name)[:3]
    for each in (name, *words):
        if near := get_close_matches(fold(each), _WITH_DICE, 1, 0.8):
            return f"{quote(name)} is not in the catalog, so it has no bonus dice. Did you mean {_WITH_DICE[near[0]]}?"
    return ""


def _about_stunts(sheet: Sheet) -> list[str]:
    plain = [stunt for stunt in sheet.stunts if stunt == Stunt(stunt.name, stunt.text)]
    return [
        f"{quote(stunt.name)} is only text. For the bot to apply it, add effects like [+1 Weapons]."
        for stunt in plain
        if re.search(r"\+\d|once per|instead of", f"{stunt.name} {stunt.text}", re.IGNORECASE)
    ]
