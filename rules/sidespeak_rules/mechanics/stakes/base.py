"""What every kind of contest answers for itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from sidespeak_rules.character import Character, Consequence
from sidespeak_rules.contest import Contest
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people
from sidespeak_rules.panel import Row, Step, Tone

S = TypeVar("S")


@dataclass(frozen=True)
class Answer:
    """How the one who settles a card wants it settled."""

    consequences: Sequence[Consequence] = ()
    taken_out: bool = False
    companion: bool = False
    aspect: str | None = None


@dataclass(frozen=True)
class Outcome:
    text: str
    tone: Tone


class Stakes(ABC, Generic[S]):
    """A reading of one contest at one moment. After a change, ask for a new one."""

    takes_turn: ClassVar[bool] = True

    def __init__(self, game: Game, contest: Contest, stake: S) -> None:
        self.game = game
        self.contest = contest
        self.stake = stake
        self.who = contest.actor.name

    @property
    def actor(self) -> Character:
        return self.game.character(self.contest.actor.character or 0)

    @cached_property
    def defender(self) -> Character:
        return self.game.character((self.contest.defence and self.contest.defence.character) or 0)

    def name(self, character: Character) -> str:
        return character.name_for(self.contest.room)

    @abstractmethod
    def title(self) -> str:
        """Say what was tried."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """Say how it stands."""

    @property
    def waits(self) -> bool:
        """Say whether it needs settling. A miss does not."""
        return self.contest.succeeds

    @property
    def victim(self) -> Character | None:
        """The character on the receiving end, who gets to answer first."""
        return None

    @property
    def settler(self) -> Character:
        victim = self.victim
        return victim if victim and victim.role != "minions" else self.actor

    @property
    def waits_on(self) -> int:
        return people.answerer(self.game, self.settler)

    def may_settle(self) -> bool:
        return people.controls(self.game, self.settler)

    @property
    def settles_itself(self) -> bool:
        return False

    @property
    def veiled(self) -> bool:
        """Say whether the difficulty is kept off the card."""
        return False

    def choices(self) -> list[Step]:
        """List the legal ways to settle it, cheapest first."""
        return [self.step("Accept", "accept")]

    def details(self) -> list[Row]:
        return []

    def step(self, label: str, verb: str, detail: str = "") -> Step:
        return Step(label, verb, self.contest.id, detail, "main")

    def keep_up(self) -> None:
        """Follow a change to the totals."""

    def land(self, answer: Answer) -> Outcome:
        """Apply a success."""
        return self.outcome()

    def lift(self) -> None:
        """Reverse whatever `land` did besides changing wounds, aspects and spells."""

    def by(self) -> str:
        return f"by {abs(self.contest.shifts)}" if self.contest.shifts else "on a tie"
