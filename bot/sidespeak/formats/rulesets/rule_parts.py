"""Reading a ruleset file's tracks, consequences, attacks, conflicts, uses of skills and creation rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from sidespeak.formats.rulesets import rule_names
from sidespeak.formats.typed import catalog, lists, ratings
from sidespeak.formats.typed.names import match
from sidespeak.formats.typed.plain_data import Reader, boolean, is_nothing, number, one_of, text
from sidespeak_rules import limits
from sidespeak_rules.characters import creation
from sidespeak_rules.limits import within
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import CONFLICT_KINDS, SEVERITIES, ConflictKind
from sidespeak_rules.state.ruleset import USES, AttackRule, ConflictRule, Ruleset, Shape, TrackRule
from sidespeak_rules.state.sheet import UNSORTED, Sheet
from sidespeak_rules.text import among

_USUAL_MORE_AT = (1, 3, 5)
USUAL_ABSORBS = dict(zip(SEVERITIES, (2, 4, 6, 8), strict=True))

Readers = Mapping[str, Callable[[object], object]]


def _fields(reader: Reader, data: object, where: str, readers: Readers) -> dict[str, Any]:
    """Read each key of a mapping with its own function, and return the values by dataclass field name."""
    found = {}
    for key, value in reader.keys(data, list(readers), where).items():
        with reader.at(f"{where}.{key}"):
            found[key.replace("-", "_")] = readers[key](value)
    return found


def _skill(rules: Ruleset, data: object) -> str:
    """Return the skill that data names in whole words.

    The name of a skill that was removed must not match the start of a new skill's name.
    """
    return catalog.skill(rules, text(data), whole_words=True)


def _skill_if_any(rules: Ruleset, data: object) -> str | None:
    return None if is_nothing(data) else _skill(rules, data)


def _track(rules: Ruleset, data: object) -> str:
    return match(text(data), list(rules.tracks), "track", whole_words=True)


def skill_list(reader: Reader, data: object, where: str, rules: Ruleset) -> tuple[str, ...]:
    found = reader.each(data, where, partial(_skill, rules), limits.SKILLS)
    reader.check_unique(where, found)
    return tuple(found)


def _rank(data: object, high: int = limits.RANK) -> int:
    return number(ratings.rank(data), ladder.AVERAGE, high)


def tracks(reader: Reader, data: object, key: str, rules: Ruleset) -> dict[str, TrackRule]:
    found = {}
    for typed, entry in reader.entries(data, key, limits.TRACKS, at_least_one=True):
        with reader.at(where := f"{key}.{typed}"):
            name = rule_names.track(typed, rules.tracks)
            found[name] = _track_rule(reader, entry, where, rules)
    return found


def _track_rule(reader: Reader, data: object, where: str, rules: Ruleset) -> TrackRule:
    readers: Readers = {
        "boxes": partial(number, low=1, high=limits.BOXES),
        "skill": partial(_skill_if_any, rules),
        "more-at": lambda data: tuple(sorted(reader.each(data, f"{where}.more-at", _rank, limits.EXTRA_BOXES, ",; "))),
        "defence": partial(_skill_if_any, rules),
    }
    given = _fields(reader, data if isinstance(data, Mapping) else {"boxes": data}, where, readers)
    if not reader.has_errors_at(where):
        if "boxes" not in given:
            reader.errors.append(f"{where}: Say how many boxes it has, like boxes: 3.")
        if given.get("more_at") and not given.get("skill"):
            reader.errors.append(f"{where}: more-at needs a skill, whose ranks add the boxes.")
    usual = TrackRule(1, more_at=_USUAL_MORE_AT if given.get("skill") else ())
    return replace(usual, **given)


def _absorbs(data: object) -> int:
    """Read how much stress a consequence absorbs.

    A minus sign is ignored, because rulebooks write the number as what comes off the hit: -2.
    """
    return number(text(data).translate(lists.DASHES).removeprefix("-"), 1, limits.RANK)


def consequences(reader: Reader, data: object) -> dict[str, int]:
    """Read the severities of consequence, each with the stress that it absorbs.

    A plain list of severities gets the usual numbers.
    """
    if not isinstance(data, Mapping):
        named = reader.each(data, "consequences", partial(one_of, choices=SEVERITIES), len(SEVERITIES))
        data = {severity: USUAL_ABSORBS[severity] for severity in named}
    readers = dict.fromkeys(SEVERITIES, _absorbs)
    given = _fields(reader, data, "consequences", readers)
    found = {severity: given[severity] for severity in SEVERITIES if severity in given}
    if not found and not reader.has_errors_at("consequences"):
        reader.errors.append("consequences: A game has at least one, like mild: 2.")
    for less, more in pairwise(found):
        if found[less] >= found[more]:
            reader.errors.append(f"consequences: {more} must absorb more than {less}.")
    return found


def with_attacks(reader: Reader, given: Mapping[str, object], rules: Ruleset) -> Ruleset:
    """Return the rules with the file's `conflicts`, `attacks` and `met-by` applied."""
    rules = replace(rules, conflicts=_conflicts(reader, given.get("conflicts", ""), rules))
    attacks = _attacks(reader, given.get("attacks", ""), rules)
    tracks = _with_defences(rules.tracks, attacks)
    for skill, attack in attacks.items():
        attacks[skill] = replace(attack, defences=attack.defences or (tracks[attack.track].defence or skill,))
    tracks = _with_defences(tracks, attacks)  # now that every attack has one

    met_by = {} if "met-by" in given else dict(rules.met_by)
    for skill, by in reader.entries(given.get("met-by", ""), "met-by", limits.SKILLS):
        with reader.at(f"met-by.{skill}"):
            met_by[_skill(rules, skill)] = _skill(rules, by)
    return replace(rules, tracks=tracks, attacks=attacks, met_by=met_by)


def _with_defences(tracks: Mapping[str, TrackRule], attacks: Mapping[str, AttackRule]) -> dict[str, TrackRule]:
    """Return the tracks, with a defence chosen for each one that has none.

    It comes from the attacks on that track, and a skill that cannot attack (a dodge) is preferred to one that can (a
    parry). Failing that, it is the track's own skill.
    """
    found = {}
    for name, rule in tracks.items():
        usual = [skill for attack in attacks.values() if attack.track == name for skill in attack.defences]
        found[name] = replace(rule, defence=rule.defence or min(usual, key=attacks.__contains__, default=rule.skill))
    return found


def _conflicts(reader: Reader, data: object, rules: Ruleset) -> dict[ConflictKind, ConflictRule]:
    given = reader.keys(data, CONFLICT_KINDS, "conflicts")
    readers: Readers = {"track": partial(_track, rules), "initiative": partial(_skill_if_any, rules)}
    return {
        kind: replace(rule, **_fields(reader, given.get(kind, ""), f"conflicts.{kind}", readers))
        for kind, rule in rules.conflicts.items()
    }


def _attacks(reader: Reader, data: object, rules: Ruleset) -> dict[str, AttackRule]:
    """Return the inherited attacks, with the file's changes. "none" removes an attack."""
    attacks = dict(rules.attacks)
    for typed, entry in reader.entries(data, "attacks", limits.SKILLS):
        where = f"attacks.{typed}"
        given = None if is_nothing(entry) else _attack_fields(reader, entry, where, rules)
        with reader.at(where):
            skill = _skill(rules, typed)
            if given is None:
                attacks.pop(skill, None)
                continue
            track = given.get("track", rules.bodily_track)
            usual = AttackRule(track, (), range=0 if track == rules.bodily_track else None)
            attacks[skill] = replace(attacks.get(skill, usual), **given)
    return attacks


def _attack_fields(reader: Reader, data: object, where: str, rules: Ruleset) -> dict[str, Any]:
    readers: Readers = {
        "track": partial(_track, rules),
        "defences": lambda data: skill_list(reader, data, f"{where}.defences", rules),
        "range": lambda data: None if among(text(data), ("any", *lists.NOTHING)) else number(data, 0, limits.ZONES),
        "needs-gear": boolean,
        "last-resort": boolean,
    }
    return _fields(reader, data, where, readers)


def with_uses(reader: Reader, data: object, rules: Ruleset) -> Ruleset:
    """Return the rules with the file's `uses` applied, which say what skills serve each purpose."""
    given, uses = reader.keys(data, USES, "uses"), dict(rules.uses)
    for key, value in given.items():
        use = one_of(key, USES)
        uses[use] = skill_list(reader, value, f"uses.{use}", rules)
    return replace(rules, uses={use: skills for use, skills in uses.items() if skills})


def with_creation(reader: Reader, data: object, rules: Ruleset) -> Ruleset:
    """Return the rules with the file's `creation` applied."""
    readers: Readers = {
        "shape": partial(one_of, choices=get_args(Shape)),
        "points": partial(number, low=1, high=limits.POINTS),
        "cap": partial(_rank, high=ladder.LEGENDARY),
        "stunts": partial(number, low=0, high=limits.STUNTS),
        "aspects": partial(_phases, reader),
        **dict.fromkeys(["refresh", "magus-refresh", "aspect-price"], partial(number, low=0, high=limits.RANK)),
    }
    given = _fields(reader, data, "creation", readers)
    settings = replace(rules.settings, stunts=given.pop("stunts", rules.settings.stunts))
    points = given.pop("points", None)
    rules = replace(rules, creation=replace(rules.creation, **given), settings=settings)
    if points and rules.creation.shape == "columns":
        return replace(rules, creation=replace(rules.creation, points=points))
    if points not in (None, full := creation.point_allowance(rules, Sheet(""))):
        reader.errors.append(f"creation.points: This pyramid holds {full}. To spend points freely, add shape: columns.")
    return rules


def _phases(reader: Reader, data: object) -> dict[str, int]:
    """Read how many aspects each phase of creation has.

    A plain number means that many aspects, with no phase.
    """
    phases = {}
    listed = data if isinstance(data, Mapping | list) else {UNSORTED: data}
    for typed, room in reader.entries(listed, "creation.aspects", limits.PHASES, at_least_one=True):
        with reader.at(f"creation.aspects.{typed}"):
            phases[rule_names.phase(typed)] = number(room, 1, limits.ASPECTS)
    within(sum(phases.values()), "number of aspects", 0, limits.ASPECTS)
    return phases
