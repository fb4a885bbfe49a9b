"""Burglar alarms, which store the roll that set them for anyone sneaking past to beat."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CharacterId, Words
from sidespeak_rules.engine.cards import rolls, sides
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.engine.cards.sides import NONE, Extras
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Result, Roll, StandingBlock
from sidespeak_rules.state.roll_data import Alarm, SneakData
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import Key, among, clean, fold, key, keyed


class AlarmHasHeard(Refused):
    """A roll to sneak past a silent or hidden alarm cannot be taken back."""


class NoAlarmCarried(Fact):
    character: Character


class SneakedPast(Fact):
    character: Character
    heard: bool


class AlarmWentOff(Fact, story="happened"):
    tinkerer: Character
    name: str


class AlarmTakenDown(Fact):
    name: str


def known(table: Table) -> list[Alarm]:
    """List the alarms in the scene that the user knows of."""
    return [alarm for alarm in table.scene.alarms if alarm.seen_by(table.viewer)]


class SetAlarm(Action):
    """Roll to set an alarm, whose strength is the total.

    An NPC's alarm is set in secret.
    """

    actor: CharacterId
    name: Words = ""
    silent: bool = False
    extras: Extras = NONE

    def needs_everyone_in_scene(self) -> bool:
        return False

    def apply(self, table: Table) -> None:
        actor = people.actor(table, self.actor)
        name = clean(self.name, "alarm's name", limits.NAME)
        side = sides.side_for(table, actor, sides.usual(table, actor, "alarm"), self.extras)
        roll = Roll(stake=Alarm(name=name, tinkerer=actor.id, known_to=None, silent=self.silent), actor=side)
        if table.rules.alarm and not among(table.rules.alarm, (item.name for item in actor.sheet.gear)):
            rolls.note(table, roll, NoAlarmCarried(actor))
        rolls.make(table, roll, extras=self.extras, secret=actor.secret_sheet)


class AlarmResolver(Resolver[Alarm]):
    """Resolves a roll to set an alarm, which replaces any that the same character set with the same name."""

    def land(self) -> Fact:
        """Put the alarm in the scene, with the roll's total as its strength."""
        self.reverse_landing()
        alarms = self.table.scene.alarms
        limits.room_for(len(alarms), "alarms", limits.ALARMS)
        alarms.append(replace(self.data, strength=self.roll.actor.total, known_to=self.table.secrecy.audience))
        return super().land()

    def reverse_landing(self) -> None:
        """Remove the alarm with this name that this tinkerer has set."""
        scene, mine = self.table.scene, (fold(self.data.name), self.data.tinkerer)
        scene.alarms = [alarm for alarm in scene.alarms if (fold(alarm.name), alarm.tinkerer) != mine]


class Sneak(Action):
    """Roll to sneak past an alarm."""

    actor: CharacterId
    alarm: Key
    extras: Extras = NONE

    def apply(self, table: Table) -> None:
        actor, alarm = people.actor(table, self.actor), keyed(self.alarm, known(table), lambda each: each.name)
        side = sides.side_for(table, actor, sides.usual(table, actor, "sneak"), self.extras)
        block = StandingBlock(card=0, blocker=alarm.tinkerer, name="", strength=alarm.strength, known_to=alarm.known_to)
        roll = Roll(stake=SneakData(alarm=replace(alarm)), actor=side, blocks=[block])
        rolls.make(table, roll, extras=self.extras)


class SneakResolver(Resolver[SneakData]):
    """Resolves a roll to sneak past an alarm, which goes off if the roll fails."""

    @property
    def waits(self) -> bool:
        """Always true, so that the card's buttons do not give away whether the roll succeeded."""
        return True

    @property
    def hides_difficulty(self) -> bool:
        """Say whether the alarm is silent, or unknown to those who can see the card."""
        return self.data.alarm.silent or not self.data.alarm.seen_by(self.roll.room)

    @property
    def result(self) -> Result:
        """Success or failure, or just "roll" if that would give away a hidden difficulty."""
        return "roll" if self.hides_difficulty else super().result

    def land(self) -> Fact:
        """Report whether the alarm went off. A silent one warns its tinkerer in private instead."""
        table, alarm, heard = self.table, self.data.alarm, not self.rolled_enough
        if not alarm.silent:
            return SneakedPast(self.actor, heard)
        if heard and (tinkerer := table.docs.find(Character, alarm.tinkerer)):
            user, news = people.answerer(table, tinkerer), AlarmWentOff(tinkerer, alarm.name)
            table.news.whisper(news, to=[] if tinkerer.secret_sheet else [user])
            table.news.call([user], news, private=True)
        return super().land()

    def result_of(self, landed: Fact) -> Result | None:
        """Return success or failure once the outcome is public, or None for a silent alarm."""
        return super().result if isinstance(landed, SneakedPast) else None

    def reverse_landing(self) -> None:
        """Refuse the take-back if the alarm is silent or hidden. There is nothing else to undo."""
        if self.hides_difficulty:
            raise AlarmHasHeard


class RemoveAlarm(Action):
    """Take down an alarm that one of the user's characters set."""

    alarm: Key

    def apply(self, table: Table) -> None:
        alarm = keyed(self.alarm, known(table), lambda each: each.name)
        people.require_control(table, table.character(alarm.tinkerer))
        table.scene.alarms.remove(alarm)
        table.news.tell_those(alarm.known_to, AlarmTakenDown(alarm.name))


class Alarms(Topic):
    """Alarms that are already set, which can be removed even under rules that have no tinkerers."""

    actions = (RemoveAlarm,)
    resolvers: ClassVar = {Alarm: AlarmResolver, SneakData: SneakResolver}

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer taking an alarm down to whoever set it."""
        if any(each.tinkerer == turn.actor.id and each.seen_by(turn.viewer) for each in turn.table.scene.alarms):
            yield RemoveAlarm

    def options(self, table: Table) -> Iterator[Action]:
        """Propose removing each alarm that the user knows of."""
        return (RemoveAlarm(key(alarm.name)) for alarm in known(table))

    def forget(self, table: Table, character: Character) -> None:
        """Remove the alarms that a character has set, from every scene."""
        for scene in table.docs.every(Scene):
            scene.alarms = [alarm for alarm in scene.alarms if alarm.tinkerer != character.id]


class SettingAlarms(Topic):
    """Setting alarms, and sneaking past them."""

    feature = "toys"
    actions = (SetAlarm, Sneak)

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer setting an alarm to someone who has the time, and sneaking past any that is known."""
        if turn.has_time:
            yield SetAlarm
        if turn.has_action and any(each.seen_by(turn.viewer) for each in turn.table.scene.alarms):
            yield Sneak

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose setting an alarm, and sneaking past each one that the user knows of."""
        yield SetAlarm(actor.id)
        yield from (Sneak(actor.id, key(alarm.name)) for alarm in known(table))
