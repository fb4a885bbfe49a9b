"""The GM's call for a roll from several characters: one card, with their results together."""

from dataclasses import dataclass, field

from sidespeak_rules.state.card import Card
from sidespeak_rules.state.contest import Side


@dataclass
class Answer:
    """One character's roll, kept up to date for as long as its own card is in play."""

    card: int
    side: Side


@dataclass(kw_only=True)
class RollCall(Card):
    skill: str
    difficulty: int | None = None
    veiled: bool = False  # each result is for its roller and the GM, and the difficulty for the GM
    asked: dict[int, str] = field(default_factory=dict)  # each character, with the name that its audience knows
    answers: dict[int, Answer] = field(default_factory=dict)

    @property
    def parties(self) -> list[int]:
        """Those who have yet to roll."""
        return [key for key in self.asked if key not in self.answers]
