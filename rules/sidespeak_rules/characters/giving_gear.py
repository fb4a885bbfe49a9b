"""Gear changing hands: given or taken by the GM, or handed from one character to another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from typing import ClassVar

from sidespeak_rules import limits
from sidespeak_rules.characters import merging
from sidespeak_rules.engine import character_changes, people, stage
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.cards import offers
from sidespeak_rules.engine.cards.resolvers import OfferResolver
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.offer import GiftTerms, Offer
from sidespeak_rules.state.sheet import Gear, Sheet
from sidespeak_rules.text import Key, fold, key, keyed


class ToThemself(Refused):
    character: Character


class NoLongerHeld(Refused):
    character: Character
    item: str


class ItemGiven(Fact, story="changed"):
    character: Character
    item: Gear
    numbered: bool = False  # since they have something else of its name


class ItemTaken(Fact, story="happened"):
    character: Character
    item: Gear


class Handing(Fact):
    giver: Character
    receiver: Character
    item: str


class HandingAsked(Handing):
    pass


class Handed(Handing, story="changed"):
    new_name: str = ""  # if the receiver has something else of its name


class NotHanded(Handing):
    pass


def _tell_of_item(table: Table, character: Character, item: Gear, news: Fact) -> None:
    """Announce news about an item, to only those who know of it if it is private."""
    if item.name in character.private:
        table.news.tell_those([*character.private[item.name], *character.players], news)
    else:
        table.news.tell_of(character, news, secret=True)


def take(table: Table, character: Character, item: Gear) -> list[Used]:
    """Take one item off a sheet, and return the spent uses that go with it.

    Of several copies, the one with the most uses left is taken.
    """
    left = merging.without(character.sheet.gear, [item])
    character_changes.change_sheet(table, character, replace(character.sheet, gear=left))
    copies = sum(1 for each in character.sheet.sources if each.name == item.name)
    leaving: list[Used] = []
    for use, times in Counter(use for use in character.stunts_used if use.name == item.name).items():
        limit = item.effects.limit_of(use.clause)
        leaving += [use] * (times - copies * (limit.times if limit else times))
    for use in leaving:
        character.stunts_used.remove(use)
    return leaving


def give(character: Character, item: Gear, spent: Iterable[Used] = ()) -> Gear:
    """Put an item on a sheet with its spent uses, and return it as the sheet holds it.

    It gets a number if the sheet has something else with its name.
    """
    limits.room_for(len(character.sheet.gear), "items on a sheet", limits.GEAR)
    given = replace(item, name=_free_name(character.sheet, item), gift=item.toy)
    character.sheet.gear.append(given)
    character.stunts_used += [replace(use, name=given.name) for use in spent]
    return given


def is_name_taken(sheet: Sheet, item: Gear) -> bool:
    """Say whether a sheet has a different item or stunt with this item's name.

    Things are picked by name, so two with the same name must be identical.
    """
    namesakes = [each for each in sheet.sources if fold(each.name) == fold(item.name)]
    return any(not isinstance(each, Gear) or replace(each, toy=item.toy, gift=item.gift) != item for each in namesakes)


def _free_name(sheet: Sheet, item: Gear) -> str:
    """Return the item's name, with a number added if the sheet has something different with that name."""
    numbered = (f"{item.name[: limits.NAME - 3].rstrip()} {number}" for number in count(2))
    return next(name for name in chain([item.name], numbered) if not is_name_taken(sheet, replace(item, name=name)))


def _held(character: Character, wanted: Key) -> Gear:
    """Return the item on a character's sheet that has this key, or refuse."""
    return keyed(wanted, character.sheet.gear, lambda each: each.name)


class GiveItem(Action):
    """Put an item on a character's sheet, optionally in place of one that they have."""

    gm_only = True
    character: CharacterId
    item: Gear
    instead_of: Key | None = None

    def apply(self, table: Table) -> None:
        subject = people.known(table, self.character)
        spent = [] if self.instead_of is None else take(table, subject, _held(subject, self.instead_of))
        item = replace(self.item, name=give(subject, self.item, spent).name)
        _tell_of_item(table, subject, item, ItemGiven(subject, item, numbered=item.name != self.item.name))


class TakeItem(Action):
    """Take an item off a character's sheet."""

    gm_only = True
    character: CharacterId
    item: Key

    def apply(self, table: Table) -> None:
        subject = people.known(table, self.character)
        item = _held(subject, self.item)
        take(table, subject, item)
        _tell_of_item(table, subject, item, ItemTaken(subject, item))


class HandItem(Action):
    """Hand an item to someone in the same scene, with whatever uses it has left.

    When a player does this, it waits for the GM's approval.
    """

    giver: CharacterId
    receiver: CharacterId
    item: Key

    def apply(self, table: Table) -> None:
        giver = people.require_owner(table, people.known(table, self.giver))
        receiver, item = people.known(table, self.receiver), _held(giver, self.item)
        if receiver is giver:
            raise ToThemself(giver)
        if receiver.scene != giver.scene:
            raise stage.Elsewhere(receiver)
        if table.is_gm:
            table.news.tell(_hand(table, giver, receiver, item.name), befell=[receiver.id])
            return
        asked = Offer(character=giver.id, terms=GiftTerms(item=item.name, to=receiver.id))
        offers.ask_the_gm(table, asked, HandingAsked(giver, receiver, item.name))


def _hand(table: Table, giver: Character, receiver: Character, name: str) -> Handed:
    """Move an item from one sheet to another, or refuse if the giver no longer has it."""
    item = next((each for each in giver.sheet.gear if each.name == name), None)
    if not item:
        raise NoLongerHeld(giver, name)
    given = give(receiver, item, take(table, giver, item))
    return Handed(giver, receiver, name, "" if given.name == name else given.name)


class GiftOfferResolver(OfferResolver[GiftTerms]):
    """Resolves the GM's answer to a player who asks to hand over an item."""

    def accept(self) -> None:
        """Move the item to the receiver's sheet, and close the offer."""
        receiver = self.table.character(self.terms.to)
        offers.end(self.table, self.offer, _hand(self.table, self.character, receiver, self.terms.item))

    def refuse(self) -> None:
        """Close the offer, leaving the item with its owner."""
        receiver = self.table.character(self.terms.to)
        offers.end(self.table, self.offer, NotHanded(self.character, receiver, self.terms.item))


class GivingGear(Topic):
    actions = (GiveItem, TakeItem, HandItem)
    resolvers: ClassVar = {GiftTerms: GiftOfferResolver}

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer handing an item over to the owner of someone who has one, and is not alone."""
        if turn.is_owned and turn.sheet.gear and turn.company[1:]:
            yield HandItem

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose handing the character's first item to each player character who is present."""
        friends = [one for one in people.present(table) if one.kind.in_the_party]
        return (HandItem(actor.id, one.id, key(item.name)) for item in actor.sheet.gear[:1] for one in friends)
