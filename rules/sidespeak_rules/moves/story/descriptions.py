"""Descriptions: a line about what a roll looked like.

It is a passage beside the roll, and the roll itself never changes, so the card's buttons and undo are unaffected.
"""

from collections.abc import Iterator

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CardId, Words
from sidespeak_rules.engine.secrets.secrecy import Overheard
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves.story import summaries
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.passage import Passage, description_id
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.text import clean_if_any, tidy


class NotYourRoll(Refused):
    roll: Roll


class Described(Fact):
    roll: Roll
    removed: bool = False


def text_of(table: Table, roll: int) -> str:
    """Return a roll's description, or nothing."""
    passage = table.docs.peek_as(Passage, description_id(roll))
    return passage.text if passage else ""


def may_describe(table: Table, roll: Roll) -> bool:
    """Say whether the user plays whoever made a roll, or is the GM."""
    actor = table.docs.peek_as(Character, roll.actor.character)
    return people.controls(table, actor) if actor else table.is_gm


def describable(table: Table, key: int) -> Roll:
    """Return a roll that is in play, or refuse if the user may not describe it."""
    roll = table.card(Roll, key)
    if not may_describe(table, roll):
        raise NotYourRoll(roll)
    return roll


def write(table: Table, roll: Roll, text: str) -> None:
    """Give a roll a description, for those who can see its card. An empty text removes it."""
    actor = table.docs.peek_as(Character, roll.actor.character)
    passage = table.docs.add(
        Passage(
            id=description_id(roll.id),
            audience=roll.audience,
            venue=roll.venue,
            scene=roll.scene,
            kind="description",
            text=text,
            author=table.user,
            speaker=roll.actor.character,
            name=roll.actor.name,
            unseen=bool(actor and not actor.seen_by(roll.room)),
        )
    )
    summaries.tell_of(table, passage, Described(roll, removed=not text))
    if not text:
        table.docs.drop(passage)


class Describe(Action):
    """Add a line of description to a roll's card, change it, or remove it with an empty text."""

    card: CardId
    text: Words = ""

    def apply(self, table: Table) -> None:
        roll = describable(table, self.card)
        text = clean_if_any(tidy(self.text), "description", limits.DESCRIPTION)
        if text == text_of(table, roll.id):
            raise summaries.SameWords(empty=not text)
        if text and table.private_thread and roll.audience is None and not table.secrecy.openly:
            raise Overheard("description")
        table.secrecy.openly &= roll.audience is None
        write(table, roll, text)
        table.record.nature = "words"


class Descriptions(Topic):
    actions = (Describe,)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose describing the latest roll that the user may."""
        theirs = [each for each in table.docs.every(Roll) if table.secrecy.sees(each) and may_describe(table, each)]
        return (Describe(roll.id) for roll in theirs[-1:])
