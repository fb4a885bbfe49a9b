"""A block. It harms nobody, so it stands from the moment it is rolled."""

from sidespeak_rules import ladder
from sidespeak_rules.contest import Blocking
from sidespeak_rules.mechanics.stakes.base import Outcome, Stakes
from sidespeak_rules.panel import Tone
from sidespeak_rules.text import quote


class BlockStakes(Stakes[Blocking]):
    def title(self) -> str:
        how = f" · {quote(self.stake.action)}" if self.stake.ward and self.stake.action else ""
        return f"Block: {self.contest.actor.skill}{how}"

    def outcome(self) -> Outcome:
        ward = self.stake.ward
        what = (
            f"blocks {quote(self.stake.action)}" if ward is None else f"protects {self.name(self.game.character(ward))}"
        )
        return Outcome(f"{self.who} {what} at {ladder.rung(self.contest.actor.total)}", Tone.MISS)

    def keep_up(self) -> None:
        for block in self.game.scene.blocks:
            if block.card == self.contest.id:
                block.strength, block.skill = self.contest.actor.total, self.contest.actor.skill
