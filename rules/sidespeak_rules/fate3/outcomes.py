"""What a roll's totals mean in Fate 3."""

from sidespeak_rules.engine.system import Outcomes
from sidespeak_rules.state.roll import Roll

SPIN = 3


class ShiftsAndSpin(Outcomes):
    """A difficulty need only be met, but a roll or a block must be beaten. A win by 3 has spin."""

    def is_enough(self, roll: Roll, effort: int, defence: int | None) -> bool:
        """Say whether an effort beats the defence and every block, and meets the difficulty."""
        for to_beat in (defence, *map(roll.strength_of, roll.blocks)):
            if to_beat is not None and effort <= to_beat:
                return False
        return roll.difficulty is None or effort >= roll.difficulty

    def is_outstanding(self, shifts: int) -> bool:
        """Say whether so many shifts earn spin."""
        return shifts >= SPIN
