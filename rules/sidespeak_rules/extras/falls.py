"""Falling from a height.

A fall forces a consequence, which the victim's roll can make one step lighter or worse.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.cards import sides
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.extras import hazards
from sidespeak_rules.maths import falls
from sidespeak_rules.maths.ways_to_take_a_hit import Way
from sidespeak_rules.moves.harm import HitLanded, HitResolver
from sidespeak_rules.moves.hits import hit_arithmetic
from sidespeak_rules.moves.hits.hit_arithmetic import Hit
from sidespeak_rules.moves.scenes import scene_setup
from sidespeak_rules.state.character import SEVERITIES, Character, Consequence
from sidespeak_rules.state.roll import FALLS, Result, Roll, Side
from sidespeak_rules.state.roll_data import FallData
from sidespeak_rules.text import Key

_NO_STRESS = Way((), None)


class Drop(Action):
    """Make characters fall, and roll for each of them.

    The roll does not use up their action.
    """

    gm_only = True
    height: int
    victims: tuple[CharacterId, ...] = ()
    zones: tuple[Key, ...] = ()
    everyone: bool = False

    def needs_everyone_in_scene(self) -> bool:
        return True

    def apply(self, table: Table) -> None:
        height, track = limits.within(self.height, "height", 1, falls.FATAL), table.rules.bodily_track
        named = [people.person(people.known(table, each)).id for each in self.victims]
        zones = [scene_setup.zone(table, each).name for each in self.zones]
        victims = hazards.caught(table, named, zones, everyone=self.everyone)
        if not limits.within(len(victims), "number of victims", 0, limits.VICTIMS):
            raise hazards.NobodyToStrike
        rollers = [Side(one.id, table.secrecy.name(one), sides.dodge(table, track)) for one in victims]
        cards = [Roll(stake=FallData(track=track, height=height), actor=side) for side in rollers]
        hazards.post_cards(table, victims, cards)


class FallResolver(HitResolver[FallData]):
    """Resolves a fall, as a hit that forces a consequence and deals no stress."""

    takes_turn = False

    @property
    def blow(self) -> FallData:
        return self.data

    @property
    def roller(self) -> Character:
        """The character who falls."""
        return self.actor

    @property
    def height(self) -> int:
        """The height of the fall, less whatever the victim's stunts ignore."""
        return self.roll.actor.left_of(FALLS, self.data.height)

    @property
    def size(self) -> int:
        """How badly the fall hurts, in steps of severity, given its height and the roll's total."""
        return falls.harm(self.height, self.roll.actor.total)

    @property
    def severity(self) -> str | None:
        """The severity of the consequence that the fall forces, or None if it is harmless or fatal."""
        return SEVERITIES[self.size - 1] if 0 < self.size < falls.FATAL else None

    @cached_property
    def hit(self) -> Hit:
        """The fall as a hit, which takes out a victim who has no slot left for its consequence."""
        if not self.size or self.data.forced:
            return Hit(0, [_NO_STRESS])
        empty = hit_arithmetic.slots_for_hit(self.table, self.data, self.target)
        slot = hit_arithmetic.slot_forced(empty, self.severity) if self.severity else None
        return Hit(0, [_NO_STRESS] if slot else [], slot)

    @property
    def waits(self) -> bool:
        """Say whether the fall does harm to someone who is not already out."""
        return self.size > 0 and not self.target.out

    @property
    def result(self) -> Result:
        """A hit if the fall has harm to settle, or else a success."""
        return "hit" if self.waits else "success"

    @property
    def still_forces(self) -> bool:
        """Say whether the fall's severity is still the one that was recorded for it."""
        return self.severity == self.data.forces

    def take_forced(self, consequence: Consequence) -> None:
        """Record the fall's severity as it is now, and give the target the consequence."""
        self.data.forces = self.severity
        super().take_forced(consequence)

    def begin_landing(self) -> HitLanded:
        """Start to land the hit, and mark its fact as a fall with any consequence that it forced."""
        worded = (self.data.forced,) if self.data.forced else ()
        return replace(super().begin_landing(), fall=True, consequences=worded)


class Falls(Topic):
    """Falling from a height."""

    actions = (Drop,)
    resolvers: ClassVar = {FallData: FallResolver}

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose making the character fall."""
        yield Drop(2, (actor.id,))
