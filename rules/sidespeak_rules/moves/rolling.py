"""Plain rolls and contests."""

from sidespeak_rules import catalog, dice, ladder, limits, notation
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest, Roll, Side, Term
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import actions, people, sides, waiting
from sidespeak_rules.mechanics.sides import NONE, Extras
from sidespeak_rules.notation import Notation, Throw
from sidespeak_rules.text import within


def roll(
    game: Game,
    what: str | None = None,
    *,
    vs: str | None = None,
    against: str | None = None,
    defence: str | None = None,
    bonus_dice: int = 0,
    secret: bool = False,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    read = notation.read(what or "")
    if vs is not None:
        if read.difficulty not in (None, ladder.read(vs)):
            raise Refused("That gives two difficulties, one after vs in the roll and one in the option vs. Keep one.")
        read.difficulty = ladder.read(vs)
    if against is not None and read.against is not None:
        raise Refused("That names an opponent twice, in the roll and in the option against. Keep one.")
    against = read.against if against is None else against
    opponent = people.find(game, against) if against is not None else None
    if opponent and read.difficulty is not None:
        raise Refused("Roll against a character or against a difficulty, not both.")
    if defence and not opponent:
        raise Refused("The option defence is the skill that an opponent rolls. Name them with against.")

    actor = _roller(game, read, extras, opponent, as_)
    if actor and not read.skill and not read.numbers and (stunt := sides.stunt_named(game, actor, extras.stunt)):
        read.skill = stunt.skill
    side = sides.side_for(game, actor, read.skill, extras) if actor else Side(None, "", modifier=extras.modifier)
    within(extras.modifier, "modifier", -limits.NUMBER, limits.NUMBER)
    if extras.supplemental and not actor:
        side.fixed_terms.append(sides.SUPPLEMENTAL)
    _add_dice(game, side, read, within(bonus_dice, "number of bonus dice", 0, limits.BONUS_DICE))

    contest = Contest(id=game.new_id(), stake=Roll(reading=str(read), comment=read.comment), actor=side)
    contest.difficulty = read.difficulty
    if opponent:
        skill = side.skill and catalog.MET_BY.get(side.skill, side.skill)
        contest.defence = Side(opponent.id, str(opponent), catalog.skill(defence) if defence else skill)
        contest.defence.skill_by_hand = bool(defence)
    actions.open_card(game, contest, past=extras.past, secret=secret)


def _roller(
    game: Game, read: Notation, extras: Extras, opponent: Character | None, as_: str | None
) -> Character | None:
    """Plain dice need nobody to roll them."""
    if read.skill or opponent or extras.stunt or extras.secondary:
        actor = waiting.acting(game, as_, other_than=opponent)
        if actor is opponent:
            raise Refused(f"{actor.name} can't roll against themself. Name someone else with against.")
        return actor
    fudge = all(throw.sides is None for throw in read.throws)
    return waiting.acting_if_any(game, as_, ask=False) if as_ or fudge else None


def _add_dice(game: Game, side: Side, read: Notation, bonus_dice: int) -> None:
    """The first pool of Fudge dice is the side's own; any other dice become terms."""
    pool = next((throw for throw in read.throws if throw.sides is None and throw.sign > 0), None)
    if bonus_dice and (not pool or pool.lowest):
        raise Refused("Bonus dice join a pool of Fudge dice that keeps its best. Leave them out of this roll.")
    side.dice, side.keep, side.lowest = (pool.count, pool.keep, pool.lowest) if pool else (0, 0, False)
    side.ladder = all(throw.sides is None for throw in read.throws)
    if game.settings.bonus_dice == "keep-best":
        side.dice += bonus_dice
    elif bonus_dice:
        side.fixed_terms.append(Term("bonus dice", bonus_dice))
    if len(read.throws) > 1:
        sides.fill_pool(game, side)  # so that dice are drawn in the order typed
    side.fixed_terms += [_thrown(game, throw) for throw in read.throws if throw is not pool]
    side.fixed_terms += [Term(word or "plus" if value >= 0 else word or "minus", value) for word, value in read.numbers]


def _thrown(game: Game, throw: Throw) -> Term:
    game.nature = "final"
    faces = [game.dice.numbered(throw.sides) for _ in range(throw.count)] if throw.sides else game.roll(throw.count)
    total = dice.total(faces, throw.keep, lowest=throw.lowest)
    return Term(f"{throw} ({', '.join(map(str, faces))})", throw.sign * total)
