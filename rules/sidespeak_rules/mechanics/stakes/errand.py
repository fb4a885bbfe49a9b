"""Sprints and first aid: rolls against Mediocre whose shifts buy something."""

from sidespeak_rules import stress, zones
from sidespeak_rules.character import Character
from sidespeak_rules.contest import FirstAid, Sprint
from sidespeak_rules.mechanics import people
from sidespeak_rules.mechanics.stakes.base import Answer, Outcome, Stakes
from sidespeak_rules.panel import Tone


class SprintStakes(Stakes[Sprint]):
    @property
    def reached(self) -> str | None:
        if self.contest.blocks and not self.contest.succeeds:
            return None
        legs = zones.route(self.game.scene.zones, self.stake.start, self.stake.goal)
        return zones.sprint(legs or [], self.contest.shifts)

    @property
    def waits(self) -> bool:
        return self.reached is not None

    def title(self) -> str:
        return f"Sprint: {self.stake.start} to {self.stake.goal}"

    def outcome(self) -> Outcome:
        if self.reached == self.stake.goal:
            return Outcome(f"{self.who} reaches {self.reached}", Tone.SUCCESS)
        if self.reached:
            return Outcome(f"{self.who} gets as far as {self.reached}", Tone.DRAW)
        return Outcome(f"{self.who} can't get out of {self.stake.start}", Tone.FAILURE)

    def land(self, answer: Answer) -> Outcome:
        people.put_in(self.game, self.actor, self.reached)
        return self.outcome()

    def lift(self) -> None:
        if any(zone.name == self.stake.start for zone in self.game.scene.zones):
            people.put_in(self.game, self.actor, self.stake.start)


class FirstAidStakes(Stakes[FirstAid]):
    @property
    def patient(self) -> Character:
        return self.game.character(self.stake.patient)

    @property
    def box(self) -> int | None:
        return stress.first_aid(self.patient.track("Health"), self.contest.shifts)

    @property
    def waits(self) -> bool:
        return self.box is not None

    def title(self) -> str:
        return f"First aid: {self.contest.actor.skill}"

    def outcome(self) -> Outcome:
        if self.box:
            return Outcome(f"{self.who} clears {self.name(self.patient)}'s Health box {self.box}", Tone.SUCCESS)
        return Outcome(f"{self.who}'s first aid is not enough for {self.name(self.patient)}", Tone.FAILURE)

    def land(self, answer: Answer) -> Outcome:
        outcome = self.outcome()
        self.patient.wounds.health.remove(self.box or 0)
        return outcome
