"""A spell, on a person or a place."""

from sidespeak_rules import limits, magic
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Casting
from sidespeak_rules.magic import Spell
from sidespeak_rules.mechanics.stakes.base import Answer, Outcome, Stakes
from sidespeak_rules.panel import Row, Step, Tone, aside
from sidespeak_rules.text import count, quote, room_for

_OFFERED = 20


class CastingStakes(Stakes[Casting]):
    @property
    def result(self) -> int:
        return self.contest.shifts

    @property
    def waits(self) -> bool:
        return self.result > 0

    @property
    def victim(self) -> Character | None:
        return self.defender if self.stake.hinder and self.contest.defence else None

    @property
    def rolls(self) -> int:
        """The duration asked for, cut to what the result allows."""
        return 1 if self.stake.place else min(self.stake.rolls, self.result)

    def _size(self, rolls: int) -> int:
        return magic.size(self.result, rolls) * (-1 if self.stake.hinder else 1)

    def title(self) -> str:
        return f"Spell to {'hinder' if self.stake.hinder else 'boost'}: {self.contest.actor.skill}"

    def outcome(self) -> Outcome:
        if not self.waits:
            return Outcome(f"{self.who}'s spell on {self._target} comes to nothing", Tone.FAILURE)
        return self._giving("would give")

    @property
    def _target(self) -> str:
        return quote(self.stake.place) if self.stake.place else self.name(self.defender)

    def _giving(self, verb: str) -> Outcome:
        effect = f"{self._size(self.rolls):+}" + (f" to {self.stake.skill}" if self.stake.skill else "")
        lasting = "until it is dispelled" if self.stake.place else f"for {count(self.rolls, 'roll')}"
        return Outcome(f"{self.who}'s spell {verb} {self._target} {effect} {lasting}", Tone.MAGIC)

    def details(self) -> list[Row]:
        if self.waits and self.stake.rolls > self.rolls:
            return [aside(f"A result of {self.result} stretches to {count(self.rolls, 'roll')} at most.")]
        if self.waits and self.settler is not self.actor and self.result > 1:
            return [aside(f"Until it is accepted, {self.who} may trade size for more rolls.")]
        return []

    def choices(self) -> list[Step]:
        if self.stake.place:
            return super().choices()
        lengths = sorted(range(1, min(self.result, _OFFERED) + 1), key=lambda rolls: rolls != self.rolls)
        labels = {rolls: f"{self._size(rolls):+} for {count(rolls, 'roll')}" for rolls in lengths}
        if self.settler is self.actor:
            return [self.step(label, "accept", str(rolls)) for rolls, label in labels.items()]
        trades = [Step(f"Caster: {labels[rolls]}", "stretch", self.contest.id, str(rolls)) for rolls in lengths[1:]]
        return [*super().choices(), *trades]

    def land(self, answer: Answer) -> Outcome:
        bearer = self.game.scene if self.stake.place else self.defender
        room_for(sum(spell.rolls_left != 0 for spell in bearer.spells), "spells in one place", limits.SPELLS)
        rolls = None if self.stake.place else self.rolls
        spell = Spell(self.contest.id, self.actor.id, self._size(self.rolls), self.stake.skill, rolls, self.stake.place)
        spell.known_to = self.game.audience
        bearer.spells.append(spell)
        return self._giving("gives")
