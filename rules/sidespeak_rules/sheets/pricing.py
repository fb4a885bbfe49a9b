"""What a change to a sheet costs in Advances."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from sidespeak_rules import ladder, limits
from sidespeak_rules.errors import Refused
from sidespeak_rules.names import among
from sidespeak_rules.settings import Settings
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.sheets import creation
from sidespeak_rules.text import quote, room_for, within

ASPECT_PRICE = 5


@dataclass(frozen=True)
class Priced:
    sheet: Sheet
    cost: int
    problems: list[str]


def raise_skill(sheet: Sheet, skill: str, settings: Settings) -> Priced:
    """One step up costs the new rank.

    >>> raise_skill(Sheet("Bran", skills={"Art": 1, "Guns": 1}), "Art", Settings()).cost
    2
    """
    rank = within(sheet.rank(skill) + 1, "new rank", 1, limits.RANK)
    after = replace(sheet, skills=sheet.skills | {skill: rank}, raised_to=sorted([*sheet.raised_to, rank]))
    return Priced(after, rank, _broken(sheet, after, settings))


def buy_aspect(sheet: Sheet, aspect: str) -> Priced:
    if among(aspect, sheet.all_aspects):
        raise Refused(f"{sheet.name} already has the aspect {quote(aspect)}. Word a new one.")
    room_for(len(sheet.all_aspects), "aspects on a sheet", limits.ASPECTS)
    after = replace(sheet, aspects=sheet.aspects | {"bought": [*sheet.aspects.get("bought", ()), aspect]})
    return Priced(after, ASPECT_PRICE, [])


def change(before: Sheet, wanted: Sheet, settings: Settings) -> Priced:
    """Price any edit. Skills trade ranks freely; points left from creation go first, then Advances."""
    old, new = (sorted(sheet.skills.values(), reverse=True) for sheet in (before, wanted))
    pairs = list(zip_longest(old, new, fillvalue=0))
    steps = sorted((step for low, high in pairs for step in range(max(low, 0) + 1, high + 1)), reverse=True)
    unspent = max(0, creation.point_allowance(before) - before.points)
    for step in [step for step in steps if step <= ladder.SUPERB][:unspent]:
        steps.remove(step)
    bought = len(wanted.aspects.get("bought", ())) - len(before.aspects.get("bought", ()))
    after = replace(wanted, raised_to=sorted([*before.raised_to, *steps]), exceptions=before.exceptions)

    problems = _broken(before, after, settings)
    if any(high < low for low, high in pairs):
        problems.append("Shifted skills trade ranks, so every rank must keep its count.")
    if bought < 0:
        problems.append("A bought aspect can be reworded but not dropped.")
    if wanted.talents != before.talents:
        problems.append("Talents are chosen when a character is made.")
    return Priced(after, sum(steps) + ASPECT_PRICE * max(bought, 0), problems)


def approved(sheet: Sheet, settings: Settings, *, new: bool) -> Sheet:
    """Record on a sheet whatever the GM's approval allowed, so that it is legal wherever it goes next."""
    if not new and any(problem.rule == "toys" for problem in creation.problems(sheet, settings)):
        sheet = replace(sheet, gear=[replace(item, gift=True) if item.toy else item for item in sheet.gear])
    return replace(sheet, exceptions=[problem.text for problem in creation.problems(sheet, settings)])


def _broken(before: Sheet, after: Sheet, settings: Settings) -> list[str]:
    return [problem.text for problem in creation.new_problems(before, after, settings)]
