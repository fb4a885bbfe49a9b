"""Resolving one exchange of a chase.

The fleeing side's roll and the pursuer's roll each cause at most one hit, and the hits are settled in turn.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CardId, Words
from sidespeak_rules.engine.cards import resolvers, rolls, settling
from sidespeak_rules.engine.cards.take_back import BuiltOn
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths.ways_to_take_a_hit import Way
from sidespeak_rules.moves.harm import Absorb, HitLanded, HitResolver
from sidespeak_rules.moves.hits.hit_arithmetic import track_for_hit
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Result, Roll, Side, Term
from sidespeak_rules.state.roll_data import Blow, ChaseData, ManeuverData
from sidespeak_rules.text import clean

FLEEING, PURSUING = "fleeing", "pursuing"


class PartHasLanded(Refused):
    """A roll cannot change once the hit that it caused has been taken."""

    roll: Roll


class NothingToTrade(Refused):
    roll: Roll


class TradedForAManeuver(Fact):
    pursuer: Character
    shifts: int


@dataclass(frozen=True)
class ChaseHit:
    """One hit in a chase: whose roll caused it, that roll's margin, and the side that takes it."""

    roll: str
    margin: int
    side: Side


class ChaseResolver(HitResolver[ChaseData]):
    """Resolves one exchange of a chase, one hit at a time."""

    @property
    def pursuer(self) -> Side:
        """The pursuer's side of the roll, which is stored as its defence."""
        assert self.roll.defence
        return self.roll.defence

    @cached_property
    def margins(self) -> dict[str, int]:
        """By how much each side's roll beat or missed its target.

        The fleeing side gains nothing from shifts, so its margin is never above 0. It uses a helper's total if that is
        higher.
        """
        roll = self.roll
        effort = max(side.total for side in (roll.actor, roll.helper) if side)
        fled = min(0, effort - (roll.opposition(None) or 0))
        return {FLEEING: fled, PURSUING: self.pursuer.total - (roll.difficulty or 0)}

    @cached_property
    def pending_hits(self) -> list[ChaseHit]:
        """The hits that have yet to land."""
        found = [
            ChaseHit(roll, margin, self.pursuer if roll == PURSUING and margin < 0 else self.roll.actor)
            for roll, margin in self.margins.items()
            if margin and roll not in self.data.taken
        ]
        return [each for each in found if not self.taker(each).out]

    def taker(self, hit: ChaseHit) -> Character:
        """Return the character or vehicle that takes a hit."""
        return self.table.character(hit.side.struck)

    @property
    def _next(self) -> ChaseHit:
        """The next hit to land, or a hit of 0 on whoever is fleeing if none is left."""
        return self.pending_hits[0] if self.pending_hits else ChaseHit(FLEEING, 0, self.roll.actor)

    @property
    def gain(self) -> int:
        """The pursuer's shifts, or 0 once they have been spent."""
        return max([0, *(each.margin for each in self.pending_hits)])

    @property
    def blow(self) -> Blow:
        """The details of the next hit, on the pursuer or on whoever is fleeing."""
        return self.data.on_pursuer if self._next.side is self.pursuer else self.data.on_fleeing

    @property
    def roller(self) -> Character:
        """The character who rolled for the side that takes the next hit."""
        return self.table.character(self._next.side.character)

    @property
    def size(self) -> int:
        """The margin of the next hit."""
        return abs(self._next.margin)

    @property
    def by(self) -> Character | str:
        """The pursuer if their success deals the next hit, or no name if it comes from a failed roll."""
        return self.defender if self._next.margin > 0 else ""

    @property
    def escort(self) -> Character | None:
        """The attached minions who take the hit first, if any.

        For the pursuer, those are the minions attached to whoever is at the helm.
        """
        return people.attached(self.table, self.roller if self._next.side is self.pursuer else self.target, "minions")

    @property
    def waits(self) -> bool:
        """Say whether any hit has yet to land."""
        return bool(self.pending_hits)

    @property
    def has_more_to_settle(self) -> bool:
        return self.waits

    @property
    def result(self) -> Result:
        """A hit while any has yet to land, or else a draw."""
        return "hit" if self.waits else "draw"

    def threatens(self, character: Character) -> bool:
        """Say whether any of the hits that have yet to land is on this character."""
        return any(self.taker(each) is character for each in self.pending_hits)

    @property
    def second_hit(self) -> Way | None:
        """How a second hit on the same track would land, if both hits fit with no consequence."""
        hits_again = len(self.pending_hits) > 1 and self.pending_hits[1].side is self._next.side
        if not hits_again or not self.hit.fits or self.hit.losses:
            return None
        track = track_for_hit(self.table, self.blow, self.target)
        stress, box = self.table.system.stress, self.hit.ways[0].box
        marked = tuple(stress.marked_after(track.marked, box)) if box else track.marked
        return stress.without_consequences(replace(track, marked=marked), self.pending_hits[1].margin)

    def choices(self) -> list[Action]:
        """List the ways to settle the next hit.

        Where two hits both fit, Accept takes both, so there is another choice that takes only the first.
        """
        found, card = super().choices(), self.roll.id
        if not (found and self.second_hit):
            return found
        return [Accept(card), *(Absorb(card, ()) if isinstance(each, Accept) else each for each in found)]

    def land(self) -> HitLanded:
        """Land the next hit, and the one after it too if both fit on the same track with no consequence."""
        both, first = self.second_hit is not None, super().land()
        after = ChaseResolver(self.table, self.roll, self.data)
        return replace(after.absorb([]), after=first) if both else first

    def begin_landing(self) -> HitLanded:
        """Start to land the next hit, and record that it has been taken."""
        landed = super().begin_landing()
        self.data.taken[self._next.roll] = self._next.margin
        return landed

    def require_the_same_hits(self) -> None:
        """Refuse a change to the rolls that would alter a hit that has already been taken."""
        if any(self.margins[roll] != margin for roll, margin in self.data.taken.items()):
            raise PartHasLanded(self.roll)

    def trade(self, aspect: str) -> Fact:
        """Spend the pursuer's shifts on a maneuver instead of stress.

        The maneuver gets a card of its own, which the fleeing side accepts or pays to avoid.
        """
        ours, theirs, shifts = self.pursuer, self.roll.actor, self.gain
        maneuver = Roll(
            stake=ManeuverData(aspect=aspect, bearer=theirs.struck),
            actor=Side(ours.character, ours.name, dice=0, keep=0, fixed_terms=[Term("chase", shifts)]),
            defence=Side(theirs.character, theirs.name, dice=0, keep=0, vehicle=theirs.vehicle),
        )
        self.data.taken[PURSUING] = shifts
        self.data.maneuver = rolls.add(self.table, maneuver, beside=self.roll).id
        return TradedForAManeuver(self.defender, shifts)

    def reverse_landing(self) -> None:
        """Mark the hits as not taken and close any maneuver made instead, or refuse if it is over."""
        if self.data.maneuver:
            maneuver = self.table.docs.find(Roll, self.data.maneuver)
            if not maneuver or maneuver.verdict:
                raise BuiltOn
            rolls.close(self.table, maneuver)
        self.data.taken, self.data.maneuver = {}, None


def can_cut_off(table: Table, roll: Roll) -> bool:
    """Say whether this is an open roll of a chase on which the pursuer has shifts to spend on a maneuver."""
    if roll.verdict or not isinstance(roll.stake, ChaseData) or not table.system.has(ManeuverData):
        return False
    return ChaseResolver(table.at(roll.scene), roll, roll.stake).gain > 0


class CutOff(Action):
    """Spend the shifts of a pursuer's successful roll on a maneuver instead of stress."""

    card: CardId
    aspect: Words = ""

    def apply(self, table: Table) -> None:
        table.require(ManeuverData)
        resolver = resolvers.for_roll(table, rolls.still_open(table, self.card))
        if not (isinstance(resolver, ChaseResolver) and resolver.gain):
            raise NothingToTrade(resolver.roll)
        people.require_control(table, resolver.defender)
        aspect = clean(self.aspect, "aspect", limits.ASPECT)
        settling.settle(table, resolver.roll, lambda: resolver.trade(aspect))
