"""Attacks, counterattacks and blocks."""

from sidespeak_rules import catalog, limits, zones
from sidespeak_rules.catalog import ATTACKS, Gear
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Block, Blocking, Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import actions, cards, fate, people, sides, waiting
from sidespeak_rules.mechanics.sides import NONE, Extras
from sidespeak_rules.names import candidates, match
from sidespeak_rules.scene import Counterattack
from sidespeak_rules.stress import TRACKS, Severity
from sidespeak_rules.text import clean, count, series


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
        notes.append(f"{victim} are attached, so {leader} defends and they take the stress first.")
        victim = leader
    earned = _counterattack(game, victim, as_) if counter else None
    actor = people.ready(game.character(earned.blocker) if earned else waiting.acting(game, as_, other_than=victim))
    if actor is victim:
        raise Refused(f"{actor.name} can't attack themself. Name another target, or who attacks with as.")
    if victim.out:
        raise Refused(f"{victim} is already taken out. Pick another target.")

    stunt = sides.stunt_named(game, actor, extras.stunt)
    chosen = catalog.skill(skill) if skill else stunt.skill if stunt and not weapon else None
    chosen, item = arms(game, actor, stunt.instead_of if stunt and chosen and chosen == stunt.use else chosen, weapon)
    side = sides.side_for(game, actor, chosen, extras, attacking=True)
    stake = Attack(track=match(track, TRACKS, "track") if track else catalog.track_for(chosen), counter=counter)
    arm(stake, item)
    stake.extra_stress = stunt.stress if stunt else 0
    stake.forces = (stunt and stunt.forces) or (Severity.MILD if force else None)
    if not stake.grenade:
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


def arms(game: Game, actor: Character, skill: str | None, weapon: str | None) -> tuple[str, Gear | None]:
    """A weapon implies its skill and a skill its best weapon; with neither it is as last time, or else the best."""
    sheet = actor.sheet
    if weapon is not None:
        item = _carried(actor, weapon)
        if not (skill or item.skill):
            raise Refused(f"{item.name} has no skill of its own. Add the option skill.")
        return skill or item.skill or "", item
    if skill is None and actor.last_skill:
        last = next((item for item in sheet.gear if item.name == actor.last_weapon), None)
        return actor.last_skill, last or sheet.best_weapon(actor.last_skill)
    if skill is None:
        own = [item.skill for item in sheet.gear if item.skill and not item.grenade]
        # Nobody is assumed to fire a gun that they do not carry, or to talk when they could fight.
        skills = dict.fromkeys([*own, "Weapons", "Fists", *(["Guns", "Archery"] if not own else [])])
        if not any(actor.rank(each) > 0 for each in skills):
            skills |= dict.fromkeys(ATTACKS)
        skill = max(skills, key=lambda each: sides.rating(game, actor, each) + _worth(sheet.best_weapon(each), game))
    return skill, sheet.best_weapon(skill)


def _worth(item: Gear | None, game: Game) -> float:
    """A kept-best die adds a little under one to the mean."""
    return item.dice * (1 if game.settings.bonus_dice == "flat" else 0.7) if item else 0


def _carried(actor: Character, weapon: str) -> Gear:
    carried = [item for item in actor.sheet.gear if not item.armor]
    standard = catalog.gear(weapon)
    typed = standard.name if standard and not candidates(weapon, carried, lambda item: item.name) else weapon
    hint = f"{actor.name} carries {series(item.name for item in carried) or 'no weapon'}."
    return match(typed, carried, "weapon", lambda item: item.name, hint=hint)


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
    here, there = (scene.zone_of(side.character or 0) for side in contest.sides)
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
    actor = people.ready(waiting.acting(game, as_, other_than=ward))
    if actor is ward:
        raise Refused(f"A block protects someone else. For {actor.name}'s own safety, use /defend full:true.")
    stake = Blocking(ward=ward.id if ward else None, action=clean(action, "action", limits.ASPECT) if action else "")
    contest = Contest(id=game.new_id(), stake=stake, actor=sides.side_for(game, actor, catalog.skill(skill), extras))
    actions.open_card(game, contest, *filter(None, [ward]), past=extras.past)
    scene = game.scene
    scene.blocks = [each for each in scene.blocks if each.blocker != actor.id]
    scene.blocks.append(Block(contest.id, actor.id, str(actor), contest.actor.total, stake.ward, stake.action))
