"""What goes into one side of a roll: skill, gear, followers, spells and stunts, each a named term."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sidespeak_rules import limits
from sidespeak_rules.engine import fate, people
from sidespeak_rules.engine.action import CardId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import magic, minions
from sidespeak_rules.state.aspects import Spell
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest, SecondaryUse, Side, Term
from sidespeak_rules.state.ruleset import Use
from sidespeak_rules.state.sheet import Gear, Stunt
from sidespeak_rules.state.stakes import AttackStake, ManeuverStake, SpellStake
from sidespeak_rules.text import Key, keyed

SUPPLEMENTAL = Term("supplemental", -1)


@dataclass(frozen=True)
class Extras:
    """What any roll may have added to it."""

    modifier: int = 0
    stunt: Key | None = None
    secondary: str | None = None
    secondary_use: SecondaryUse = "modifies"
    supplemental: bool = False
    past: CardId | None = None  # a block that stands in the way


NONE = Extras()


class NoSuchSkill(Refused):
    skill: str


class NoUsualSkill(Refused):
    use: Use


class StuntUsedUp(Refused):
    character: Character
    stunt: Stunt


class StuntDoesNotFit(Refused):
    stunt: Stunt


class SecondaryAlone(Refused):
    """A secondary skill is compared with a first, and the roll has none."""


class UsedStunt(Fact):
    character: Character
    stunt: Stunt


def skill(table: Table, name: str) -> str:
    if name not in table.rules.skills:
        raise NoSuchSkill(name)
    return name


def modifier(number: int) -> int:
    return limits.within(number, "modifier", -limits.NUMBER, limits.NUMBER)


def stunt_of(character: Character, wanted: Key | None) -> Stunt | None:
    return None if wanted is None else keyed(wanted, character.sheet.stunts, lambda stunt: stunt.name)


def stunt_is_known(character: Character, stunt: Stunt, viewer: Viewer) -> bool:
    return viewer.gm or (not character.secret_sheet and character.shows(stunt.name, viewer))


def use_stunt(table: Table, character: Character, stunt: Stunt) -> None:
    if stunt.once_per:
        if stunt.name in character.stunts_used:
            raise StuntUsedUp(character, stunt)
        character.stunts_used.append(stunt.name)
    if stunt.cost:
        fate.spend(table, character, stunt.cost, UsedStunt(character, stunt))


def add_stunt(table: Table, character: Character, side: Side, stunt: Stunt, *, attacking: bool = False) -> None:
    if stunt.use and side.skill == stunt.use:
        side.skill = stunt.instead_of
    if stunt.needs_a_roll and not _fits(stunt, side.skill, attacking=attacking):
        raise StuntDoesNotFit(stunt)
    use_stunt(table, character, stunt)
    side.stunt = stunt.name


def _fits(stunt: Stunt, rolled: str | None, *, attacking: bool) -> bool:
    """A stunt that names a skill is for that skill in all its effects."""
    if stunt.skill:
        return rolled is not None and rolled in (stunt.instead_of, stunt.bonus_skill)
    return attacking


def _stunt_on(side: Side, character: Character) -> Stunt | None:
    return next((stunt for stunt in character.sheet.stunts if stunt.name == side.stunt), None)


def weigh_hit(table: Table, attack: AttackStake, attacker: Character, side: Side) -> None:
    """Work out what a stunt adds to a hit."""
    stunt = _stunt_on(side, attacker)
    attack.extra_stress, attack.forces = 0, table.rules.least_severity if attack.forced_by_hand else None
    if stunt and _fits(stunt, side.skill, attacking=True):
        attack.extra_stress, attack.forces = stunt.stress, stunt.forces or attack.forces


def side_for(
    table: Table, character: Character, rolled: str | None, extras: Extras, *, attacking: bool = False
) -> Side:
    side = Side(character.id, table.name(character), rolled and skill(table, rolled))
    side.modifier, side.secondary_use = modifier(extras.modifier), extras.secondary_use
    if stunt := stunt_of(character, extras.stunt):
        add_stunt(table, character, side, stunt, attacking=attacking)
    if extras.secondary:
        if not rolled:
            raise SecondaryAlone
        side.secondary = skill(table, extras.secondary)
    if extras.supplemental:
        side.fixed_terms.append(SUPPLEMENTAL)
    return side


def rating(table: Table, character: Character, rolled: str) -> int:
    """Return a skill with a companion's help and any spells, for choosing the best of several."""
    rank = sum(term.value for term in _rank_terms(table, character, rolled, table.room))
    return rank + _enchantment(table, character, rolled)


def _enchantment(table: Table, character: Character, rolled: str) -> int:
    return sum(magic.strongest([spell.size for spell in _spells_on(table, character, [rolled], table.room)]))


def best(table: Table, character: Character, skills: Sequence[str]) -> str:
    return max(skills, key=lambda each: rating(table, character, each))


def usual_if_any(table: Table, character: Character, use: Use) -> str | None:
    """Return the best of the skills that the rules name for something."""
    skills = table.rules.skills_for(use)
    return best(table, character, skills) if skills else None


def usual(table: Table, character: Character, use: Use) -> str:
    if found := usual_if_any(table, character, use):
        return found
    raise NoUsualSkill(use)


def defence_skill(table: Table, character: Character, fitting: Sequence[str]) -> str:
    """Return the standing order where it applies, or else the best skill that fits."""
    rules, ordered, fight = table.rules, character.orders.defence, table.scene.conflict
    if ordered and ordered in rules.skills:
        unusual = all(ordered not in attack.defences for attack in rules.attacks.values())
        if ordered in fitting or (unusual and rules.tracks[rules.bodily_track].defence in fitting):
            return ordered
    if not fight or character.id not in fight.surprised:
        return best(table, character, fitting)

    def when_surprised(each: str) -> tuple[int, int]:
        return min(0, character.rank(each)) + _enchantment(table, character, each), character.rank(each)

    return max(fitting, key=when_surprised)


def defender(table: Table, character: Character, fitting: Sequence[str], by_hand: str | None) -> Side:
    chosen = skill(table, by_hand) if by_hand else defence_skill(table, character, fitting)
    return Side(character.id, table.name(character), chosen, skill_by_hand=bool(by_hand))


def is_defending(contest: Contest, side: Side) -> bool:
    stake = contest.stake
    hostile = isinstance(stake, AttackStake | ManeuverStake) or (isinstance(stake, SpellStake) and stake.hinder)
    return hostile and side is contest.defence


def _is_casting(contest: Contest, side: Side) -> bool:
    return isinstance(contest.stake, SpellStake) and side is contest.actor


def weigh(table: Table, contest: Contest, side: Side) -> None:
    """Work out everything that follows from a side's skill. The dice stay."""
    if side.character is None:
        return
    character = table.character(side.character)
    side.skill_terms = []
    if side.skill:
        side.skill_terms = [*_skill_terms(table, contest, side, character, side.skill), *_numbers(table, character)]
        side.skill_terms += _classic_help(table, contest, character)
    _add_gear(table, contest, side, character)
    _add_spells(table, contest, side, character)


def _numbers(table: Table, character: Character) -> list[Term]:
    if group := people.attached(table, character, "minions"):
        return [Term("minions", minions.group_bonus(group.standing + 1), str(group.standing))]
    if character.role == "minions" and character.standing > 1:
        return [Term("group", minions.group_bonus(character.standing), str(character.standing))]
    return []


def _classic_help(table: Table, contest: Contest, character: Character) -> list[Term]:
    """A classic companion is +1 in its kind of conflict. With none under way, an attack's track says which kind."""
    rules, fight, stake = table.rules, table.scene.conflict, contest.stake
    companion = people.attached(table, character, "companion") if rules.companions == "classic" else None
    if not companion or not companion.scope:
        return []
    on_its_track = isinstance(stake, AttackStake) and stake.track == rules.conflicts[companion.scope].track
    if not (fight.kind == companion.scope if fight else on_its_track):
        return []
    companion.shown.scope |= table.is_open(contest)
    return [Term("helps", 1, companion.name_for(contest.room))]


def helper(table: Table, character: Character, rolled: str) -> Character | None:
    """Return the companion who helps with a skill by having it too."""
    companion = people.attached(table, character, "companion") if table.rules.companions == "reloaded" else None
    return companion if companion and companion.rank(rolled) > 0 else None


def _rank_terms(table: Table, character: Character, rolled: str, room: Viewer) -> list[Term]:
    own, companion = Term("skill", character.rank(rolled), skill=rolled), helper(table, character, rolled)
    if not companion:
        return [own]
    name = companion.name_for(room)
    lent = Term("lent", companion.rank(rolled), name, rolled)
    return [lent if lent.value > own.value else own, Term("helps", 1, name)]


def _show_skill(table: Table, character: Character, rolled: str) -> None:
    """Note what a public roll has told the table of an NPC: the rank that was on the card, and no other."""
    companion = helper(table, character, rolled)
    if companion and rolled not in companion.shown.helps:
        companion.shown.helps.append(rolled)
    roller = companion if companion and companion.rank(rolled) > character.rank(rolled) else character
    roller.shown.skills[rolled] = roller.rank(rolled)


def _skill_rolled(side: Side, character: Character) -> str | None:
    """Return the skill that stands in for the side's by a stunt, if one does."""
    stunt = _stunt_on(side, character)
    return stunt.use if stunt and stunt.instead_of == side.skill else None


def _skill_terms(table: Table, contest: Contest, side: Side, character: Character, called_for: str) -> list[Term]:
    rolled, stunt = _skill_rolled(side, character) or called_for, _stunt_on(side, character)
    terms, fight = _rank_terms(table, character, rolled, contest.room), table.scene.conflict
    if fight and character.id in fight.surprised and is_defending(contest, side):
        terms = [Term("surprised", min(0, terms[0].value), skill=called_for)]
    elif character.secret_sheet and table.is_open(contest):
        _show_skill(table, character, rolled)
    if stunt and stunt.bonus_skill in (called_for, rolled):
        terms.append(Term("stunt", stunt.bonus, stunt.name if stunt_is_known(character, stunt, contest.room) else ""))
    if side.secondary:
        gap = character.rank(side.secondary) - character.rank(rolled)
        terms.append(Term("secondary", _secondary_bonus(gap, side.secondary_use), side.secondary_use, side.secondary))
    if _is_casting(contest, side) and (penalty := table.rules.casting_penalty(character.sheet)):
        terms.append(Term("casting", penalty, " and ".join(table.rules.skills_for("casting"))))
    return terms


def _secondary_bonus(gap: int, use: SecondaryUse) -> int:
    if gap > 0 and use != "restricts":
        return 1
    return -1 if gap < 0 and use != "complements" else 0


def weapon_of(character: Character, attack: AttackStake) -> Gear | None:
    return next((item for item in character.sheet.gear if item.name == attack.weapon), None)


def _gear_used(table: Table, contest: Contest, side: Side, character: Character) -> Gear | None:
    attack = contest.stake
    if not isinstance(attack, AttackStake):
        return None
    if side is contest.actor:
        return weapon_of(character, attack)
    armored = attack.track == table.rules.bodily_track and table.rules.has("gear-dice")
    return character.sheet.best_armor() if armored else None


def _add_gear(table: Table, contest: Contest, side: Side, character: Character) -> None:
    side.gear, side.gear_dice = None, 0
    item = _gear_used(table, contest, side, character)
    if not item:
        return
    if table.is_open(contest) and character.secret_sheet and item.name not in character.shown.gear:
        character.shown.gear.append(item.name)
    if contest.audience is None and side is contest.actor:
        character.private.pop(item.name, None)  # its owner has drawn it before the whole table
    name = item.name if side is contest.actor or character.shows(item.name, contest.room) else ""
    dice = table.rules.dice_of(item)
    if table.rules.settings.bonus_dice == "keep-best":
        side.gear, side.gear_dice = name, dice
    elif dice:
        side.skill_terms.append(Term("gear", dice, name))


def _spells_on(table: Table, character: Character, skills: Collection[str], room: Viewer) -> list[Spell]:
    """Return the spells that bear on a roll. One on a place in a private thread is for the rolls made there."""
    around = [spell for spell in table.scene.spells if room.knows(spell.known_to)]
    return [spell for spell in (*character.spells, *around) if spell.skill in skills and spell.rolls_left != 0]


def _add_spells(table: Table, contest: Contest, side: Side, character: Character) -> None:
    # A magus who casts on themself rolls both sides, and each side keeps what it has spent.
    other = contest.other_side(side)
    theirs = other.skill if other and other.character == character.id and other.skill != side.skill else None
    for spell in (spell for spell in character.spells if spell.skill != theirs):
        spell.spent_on = [card for card in spell.spent_on if card != contest.id]
    if contest.secret and not table.is_gm:
        return
    skills = [each for each in (side.skill, _skill_rolled(side, character)) if each]
    matching = [spell for spell in _spells_on(table, character, skills, contest.room) if spell.card < contest.id]
    if _is_casting(contest, side):
        matching = [spell for spell in matching if spell.size < 0]
    for size in magic.strongest([spell.size for spell in matching]):
        spell = next(spell for spell in matching if spell.size == size)
        caster = table.docs.peek(spell.caster) if contest.room.knows(spell.known_to) else None
        name = caster.name_for(contest.room) if isinstance(caster, Character) else ""
        side.skill_terms.append(Term("spell", size, name))
    for spell in matching:
        if spell.rolls is not None:
            spell.spent_on.append(contest.id)


def fill_pool(table: Table, side: Side) -> None:
    if (missing := side.pool - len(side.rolled)) > 0:
        side.rolled += table.roll(missing)
