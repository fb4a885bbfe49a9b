"""The questions that the rules leave to each campaign."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    bonus_dice: Literal["keep-best", "flat"] = "keep-best"
    tinkerer_refresh: Literal[2, 3] = 3
    stack_consequences: bool = True
    consequence_tag: bool = False
    half_lore: Literal["up", "down"] = "up"
    stunts: int = 5

    def explained(self) -> dict[str, tuple[str, str]]:
        """Return each setting's value, and what that means at the table."""
        keep_best = "Gear adds dice to the roll, and the best four count."
        return {
            "bonus-dice": (self.bonus_dice, keep_best if self.bonus_dice == "keep-best" else "Each bonus die is +1."),
            "tinkerer-refresh": (str(self.tinkerer_refresh), f"A Tinkerer's refresh is {10 - self.tinkerer_refresh}."),
            "stack-consequences": (
                ("yes", "Several consequences may absorb one hit.")
                if self.stack_consequences
                else ("no", "One consequence at most absorbs a hit.")
            ),
            "consequence-tag": (
                ("yes", "The attacker gets a free tag on a fresh consequence.")
                if self.consequence_tag
                else ("no", "A fresh consequence comes with no free tag.")
            ),
            "half-lore": (self.half_lore, f"A somatic magus prepares half Mystic Lore, rounded {self.half_lore}."),
            "stunts": (str(self.stunts), f"A character may have up to {self.stunts}."),
        }
