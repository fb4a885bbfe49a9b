"""Setting up one side of a roll, and choosing the best skill for it. Its sums are in `weighing`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sidespeak_rules import limits
from sidespeak_rules.engine import benefit_costs, benefits, people, ranks, situations
from sidespeak_rules.engine.action import CardId
from sidespeak_rules.engine.benefits import Benefit, InForce
from sidespeak_rules.engine.situations import Situation
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import Seen
from sidespeak_rules.state.roll import Penalty, Roll, SecondaryUse, Side, Term
from sidespeak_rules.state.roll_data import AttackData, ManeuverData, SpellData
from sidespeak_rules.state.ruleset import Use
from sidespeak_rules.text import Key, clean, fold

SUPPLEMENTAL = Term("supplemental", -1)
KEPT_DIE = 0.7  # about what a die adds to the mean when the best four are kept


@dataclass(frozen=True)
class Extras:
    """What any roll may have added to it."""

    modifier: int = 0
    stunts: tuple[Key, ...] = ()  # or items; all their edges that fit are pressed
    secondaries: tuple[str, ...] = ()
    secondary_use: SecondaryUse = "modifies"
    supplemental: bool = False
    past: CardId | None = None  # a block that stands in the way
    penalties: tuple[Penalty, ...] = ()


NONE = Extras()


class NoSuchSkill(Refused):
    skill: str


class NoUsualSkill(Refused):
    use: Use


class SecondaryAlone(Refused):
    """A secondary skill is compared with a first, and the roll has none."""


def skill(table: Table, name: str) -> str:
    if name not in table.rules.skills:
        raise NoSuchSkill(name)
    return name


def modifier(number: int) -> int:
    return limits.within(number, "modifier", -limits.NUMBER, limits.NUMBER)


def with_penalties(held: Iterable[Penalty], more: Iterable[Penalty]) -> list[Penalty]:
    """A penalty takes the place of one of its name, and one of 0 takes that away."""
    found = {fold(each.name): each for each in held}
    for each in more:
        size = limits.within(each.size, "penalty", 0, limits.RANK)
        found[fold(each.name)] = Penalty(size, clean(each.name, "penalty's name", limits.NAME))
    limits.within(len(found), "number of penalties", 0, limits.PENALTIES)
    return [each for each in found.values() if each.size]


def skill_meant(table: Table, character: Character, stunts: Iterable[Key], given: str | None) -> str | None:
    """Return the skill to attack or defend with. With none given, it is the one that the named stunts are for.

    Giving the skill that a stunt lends means the one that it replaces, unless the stunts are for the given one too.
    """
    named = [source.effects for source in benefit_costs.named(table, character, stunts)]
    swaps = [effect for each in named for effect in each.every("swap") if effect.skills]
    fitting = [skill for each in named for clause in each.clauses for skill in clause.skills]
    if given is None:
        return next(iter([*(swap.skills[0] for swap in swaps), *fitting]), None)
    return given if given in fitting else next((swap.skills[0] for swap in swaps if swap.skill == given), given)


def side_for(table: Table, character: Character, rolled: str | None, extras: Extras) -> Side:
    meant = rolled and skill(table, rolled)
    side = Side(character.id, table.name(character), meant, penalties=with_penalties((), extras.penalties))
    side.modifier, side.secondary_use = modifier(extras.modifier), extras.secondary_use
    take_the_helm(table, side, character)
    if extras.secondaries:
        if not rolled:
            raise SecondaryAlone
        side.secondaries = tuple(skill(table, each) for each in dict.fromkeys(extras.secondaries))
    if extras.supplemental:
        side.fixed_terms.append(SUPPLEMENTAL)
    return side


def _steering_skills(table: Table, vehicle: Character) -> tuple[str, ...]:
    own = vehicle.sheet.frame and vehicle.sheet.frame.steering
    return (own,) if own and own in table.rules.skills else table.rules.skills_for("steering")


def take_the_helm(table: Table, side: Side, character: Character) -> None:
    """Whoever has the helm, and rolls the skill for it, is steering."""
    vehicle = people.aboard(table, character)
    if vehicle and vehicle.helm == character.id and side.skill in _steering_skills(table, vehicle):
        side.vehicle = vehicle.id


def at_the_helm(table: Table, vehicle: Character, *, against: int | None = None) -> Side:
    """Return the side that rolls for a vehicle. With nobody at the helm it is Mediocre."""
    helm, skills = people.helm(table, vehicle), _steering_skills(table, vehicle)
    if not helm or helm.id == against:
        return Side(vehicle.id, table.name(vehicle), next(iter(skills), None))
    return Side(helm.id, table.name(helm), best(table, helm, skills) if skills else None, vehicle=vehicle.id)


def is_surprised(now: InForce) -> bool:
    return "surprised" in now.at.seen and not any("surprise" in effect.words for _, effect in now.every("ignores"))


def complement(now: InForce) -> Benefit | None:
    """However many complement a skill, they give +1 in all."""
    character = now.at.character
    rank = character.rank(now.at.skills[-1]) + (now.swap[1].number if now.swap else 0)
    return next(
        (benefit for benefit, effect in now.every("complements") if benefits.rating(character, effect) > rank), None
    )


def rating(table: Table, at: Situation, rolled: str) -> int:
    """Return a skill with a companion's help, spells and automatic effects, for choosing the best of several."""
    return _rating(table, benefits.in_force(table, replace(at, skills=(rolled,), side=None)))


def _rating(table: Table, now: InForce) -> int:
    character, skills = now.at.character, now.at.skills
    terms, offset = ranks.terms(table, character, skills[-1], table.room), now.swap[1].number if now.swap else 0
    rank = sum(term.value for term in terms) + offset
    if "defending" in now.at.seen and is_surprised(now):
        rank = min(0, terms[0].value + offset)
    bonuses = sum(effect.number for _, effect in now.every("bonus")) + (1 if complement(now) else 0)
    return rank + bonuses + ranks.enchantment(table, character, skills, now.at.in_use)


def worth(table: Table, at: Situation, rolled: str) -> float:
    """Return a rating, with what its bonus dice add on average."""
    now, rules = benefits.in_force(table, replace(at, skills=(rolled,), side=None)), table.rules
    dice = max([rules.dice_of(at.in_use) if at.in_use else 0, *(effect.number for _, effect in now.every("dice"))])
    return _rating(table, now) + dice * (1 if rules.settings.bonus_dice == "flat" else KEPT_DIE)


def best(table: Table, character: Character, skills: Sequence[str], *doing: Seen) -> str:
    at = situations.at_rest(table, character, *doing)
    return max(skills, key=lambda each: worth(table, at, each))


def usual_if_any(table: Table, character: Character, *uses: Use) -> str | None:
    """Return the best of the skills that the rules name for something."""
    skills = [skill for use in uses for skill in table.rules.skills_for(use)]
    return best(table, character, skills) if skills else None


def usual(table: Table, character: Character, *uses: Use) -> str:
    if found := usual_if_any(table, character, *uses):
        return found
    raise NoUsualSkill(uses[0])


def dodge(table: Table, track: str) -> str | None:
    """Return the skill that meets what has no defence of its own, such as a hazard."""
    return table.rules.tracks[track].defence or next(iter(table.rules.skills_for("sprint")), None)


def _unless_disarmed(table: Table, character: Character, fitting: Sequence[str]) -> Sequence[str]:
    dodging = table.rules.tracks[table.rules.bodily_track].defence or fitting[0]
    return [each for each in fitting if each not in character.disarmed_of] or [dodging]


def defence_skill(table: Table, roll: Roll, side: Side, fitting: Sequence[str]) -> str:
    """Return the standing order where it applies, or else the best skill that fits."""
    rules, character = table.rules, table.character(side.character)
    ordered, fitting = character.orders.defence, _unless_disarmed(table, character, fitting)
    if ordered and ordered in rules.skills:
        unusual = all(ordered not in attack.defences for attack in rules.attacks.values())
        if ordered in fitting or (unusual and rules.tracks[rules.bodily_track].defence in fitting):
            return ordered
    at = situations.for_side(table, roll, side, character)
    tiebreak = character.rank if "surprised" in at.seen else lambda _: 0
    return max(fitting, key=lambda each: (worth(table, at, each), tiebreak(each)))


def defend(table: Table, roll: Roll, character: Character, fitting: Sequence[str], by_hand: str | None) -> Side:
    """Give a contest its defence. A vehicle's is its helm's."""
    steered = character.role == "vehicle"
    side = Side(character.id, table.name(character))
    side = roll.defence = at_the_helm(table, character, against=roll.actor.character) if steered else side
    if by_hand:
        side.skill, side.skill_by_hand = skill(table, by_hand), True
    elif not steered:
        side.skill = defence_skill(table, roll, side, fitting)
    return side


def is_defending(roll: Roll, side: Side) -> bool:
    stake = roll.stake
    hostile = isinstance(stake, AttackData | ManeuverData) or (isinstance(stake, SpellData) and stake.hinder)
    return hostile and side is roll.defence


def fill_pool(table: Table, side: Side) -> None:
    if (missing := side.pool - len(side.rolled)) > 0:
        side.rolled += table.roll(missing)
