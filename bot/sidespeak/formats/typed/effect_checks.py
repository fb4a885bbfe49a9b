"""Checks that refuse a newly typed stunt or item that could never do what it says.

What is read from a file is not checked, because an earlier version may have saved it.
"""

from collections.abc import Iterable

from sidespeak.english import count, quote
from sidespeak.errors import Explained
from sidespeak_rules.effect_notation import checking, writing
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Gear, Stunt

REASONS: dict[checking.Flaw, str] = {
    "always counts": "Languages and budgets always count, so they can't have a condition, a price or a limit.",
    "uncounted": (
        "Its price or limit would not be counted. Put that at the end, like “for 1 fate point once per scene”. "
        "A limit is per session, scene, exchange or opponent."
    ),
    "only recovery": "Write it like “2 steps faster when recovering”, with no other condition, price or limit.",
    "no such roll": "There is no roll on which that effect and those conditions go together.",
    "needs no roll": (
        "That effect is used with /stunt, away from any roll, where the bot can't see that condition. "
        "Give it in your own words instead, like “when holding a gun”."
    ),
    "two uses": "One part goes on a roll and the other is used with /stunt, so give each a clause of its own.",
    "no shifts": "Shifts come from a roll, so name its skill after “with”.",
    "other skills": "No roll has the skills that it asks for. To name several, join them with “or”.",
    "all or nothing": "Surprise and grazes are ignored wholly or not at all.",
    "not free": "A free action can't cost an action.",
}


def why_not_working(rules: Ruleset, source: Stunt | Gear) -> str:
    """Return why a stunt or an item would not do what it says, or an empty string if it would work."""
    effects = source.effects
    for clause in effects.clauses:
        if flaw := checking.flaw(effects, clause):
            return f"{quote(writing.clause(clause))} of {source.name} would not work. {REASONS[flaw]}"
    if not isinstance(source, Gear):
        return ""
    if rules.dice_of(source) and not (source.skill or source.armor):
        dice = count(source.dice, "die", "dice")
        return (
            f"Say which skill the dice of {source.name} are for, like {source.name} ({dice}, {_weapon_skill(rules)}). "
            f"For armor, write {source.name} ({dice}, armor)."
        )
    if source.armor and effects.price and all(map(effects.is_all_passive, effects.clauses)):
        return f"{source.name} is armor, which is always worn, so it can't have a price. Put the price on an effect."
    return ""


def _weapon_skill(rules: Ruleset) -> str:
    """Return a skill that weapons in this game use."""
    return next((item.skill for item in rules.gear if item.skill), rules.first_attack)


def require_working(rules: Ruleset, sources: Iterable[Stunt | Gear], held: Iterable[Stunt | Gear] = ()) -> None:
    """Refuse the first stunt or item that would not work.

    One that is already `held`, or that comes unchanged from the ruleset, is not refused.
    """
    known = [*held, *rules.gear, *rules.stunts]
    for source in sources:
        if (why := why_not_working(rules, source)) and source not in known:
            raise Explained(why)
