"""What someone attacks with when they do not say."""

from sidespeak_rules.engine import rolls
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Gear, Sheet

Arms = tuple[str, Gear | None]  # a skill, and the weapon for it
_KEPT_DIE = 0.7  # about what a die adds to the mean when the best four are kept


def track_at_stake(table: Table) -> str:
    fight = table.scene.conflict
    return table.rules.conflicts[fight.kind if fight else "physical"].track


def with_skill(table: Table, actor: Character, skill: str) -> Arms:
    return skill, table.rules.best_weapon(_in_sight(table, actor), skill)


def usual(table: Table, actor: Character, track: str | None) -> Arms:
    """Return what they attacked with last time if that suits, or else their best."""
    rules, last = table.rules, actor.last_skill
    wanted = track or track_at_stake(table)
    if last is None:
        return best(table, actor, wanted)
    held = next((item for item in _in_sight(table, actor).gear if item.name == actor.last_weapon), None)
    # Taunting in a brawl can be a habit, but nobody is assumed to draw a sword in an argument.
    brawling = wanted == rules.bodily_track
    suits = last not in rules.attacks or rules.attacks[last].track == wanted or (brawling and not track)
    if not suits or (held and not brawling):
        return best(table, actor, wanted)
    return (last, held) if held else with_skill(table, actor, last)


def best(table: Table, actor: Character, track: str) -> Arms:
    rules = table.rules
    if track != rules.bodily_track:
        skills = [skill for skill, attack in rules.attacks.items() if attack.track == track]
    else:
        # Nobody is assumed to fire a gun that they do not carry, or to talk when they could fight.
        carried = [item.skill for item in _in_sight(table, actor).gear if item.skill and item.name != rules.grenade]
        ranged = [skill for skill, attack in rules.attacks.items() if attack.needs_gear]
        skills = [*carried, *rules.uses.brawling] if carried else [*rules.uses.brawling, *ranged]
        if not any(actor.rank(each) > 0 for each in skills):
            skills += rules.attacks
    return max((with_skill(table, actor, each) for each in skills), key=lambda arms: _worth(table, actor, arms))


def _in_sight(table: Table, actor: Character) -> Sheet:
    """A weapon from a private thread is drawn elsewhere only when its owner names it."""
    return actor.as_seen_by(table.room).sheet if actor.private else actor.sheet


def _worth(table: Table, actor: Character, arms: Arms) -> float:
    skill, item = arms
    each_die = 1 if table.rules.settings.bonus_dice == "flat" else _KEPT_DIE
    return rolls.rating(table, actor, skill) + (item.dice * each_die if item else 0)
