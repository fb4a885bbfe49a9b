"""The GM's corrections to an open card. The sums are redone with the same dice."""

from collections.abc import Iterator
from typing import Literal

from sidespeak_rules.engine import contests, sides, weapon_choice
from sidespeak_rules.engine.action import Action, CardId
from sidespeak_rules.engine.sides import NoSuchSkill
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.fate3 import blocking
from sidespeak_rules.moves import attacking, calls
from sidespeak_rules.moves.defending import NobodyDefends
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest, Penalty, Side
from sidespeak_rules.state.roll_data import AttackStake, FallStake, ManeuverStake, SpellStake


class AgainstARoll(Refused):
    contest: Contest


class NotAnAttack(Refused):
    contest: Contest


class NotAManeuver(Refused):
    contest: Contest


class NotForAHazard(Refused):
    """A hazard has no skill, and a fall no difficulty."""

    contest: Contest


class CardIsUnchanged(Refused):
    contest: Contest


class Adjustment(Fact):
    what: Literal["skill", "modifier", "difficulty", "track", "force", "sticky", "penalty"]
    to: str | int | bool
    side: Side | None = None


class Adjusted(Fact):
    adjustments: tuple[Adjustment, ...]


class Adjust(Action):
    """Whatever is left as None stays as it is."""

    gm_only = True
    card: CardId
    difficulty: int | None = None
    sticky: bool | None = None
    skill: str | None = None
    modifier: int | None = None
    defence: str | None = None
    defence_modifier: int | None = None
    track: str | None = None
    force: bool | None = None
    block: CardId | None = None
    penalties: tuple[Penalty, ...] = ()
    defence_penalties: tuple[Penalty, ...] = ()

    def apply(self, table: Table) -> None:
        contest = contests.still_open(table, self.card)
        if not contest.defence and (self.defence or self.defence_modifier or self.defence_penalties):
            raise NobodyDefends(contest)
        if contest.defence and self.difficulty is not None and contest.difficulty is None:
            raise AgainstARoll(contest)
        skill_for_nobody = self.skill is not None and contest.actor.character is None
        if skill_for_nobody or (self.difficulty is not None and isinstance(contest.stake, FallStake)):
            raise NotForAHazard(contest)
        made = [*self._stake(table, contest), *_side(table, contest, contest.actor, self.skill, self.modifier)]
        if contest.defence:
            made += _side(table, contest, contest.defence, self.defence, self.defence_modifier)
        for side, penalties in ((contest.actor, self.penalties), (contest.defence, self.defence_penalties)):
            made += _penalise(table, contest, side, penalties) if side else []
        call, changed_in_secret = calls.answered_by(table, contest), False
        if self.difficulty is not None and call and call.veiled:
            changed_in_secret = calls.set_secret_difficulty(table, call, contest, self.difficulty)
        elif self.difficulty is not None and self.difficulty != contest.difficulty:
            contest.difficulty_by_hand = contest.difficulty is not None
            contest.difficulty = self.difficulty
            made.append(Adjustment("difficulty", self.difficulty))
        news: list[Fact] = [] if self.block is None else [blocking.put_in_the_way(table, contest, self.block)]
        if made:
            news.append(Adjusted(tuple(made)))
        if news:
            contests.changed(table, contest, *news)
        elif not changed_in_secret:
            raise CardIsUnchanged(contest)

    def _stake(self, table: Table, contest: Contest) -> Iterator[Adjustment]:
        stake = contest.stake
        if self.track is not None or self.force is not None:
            if not isinstance(stake, AttackStake):
                raise NotAnAttack(contest)
            if self.track is not None:
                attacking.aim(table, contest, stake, self.track)
                yield Adjustment("track", self.track)
            if self.force is not None:
                stake.forced_by_hand = self.force
                stake.forces = (stake.forces or table.rules.least_severity) if self.force else None
                contests.drop_notes(contest, attacking.ForcedByHand)
                yield Adjustment("force", self.force)
        if self.sticky is not None:
            if not isinstance(stake, ManeuverStake):
                raise NotAManeuver(contest)
            stake.sticky = self.sticky
            yield Adjustment("sticky", self.sticky)


def _side(table: Table, contest: Contest, side: Side, skill: str | None, modifier: int | None) -> Iterator[Adjustment]:
    if skill is not None and skill != side.skill:
        stake, acting = contest.stake, side is contest.actor
        if acting and isinstance(stake, SpellStake) and skill not in table.rules.skills_for("casting"):
            raise NoSuchSkill(skill)
        side.skill, side.skill_by_hand = sides.skill(table, skill), True
        if acting and isinstance(stake, AttackStake):
            actor = table.docs.find(Character, stake.commanded or 0) or table.character(side.character)
            mounted = weapon_choice.mounted(table, actor, skill) if side.vehicle else None
            weapon, side.vehicle = (
                (mounted or weapon_choice.with_skill(table, actor, skill))[1],
                mounted and side.vehicle,
            )
            stake.weapon = weapon.name if weapon else None
            attacking.aim(
                table, contest, stake, table.rules.track_for(skill) if skill in table.rules.attacks else stake.track
            )
        attacking.rework(table, contest, side)
        yield Adjustment("skill", skill, side)
    if modifier is not None and modifier != side.modifier:
        side.modifier = sides.modifier(modifier)
        yield Adjustment("modifier", modifier, side)


def _penalise(table: Table, contest: Contest, side: Side, penalties: tuple[Penalty, ...]) -> list[Adjustment]:
    now = sides.with_penalties(side.penalties, penalties)
    if now == side.penalties:
        return []
    side.penalties = now
    contests.reweigh(table, contest, side)
    return [Adjustment("penalty", ", ".join(f"{each.name} {-each.size}" for each in now), side)]


class Adjusting(Topic):
    def options_on(self, table: Table, contest: Contest) -> Iterator[Action]:
        if table.is_gm:
            yield from (Adjust(contest.id, modifier=contest.actor.modifier + step) for step in (1, -1))
