"""Changing a roll that is already on the table: another defence, spin, a block in the way, the GM's corrections."""

from sidespeak_rules import catalog, ladder, limits
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Casting, Contest, Maneuver, Side
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.magic import CASTING_SKILLS
from sidespeak_rules.mechanics import actions, arms, blocks, cards, people, sides, stakes, turns, waiting
from sidespeak_rules.moves import attacking
from sidespeak_rules.names import match
from sidespeak_rules.scene import Spin
from sidespeak_rules.stress import TRACKS, Severity
from sidespeak_rules.text import quote, series, within


def defend(
    game: Game,
    skill: str | None = None,
    *,
    full: bool = False,
    modifier: int | None = None,
    stunt: str | None = None,
    card: str | None = None,
    as_: str | None = None,
) -> None:
    switching = skill is not None or stunt is not None or modifier is not None
    if not full and not switching:
        raise Refused("Name the skill to defend with, or go on full defence with full:true.")
    if full:
        full_defence(game, waiting.acting(game, as_))
    if not switching:
        return
    contest = _open_defence(game, card, as_)
    side, character = contest.defence, stakes.of(game, contest).defender
    assert side
    if skill is not None and isinstance(contest.stake, Casting):
        game.require_gm("change the skill that meets a spell", "It is Resolve, willing or not.")
    if skill is not None:
        side.skill, side.skill_by_hand = catalog.skill(skill), True
    if used := sides.stunt_named(game, character, stunt):
        if side.stunt:
            raise Refused(f"That defence already has the stunt {side.stunt}.")
        side.skill = side.skill if skill else used.skill or side.skill
        sides.add_stunt(game, character, side, used)
    if modifier is not None:
        side.modifier = within(modifier, "modifier", -limits.NUMBER, limits.NUMBER)
    _rework(game, contest, side)
    cards.changed(game, contest, f"{game.name(character)} defends with {side.skill}")


def _open_defence(game: Game, card: str | None, as_: str | None) -> Contest:
    if card is not None:
        contest = cards.require_open(waiting.numbered(game, card))
        if not contest.defence:
            raise Refused(f"Nobody defends on card {contest.number}.")
        people.require_control(game, stakes.of(game, contest).defender)
        return contest
    who = waiting.acting(game, as_) if as_ else None
    found = [
        (not people.plays(game, now.defender), not now.waits, contest.id if now.waits else -contest.id, contest)
        for contest in game.docs.every(Contest)
        if contest.defence and not contest.verdict and game.sees(contest)
        if who in (None, (now := stakes.of(game, contest)).defender) and people.controls(game, now.defender)
    ]
    if not found:
        raise Refused("You have no open defence to change. For next time, set a standing one with /orders defence.")
    return cards.require_open(waiting.take_up(game, min(found, key=lambda each: each[:3])[3]))


def _rework(game: Game, contest: Contest, side: Side) -> None:
    sides.weigh(game, contest, side)
    sides.fill_pool(game, side)
    if side is contest.defence and isinstance(attack := contest.stake, Attack):
        weapon = sides.weapon_of(stakes.of(game, contest).actor, attack)
        contest.notes = [note for note in contest.notes if "unusual defence" not in note]
        if side.skill not in catalog.defences(contest.actor.skill or "", attack.track, weapon):
            contest.notes.append(f"{side.skill} is an unusual defence here.")


def full_defence(game: Game, character: Character) -> None:
    scene, fight = game.scene, game.scene.conflict
    if people.ready(character).id in scene.full_defence:
        raise Refused(f"{character.name} is already on full defence.")
    if turns.unsettled_action(game, character) or (fight and character.id in fight.acted):
        raise Refused(f"Full defence takes this exchange's action, and {character.name} has used it.")
    actions.acts(game, character)
    scene.full_defence.append(character.id)
    lasting = "in this exchange" if fight else "until they act"
    game.tell(f"{game.name(character)} goes on full defence: +2 to every defence {lasting}")
    if game.audience is None and not character.hidden:
        turns.join(game, character)
    turns.pass_turn(game, character.id)
    for contest in cards.of(game, character):
        side = contest.defence
        if not side or side.character != character.id or contest.verdict or sides.FULL_DEFENCE in side.fixed_terms:
            continue
        if sides.is_defending(contest, side) and stakes.of(game, contest).waits:
            side.fixed_terms.append(sides.FULL_DEFENCE)
            cards.changed(game, contest, f"Full defence counts on card {contest.number}")


def spin(game: Game, amount: int, *, character: str | None = None, as_: str | None = None) -> None:
    who = waiting.acting(game, as_) if as_ else None
    unused = [(each, game.character(each.holder)) for each in game.scene.spins if not each.value]
    mine = [(each, holder) for each, holder in unused if who in (None, holder) and people.controls(game, holder)]
    if not mine:
        raise Refused("You have no spin to use. A defence that wins by 3 earns it, for the very next action only.")
    use_spin(game, min(mine, key=lambda each: not people.plays(game, each[1]))[0], amount, character)


def use_spin(game: Game, earned: Spin, amount: int, character: str | None = None) -> None:
    holder = people.require_control(game, game.character(earned.holder))
    if amount not in (1, -1):
        raise Refused(f"Spin is +1 or -1, not {amount:+}.")
    whose = people.find(game, character) if character is not None else None
    if miss := game.docs.find(Contest, earned.earned_on):
        game.concern(miss)
        cards.close_miss(game, miss)
    if earned.next_action is None:
        earned.value, earned.whose = amount, whose.id if whose else None
        roll = f"{whose}'s roll in the next action" if whose else "the next action"
        game.tell(f"{game.name(holder)}'s spin puts {amount:+} on {roll}")
        return
    contest = game.docs.find(Contest, earned.next_action)
    if not contest or contest.verdict or not game.sees(contest):
        raise Refused("The next action has come and gone, and the spin with it.")
    side = next((side for side in contest.sides if not whose or side.character == whose.id), None)
    if not side:
        raise Refused(
            f"{whose} has no roll on card {contest.number}. Choose {series((s.name for s in contest.sides), 'or')}."
        )
    game.concern(contest)
    game.scene.spins.remove(earned)
    actions.add_spin(game, earned, side, amount)
    cards.changed(game, contest, f"{game.name(holder)}'s spin puts {amount:+} on {side.name}'s roll")


def meet_block(game: Game, contest: Contest, action: str) -> None:
    people.require_control(game, stakes.of(game, contest).actor)
    block = blocks.named(game, action)
    if block.card >= contest.id:
        raise Refused(f"Card {contest.number} was rolled before that block stood, so it need not get past it.")
    contest.blocks = [*(each for each in contest.blocks if each.card != block.card), block]
    contest.notes = [note for note in contest.notes if " is blocking " not in note]
    cards.changed(game, contest, f"{contest.actor.name} must get past the block on {quote(block.action)}")


def adjust(
    game: Game,
    *,
    card: str | None = None,
    skill: str | None = None,
    modifier: int | None = None,
    defence: str | None = None,
    defence_modifier: int | None = None,
    vs: str | None = None,
    track: str | None = None,
    force: bool | None = None,
    sticky: bool | None = None,
    block: str | None = None,
) -> None:
    game.require_gm("change a card", "A defender can switch skill with /defend.")
    latest = [one for one in game.docs.every(Contest) if not one.verdict][-1:]
    if card is None and not latest:
        raise Refused("No card is open. /take-back reopens a settled one.")
    contest = cards.require_open(waiting.take_up(game, latest[0]) if card is None else waiting.numbered(game, card))
    if not contest.defence and (defence or defence_modifier):
        raise Refused(f"Nobody defends on card {contest.number}. Change its difficulty with vs.")
    if contest.defence and vs is not None:
        raise Refused(f"Card {contest.number} is against a roll, not a difficulty. Use defence-modifier.")
    changes = _adjust_stake(game, contest, track, force, sticky)
    for side, typed, number in zip(contest.sides, (skill, defence), (modifier, defence_modifier), strict=False):
        changes += _adjust_side(game, contest, side, typed, number)
    if vs is not None and ladder.read(vs) != contest.difficulty:
        contest.difficulty_by_hand = contest.difficulty is not None
        contest.difficulty = ladder.read(vs)
        changes.append(f"the difficulty to {ladder.rung(contest.difficulty)}")
    if block is not None:
        meet_block(game, contest, block)
    if changes:
        cards.changed(game, contest, f"The GM sets {series(changes)}")
    elif block is None:
        raise Refused(f"That leaves card {contest.number} as it is. Give a new skill, modifier or difficulty.")


def _adjust_side(game: Game, contest: Contest, side: Side, skill: str | None, modifier: int | None) -> list[str]:
    changes = []
    casting = isinstance(contest.stake, Casting) and side is contest.actor
    chosen = skill and (match(skill, CASTING_SKILLS, "casting skill") if casting else catalog.skill(skill))
    if chosen and chosen != side.skill:
        side.skill, side.skill_by_hand = chosen, True
        if side is contest.actor and isinstance(contest.stake, Attack):
            actor = stakes.of(game, contest).actor
            attacking.arm(contest.stake, arms.choose(game, actor, chosen, None)[1])
            if side.stunt:
                sides.weigh_hit(contest.stake, actor, side)
            _aim(game, contest, contest.stake, catalog.ATTACKS[chosen].track if chosen in catalog.ATTACKS else None)
        _rework(game, contest, side)
        changes.append(f"{side.name}'s skill to {chosen}")
    if modifier is not None and modifier != side.modifier:
        side.modifier = within(modifier, "modifier", -limits.NUMBER, limits.NUMBER)
        changes.append(f"{side.name}'s modifier to {modifier:+}")
    return changes


def _aim(game: Game, contest: Contest, attack: Attack, track: str | None) -> None:
    """Follow a change of skill or track with the defence that now fits, unless someone chose one."""
    attack.track = match(track or attack.track, TRACKS, "track")
    now, side = stakes.of(game, contest), contest.defence
    assert side
    if not side.skill_by_hand:
        fitting = catalog.defences(contest.actor.skill or "", attack.track, sides.weapon_of(now.actor, attack))
        side.skill = sides.defence_skill(game, now.defender, fitting)
    _rework(game, contest, side)


def _adjust_stake(
    game: Game, contest: Contest, track: str | None, force: bool | None, sticky: bool | None
) -> list[str]:
    stake, changes = contest.stake, []
    if (track or force is not None) and not isinstance(stake, Attack):
        raise Refused(f"Card {contest.number} is not an attack, so it has no track and forces nothing.")
    if isinstance(stake, Attack) and track:
        _aim(game, contest, stake, track)
        changes.append(f"the track to {stake.track}")
    if isinstance(stake, Attack) and force is not None:
        stake.forces, stake.forced_by_hand = (stake.forces or Severity.MILD) if force else None, force
        contest.notes = [note for note in contest.notes if "forced consequence" not in note]
        changes.append(f"the hit to force {'a' if force else 'no'} consequence")
    if sticky is not None:
        if not isinstance(stake, Maneuver):
            raise Refused(f"Card {contest.number} is not a maneuver. /scene aspect changes an aspect already placed.")
        stake.sticky = sticky
        changes.append(f"the aspect to {'sticky' if sticky else 'fragile'}")
    return changes
