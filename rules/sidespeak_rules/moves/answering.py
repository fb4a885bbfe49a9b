"""Saying yes or no to a card, and taking a settlement back."""

from collections.abc import Iterable, Iterator

from sidespeak_rules.engine import offers, people, resolvers, rolls
from sidespeak_rules.engine.action import Action, CardId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Refused
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import SpellData


class StillOpen(Refused):
    roll: Roll


class Accept(Action):
    """Let a contest land as it stands, or say yes to an offer."""

    card: CardId

    def apply(self, table: Table) -> None:
        if isinstance(table.docs.peek(self.card), Offer):
            offers.to_answer(table, self.card).accept()
            return
        roll = rolls.still_open(table, self.card)
        now = resolvers.for_roll(table, roll)
        rolls.require_say(now)
        rolls.settle(table, roll, now.land)


class Refuse(Action):
    """Say no to an offer, or to a roll whose success needs leave."""

    card: CardId

    def apply(self, table: Table) -> None:
        if not isinstance(table.docs.peek(self.card), Roll):
            offers.to_answer(table, self.card).refuse()
            return
        now = resolvers.for_roll(table, rolls.still_open(table, self.card))
        if self not in choices(table, now.roll):
            raise resolvers.NothingToRefuse(now.roll)
        rolls.require_say(now)
        rolls.settle(table, now.roll, now.refuse)


class TakeBack(Action):
    """Either side reopens a settled card, until one of them acts or is hit."""

    card: CardId

    def apply(self, table: Table) -> None:
        roll = table.card(Roll, self.card)
        if not roll.settlement:
            raise StillOpen(roll)
        if roll.settlement.final:
            raise rolls.AlreadySettled(roll)
        rolls.require_side(table, roll)
        resolvers.for_roll(table, roll).before_take_back()
        rolls.take_back(table, roll, roll.settlement)


def choices(table: Table, card: Roll | Offer) -> list[Action]:
    """List the ways to answer a card, for whoever it waits on."""
    if isinstance(card, Offer):
        found = resolvers.for_offer(table, card).choices()
        return [Accept(card.id), Refuse(card.id)] if found is None else found
    now = resolvers.for_roll(table, card)
    if card.verdict or not now.waits:
        return []
    found = now.choices()
    return [Accept(card.id)] if found is None else found


def _needs_only_its_roller(table: Table, roll: Roll) -> bool:
    """Say whether a card waits for nothing but its own roller's Accept: nobody else has an answer or a choice."""
    now = resolvers.for_roll(table, roll)
    if roll.verdict or roll.actor.character is None or not now.waits or now.in_force_at_once:
        return False
    if (now.victim and now.victim.role != "minions") or now.waits_on != people.answerer(table, now.actor):
        return False
    # A spell offers several durations, and has already been given one.
    return isinstance(roll.stake, SpellData) or choices(table, roll) == [Accept(roll.id)]


def accept_unopposed(table: Table, cards: Iterable[Roll]) -> None:
    """Apply those of these cards that only their roller had to accept, because play is moving past them."""
    for roll in cards:
        if _needs_only_its_roller(table, roll):
            there = table.seen_from(roll.scene)
            there.about = roll  # what it does is as private as the card
            rolls.settle(there, roll, resolvers.for_roll(there, roll).land)


def openings(table: Table, roll: Roll) -> list[Action]:
    """List what a card has earned for someone."""
    return [action for topic in table.topics for action in topic.openings(table, roll)]


class Answering(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        for offer in filter(table.sees, table.docs.every(Offer)):
            yield from choices(table, offer)
        for roll in filter(table.sees, table.docs.every(Roll)):
            if roll.settlement:
                yield TakeBack(roll.id)
            if not roll.verdict:
                yield from choices(table, roll) or [Accept(roll.id)]
