"""What buying and inventing share: a roll for an item, which goes on the sheet if the GM accepts it."""

from typing import TypeVar

from sidespeak_rules import limits
from sidespeak_rules.characters import giving_gear
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.engine.cards.take_back import BuiltOn
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves.rolls.answering import Accept, Refuse
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Result
from sidespeak_rules.state.roll_data import InventionData, PurchaseData
from sidespeak_rules.state.sheet import Gear

S = TypeVar("S", PurchaseData, InventionData)


class NoTimeInAConflict(Refused):
    pass


class NameIsCarried(Refused):
    character: Character
    item: str


class Acquired(Fact, story="changed"):
    character: Character
    item: Gear
    bought: bool


class Denied(Fact):
    character: Character
    item: Gear


def require_no_conflict(table: Table) -> None:
    """Refuse during a conflict, when there is no time to buy or make anything."""
    if table.scene.conflict:
        raise NoTimeInAConflict


def require_room(owner: Character, item: Gear) -> None:
    """Refuse an item if the sheet is full, or has something different with the same name.

    Items are picked by name, so a second one must be just like the first.
    """
    limits.room_for(len(owner.sheet.gear), "items on a sheet", limits.GEAR)
    if giving_gear.is_name_taken(owner.sheet, item):
        raise NameIsCarried(owner, item.name)


def acquire(owner: Character, item: Gear) -> Gear:
    """Put a new item on a sheet and return it, or refuse if the sheet is full or its name is taken."""
    require_room(owner, item)
    return giving_gear.give(owner, item)


class ItemResolver(Resolver[S]):
    """Resolves a roll for a new item, which the GM accepts or refuses."""

    takes_turn = False

    @property
    def waits_on(self) -> int:
        """The GM, who must allow the item."""
        return self.table.campaign.gm

    def may_settle(self) -> bool:
        """Say whether the user may settle the roll: only the GM may if it has succeeded."""
        return self.table.is_gm or not self.waits

    def choices(self) -> list[Action]:
        """List the GM's two answers, which are to allow the item and to deny it."""
        return [Accept(self.roll.id), Refuse(self.roll.id)]

    def land(self) -> Fact:
        """Put the item on the roller's sheet."""
        self.data.given = acquire(self.actor, self.data.item)
        return Acquired(self.actor, self.data.item, bought=isinstance(self.data, PurchaseData))

    def refuse(self) -> Fact:
        """Deny the item, although the roll has succeeded."""
        return Denied(self.actor, self.data.item)

    def result_of(self, landed: Fact) -> Result | None:
        """Return "dropped" if the GM has denied the item."""
        return "dropped" if isinstance(landed, Denied) else None

    def reverse_landing(self) -> None:
        """Take the item back, or refuse if it has since been changed, removed or used."""
        if given := self.data.given:
            if given not in self.actor.sheet.gear or any(use.name == given.name for use in self.actor.stunts_used):
                raise BuiltOn
            giving_gear.take(self.table, self.actor, given)
        self.data.given = None
