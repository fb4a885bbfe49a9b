"""Cards without dice: one person proposes, and another answers."""

from dataclasses import dataclass
from typing import Literal

from sidespeak_rules.state.aspects import FreeTag, Placed
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.character import Consequence
from sidespeak_rules.state.sheet import Design, Gear


@dataclass
class Tagged:
    """What a tag for effect cost, to be given back if the GM says no."""

    by: int
    tag: FreeTag | None
    placed: Placed | None


@dataclass(kw_only=True)
class CompelTerms:
    kind: Literal["compel"] = "compel"
    aspect: str  # its id
    name: str  # the aspect's; empty if it is a secret
    complication: str = ""
    stage: Literal["proposed", "offered", "refused"] = "offered"
    stake: int = 1
    paid: int = 0
    tagged: Tagged | None = None


@dataclass(kw_only=True)
class ConcessionTerms:
    kind: Literal["concession"] = "concession"
    terms: str
    opponent: int | None  # None: the GM answers for the opposition
    refused: bool = False


@dataclass(kw_only=True)
class GuessTerms:
    kind: Literal["guess"] = "guess"
    aspect: str
    bearer: int | None


@dataclass(kw_only=True)
class RecoveryTerms:
    kind: Literal["recovery"] = "recovery"
    consequence: Consequence


@dataclass(kw_only=True)
class GiftTerms:
    kind: Literal["gift"] = "gift"
    item: str
    to: int


@dataclass(kw_only=True)
class PurchaseTerms:
    kind: Literal["purchase"] = "purchase"
    item: Gear
    cost: int


@dataclass(kw_only=True)
class DesignTerms:
    kind: Literal["design"] = "design"
    design: Design
    difficulty: int
    time: int


@dataclass(kw_only=True)
class Offer(Card):
    character: int
    terms: CompelTerms | ConcessionTerms | GuessTerms | RecoveryTerms | GiftTerms | PurchaseTerms | DesignTerms
    outcome: str = ""  # its last words, set as it leaves the table

    @property
    def parties(self) -> list[int]:
        match self.terms:
            case (
                CompelTerms(tagged=Tagged(by=other))
                | ConcessionTerms(opponent=int(other))
                | GuessTerms(bearer=int(other))
                | GiftTerms(to=other)
            ):
                return [self.character, other]
        return [self.character]
