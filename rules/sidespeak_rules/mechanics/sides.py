"""What goes into one side of a roll: skill, gear, followers, spells and stunts, each a named term."""

from dataclasses import dataclass

from sidespeak_rules import catalog, limits, magic, minions
from sidespeak_rules.catalog import Gear
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Casting, Contest, Maneuver, SecondaryUse, Side, Term
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.magic import Spell
from sidespeak_rules.mechanics import fate, people
from sidespeak_rules.names import match
from sidespeak_rules.sheet import Stunt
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
    game.names_a_secret |= character.secret_sheet
    hint = "" if character.sheet.stunts else f"{character.name} has none; /character edit adds them."
    return match(name, character.sheet.stunts, "stunt", lambda stunt: stunt.name, hint=hint)


def stunt_label(character: Character, stunt: Stunt) -> str:
    return "a stunt" if character.secret_sheet else stunt.name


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
    fits = side.skill in (stunt.instead_of, stunt.bonus_skill) or (attacking and (stunt.stress or stunt.forces))
    if stunt.needs_a_roll and not (side.skill and fits):
        kind = f"{stunt.skill} rolls" if stunt.skill else "attacks"
        raise Refused(f"{stunt.name} is for {kind}, so it would do nothing here.")
    use_stunt(game, character, stunt)
    side.stunt = stunt.name


def side_for(game: Game, character: Character, skill: str | None, extras: Extras, *, attacking: bool = False) -> Side:
    side = Side(character.id, str(character), skill, secondary_use=extras.secondary_use)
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
    """Return a skill with a companion's help, for choosing the best of several."""
    return sum(term.value for term in _rank_terms(game, character, skill))


def best(game: Game, character: Character, skills: tuple[str, ...]) -> str:
    return max(skills, key=lambda skill: rating(game, character, skill))


def defence_skill(game: Game, character: Character, fitting: tuple[str, ...]) -> str:
    """Return the standing order where it applies, or else the best skill that fits."""
    ordered = character.orders.defence
    unusual = all(ordered not in attack.defences for attack in catalog.ATTACKS.values())
    if ordered and (ordered in fitting or (unusual and "Athletics" in fitting)):
        return ordered
    return best(game, character, fitting)


def defender(game: Game, character: Character, fitting: tuple[str, ...], by_hand: str | None) -> Side:
    skill = catalog.skill(by_hand) if by_hand else defence_skill(game, character, fitting)
    return Side(character.id, str(character), skill, skill_by_hand=bool(by_hand))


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


def _rank_terms(game: Game, character: Character, skill: str) -> list[Term]:
    terms = [Term(skill, character.rank(skill))]
    companion = people.attached(game, character, "companion")
    if companion and companion.rank(skill) > 0:
        if companion.rank(skill) > character.rank(skill):
            terms = [Term(f"{companion}'s {skill}", companion.rank(skill))]
        terms.append(Term(f"{companion} helps", 1))
    return terms


def _skill_terms(game: Game, contest: Contest, side: Side, character: Character) -> list[Term]:
    stunt = next((stunt for stunt in character.sheet.stunts if stunt.name == side.stunt), None)
    skill = rolled = side.skill or ""
    if stunt and stunt.use and stunt.instead_of == skill:
        rolled = stunt.use
    terms = _rank_terms(game, character, rolled)
    if rolled != skill:
        terms[0] = Term(f"{terms[0].label} for {skill}", terms[0].value)
    fight = game.scene.conflict
    if fight and character.id in fight.surprised and is_defending(contest, side):
        terms = [Term(f"{skill} (surprised)", min(0, terms[0].value))]
    elif character.secret_sheet and contest.audience is None:
        character.shown.skills[rolled] = character.rank(rolled)
    if stunt and stunt.bonus_skill in (skill, rolled):
        terms.append(Term(stunt_label(character, stunt), stunt.bonus))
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
    if game.settings.bonus_dice == "keep-best":
        side.gear, side.gear_dice = item.name, item.dice
    elif item.dice:
        side.skill_terms.append(Term(item.name, item.dice))


def _add_spells(game: Game, contest: Contest, side: Side, character: Character) -> None:
    for spell in character.spells:
        spell.spent_on = [card for card in spell.spent_on if card != contest.id]
    if contest.secret and not game.is_gm:
        return
    casting = isinstance(contest.stake, Casting) and side is contest.actor
    stunt = next((stunt for stunt in character.sheet.stunts if stunt.name == side.stunt), None)
    skills = (side.skill, stunt.use if stunt and stunt.instead_of == side.skill else None)

    def applies(spell: Spell) -> bool:
        named = spell.skill is not None and spell.skill in skills
        return named and spell.card < contest.id and spell.rolls_left != 0 and not (casting and spell.size > 0)

    matching = [spell for spell in (*character.spells, *game.scene.spells) if applies(spell)]
    for size in magic.strongest([spell.size for spell in matching]):
        caster = game.docs.peek(next(spell.caster for spell in matching if spell.size == size))
        side.skill_terms.append(Term(f"{caster}'s spell" if caster else "spell", size))
    for spell in matching:
        if spell.rolls is not None:
            spell.spent_on.append(contest.id)


def fill_pool(game: Game, side: Side) -> None:
    if (missing := side.pool - len(side.rolled)) > 0:
        side.rolled += game.roll(missing)
