"""The GM's cast: adding, revealing and removing NPCs."""

from collections.abc import Iterator
from copy import deepcopy

from sidespeak_rules import limits
from sidespeak_rules.engine import aspects, contests, offers, people, stakes, turns, waiting
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.aspects import Aspect, AspectId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Allegiance, Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.sheet import Sheet


class NotHidden(Refused):
    npc: Character


class OnOpenCards(Refused):
    npc: Character
    cards: int


class CardIsOpen(Refused):
    character: Character
    contest: Contest


class Introduced(Fact):
    character: Character
    leader: Character | None
    on_purpose_hidden: bool


class Revealed(Fact):
    npc: Character
    company: tuple[Character, ...]


class NpcAspectRevealed(Fact):
    npc: Character
    aspect: Aspect


class Removed(Fact):
    npc: Character


class AddNpc(Action):
    gm_only = True
    sheet: Sheet
    fate_points: int | None = None  # by default their refresh
    hidden: bool = False
    side: Allegiance = "opposition"

    def apply(self, table: Table) -> None:
        points = table.rules.refresh(self.sheet) if self.fate_points is None else self.fate_points
        npc = Character(0, deepcopy(self.sheet), "npc", self.side, hidden=self.hidden)
        npc.fate_points = limits.within(points, "fate points", 0, limits.POINTS)
        introduce(table, people.enrol(table, npc), None)


def introduce(table: Table, character: Character, leader: Character | None) -> None:
    table.tell_of(character, Introduced(character, leader, not character.seen_by(table.room)))
    if table.scene.conflict and not character.hidden:
        turns.join(table, character)


class Reveal(Action):
    """Show a hidden NPC, or one of an NPC's aspects. In a private thread, to those involved there."""

    gm_only = True
    npc: CharacterId
    aspect: AspectId | None = None

    def apply(self, table: Table) -> None:
        npc, room = people.known(table, self.npc, "npc", "minions", "companion"), table.room
        found = None if self.aspect is None else aspects.pick(table, self.aspect, aspects.unknown_to(room, npc))
        if npc.seen_by(room) and not found:
            raise NotHidden(npc)
        if not npc.seen_by(room):
            table.tell(Revealed(npc, tuple(people.reveal(table, npc)[1:])))
            if table.scene.conflict and not npc.hidden:
                turns.join(table, npc)
        if found:
            aspects.uncover(table, found)
            table.tell(NpcAspectRevealed(npc, found))


class RemoveNpc(Action):
    """Take someone out of the campaign, with their companions. If open cards would go, the GM must be sure."""

    gm_only = True
    npc: CharacterId
    sure: bool = False

    def apply(self, table: Table) -> None:
        npc = people.known(table, self.npc, "npc", "minions", "companion")
        table.openly |= not npc.hidden
        cards = [wait.card for wait in waiting.waits(table) if isinstance(wait.card, Contest)]
        if not self.sure and (theirs := [card for card in cards if npc.id in card.parties]):
            raise OnOpenCards(npc, len(theirs))
        leaving = [*people.followers(table, npc, "companion"), npc]
        for one in leaving:
            withdraw(table, one)
        table.tell_of(npc, Removed(npc))
        # Taking one back could bring back the tags of someone who has gone.
        for contest in [each for each in table.docs.every(Contest) if each.verdict]:
            contests.close(table, contest)
        for one in leaving:
            _erase(table, one)
        table.nature = "removal"


def withdraw(table: Table, character: Character) -> None:
    """Drop every card that is about a character who is leaving play. Only the GM can drop one that still waits."""
    for card in contests.of(table, character):
        if not table.is_gm and not card.verdict and stakes.of(table, card).waits:
            raise CardIsOpen(character, card)
        contests.close(table, card)
    for offer in table.docs.every(Offer):
        if character.id in offer.parties:
            offers.lapse(table, offer)
    turns.leave(table, character)


def _erase(table: Table, character: Character) -> None:
    people.follow(table, character, None)
    for follower in list(map(table.character, character.followers)):
        people.detach(table, follower)
        people.follow(table, follower, None)
    for topic in table.topics:
        topic.forget(table, character)
    people.note_departure(table, character)
    table.docs.drop(character)


class Npcs(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        for npc in (one for one in people.present(table) if one.role != "player" and table.is_gm):
            yield Reveal(npc.id)
            yield RemoveNpc(npc.id, sure=True)
            yield from (Reveal(npc.id, aspect.id) for aspect in aspects.unknown_to(table.room, npc))
