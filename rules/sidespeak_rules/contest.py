"""The one contest model: sides, dice, named terms and invokes. Kinds differ only in their stake."""

from dataclasses import dataclass, field
from typing import Literal

from sidespeak_rules.audience import Viewer
from sidespeak_rules.card import Card
from sidespeak_rules.character import Consequence, Wounds
from sidespeak_rules.dice import POOL, total
from sidespeak_rules.magic import Spell
from sidespeak_rules.stress import Severity, TrackName
from sidespeak_rules.tags import Aspects

SecondaryUse = Literal["modifies", "complements", "restricts"]


@dataclass(frozen=True)
class Term:
    label: str
    value: int


@dataclass
class Invoke:
    key: str  # tells aspects apart: each goes on a roll once
    label: str
    bonus: int  # 0 for a reroll
    contributor: str | None = None  # set for a free tag
    owed_to: int | None = None  # the opponent who gets the fate point when the card ends
    handed_over: bool = False


@dataclass
class Side:
    character: int | None
    name: str
    skill: str | None = None
    gear: str | None = None
    stunt: str | None = None
    secondary: str | None = None
    secondary_use: SecondaryUse = "modifies"
    rolled: list[int] = field(default_factory=list)
    dice: int = POOL
    keep: int = POOL
    lowest: bool = False
    gear_dice: int = 0
    ladder: bool = True  # false when other dice than Fudge dice are in it
    skill_terms: list[Term] = field(default_factory=list)  # worked out again when the skill changes
    fixed_terms: list[Term] = field(default_factory=list)
    modifier: int = 0
    invokes: list[Invoke] = field(default_factory=list)
    skill_by_hand: bool = False

    @property
    def pool(self) -> int:
        return self.dice + self.gear_dice

    @property
    def faces(self) -> list[int]:
        return self.rolled[: self.pool]

    @property
    def terms(self) -> list[Term]:
        by_hand = [Term("modifier (by hand)", self.modifier)] if self.modifier else []
        invoked = [Term(invoke.label, invoke.bonus) for invoke in self.invokes if invoke.bonus]
        return [*self.skill_terms, *self.fixed_terms, *by_hand, *invoked]

    @property
    def dice_total(self) -> int:
        return total(self.faces, self.keep, lowest=self.lowest)

    @property
    def bonus(self) -> int:
        worked_out = sum([term.value for term in self.skill_terms + self.fixed_terms])
        return worked_out + self.modifier + sum([invoke.bonus for invoke in self.invokes])

    @property
    def total(self) -> int:
        return self.dice_total + self.bonus


@dataclass
class Block:
    card: int
    blocker: int
    name: str
    strength: int
    ward: int | None = None  # whom it protects; without one it prevents `action`
    action: str = ""
    known_to: list[int] | None = None
    skill: str | None = None


@dataclass
class Roll:
    kind: Literal["roll"] = "roll"
    reading: str = ""
    comment: str = ""


@dataclass(kw_only=True)
class Attack:
    kind: Literal["attack"] = "attack"
    track: TrackName
    weapon: str | None = None
    grenade: bool = False
    extra_stress: int = 0
    forces: Severity | None = None
    forced_by_hand: bool = False
    forced: Consequence | None = None
    counter: bool = False
    spin_offered: bool = False
    counter_offered: bool = False


@dataclass(kw_only=True)
class Maneuver:
    kind: Literal["maneuver"] = "maneuver"
    aspect: str
    bearer: int | None  # None is the scene
    keep: bool = False
    remove: bool = False
    sticky: bool | None = None  # the GM's ruling, over the shifts
    avoided: bool = False


@dataclass(kw_only=True)
class Casting:
    kind: Literal["casting"] = "casting"
    hinder: bool
    skill: str | None
    place: str | None = None
    rolls: int = 1


@dataclass(kw_only=True)
class Blocking:
    kind: Literal["blocking"] = "blocking"
    ward: int | None
    action: str


@dataclass
class Assessment:
    kind: Literal["assessment"] = "assessment"


@dataclass(kw_only=True)
class Declaration:
    kind: Literal["declaration"] = "declaration"
    aspect: str
    bearer: int | None
    keep: bool = False


@dataclass(kw_only=True)
class Sprint:
    kind: Literal["sprint"] = "sprint"
    start: str
    goal: str


@dataclass(kw_only=True)
class FirstAid:
    kind: Literal["first aid"] = "first aid"
    patient: int


@dataclass(kw_only=True)
class Alarm:
    kind: Literal["alarm"] = "alarm"
    name: str
    tinkerer: int
    silent: bool = False
    hidden: bool = False
    strength: int = 0
    known_to: list[int] | None = None

    def seen_by(self, viewer: Viewer) -> bool:
        return viewer.gm or (not self.hidden and viewer.knows(self.known_to))


@dataclass(kw_only=True)
class Sneak:
    kind: Literal["sneak"] = "sneak"
    alarm: Alarm


Stake = Attack | Roll | Maneuver | Casting | Blocking | Assessment | Declaration | Sprint | FirstAid | Alarm | Sneak


@dataclass
class Condition:
    """The parts of a character, or of the scene, that a settlement changed."""

    wounds: Wounds | None = None
    aspects: Aspects | None = None
    spells: list[Spell] | None = None


@dataclass
class Change:
    bearer: int | None
    before: Condition
    after: Condition


@dataclass
class Verdict:
    """How a card ended. It is kept in words, because the sheets move on."""

    title: str
    outcome: str
    tone: str
    changes: list[Change] = field(default_factory=list)  # what taking it back reverses
    automatic: bool = False
    entry: int = 0  # of the journal, in which it was settled
    by: int | None = None  # who settled it
    exchange: int | None = None  # in which it was settled, while that conflict lasts
    used_turn: bool = False
    final: bool = False  # it stays in play only for the counterattack that it offers


@dataclass(kw_only=True)
class Contest(Card):
    stake: Stake
    actor: Side
    defence: Side | None = None
    difficulty: int | None = None
    difficulty_by_hand: bool = False
    blocks: list[Block] = field(default_factory=list)
    parties: list[int] = field(default_factory=list)  # every character whose `cards` lists it
    notes: list[str] = field(default_factory=list)
    turn: int | None = None  # the exchange whose turn it has yet to use up
    verdict: Verdict | None = None
    taken_back: bool = False

    @property
    def sides(self) -> list[Side]:
        return [self.actor, self.defence] if self.defence else [self.actor]

    def opposition(self, defence: int | None) -> int | None:
        """Return the highest of the defence, the difficulty and the blocks: they never add up."""
        totals = (defence, self.difficulty, *(block.strength for block in self.blocks))
        return max((total for total in totals if total is not None), default=None)

    def needed(self, defence: int | None) -> int | None:
        """Return the least effort that succeeds: a difficulty is met, but a roll or a block is beaten."""
        beaten = [total + 1 for total in (defence, *(block.strength for block in self.blocks)) if total is not None]
        return max(beaten if self.difficulty is None else [*beaten, self.difficulty], default=None)

    @property
    def defence_total(self) -> int | None:
        return self.defence.total if self.defence else None

    @property
    def shifts(self) -> int:
        return self.actor.total - (self.opposition(self.defence_total) or 0)

    @property
    def succeeds(self) -> bool:
        needed = self.needed(self.defence_total)
        return needed is None or self.actor.total >= needed
