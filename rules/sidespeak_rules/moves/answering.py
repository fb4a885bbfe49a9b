"""Saying yes or no to a card, and taking a settlement back."""

from collections.abc import Iterable, Iterator

from sidespeak_rules.engine import contests, offers, people, resolvers
from sidespeak_rules.engine.action import Action, CardId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Refused
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll_data import SpellStake


class StillOpen(Refused):
    contest: Contest


class Accept(Action):
    """Let a contest land as it stands, or say yes to an offer."""

    card: CardId

    def apply(self, table: Table) -> None:
        if isinstance(table.docs.peek(self.card), Offer):
            offers.to_answer(table, self.card).accept()
            return
        contest = contests.still_open(table, self.card)
        now = resolvers.of(table, contest)
        contests.require_say(now)
        contests.settle(table, contest, now.land)


class Refuse(Action):
    """Say no to an offer, or to a roll whose success needs leave."""

    card: CardId

    def apply(self, table: Table) -> None:
        if not isinstance(table.docs.peek(self.card), Contest):
            offers.to_answer(table, self.card).refuse()
            return
        now = resolvers.of(table, contests.still_open(table, self.card))
        if self not in choices(table, now.contest):
            raise resolvers.NothingToRefuse(now.contest)
        contests.require_say(now)
        contests.settle(table, now.contest, now.refuse)


class TakeBack(Action):
    """Either side reopens a settled card, until one of them acts or is hit."""

    card: CardId

    def apply(self, table: Table) -> None:
        contest = table.card(Contest, self.card)
        if not contest.settlement:
            raise StillOpen(contest)
        if contest.settlement.final:
            raise contests.AlreadySettled(contest)
        contests.require_side(table, contest)
        resolvers.of(table, contest).before_take_back()
        contests.take_back(table, contest, contest.settlement)


def choices(table: Table, card: Contest | Offer) -> list[Action]:
    """List the ways to answer a card, for whoever it waits on."""
    if isinstance(card, Offer):
        found = resolvers.bargain(table, card).choices()
        return [Accept(card.id), Refuse(card.id)] if found is None else found
    now = resolvers.of(table, card)
    if card.verdict or not now.waits:
        return []
    found = now.choices()
    return [Accept(card.id)] if found is None else found


def _needs_only_its_roller(table: Table, contest: Contest) -> bool:
    """Say whether a card waits for nothing but its own roller's Accept: nobody else has an answer or a choice."""
    now = resolvers.of(table, contest)
    if contest.verdict or contest.actor.character is None or not now.waits or now.in_force_at_once:
        return False
    if (now.victim and now.victim.role != "minions") or now.waits_on != people.answerer(table, now.actor):
        return False
    # A spell offers several durations, and has already been given one.
    return isinstance(contest.stake, SpellStake) or choices(table, contest) == [Accept(contest.id)]


def accept_unopposed(table: Table, cards: Iterable[Contest]) -> None:
    """Apply those of these cards that only their roller had to accept, because play is moving past them."""
    for contest in cards:
        if _needs_only_its_roller(table, contest):
            there = table.seen_from(contest.scene)
            there.about = contest  # what it does is as private as the card
            contests.settle(there, contest, resolvers.of(there, contest).land)


def openings(table: Table, contest: Contest) -> list[Action]:
    """List what a card has earned for someone."""
    return [action for topic in table.topics for action in topic.openings(table, contest)]


class Answering(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        for offer in filter(table.sees, table.docs.every(Offer)):
            yield from choices(table, offer)
        for contest in filter(table.sees, table.docs.every(Contest)):
            if contest.settlement:
                yield TakeBack(contest.id)
            if not contest.verdict:
                yield from choices(table, contest) or [Accept(contest.id)]
