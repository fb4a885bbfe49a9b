"""The life of an offer: put, answered or left to lapse."""

from typing import Any

from sidespeak_rules import limits
from sidespeak_rules.engine import people, resolvers, rolls
from sidespeak_rules.engine.resolvers import OfferResolver
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.offer import Offer


class AlreadyAsked(Refused):
    pass


class Lapsed(Fact):
    offer: Offer


def put(table: Table, offer: Offer, news: Fact) -> None:
    limits.room_for(len(table.docs.ids(Offer)), "offers waiting", limits.WAITING_OFFERS)
    table.post(offer, map(table.character, offer.parties))
    table.tell(news, offer)


def ask_the_gm(table: Table, offer: Offer, news: Fact) -> None:
    """Put a request, unless the same one waits already."""
    if any((each.character, each.terms) == (offer.character, offer.terms) for each in table.docs.every(Offer)):
        raise AlreadyAsked
    put(table, offer, news)


def to_answer(table: Table, key: int) -> OfferResolver[Any]:
    """Return the offer that an action answers, if the answer is the user's to give."""
    reading = resolvers.for_offer(table, table.card(Offer, key))
    if reading.decider:
        people.require_control(table, reading.decider)
    else:
        table.require_gm("answer")
    return reading


def end(table: Table, offer: Offer, outcome: Fact, *, big: bool = False) -> None:
    table.tell(outcome, offer, big=big, befell=[offer.character])
    offer.outcome = table.word(outcome, offer.room).text
    table.docs.drop(offer)


def lapse(table: Table, offer: Offer) -> None:
    offer.outcome = table.word(Lapsed(offer), offer.room).text
    table.docs.drop(offer)


def lapse_answered(table: Table, character: Character | None = None) -> None:
    """An offer that waits for nobody, such as a refused compel, lasts only until play moves on."""
    for offer in table.docs.every(Offer):
        if (character is None or offer.character == character.id) and not resolvers.for_offer(table, offer).waits:
            lapse(table, offer)


def follow_up(table: Table) -> None:
    """After any action: call on whoever an offer that it bears on has come to wait for."""
    used = {*table.docs.used, *table.posted}
    with table.docs.only_looking():
        for offer in (each for each in table.docs.every(Offer) if used & {each.id, *each.parties}):
            reading = resolvers.for_offer(table, offer)
            if reading.waits:
                rolls.call(table, offer, reading.waits_on)
            else:
                offer.called = None
