"""Accepting or refusing a card, and taking back a roll that was settled."""

from collections.abc import Iterable, Iterator
from typing import Any

from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CardId
from sidespeak_rules.engine.cards import offers, resolvers, rolls, settling, take_back
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Refused
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import SpellData


class StillOpen(Refused):
    roll: Roll


class Accept(Action):
    """Settle a roll as it stands, or say yes to an offer."""

    card: CardId

    def apply(self, table: Table) -> None:
        if isinstance(table.docs.peek(self.card), Offer):
            offers.to_answer(table, self.card).accept()
            return
        roll = rolls.still_open(table, self.card)
        resolver = resolvers.for_roll(table, roll)
        settling.require_may_settle(resolver)
        settling.settle(table, roll, resolver.land)


class Refuse(Action):
    """Say no to an offer, or to a roll whose success needs permission."""

    card: CardId

    def apply(self, table: Table) -> None:
        if not isinstance(table.docs.peek(self.card), Roll):
            offers.to_answer(table, self.card).refuse()
            return
        resolver = resolvers.for_roll(table, rolls.still_open(table, self.card))
        if self not in choices(table, resolver.roll):
            raise resolvers.NothingToRefuse(resolver.roll)
        settling.require_may_settle(resolver)
        settling.settle(table, resolver.roll, resolver.refuse)


class TakeBack(Action):
    """Reopen a settled roll, and reverse what it did.

    Either side may do this, until one of them acts or is hit.
    """

    card: CardId

    def apply(self, table: Table) -> None:
        roll = table.card(Roll, self.card)
        if not roll.settlement:
            raise StillOpen(roll)
        if roll.settlement.final:
            raise rolls.AlreadySettled(roll)
        settling.require_side(table, roll)
        resolvers.for_roll(table, roll).before_take_back()
        take_back.reopen(table, roll, roll.settlement)


def choices(table: Table, card: Roll | Offer) -> list[Action]:
    """List the ways to answer a card, for whoever it waits on."""
    if isinstance(card, Offer):
        found = resolvers.for_offer(table, card).choices()
        return [Accept(card.id), Refuse(card.id)] if found is None else found
    return ways_to_settle(resolvers.for_roll(table, card))


def ways_to_settle(resolver: Resolver[Any]) -> list[Action]:
    """List the ways to settle a roll, for whoever it waits on."""
    if resolver.roll.verdict or not resolver.waits:
        return []
    found = resolver.choices()
    return [Accept(resolver.roll.id)] if found is None else found


def _needs_only_its_roller(table: Table, roll: Roll) -> bool:
    """Say whether a card waits for nothing but its own roller's Accept: nobody else has an answer or a choice."""
    resolver = resolvers.for_roll(table, roll)
    if roll.verdict or roll.actor.character is None or not resolver.waits or resolver.in_force_at_once:
        return False
    has_a_victim = resolver.victim and resolver.victim.kind.answers_hits
    if has_a_victim or resolver.waits_on != people.answerer(table, resolver.actor):
        return False
    # A spell offers several durations, and has already been given one.
    return isinstance(roll.stake, SpellData) or choices(table, roll) == [Accept(roll.id)]


def accept_unopposed(table: Table, cards: Iterable[Roll]) -> None:
    """Settle those of these rolls that only their own roller had to accept.

    This is called when play moves past them, such as at the end of a turn.
    """
    for roll in cards:
        if _needs_only_its_roller(table, roll):
            there = table.seen_from(roll.scene)
            there.about = roll  # what it does is as private as the card
            settling.settle(there, roll, resolvers.for_roll(there, roll).land)


def openings(table: Table, roll: Roll) -> list[Action]:
    """List the follow-up actions that a roll has earned for someone, such as spin or a counterattack."""
    return [action for topic in table.system.hooked[Topic.openings] for action in topic.openings(table, roll)]


class Answering(Topic):
    """Accepting and refusing cards, and taking back settled rolls."""

    actions = (Accept, Refuse, TakeBack)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose the answers to every waiting card that the user can see, and taking back settled rolls."""
        for offer in filter(table.secrecy.sees, table.docs.every(Offer)):
            yield from choices(table, offer)
        for roll in filter(table.secrecy.sees, table.docs.every(Roll)):
            if roll.settlement:
                yield TakeBack(roll.id)
            if not roll.verdict and resolvers.for_roll(table, roll).waits:
                yield from choices(table, roll) or [Accept(roll.id)]

    def options_on(self, table: Table, roll: Roll) -> Iterator[Action]:
        """Propose letting a roll stand that waits on nobody, which either side may do."""
        rollers = (table.character(side.character) for side in roll.rollers)
        if not resolvers.for_roll(table, roll).waits and any(people.controls(table, one) for one in rollers):
            yield Accept(roll.id)
