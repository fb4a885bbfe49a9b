"""Setting a burglar alarm, and sneaking past one."""

from dataclasses import replace

from sidespeak_rules import ladder, limits
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Alarm, Sneak
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call
from sidespeak_rules.mechanics import people
from sidespeak_rules.mechanics.stakes.base import Answer, Outcome, Stakes
from sidespeak_rules.panel import Tone
from sidespeak_rules.text import fold, quote, room_for


class AlarmStakes(Stakes[Alarm]):
    def title(self) -> str:
        return f"Burglar alarm: {'tells its tinkerer' if self.stake.silent else 'rings aloud'}"

    def outcome(self) -> Outcome:
        strength = ladder.rung(self.contest.actor.total)
        return Outcome(f"{self.who} sets the alarm {quote(self.stake.name)} at {strength}", Tone.SUCCESS)

    def land(self, answer: Answer) -> Outcome:
        self.lift()
        room_for(len(self.game.scene.alarms), "alarms", limits.ALARMS)
        self.game.scene.alarms.append(
            replace(self.stake, strength=self.contest.actor.total, known_to=self.game.audience)
        )
        return self.outcome()

    def lift(self) -> None:
        scene, mine = self.game.scene, (fold(self.stake.name), self.stake.tinkerer)
        scene.alarms = [alarm for alarm in scene.alarms if (fold(alarm.name), alarm.tinkerer) != mine]


class SneakStakes(Stakes[Sneak]):
    """It waits whether or not it succeeds, so that its buttons give nothing away."""

    @property
    def waits(self) -> bool:
        return True

    @property
    def veiled(self) -> bool:
        return self.stake.alarm.silent or not self.stake.alarm.seen_by(self.contest.room)

    def title(self) -> str:
        alarm = self.stake.alarm
        return f"Sneaking past {quote(alarm.name)}" if alarm.seen_by(self.contest.room) else "Sneaking"

    def outcome(self) -> Outcome:
        if self.veiled:
            return Outcome(f"{self.who} sneaks at {ladder.rung(self.contest.actor.total)}", Tone.ROLL)
        return self._heard()

    def _heard(self) -> Outcome:
        if self.contest.succeeds:
            return Outcome(f"{self.who} slips past", Tone.SUCCESS)
        return Outcome(f"{self.who} sets off an alarm, and it rings", Tone.FAILURE)

    def land(self, answer: Answer) -> Outcome:
        alarm = self.stake.alarm
        tinkerer = self.game.docs.find(Character, alarm.tinkerer)
        if alarm.silent and tinkerer and not self.contest.succeeds:
            text = f"{tinkerer.name}'s alarm {quote(alarm.name)} has gone off."
            user = people.answerer(self.game, tinkerer)
            self.game.whisper(text, to=[] if tinkerer.secret_sheet else [user])
            self.game.calls.append(Call([user], text, private=True))
        return self.outcome() if alarm.silent else self._heard()

    def lift(self) -> None:
        if self.veiled:
            raise Refused("What an alarm has heard can't be taken back. The GM can /undo it.")
