"""Buying items."""

from collections.abc import Iterator
from typing import ClassVar

from sidespeak_rules import limits
from sidespeak_rules.characters import new_items
from sidespeak_rules.characters.new_items import Acquired, Denied, ItemResolver
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.cards import offers, rolls, sides
from sidespeak_rules.engine.cards.resolvers import OfferResolver
from sidespeak_rules.engine.cards.sides import NONE, Extras
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.offer import Offer, PurchaseTerms
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import PurchaseData
from sidespeak_rules.state.sheet import Gear


class HasShopped(Refused):
    character: Character


class PurchaseAsked(Fact):
    character: Character
    item: Gear


class Buy(Action):
    """Try to buy an item.

    An item that costs less than the buyer's wealth needs only the GM's approval. Any other needs a roll, and each
    character gets one such roll in a scene.
    """

    actor: CharacterId
    item: Gear
    cost: int
    extras: Extras = NONE

    def needs_everyone_in_scene(self) -> bool:
        return True

    def apply(self, table: Table) -> None:
        buyer = people.require_owner(table, people.actor(table, self.actor))
        cost, skill = limits.within(self.cost, "cost", ladder.ABYSMAL, limits.RANK), sides.usual(table, buyer, "wealth")
        new_items.require_no_conflict(table)
        new_items.require_room(buyer, self.item)
        if cost < buyer.rank(skill):
            asked = Offer(character=buyer.id, terms=PurchaseTerms(item=self.item, cost=cost))
            offers.ask_the_gm(table, asked, PurchaseAsked(buyer, self.item))
            return
        if buyer.id in table.scene.shoppers:
            raise HasShopped(buyer)
        table.scene.shoppers.append(buyer.id)
        side = sides.side_for(table, buyer, skill, self.extras)
        rolls.make(table, Roll(stake=PurchaseData(item=self.item), actor=side, difficulty=cost), extras=self.extras)


class PurchaseResolver(ItemResolver[PurchaseData]):
    """Resolves a roll to buy an item."""


class PurchaseOfferResolver(OfferResolver[PurchaseTerms]):
    """Resolves the GM's answer to a purchase that needs no roll."""

    def accept(self) -> None:
        """Give the buyer the item, and close the offer."""
        new_items.acquire(self.character, self.terms.item)
        offers.end(self.table, self.offer, Acquired(self.character, self.terms.item, bought=True))

    def refuse(self) -> None:
        """Deny the purchase, and close the offer."""
        offers.end(self.table, self.offer, Denied(self.character, self.terms.item))


class Buying(Topic):
    actions = (Buy,)
    resolvers: ClassVar = {PurchaseData: PurchaseResolver, PurchaseTerms: PurchaseOfferResolver}

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer buying to the owner of a player character who has the time."""
        if turn.has_time and turn.is_owned and turn.actor.kind.in_the_party and turn.table.rules.skills_for("wealth"):
            yield Buy

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose buying the catalog's first item, at a very low cost and at a fair one."""
        return (Buy(actor.id, item, cost) for item in table.rules.gear[:1] for cost in (ladder.ABYSMAL, ladder.FAIR))
