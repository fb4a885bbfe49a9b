"""Where fate points are kept in Fate 3, and when they are paid."""

from sidespeak_rules.engine.system import FatePoints, Purse
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character


class OwnFatePoints(FatePoints):
    """Every character keeps their own points, NPCs too. Those for tagging an opponent are paid after each exchange."""

    highest_stake = 3

    def purse(self, table: Table, payer: Character) -> Purse | None:
        """Return the character themself, or None if their kind has no fate points."""
        return payer if payer.kind.has_fate_points else None

    def pays_what_is_owed(self, *, conflict_ends: bool) -> bool:
        """Say yes, since owed points are paid at the end of every exchange."""
        return True
