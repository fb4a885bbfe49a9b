"""Where the stress of one attack would go, and the ways to take it."""

from dataclasses import dataclass

from sidespeak_rules import minions, stress
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people
from sidespeak_rules.minions import Spill
from sidespeak_rules.stress import Severity, Way


@dataclass(frozen=True)
class Hit:
    stress: int  # what reaches the character's own track
    ways: list[Way]
    forced: Severity | None = None  # the slot that a forced consequence has yet to fill
    group: Character | None = None
    spill: Spill | None = None

    @property
    def in_all(self) -> int:
        return self.stress + (self.spill.soaked if self.spill else 0)

    @property
    def fits(self) -> bool:
        """Say whether it can be taken with no consequence."""
        return bool(self.ways) and not self.ways[0].taking and not self.forced


def of(game: Game, attack: Attack, target: Character, shifts: int) -> Hit:
    left = shifts + attack.extra_stress
    group = target if target.role == "minions" else people.attached(game, target, "minions")
    spill = None
    if group:
        doubled = left + shifts * attack.grenade
        spill = minions.spill(group.count, group.quality, group.wounds.group_stress, doubled)
        left = 0 if group is target else spill.overflow // (2 if attack.grenade else 1)
    empty, forced = target.empty_slots, None
    if left and attack.forces and not attack.forced:
        forced = stress.forced_slot(empty, attack.forces)
        if forced is None:
            return Hit(left, [], None, group, spill)
        empty.remove(forced)
    ways = stress.ways(target.track(attack.track), left, empty, stack=game.settings.stack_consequences)
    return Hit(left, ways, forced, group, spill)
