"""What goes into one side of a roll: skill, gear, followers, spells and stunts, each a named term."""

from collections.abc import Collection
from dataclasses import dataclass

from sidespeak_rules import catalog, limits, magic, minions
from sidespeak_rules.audience import EVERYONE, Viewer
from sidespeak_rules.catalog import Gear
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Casting, Contest, Maneuver, SecondaryUse, Side, Term
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.magic import Spell
from sidespeak_rules.mechanics import fate, people
from sidespeak_rules.names import match
from sidespeak_rules.sheet import Stunt
from sidespeak_rules.stress import Severity
from sidespeak_rules.text import within

FULL_DEFENCE = Term("full defence", 2)
SUPPLEMENTAL = Term("supplemental action", -1)


@dataclass(frozen=True)
class Extras:
    """What any roll may have added to it."""

    modifier: int = 0
    stunt: str | None = None
    secondary: str | None = None
    secondary_use: SecondaryUse = "modifies"
    supplemental: bool = False
    past: str | None = None  # a block that stands in the way


NONE = Extras()


def stunt_named(game: Game, character: Character, name: str | None) -> Stunt | None:
    if name is None:
        return None
    hint = "" if character.sheet.stunts else f"{character.name} has none; /character edit adds them."
    stunt = match(name, character.sheet.stunts, "stunt", lambda stunt: stunt.name, hint=hint)
    game.names_a_secret |= not stunt_is_known(character, stunt, game.room)
    return stunt


def stunt_is_known(character: Character, stunt: Stunt, room: Viewer) -> bool:
    return not character.secret_sheet and character.shows(stunt.name, room)


def stunt_label(character: Character, stunt: Stunt, room: Viewer) -> str:
    return stunt.name if stunt_is_known(character, stunt, room) else "a stunt"


def use_stunt(game: Game, character: Character, stunt: Stunt) -> None:
    if stunt.once_per:
        if stunt.name in character.stunts_used:
            raise Refused(f"{stunt.name} works once per {stunt.once_per}, and {character.name} has used it.")
        character.stunts_used.append(stunt.name)
    if stunt.cost:
        fate.spend(game, character, stunt.cost, stunt.name)


def renew_stunts(character: Character, *periods: str) -> None:
    spent = [stunt.name for stunt in character.sheet.stunts if stunt.once_per not in periods]
    character.stunts_used = [name for name in character.stunts_used if name in spent]


def add_stunt(game: Game, character: Character, side: Side, stunt: Stunt, *, attacking: bool = False) -> None:
    if stunt.use and side.skill == stunt.use:
        side.skill = stunt.instead_of
    if stunt.needs_a_roll and not _fits(stunt, side.skill, attacking=attacking):
        kind = f"{stunt.skill} rolls" if stunt.skill else "attacks"
        raise Refused(f"{stunt.name} is for {kind}, so it would do nothing here.")
    use_stunt(game, character, stunt)
    side.stunt = stunt.name


def _fits(stunt: Stunt, skill: str | None, *, attacking: bool) -> bool:
    """A stunt that names a skill is for that skill in all its effects."""
    if stunt.skill:
        return skill is not None and skill in (stunt.instead_of, stunt.bonus_skill)
    return attacking


def _stunt_on(side: Side, character: Character) -> Stunt | None:
    return next((stunt for stunt in character.sheet.stunts if stunt.name == side.stunt), None)


def weigh_hit(attack: Attack, attacker: Character, side: Side) -> None:
    """Work out what a stunt adds to a hit."""
    stunt = _stunt_on(side, attacker)
    attack.extra_stress, attack.forces = 0, Severity.MILD if attack.forced_by_hand else None
    if stunt and _fits(stunt, side.skill, attacking=True):
        attack.extra_stress, attack.forces = stunt.stress, stunt.forces or attack.forces


def side_for(game: Game, character: Character, skill: str | None, extras: Extras, *, attacking: bool = False) -> Side:
    side = Side(character.id, game.name(character), skill, secondary_use=extras.secondary_use)
    side.modifier = within(extras.modifier, "modifier", -limits.NUMBER, limits.NUMBER)
    if stunt := stunt_named(game, character, extras.stunt):
        add_stunt(game, character, side, stunt, attacking=attacking)
    if extras.secondary:
        if not skill:
            raise Refused("A secondary skill is compared with a first. Name the skill that you are rolling.")
        side.secondary = catalog.skill(extras.secondary)
    if extras.supplemental:
        side.fixed_terms.append(SUPPLEMENTAL)
    return side


def rating(game: Game, character: Character, skill: str) -> int:
    """Return a skill with a companion's help and any spells, for choosing the best of several."""
    rank = sum(term.value for term in _rank_terms(game, character, skill, EVERYONE))
    return rank + _enchantment(game, character, skill)


def _enchantment(game: Game, character: Character, skill: str) -> int:
    spells = _spells_on(game, character, [skill], game.room, casting=False)
    return sum(magic.strongest([spell.size for spell in spells]))


def best(game: Game, character: Character, skills: tuple[str, ...]) -> str:
    return max(skills, key=lambda skill: rating(game, character, skill))


def _best_defence(game: Game, character: Character, skills: tuple[str, ...]) -> str:
    fight = game.scene.conflict
    if not fight or character.id not in fight.surprised:
        return best(game, character, skills)

    def when_surprised(skill: str) -> tuple[int, int]:
        rank = character.rank(skill)
        return min(0, rank) + _enchantment(game, character, skill), rank

    return max(skills, key=when_surprised)


def defence_skill(game: Game, character: Character, fitting: tuple[str, ...]) -> str:
    """Return the standing order where it applies, or else the best skill that fits."""
    ordered = character.orders.defence
    unusual = all(ordered not in attack.defences for attack in catalog.ATTACKS.values())
    if ordered and (ordered in fitting or (unusual and "Athletics" in fitting)):
        return ordered
    return _best_defence(game, character, fitting)


def defender(game: Game, character: Character, fitting: tuple[str, ...], by_hand: str | None) -> Side:
    skill = catalog.skill(by_hand) if by_hand else defence_skill(game, character, fitting)
    return Side(character.id, game.name(character), skill, skill_by_hand=bool(by_hand))


def is_defending(contest: Contest, side: Side) -> bool:
    stake = contest.stake
    hostile = isinstance(stake, Attack | Maneuver) or (isinstance(stake, Casting) and stake.hinder)
    return hostile and side is contest.defence


def weigh(game: Game, contest: Contest, side: Side) -> None:
    """Work out everything that follows from a side's skill. The dice stay."""
    if side.character is None:
        return
    character = game.character(side.character)
    side.skill_terms = _skill_terms(game, contest, side, character) if side.skill else []
    if side.skill and (group := people.attached(game, character, "minions")):
        side.skill_terms.append(Term(f"{group.standing} minions", minions.group_bonus(group.standing + 1)))
    if side.skill and character.role == "minions" and character.standing > 1:
        side.skill_terms.append(Term(f"group of {character.standing}", minions.group_bonus(character.standing)))
    _add_gear(game, contest, side, character)
    _add_spells(game, contest, side, character)


def _rank_terms(game: Game, character: Character, skill: str, room: Viewer) -> list[Term]:
    companion = _helper(game, character, skill)
    if not companion:
        return [Term(skill, character.rank(skill))]
    name = companion.name_for(room)
    if companion.rank(skill) > character.rank(skill):
        return [Term(f"{name}'s {skill}", companion.rank(skill)), Term(f"{name} helps", 1)]
    return [Term(skill, character.rank(skill)), Term(f"{name} helps", 1)]


def _helper(game: Game, character: Character, skill: str) -> Character | None:
    companion = people.attached(game, character, "companion")
    return companion if companion and companion.rank(skill) > 0 else None


def _show_skill(game: Game, character: Character, skill: str) -> None:
    """Note what a public roll has told the table of an NPC: the rank that was on the card, and no other."""
    companion = _helper(game, character, skill)
    if companion and skill not in companion.shown.helps:
        companion.shown.helps.append(skill)
    roller = companion if companion and companion.rank(skill) > character.rank(skill) else character
    roller.shown.skills[skill] = roller.rank(skill)


def _skill_terms(game: Game, contest: Contest, side: Side, character: Character) -> list[Term]:
    stunt = _stunt_on(side, character)
    skill = rolled = side.skill or ""
    if stunt and stunt.use and stunt.instead_of == skill:
        rolled = stunt.use
    terms = _rank_terms(game, character, rolled, contest.room)
    if rolled != skill:
        terms[0] = Term(f"{terms[0].label} for {skill}", terms[0].value)
    fight = game.scene.conflict
    if fight and character.id in fight.surprised and is_defending(contest, side):
        terms = [Term(f"{skill} (surprised)", min(0, terms[0].value))]
    elif character.secret_sheet and contest.audience is None:
        _show_skill(game, character, rolled)
    if stunt and stunt.bonus_skill in (skill, rolled):
        terms.append(Term(stunt_label(character, stunt, contest.room), stunt.bonus))
    if side.secondary:
        gap = character.rank(side.secondary) - character.rank(rolled)
        helps, hurts = gap > 0 and side.secondary_use != "restricts", gap < 0 and side.secondary_use != "complements"
        terms.append(Term(f"{side.secondary} {side.secondary_use}", helps - hurts))
    if isinstance(contest.stake, Casting) and side is contest.actor and character.sheet.casting_penalty:
        terms.append(Term("Art and Mystic Lore far apart", character.sheet.casting_penalty))
    return terms


def weapon_of(character: Character, attack: Attack) -> Gear | None:
    return next((item for item in character.sheet.gear if item.name == attack.weapon), None)


def _add_gear(game: Game, contest: Contest, side: Side, character: Character) -> None:
    item = None
    if isinstance(attack := contest.stake, Attack):
        armor = character.sheet.best_armor() if attack.track == "Health" else None
        item = weapon_of(character, attack) if side is contest.actor else armor
    side.gear, side.gear_dice = None, 0
    if not item:
        return
    if character.secret_sheet and contest.audience is None and item.name not in character.shown.gear:
        character.shown.gear.append(item.name)
    if contest.audience is None and side is contest.actor:
        character.private.pop(item.name, None)  # its owner has drawn it before the whole table
    name = item.name if side is contest.actor or character.shows(item.name, contest.room) else "armor"
    if game.settings.bonus_dice == "keep-best":
        side.gear, side.gear_dice = name, item.dice
    elif item.dice:
        side.skill_terms.append(Term(name, item.dice))


def _spells_on(
    game: Game, character: Character, skills: Collection[str | None], room: Viewer, *, casting: bool
) -> list[Spell]:
    """Return the spells that bear on a roll. One on a place in a private thread is for the rolls made there."""
    around = [spell for spell in game.scene.spells if room.knows(spell.known_to)]
    named = [spell for spell in (*character.spells, *around) if spell.skill is not None and spell.skill in skills]
    return [spell for spell in named if spell.rolls_left != 0 and not (casting and spell.size > 0)]


def _add_spells(game: Game, contest: Contest, side: Side, character: Character) -> None:
    # A magus who casts on themself rolls both sides, and each side keeps what it has spent.
    theirs = [other.skill for other in contest.sides if other is not side and other.character == character.id]
    for spell in (spell for spell in character.spells if spell.skill not in theirs or spell.skill == side.skill):
        spell.spent_on = [card for card in spell.spent_on if card != contest.id]
    if contest.secret and not game.is_gm:
        return
    casting = isinstance(contest.stake, Casting) and side is contest.actor
    stunt = _stunt_on(side, character)
    skills = (side.skill, stunt.use if stunt and stunt.instead_of == side.skill else None)
    matching = _spells_on(game, character, skills, contest.room, casting=casting)
    matching = [spell for spell in matching if spell.card < contest.id]
    for size in magic.strongest([spell.size for spell in matching]):
        spell = next(spell for spell in matching if spell.size == size)
        caster = game.docs.peek(spell.caster)
        if isinstance(caster, Character) and contest.room.knows(spell.known_to):
            side.skill_terms.append(Term(f"{caster.name_for(contest.room)}'s spell", size))
        else:
            side.skill_terms.append(Term("spell", size))
    for spell in matching:
        if spell.rolls is not None:
            spell.spent_on.append(contest.id)


def fill_pool(game: Game, side: Side) -> None:
    if (missing := side.pool - len(side.rolled)) > 0:
        side.rolled += game.roll(missing)
