"""Inventing and building items.

An item's cost and its improvements set the difficulty of the roll and the time that the work takes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from sidespeak_rules import limits
from sidespeak_rules.characters import new_items
from sidespeak_rules.characters.new_items import ItemResolver
from sidespeak_rules.characters.stunt_budgets import improvements_in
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
from sidespeak_rules.moves.rolls import timed_tasks
from sidespeak_rules.rulesets import sheet_parts
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.offer import DesignTerms, Offer
from sidespeak_rules.state.roll import Roll, Term
from sidespeak_rules.state.roll_data import InventionData
from sidespeak_rules.state.ruleset import Ruleset, Use
from sidespeak_rules.state.sheet import Design, Gear

_AFTERNOON, _DAY, _DAYS = map(ladder.TIME.index, ("an afternoon", "a day", "a few days"))


class OnlyOrdinaryItems(Refused):
    character: Character


class NeedsAWorkshop(Fact):
    quality: int
    own: int


class Described(Fact):
    """What an item's maker says that it does, and which effects the rules will apply."""

    item: Gear


class Designed(Fact, story="happened"):
    character: Character
    design: Design


class DesignEnded(Fact):
    character: Character
    design: Design
    tried: bool


@dataclass(frozen=True)
class Work:
    """The skill, difficulty and time that it takes to make one design."""

    skill: str
    improvements: int
    counted: int  # from the item itself, which the maker may have overruled
    difficulty: int
    time: int  # a step on the time ladder


def may_invent(rules: Ruleset, maker: Character) -> bool:
    """Say whether a character may invent, and not only build ordinary items.

    In a game with tinkerers, that takes the talent or a stunt that replaces the skill. Such a stunt is on another sheet
    only by the GM's exception.
    """
    swapped = {skill for effect in maker.sheet.every("swap") for skill in effect.skills}
    qualified = "tinkerer" in maker.sheet.talents or bool(swapped.intersection(rules.skills_for("inventing")))
    return qualified or "tinkerer" not in rules.talents


def work_for(table: Table, maker: Character, design: Design) -> Work:
    """Work out the skill, difficulty and time for a design, or refuse if this character may not make it."""
    counted = improvements_in(table.rules, design.item)
    if design.item.text and design.improvements != 0 and may_invent(table.rules, maker):
        counted = max(counted, 1)  # what the description says is an improvement, though the rules cannot apply it
    number = counted if design.improvements is None else design.improvements
    limits.within(number, "number of improvements", 0, limits.RANK)
    cost = limits.within(design.cost, "cost", ladder.ABYSMAL, limits.RANK)
    steps = limits.within(design.steps, "number of steps", -timed_tasks.LONGEST_DELAY, timed_tasks.LONGEST_DELAY)
    ordinary = not (number or counted or design.item.toy)
    if not ordinary and not may_invent(table.rules, maker):
        raise OnlyOrdinaryItems(maker)
    uses: list[Use] = ["building"] if ordinary else []
    uses += ["inventing"] if may_invent(table.rules, maker) else []
    skill = sides.skill(table, design.skill) if design.skill else sides.usual(table, maker, *uses)
    if number:
        usual = _AFTERNOON if number == 1 else _DAY if number <= 3 else _DAYS
    else:
        usual = _DAY if cost <= ladder.AVERAGE else _DAYS
    return Work(skill, number, counted, cost + number, usual + steps)


def _maker(table: Table, actor: int, design: Design) -> Character:
    """Return the character who is to make an item, or refuse if they cannot do so now."""
    maker = people.require_owner(table, people.actor(table, actor))
    new_items.require_no_conflict(table)
    new_items.require_room(maker, design.item)
    return maker


class Invent(Action):
    """Roll to build or invent an item."""

    actor: CharacterId
    design: Design
    extras: Extras = NONE

    def apply(self, table: Table) -> None:
        maker, item = _maker(table, self.actor, self.design), self.design.item
        work = work_for(table, maker, self.design)
        side = sides.side_for(table, maker, work.skill, self.extras)
        side.fixed_terms += [Term("pace", self.design.steps)] if self.design.steps else []
        toy = item.toy or (sheet_parts.has(table.rules, "toys") and bool(work.improvements or work.counted))
        stake = InventionData(item=replace(item, toy=toy), improvements=work.improvements, time=work.time)
        roll = Roll(stake=stake, actor=side, difficulty=work.difficulty)
        roll.difficulty_by_hand = work.improvements != work.counted
        if item.text:
            rolls.note(table, roll, Described(item))
        rolls.make(table, roll, extras=self.extras)


class DrawUp(Action):
    """Post a design as a card, which its maker can then roll for or drop."""

    actor: CharacterId
    design: Design

    def needs_everyone_in_scene(self) -> bool:
        return True

    def apply(self, table: Table) -> None:
        maker = _maker(table, self.actor, self.design)
        work = work_for(table, maker, self.design)
        terms = DesignTerms(design=self.design, difficulty=work.difficulty, time=work.time)
        offers.put(table, Offer(character=maker.id, terms=terms), Designed(maker, self.design))


class DesignOfferResolver(OfferResolver[DesignTerms]):
    """Resolves the maker's choice to roll for a posted design or to drop it."""

    @property
    def decider(self) -> Character:
        """The design's maker."""
        return self.character

    def accept(self) -> None:
        """Close the offer, and roll to make the design."""
        offers.end(self.table, self.offer, DesignEnded(self.character, self.terms.design, tried=True))
        Invent(self.character.id, self.terms.design).apply(self.table)

    def refuse(self) -> None:
        """Drop the design without rolling for it."""
        offers.end(self.table, self.offer, DesignEnded(self.character, self.terms.design, tried=False))


class InventionResolver(ItemResolver[InventionData]):
    """Resolves a roll to build or invent an item."""


class Inventing(Topic):
    """Designing new items, and rolling to make them."""

    actions = (Invent, DrawUp)
    resolvers: ClassVar = {InventionData: InventionResolver, DesignTerms: DesignOfferResolver}

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer inventing to the owner of a player character who has the time."""
        has_a_skill = turn.table.rules.skills_for("inventing") or turn.table.rules.skills_for("building")
        if has_a_skill and turn.has_time and turn.is_owned and turn.actor.kind.in_the_party:
            yield Invent

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose making the catalog's first item, or posting a design for it."""
        for item in table.rules.gear[:1]:
            yield from (Invent(actor.id, Design(item)), DrawUp(actor.id, Design(item, ladder.FAIR)))

    def altered(self, table: Table, roll: Roll) -> None:
        """Note on an invention's card if the maker's workshop is not good enough for its difficulty."""
        if isinstance(roll.stake, InventionData) and roll.difficulty is not None:
            rolls.drop_notes(roll, NeedsAWorkshop)
            maker = table.character(roll.actor.character)
            own = timed_tasks.workspace(table, maker, "workshop", roll)
            if own < roll.difficulty and not maker.secret_sheet:
                rolls.note(table, roll, NeedsAWorkshop(roll.difficulty, own))
