"""What each kind of contest remembers about what is at stake."""

from dataclasses import dataclass, field
from typing import Literal

from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Consequence
from sidespeak_rules.state.effects import Effect
from sidespeak_rules.state.sheet import Gear


@dataclass(kw_only=True)
class PlainRollData:
    kind: Literal["roll"] = "roll"
    reading: str  # the roll, written out
    comment: str = ""
    call: int | None = None  # the card that it answers
    time: int | None = None  # the step of time that the task usually takes
    steps: int = 0  # by which stunts and gear make it faster
    took_longer: bool = False


@dataclass(kw_only=True)
class Blow:
    """All that bears on how a hit lands, besides its size."""

    track: str
    vehicle: int | None = None  # that takes it, in place of whoever rolls at its helm
    doubles: Literal["on minions", "on anyone"] | None = None
    extra_stress: int = 0
    forces: str | None = None  # a severity
    forced: Consequence | None = None
    rolls_down: bool = False
    no_grazes: bool = False
    extra_room: tuple[Effect, ...] = ()  # boxes and slots that its target has for this hit alone
    companions_boxes: tuple[Effect, ...] = ()  # that the target's companion would have, if it took the hit instead


@dataclass(kw_only=True)
class AttackData(Blow):
    kind: Literal["attack"] = "attack"
    weapon: str | None = None
    forced_by_hand: bool = False
    counter: bool = False
    spin_offered: bool = False
    counter_offered: bool = False
    out_of_reach: tuple[int | None, int] | None = None  # the zones between them, if any way joins them, and the reach
    extra_range: int = 0
    volley: list[int] = field(default_factory=list)  # the cards of one roll on several targets, the first first
    changes: int = 0  # to that roll which this card has had, so that one taken back can catch up
    commanded: int | None = None  # the minions who attack, on their leader's action
    dealt: bool = False  # with no dice, and no defence

    @property
    def zones_short(self) -> int:
        apart, reach = self.out_of_reach or (None, 0)
        return apart - reach if apart else 0


@dataclass(kw_only=True)
class FallData(Blow):
    kind: Literal["fall"] = "fall"
    height: int  # from 1 for short to 4 for extreme


@dataclass(kw_only=True)
class ChaseData:
    kind: Literal["chase"] = "chase"
    exchange: int
    on_fleeing: Blow
    on_pursuer: Blow
    taken: dict[str, int] = field(default_factory=dict)  # the rolls whose results have landed, each with its margin
    maneuver: int | None = None  # the card that the pursuer has made of theirs


@dataclass(kw_only=True)
class ManeuverData:
    kind: Literal["maneuver"] = "maneuver"
    aspect: str
    bearer: int | None  # None is the scene
    keep: bool = False
    remove: bool = False
    sticky: bool | None = None  # the GM's ruling, over the shifts
    avoided: bool = False
    weapon: str | None = None  # that it knocks from their hands


@dataclass(kw_only=True)
class SpellData:
    kind: Literal["casting"] = "casting"
    hinder: bool
    skill: str | None
    place: str | None = None
    item: str | None = None
    rolls: int = 1
    # The secret rolls that used the spell before it was taken back.
    spent_unseen: dict[int, list[int]] = field(default_factory=dict)


@dataclass(kw_only=True)
class BlockData:
    kind: Literal["blocking"] = "blocking"
    ward: int | None
    action: str


@dataclass(kw_only=True)
class AssessmentData:
    kind: Literal["assessment"] = "assessment"
    vehicle: int | None = None


@dataclass(kw_only=True)
class DeclarationData:
    kind: Literal["declaration"] = "declaration"
    aspect: str
    bearer: int | None
    keep: bool = False


@dataclass(kw_only=True)
class SprintData:
    kind: Literal["sprint"] = "sprint"
    start: str
    goal: str


@dataclass(kw_only=True)
class FirstAidData:
    kind: Literal["first aid"] = "first aid"
    patient: int


@dataclass(kw_only=True)
class TreatmentData:
    kind: Literal["treatment"] = "treatment"
    patient: int
    consequence: Consequence


@dataclass(kw_only=True)
class PurchaseData:
    kind: Literal["buying"] = "buying"
    item: Gear
    given: Gear | None = None  # as it went onto the sheet


@dataclass(kw_only=True)
class InventionData:
    kind: Literal["inventing"] = "inventing"
    item: Gear
    improvements: int
    given: Gear | None = None
    time: int
    steps: int = 0
    took_longer: bool = False


@dataclass(kw_only=True)
class RepairData:
    kind: Literal["repair"] = "repair"
    vehicle: int
    consequence: Consequence | None  # None is all its stress
    time: int
    steps: int = 0
    took_longer: bool = False


Timed = PlainRollData | InventionData | RepairData


@dataclass(kw_only=True)
class ClearingData:
    kind: Literal["clearing"] = "clearing"
    name: str  # of the stunt or item; empty if that is a secret
    effects: tuple[Effect, ...]
    pick: int | None = None


@dataclass(kw_only=True)
class Alarm:
    """At stake while it is being set, and then part of the scene."""

    kind: Literal["alarm"] = "alarm"
    name: str
    tinkerer: int
    known_to: list[int] | None
    silent: bool = False
    strength: int = 0

    def seen_by(self, viewer: Viewer) -> bool:
        return viewer.knows(self.known_to)


@dataclass(kw_only=True)
class SneakData:
    kind: Literal["sneak"] = "sneak"
    alarm: Alarm


RollData = (
    AttackData
    | FallData
    | ChaseData
    | PlainRollData
    | ManeuverData
    | SpellData
    | BlockData
    | AssessmentData
    | DeclarationData
    | SprintData
    | FirstAidData
    | TreatmentData
    | PurchaseData
    | InventionData
    | RepairData
    | ClearingData
    | Alarm
    | SneakData
)
