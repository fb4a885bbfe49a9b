"""Attacks, counterattacks and blocks."""

from sidespeak_rules import catalog, limits, zones
from sidespeak_rules.catalog import ATTACKS, Gear
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Block, Blocking, Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import actions, arms, cards, fate, people, sides, waiting
from sidespeak_rules.mechanics.sides import NONE, Extras
from sidespeak_rules.names import match
from sidespeak_rules.scene import Counterattack
from sidespeak_rules.stress import TRACKS
from sidespeak_rules.text import clean, count


def attack(
    game: Game,
    target: str | Character,
    *,
    skill: str | None = None,
    weapon: str | None = None,
    defence: str | None = None,
    track: str | None = None,
    force: bool = False,
    counter: bool = False,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    victim = people.find(game, target) if isinstance(target, str) else target
    notes = []
    leader = people.led_by(game, victim) if victim.role == "minions" else None
    if leader and not (victim.out or counter):
        notes.append(
            f"{game.name(victim)} are attached, so {game.name(leader)} defends and they take the stress first."
        )
        victim = leader
    earned = _counterattack(game, victim, as_) if counter else None
    miss = game.docs.find(Contest, earned.earned_on) if earned else None
    if miss:
        game.concern(miss)
    actor = people.ready(
        game.character(earned.blocker) if earned else waiting.taking_action(game, as_, other_than=victim)
    )
    if actor is victim:
        raise Refused(f"{actor.name} can't attack themself. Name another target, or who attacks with as.")
    if victim.out:
        raise Refused(f"{victim} is already taken out. Pick another target.")

    stunt = sides.stunt_named(game, actor, extras.stunt)
    chosen = catalog.skill(skill) if skill else stunt.skill if stunt and not weapon else None
    aimed_at = match(track, TRACKS, "track") if track else None
    if stunt and chosen and chosen == stunt.use:
        chosen = stunt.instead_of
    if earned and not (chosen or weapon):
        chosen, item = arms.for_counterattack(game, earned)
    else:
        chosen, item = arms.choose(game, actor, chosen, weapon, aimed_at)
    side = sides.side_for(game, actor, chosen, extras, attacking=True)
    usual = ATTACKS[chosen].track if chosen in ATTACKS else "Health" if item else arms.track_at_stake(game)
    stake = Attack(track=aimed_at or usual, counter=counter, forced_by_hand=force)
    arm(stake, item)
    sides.weigh_hit(stake, actor, side)
    if not (stake.grenade or counter):
        actor.last_skill, actor.last_weapon = chosen, stake.weapon

    fitting = catalog.defences(chosen, stake.track, item)
    contest = Contest(id=game.new_id(), stake=stake, actor=side, defence=sides.defender(game, victim, fitting, defence))
    contest.notes = [*notes, *_remarks(game, contest, item, fitting)]
    if force:
        contest.notes.append("The forced consequence was set by hand.")
    if earned:
        _spend_counterattack(game, contest, earned)
    actions.open_card(game, contest, past=extras.past)


def arm(stake: Attack, item: Gear | None) -> None:
    stake.weapon, stake.grenade = (item.name, item.grenade) if item else (None, False)


def _remarks(game: Game, contest: Contest, item: Gear | None, fitting: tuple[str, ...]) -> list[str]:
    """Note what may not make sense. That is the GM's to judge, so play goes on."""
    skill, scene, notes = contest.actor.skill or "", game.scene, []
    assert contest.defence
    if skill not in ATTACKS and not (item and item.skill == skill):
        notes.append(f"{skill} is an unusual skill to attack with.")
    if item and item.skill not in (None, skill):
        notes.append(f"{item.name} usually goes with {item.skill}.")
    if contest.defence.skill not in fitting:
        notes.append(f"{contest.defence.skill} is an unusual defence here.")
    reach = item.range if item and item.skill else ATTACKS[skill].range if skill in ATTACKS else None
    here, there = (people.zone(game, game.character(side.character)) for side in contest.sides if side.character)
    if here and there and reach is not None:
        apart = zones.distance(scene.zones, here, there)
        if apart is None or apart > reach:
            gap = "no way joins their zones" if apart is None else f"they are {count(apart, 'zone')} apart"
            notes.append(f"Out of range: {gap}, and this reaches {reach}.")
    return notes


def _counterattack(game: Game, enemy: Character, as_: str | None) -> Counterattack:
    blocker = waiting.acting(game, as_) if as_ else None
    for earned in sorted(game.scene.counterattacks, key=lambda each: each.cost):
        whose = game.character(earned.blocker)
        if earned.enemy == enemy.id and blocker in (None, whose) and people.controls(game, whose):
            return earned
    raise Refused(
        f"You have no counterattack on {enemy}. A blocker earns one when an attack falls 3 short of the block."
    )


def _spend_counterattack(game: Game, contest: Contest, earned: Counterattack) -> None:
    game.scene.counterattacks.remove(earned)
    if earned.cost:
        fate.spend(game, game.character(earned.blocker), earned.cost, "this counterattack")
    contest.notes.append(f"Outside the turn order, for {count(earned.cost, 'fate point') if earned.cost else 'free'}.")
    if miss := game.docs.find(Contest, earned.earned_on):
        cards.close_miss(game, miss)


def block(
    game: Game,
    skill: str,
    *,
    for_: str | None = None,
    action: str | None = None,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    if for_ is None and action is None:
        raise Refused("Say whom the block protects with the option for, or what it prevents with action.")
    ward = people.find(game, for_) if for_ is not None else None
    actor = people.ready(waiting.taking_action(game, as_, other_than=ward))
    if actor is ward:
        raise Refused(f"A block protects someone else. For {actor.name}'s own safety, use /defend full:true.")
    stake = Blocking(ward=ward.id if ward else None, action=clean(action, "action", limits.ASPECT) if action else "")
    contest = Contest(id=game.new_id(), stake=stake, actor=sides.side_for(game, actor, catalog.skill(skill), extras))
    actions.open_card(game, contest, *filter(None, [ward]), past=extras.past)
    scene = game.scene
    scene.blocks = [each for each in scene.blocks if each.blocker != actor.id]
    side = contest.actor
    scene.blocks.append(
        Block(contest.id, actor.id, side.name, side.total, stake.ward, stake.action, contest.audience, side.skill)
    )
