"""Checking that a ruleset can be played, so that the rest of the rules can trust it."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from sidespeak_rules import limits
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets import BUILT_IN
from sidespeak_rules.state.character import CONFLICT_KINDS, SEVERITIES
from sidespeak_rules.state.ruleset import Creation, Ruleset
from sidespeak_rules.state.sheet import BOUGHT
from sidespeak_rules.text import fold


def unsound_parts(rules: Ruleset) -> list[str]:
    """Name the parts of a ruleset that exceed a limit, or that refer to something that it lacks."""

    def are_skills(names: Iterable[str | None]) -> bool:
        return all(name is None or name in rules.skills for name in names)

    absorbs = list(rules.consequences.values())
    sound = {
        "based-on": rules.based_on in BUILT_IN,
        "skills": _are_names(rules.skills, 1, limits.SKILLS),
        "tracks": _are_names(rules.tracks, 1, limits.TRACKS)
        and all(
            1 <= rule.boxes <= limits.BOXES
            and len(rule.more_at) <= limits.EXTRA_BOXES
            and are_skills([rule.skill, rule.defence])
            for rule in rules.tracks.values()
        ),
        "consequences": bool(absorbs)
        and list(rules.consequences) == [each for each in SEVERITIES if each in rules.consequences]
        and all(less < more for less, more in pairwise([0, *absorbs, limits.RANK + 1])),
        "attacks": all(
            rule.track in rules.tracks and rule.defences and are_skills([skill, *rule.defences])
            for skill, rule in rules.attacks.items()
        ),
        "met-by": are_skills([*rules.met_by, *rules.met_by.values()]),
        "conflicts": set(rules.conflicts) == set(CONFLICT_KINDS)
        and all(rule.track in rules.tracks and are_skills([rule.initiative]) for rule in rules.conflicts.values()),
        "uses": all(map(are_skills, rules.uses.values())),
        "magic": bool(rules.skills_for("casting")) or not rules.has("magic"),
        "creation": _is_sound(rules.creation) and 0 <= rules.settings.stunts <= limits.STUNTS,
        "gear": _are_names([item.name for item in rules.gear], 0, limits.CATALOG)
        and all(are_skills(item.skills) and set(item.effects.tracks) <= set(rules.tracks) for item in rules.gear),
        "stunts": _are_names([stunt.name for stunt in rules.stunts], 0, limits.LIBRARY)
        and all(
            are_skills([one.skill, *one.effects.skills]) and set(one.effects.tracks) <= set(rules.tracks)
            for one in rules.stunts
        ),
        "spreads": _are_names(rules.spreads, 0, limits.SPREADS) and all(map(are_skills, rules.spreads.values())),
    }
    return [part for part, holds in sound.items() if not holds]


def _are_names(names: Collection[str], least: int, most: int) -> bool:
    """Say whether there are an allowed number of names, all different and none empty or too long."""
    distinct = {fold(name) for name in names if 0 < len(name) <= limits.NAME}
    return least <= len(names) <= most and len(distinct) == len(names)


def _is_sound(creation: Creation) -> bool:
    return (
        1 <= creation.points <= limits.POINTS
        and ladder.AVERAGE <= creation.cap <= ladder.LEGENDARY
        and all(0 <= each <= limits.RANK for each in (creation.refresh, creation.magus_refresh, creation.aspect_price))
        and _are_names(creation.aspects, 1, limits.PHASES)
        and BOUGHT not in creation.aspects
        and min(creation.aspects.values()) > 0
        and sum(creation.aspects.values()) <= limits.ASPECTS
    )
