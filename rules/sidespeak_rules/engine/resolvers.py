"""What every kind of contest, and every kind of offer, answers for itself."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Result, Roll
from sidespeak_rules.state.roll_data import Timed

S = TypeVar("S")


class NothingToRefuse(Refused):
    roll: Roll


class Standing(Fact):
    """How a contest stands, with nothing of it landed."""

    roll: Roll


class Resolver(Generic[S]):
    """A reading of one contest at one moment. After a change, ask `of` for a new one."""

    takes_turn: ClassVar[bool] = True
    in_force_at_once: ClassVar[bool] = False

    def __init__(self, table: Table, roll: Roll, stake: S) -> None:
        self.table = table
        self.roll = roll
        self.stake = stake

    @property
    def actor(self) -> Character:
        return self.table.character(self.roll.actor.character)

    @cached_property
    def defender(self) -> Character:
        return self.table.character(self.roll.defence.character if self.roll.defence else None)

    @property
    def succeeds(self) -> bool:
        """A miss that the GM has let take longer does too."""
        stake = self.roll.stake
        return self.roll.succeeds or (isinstance(stake, Timed) and stake.took_longer)

    @property
    def result(self) -> Result:
        return "success" if self.succeeds else "failure"

    @property
    def waits(self) -> bool:
        """Say whether it needs settling. A miss does not."""
        return self.succeeds

    @property
    def victim(self) -> Character | None:
        """The character on the receiving end, who gets to answer first."""
        return None

    @property
    def hit_by_it(self) -> list[Character]:
        """Those whose earlier settlements stand once this one lands."""
        return []

    @property
    def goes_on(self) -> bool:
        """Say whether, with part of it landed, it has more to settle."""
        return False

    @property
    def settler(self) -> Character:
        victim = self.victim
        return victim if victim and victim.role != "minions" else self.actor

    @property
    def waits_on(self) -> int:
        return people.answerer(self.table, self.settler)

    def may_settle(self) -> bool:
        return people.controls(self.table, self.settler)

    @property
    def settles_itself(self) -> bool:
        return False

    @property
    def veiled(self) -> bool:
        """Say whether the difficulty is kept off the card."""
        return False

    def choices(self) -> list[Action] | None:
        """List the legal ways to settle it, cheapest first. None is plain acceptance."""
        return None

    def keep_up(self) -> None:
        """Follow a change to the totals. This may be called any number of times."""

    def land(self) -> Fact:
        """Apply a success that is plainly accepted, and say what came of it."""
        return Standing(self.roll)

    def refuse(self) -> Fact:
        """Turn down a success that needs leave, and say so."""
        raise NothingToRefuse(self.roll)

    def result_of(self, landed: Fact) -> Result | None:
        """Return the result, if landing has made it other than it stood."""
        return None

    def is_memorable(self, landed: Fact) -> bool:
        """Say whether what landed is worth a line in the recap, whatever the shifts."""
        return False

    def before_take_back(self) -> None:
        """Set aside whatever must not stop a take-back."""

    def lift(self) -> None:
        """Reverse whatever landing did besides changing wounds, aspects and spells."""


def for_roll(table: Table, roll: Roll) -> Resolver[Any]:
    stakes: Resolver[Any] = table.resolver_for(roll.stake)(table.at(roll.scene), roll, roll.stake)
    return stakes


class OfferResolver(ABC, Generic[S]):
    """A reading of one offer."""

    def __init__(self, table: Table, offer: Offer, terms: S) -> None:
        self.table = table
        self.offer = offer
        self.terms = terms

    @property
    def character(self) -> Character:
        return self.table.character(self.offer.character)

    @property
    def decider(self) -> Character | None:
        """The character whose answer it is, or None if it is the GM's."""
        return None

    @property
    def waits(self) -> bool:
        return True

    @property
    def waits_on(self) -> int:
        return people.answerer(self.table, self.decider) if self.decider else self.table.campaign.gm

    def choices(self) -> list[Action] | None:
        """List the legal answers. None is yes and no."""
        return None

    @abstractmethod
    def accept(self) -> None:
        """Say yes."""

    @abstractmethod
    def refuse(self) -> None:
        """Say no."""


def for_offer(table: Table, offer: Offer) -> OfferResolver[Any]:
    reading: OfferResolver[Any] = table.resolver_for(offer.terms)(table.at(offer.scene), offer, offer.terms)
    return reading
