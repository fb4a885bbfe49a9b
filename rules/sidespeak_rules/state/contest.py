"""The one contest: sides, dice, named terms and invokes. Kinds differ only in their stake.

A card keeps the names that its audience could see when they were put on it, since characters come and go.
"""

from dataclasses import dataclass, field
from typing import Literal

from sidespeak_rules.maths.dice import POOL, total
from sidespeak_rules.state.aspects import Aspects, Spell
from sidespeak_rules.state.card import Card, Worded
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.stakes import Stake

SecondaryUse = Literal["modifies", "complements", "restricts"]
Source = Literal[
    "skill", "lent", "surprised", "helps", "secondary", "stunt", "gear", "minions", "group", "spell", "casting",
    "spin", "moving", "supplemental", "full defence", "bonus dice", "number", "dice", "modifier", "guess", "named",
]  # fmt: skip
Result = Literal["roll", "success", "failure", "draw", "hit", "miss", "out", "magic", "undecided", "dropped"]


@dataclass(frozen=True)
class Term:
    source: Source
    value: int
    name: str = ""  # of whoever or whatever gives it; empty if that is a secret
    skill: str = ""


@dataclass
class Invoked:
    aspect: str | None  # its id, since each goes on a roll once; None is a fate point alone
    name: str  # the aspect's; empty if it is a secret
    bonus: int  # 0 for a reroll
    contributor: str | None = None  # set for a free tag
    maker: str = ""  # of the free tag; empty if that is a secret
    owed_to: int | None = None  # the opponent who gets the fate point when the card ends
    handed_over: bool = False


@dataclass
class Side:
    character: int | None
    name: str
    skill: str | None = None
    gear: str | None = None  # what adds dice to the pool; empty if its name is a secret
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
    invokes: list[Invoked] = field(default_factory=list)
    skill_by_hand: bool = False

    @property
    def pool(self) -> int:
        return self.dice + self.gear_dice

    @property
    def faces(self) -> list[int]:
        return self.rolled[: self.pool]

    @property
    def terms(self) -> list[Term]:
        by_hand = [Term("modifier", self.modifier)] if self.modifier else []
        return [*self.skill_terms, *self.fixed_terms, *by_hand]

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


@dataclass(kw_only=True)
class StandingBlock:
    card: int  # 0 for an alarm
    blocker: int
    name: str
    strength: int
    known_to: list[int] | None
    ward: int | None = None  # whom it protects; without one it prevents `action`
    action: str = ""
    skill: str | None = None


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
    """How a card ended. Its words are kept, because the sheets move on."""

    title: str
    outcome: str
    result: Result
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
    blocks: list[StandingBlock] = field(default_factory=list)
    parties: list[int] = field(default_factory=list)  # every character whose `cards` lists it
    notes: list[Worded] = field(default_factory=list)
    turn: int | None = None  # the exchange whose turn it has yet to use up
    verdict: Verdict | None = None
    taken_back: bool = False

    @property
    def sides(self) -> list[Side]:
        return [self.actor, self.defence] if self.defence else [self.actor]

    def other_side(self, side: Side) -> Side | None:
        return self.defence if side is self.actor else self.actor

    def opposition(self, defence: int | None) -> int | None:
        """Return the highest of the defence, the difficulty and the blocks: they never add up."""
        totals = (defence, self.difficulty, *(block.strength for block in self.blocks))
        return max((total for total in totals if total is not None), default=None)

    def shifts_of(self, effort: int, defence: int | None) -> int:
        opposition = self.opposition(defence)
        return effort if opposition is None else effort - opposition

    def is_met_by(self, effort: int, defence: int | None) -> bool:
        """A difficulty need only be met, but a roll or a block must be beaten."""
        to_beat = [total for total in (defence, *(block.strength for block in self.blocks)) if total is not None]
        return all(effort > total for total in to_beat) and (self.difficulty is None or effort >= self.difficulty)

    @property
    def defence_total(self) -> int | None:
        return self.defence.total if self.defence else None

    @property
    def shifts(self) -> int:
        return self.shifts_of(self.actor.total, self.defence_total)

    @property
    def succeeds(self) -> bool:
        return self.is_met_by(self.actor.total, self.defence_total)

    @property
    def can_be_taken_back(self) -> bool:
        return self.verdict is not None and not self.verdict.final
