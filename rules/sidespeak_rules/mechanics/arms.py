"""What someone attacks with when they do not say."""

from sidespeak_rules import catalog
from sidespeak_rules.catalog import ATTACKS, Gear
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import sides
from sidespeak_rules.names import candidates, match
from sidespeak_rules.scene import Counterattack
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.stress import TrackName
from sidespeak_rules.text import series

_KEPT_DIE = 0.7  # about what a die adds to the mean when the best four are kept


def track_at_stake(game: Game) -> TrackName:
    fight = game.scene.conflict
    return "Composure" if fight and fight.kind != "physical" else "Health"


def choose(
    game: Game, actor: Character, skill: str | None, weapon: str | None, track: TrackName | None = None
) -> tuple[str, Gear | None]:
    """A weapon implies its skill and a skill its best weapon; with neither it is as last time, or else the best."""
    if weapon is not None:
        item = _carried(actor, weapon)
        skill = skill or item.skill
        if not skill:
            raise Refused(f"{item.name} has no skill of its own. Add the option skill.")
        return skill, item
    sheet = _in_sight(game, actor)
    if skill is not None:
        return skill, sheet.best_weapon(skill)
    # Taunting in a brawl can be a habit, but nobody is assumed to draw a sword in an argument.
    wanted = track or track_at_stake(game)
    last = actor.last_skill
    if last and (last not in ATTACKS or ATTACKS[last].track == wanted or (wanted == "Health" and not track)):
        held = next((item for item in sheet.gear if item.name == actor.last_weapon), None)
        if wanted == "Health" or not held:
            return last, held or sheet.best_weapon(last)
    return best(game, actor, wanted)


def for_counterattack(game: Game, earned: Counterattack) -> tuple[str, Gear | None]:
    """A blocker strikes back with the skill that they blocked with, or their best if that one is no attack."""
    blocker = game.character(earned.blocker)
    if earned.skill in ATTACKS:
        return earned.skill, _in_sight(game, blocker).best_weapon(earned.skill)
    return best(game, blocker, track_at_stake(game))


def best(game: Game, actor: Character, track: TrackName) -> tuple[str, Gear | None]:
    sheet = _in_sight(game, actor)
    if track == "Composure":
        skills = [skill for skill, attack in ATTACKS.items() if attack.track == track]
    else:
        # Nobody is assumed to fire a gun that they do not carry, or to talk when they could fight.
        own = [item.skill for item in sheet.gear if item.skill and not item.grenade]
        skills = [*own, "Weapons", "Fists"] if own else ["Weapons", "Fists", "Guns", "Archery"]
        if not any(actor.rank(each) > 0 for each in skills):
            skills += ATTACKS
    skill = max(skills, key=lambda each: sides.rating(game, actor, each) + _worth(game, sheet.best_weapon(each)))
    return skill, sheet.best_weapon(skill)


def _in_sight(game: Game, actor: Character) -> Sheet:
    """A weapon from a private thread is drawn elsewhere only when its owner names it."""
    return actor.as_seen_by(game.room).sheet if actor.private else actor.sheet


def _worth(game: Game, item: Gear | None) -> float:
    if not item:
        return 0
    return item.dice if game.settings.bonus_dice == "flat" else item.dice * _KEPT_DIE


def _carried(actor: Character, weapon: str) -> Gear:
    carried = [item for item in actor.sheet.gear if not item.armor]
    standard = catalog.gear(weapon)
    typed = standard.name if standard and not candidates(weapon, carried, lambda item: item.name) else weapon
    hint = f"{actor.name} carries {series(item.name for item in carried) or 'no weapon'}."
    return match(typed, carried, "weapon", lambda item: item.name, hint=hint)
