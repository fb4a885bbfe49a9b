"""How one heading of the rules takes part in what happens under another."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Activation, Roll

if TYPE_CHECKING:
    from sidespeak_rules.engine.action import Action
    from sidespeak_rules.engine.sides import Extras
    from sidespeak_rules.engine.table import Table


class Topic:
    """Each module of `moves` has one. Every hook does nothing until it is overridden."""

    # For each kind of stake, or of an offer's terms, the class that reads it.
    resolvers: ClassVar[Mapping[type, Any]] = {}

    def options(self, table: "Table") -> Iterable["Action"]:
        """Propose what the user might do that answers no card. `Game.options` keeps those that are legal."""
        return ()

    def options_as(self, table: "Table", actor: Character) -> Iterable["Action"]:
        """Propose what one of the user's characters might do."""
        return ()

    def options_on(self, table: "Table", roll: Roll) -> Iterable["Action"]:
        """Propose what the user might do to a card, besides settling it."""
        return ()

    def openings(self, table: "Table", roll: Roll) -> Iterable["Action"]:
        """List what a card has earned for someone, whoever is looking at it."""
        return ()

    def sets_out(self, table: "Table", actor: Character, roll: Roll) -> None:
        """Refuse, or charge for, a roll that someone is about to make in the open."""

    def acts(self, table: "Table", actor: Character, roll: Roll | None) -> None:
        """Let lapse what lasts until someone acts. There is no contest when they go on full defence."""

    def before_dice(self, table: "Table", roll: Roll, extras: "Extras") -> None:
        """Add to a contest that is about to be rolled."""

    def reviewed(self, table: "Table", roll: Roll) -> None:
        """Follow a contest's totals, which may have changed. This may be called any number of times."""

    def altered(self, table: "Table", roll: Roll) -> None:
        """Follow a roll that has just been made, or that someone has changed."""

    def reopened(self, table: "Table", roll: Roll) -> None:
        """Follow a contest that has been taken back."""

    def lets_go(self, table: "Table", roll: Roll, record: Activation) -> None:
        """Take back what an edge has done, or refuse to let it be turned off."""

    def holds_open(self, table: "Table", roll: Roll) -> bool:
        """Say whether a card that play has moved past must stay on the table."""
        return False

    def time_passes(self, table: "Table") -> None:
        """After any action, bring on what has fallen due in the table's scene. This may be called more than once."""

    def scene_ends(self, table: "Table", character: Character) -> None:
        """Clear what lasts for a scene."""

    def enters(self, table: "Table", character: Character) -> None:
        """Bring into the table's scene whatever follows someone who has just entered it."""

    def leaves(self, table: "Table", character: Character) -> None:
        """Take out of the table's scene all that it holds of someone who is leaving it."""

    def forget(self, table: "Table", character: Character) -> None:
        """Take out every mention of someone who is leaving the campaign."""
