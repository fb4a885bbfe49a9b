"""Cards without dice: one person proposes, and another answers."""

from dataclasses import dataclass
from typing import Literal

from sidespeak_rules.card import Card
from sidespeak_rules.character import Consequence
from sidespeak_rules.tags import FreeTag, Placed

HIGHEST_STAKE = 3


@dataclass
class Tagged:
    """What a tag for effect cost, to be given back if the GM says no."""

    by: int
    tag: FreeTag | None
    placed: Placed | None


@dataclass(kw_only=True)
class Compel:
    kind: Literal["compel"] = "compel"
    aspect: str  # as everyone may see it
    key: str
    complication: str = ""
    stage: Literal["proposed", "offered", "refused"] = "offered"
    stake: int = 1
    paid: int = 0
    tagged: Tagged | None = None


@dataclass(kw_only=True)
class Concession:
    kind: Literal["concession"] = "concession"
    terms: str
    opponent: int | None  # None: the GM answers for the opposition
    refused: bool = False


@dataclass(kw_only=True)
class Guess:
    kind: Literal["guess"] = "guess"
    aspect: str
    bearer: int | None


@dataclass(kw_only=True)
class Recovery:
    kind: Literal["recovery"] = "recovery"
    consequence: Consequence


@dataclass(kw_only=True)
class Offer(Card):
    character: int
    terms: Compel | Concession | Guess | Recovery
    outcome: str = ""

    @property
    def parties(self) -> list[int]:
        match self.terms:
            case Compel(tagged=Tagged(by=other)) | Concession(opponent=int(other)) | Guess(bearer=int(other)):
                return [self.character, other]
        return [self.character]
