"""Treating a consequence, which shortens the rest that it needs."""

from collections.abc import Iterator
from typing import ClassVar

from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.cards import rolls, sides
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.engine.cards.sides import NONE, Extras
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.fate3.resting import rest_needed
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.recovery import known_consequences
from sidespeak_rules.state.character import Character, Consequence
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import TreatmentData
from sidespeak_rules.text import Key, key, keyed

_DIFFICULTIES = {"mild": ladder.MEDIOCRE, "moderate": ladder.FAIR, "severe": ladder.GREAT}


class TreatedAlready(Refused):
    patient: Character


class PastTreating(Refused):
    severity: str


class Tended(Fact):
    """A consequence was treated, and now needs a shorter rest."""

    healer: Character
    patient: Character
    consequence: Consequence
    rest: int  # the step of time that now clears it


class Treat(Action):
    """Roll to treat a consequence, so that it needs a shorter rest.

    Each consequence can be treated once, whether that works or not.
    """

    actor: CharacterId
    patient: CharacterId
    consequence: Key
    skill: str | None = None
    extras: Extras = NONE

    def apply(self, table: Table) -> None:
        healer, patient = people.actor(table, self.actor), people.person(people.known(table, self.patient))
        found = keyed(self.consequence, known_consequences(table, patient), lambda each: each.name)
        if found.severity not in _DIFFICULTIES:
            raise PastTreating(found.severity)
        if found.name in patient.wounds.treated:
            raise TreatedAlready(patient)
        side = sides.side_for(table, healer, self.skill or sides.usual(table, healer, "first-aid"), self.extras)
        data = TreatmentData(patient=patient.id, consequence=found)
        patient.wounds.treated[found.name] = 0
        roll = Roll(stake=data, actor=side, difficulty=_DIFFICULTIES[found.severity])
        rolls.make(table, roll, patient, extras=self.extras)
        rolls.show_wounds(table, roll, patient)


class TreatmentResolver(Resolver[TreatmentData]):
    takes_turn = False

    @property
    def patient(self) -> Character:
        return self.table.character(self.data.patient)

    @property
    def steps(self) -> int:
        """The steps of time that a success takes off the rest."""
        return 2 if self.table.system.outcomes.is_outstanding(self.roll.shifts) else 1

    @property
    def waits(self) -> bool:
        """Say whether the roll succeeds and the patient still has the consequence."""
        return self.rolled_enough and self.data.consequence in self.patient.wounds.consequences

    @property
    def tended(self) -> Tended:
        """The fact that reports this treatment, with the rest that the consequence would then need."""
        consequence, faster = self.data.consequence, self.steps + self.patient.sheet.recovery_steps
        return Tended(self.actor, self.patient, consequence, rest_needed(consequence, faster))

    def land(self) -> Fact:
        """Record how many steps of time the treatment takes off the consequence's recovery."""
        self.patient.wounds.treated[self.data.consequence.name] = self.steps
        return self.tended


def treatable(table: Table, patient: Character) -> list[Consequence]:
    """List a patient's known consequences that can still be treated."""
    known = known_consequences(table, patient)
    return [each for each in known if each.severity in _DIFFICULTIES and each.name not in patient.wounds.treated]


def patients(turn: Turn) -> list[Character]:
    """List the others in the scene who have a consequence that can be treated."""
    return [one for one in turn.company if one.id != turn.actor.id and one.kind.acts and treatable(turn.table, one)]


class Treatment(Topic):
    """Treating a consequence, so that it needs less rest."""

    actions = (Treat,)
    resolvers: ClassVar = {TreatmentData: TreatmentResolver}

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer treatment to someone who has the time, if anyone else needs it."""
        if turn.has_time and turn.table.rules.skills_for("first-aid") and patients(turn):
            yield Treat

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose treating each known consequence of each character who is present."""
        for one in people.present(table):
            yield from (Treat(actor.id, one.id, key(each.name)) for each in known_consequences(table, one))
