"""The hooks through which one part of the rules takes part in what happens in another."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Activation, Roll

if TYPE_CHECKING:
    from sidespeak_rules.engine.action import Action
    from sidespeak_rules.engine.sides import Extras
    from sidespeak_rules.engine.table import Table


class Topic:
    """One part of the rules, such as blocks or compels, as the engine sees it.

    Each module of moves has one. Every hook does nothing until it is overridden.
    """

    # The resolver class for each kind of roll data, and each kind of offer terms, that this topic owns.
    resolvers: ClassVar[Mapping[type, Any]] = {}

    def options(self, table: "Table") -> Iterable["Action"]:
        """Propose what the user might do that answers no card.

        `Game.options` keeps the proposals that are legal.
        """
        return ()

    def options_as(self, table: "Table", actor: Character) -> Iterable["Action"]:
        """Propose what one of the user's characters might do."""
        return ()

    def options_on(self, table: "Table", roll: Roll) -> Iterable["Action"]:
        """Propose what the user might do to a card, besides settling it."""
        return ()

    def openings(self, table: "Table", roll: Roll) -> Iterable["Action"]:
        """List the follow-up actions that a roll has earned for someone, whoever is looking at it."""
        return ()

    def before_open_roll(self, table: "Table", actor: Character, roll: Roll) -> None:
        """Refuse, or charge for, a roll that someone is about to make in the open."""

    def acts(self, table: "Table", actor: Character, roll: Roll | None) -> None:
        """End whatever lasts until someone acts.

        `roll` is None when they go on full defence.
        """

    def before_dice(self, table: "Table", roll: Roll, extras: "Extras") -> None:
        """Add to a roll before its dice are rolled."""

    def reviewed(self, table: "Table", roll: Roll) -> None:
        """React to a roll's totals, which may have changed.

        This may be called any number of times.
        """

    def altered(self, table: "Table", roll: Roll) -> None:
        """React to a roll that has just been made, or that someone has changed."""

    def reopened(self, table: "Table", roll: Roll) -> None:
        """React to a roll that has been taken back."""

    def benefit_turned_off(self, table: "Table", roll: Roll, record: Activation) -> None:
        """Reverse what a benefit has done, or refuse to let it be turned off."""

    def holds_open(self, table: "Table", roll: Roll) -> bool:
        """Say whether a card that play has moved past must stay on the table."""
        return False

    def time_passes(self, table: "Table") -> None:
        """Run whatever is due in the table's scene after an action.

        This may be called more than once.
        """

    def scene_ends(self, table: "Table", character: Character) -> None:
        """Clear what lasts for a scene."""

    def enters(self, table: "Table", character: Character) -> None:
        """Bring into the table's scene whatever follows someone who has just entered it."""

    def leaves(self, table: "Table", character: Character) -> None:
        """Remove a character who is leaving the table's scene from that scene's records."""

    def forget(self, table: "Table", character: Character) -> None:
        """Take out every mention of someone who is leaving the campaign."""
