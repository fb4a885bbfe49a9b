"""Magic: preparing pieces of art, casting with them, and ending spells."""

from collections.abc import Iterator
from typing import ClassVar

from sidespeak_rules import limits
from sidespeak_rules.engine import fate_points, people
from sidespeak_rules.engine.action import Action, CardId, CharacterId, Words
from sidespeak_rules.engine.cards import ranks, resolvers, rolls, sides
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.engine.cards.sides import NONE, Extras, NoSuchSkill
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import ladder, spell_formulas
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.state.aspects import Spell
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Result, Roll, Side
from sidespeak_rules.state.roll_data import SpellData
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import Key, clean, key, keyed

PLACE_DIFFICULTY = ladder.FAIR
_LENGTHS_OFFERED = 20


class NotAMagus(Refused):
    character: Character


class SpellNeedsASkill(Refused):
    pass


class NoTradeForAPlace(Refused):
    pass


class NoPiece(Refused):
    magus: Character


class NotInAConflict(Refused):
    pass


class NoFreePreparation(Refused):
    magus: Character
    can_pay: bool


class CastersChoice(Refused):
    caster: Character


class LastsAtMost(Refused):
    result: int
    rolls: int


class NoSpellOfYours(Refused):
    on: Character | str


class PieceUsed(Fact):
    magus: Character
    piece: str


class CastUnprepared(Fact):
    magus: Character


class Prepared(Fact):
    magus: Character
    piece: str
    paid: bool


class DurationSet(Fact):
    caster: Character
    rolls: int


class SpellLanded(Fact):
    roll: Roll


class SpentBeforeTakeBack(Fact):
    """A spell was taken back by someone who did not know that a secret roll had used it."""

    roll: Roll
    target: Character


class Dispelled(Fact):
    on: Character | str


def _magus(table: Table, actor: int) -> Character:
    """Return the user's character with this id, or refuse if they are not a magus or cannot act."""
    character = people.mine(table, actor)
    if not character.sheet.magus:
        raise NotAMagus(character)
    return people.ready(character)


def choose_duration(table: Table, roll: Roll, lasting: int) -> "SetDuration":
    """Return the action that sets how long a spell lasts. It also settles the spell, unless someone else must."""
    resolver = resolvers.for_roll(table, roll)
    return SetDuration(
        roll.id, lasting, settle=resolver.settler is resolver.actor or people.plays(table, resolver.settler)
    )


def has_means_to_cast(magus: Character) -> bool:
    """Say whether a magus has a piece prepared, or needs none."""
    return bool(magus.pieces or magus.sheet.somatic)


def can_prepare_for_free(table: Table, magus: Character) -> bool:
    """Say whether a magus has a free preparation left, and the scene has no conflict."""
    return not table.scene.conflict and bool(table.rules.preparations_left(magus))


def enchantable(table: Table, owner: Character | None) -> list[Gear]:
    """List a character's items that the user can cast a spell on.

    Those are the ones that the user knows of, and that a card posted here may name.
    """
    if not owner:
        return []
    gear = owner.as_seen_by(table.secrecy.room).sheet.gear
    return [item for item in gear if table.is_gm or not owner.secret_sheet or item.name in owner.shown.gear]


class Cast(Action):
    """Roll to cast a spell on a character, on one of their items, or on a place.

    A character resists the spell. With no `target`, it is cast on `place` against a fixed difficulty.
    """

    actor: CharacterId
    target: CharacterId | None = None
    skill: str | None = None  # the skill that the spell affects
    place: Words = ""
    hinder: bool = False
    rolls: int = 1
    using: str | None = None
    piece: Key | None = None  # by default the oldest
    extras: Extras = NONE
    item: Key | None = None

    def apply(self, table: Table) -> None:
        caster, subject = _magus(table, self.actor), people.known_if_any(table, self.target)
        casting = table.rules.skills_for("casting")
        item = None if self.item is None else keyed(self.item, enchantable(table, subject), lambda each: each.name)
        skill = self._affected(table, item) if subject else self.skill
        if not subject and self.rolls != 1:
            raise NoTradeForAPlace
        if self.using is not None and self.using not in casting:
            raise NoSuchSkill(self.using)
        stake = SpellData(
            hinder=self.hinder,
            skill=skill and sides.skill(table, skill),
            item=item.name if item else None,
            place=None if subject else clean(self.place, "place", limits.ASPECT),
            rolls=limits.within(self.rolls, "number of rolls", 1, limits.RANK),
        )
        side = sides.side_for(table, caster, self.using or max(casting, key=caster.rank), self.extras)
        roll = Roll(stake=stake, actor=side)
        rolls.note(table, roll, self._pay(table, caster))
        if subject:
            resisting = sides.usual_if_any(table, people.person(subject), "resist-magic")
            roll.defence = Side(subject.id, table.secrecy.name(subject), resisting)
        else:
            roll.difficulty = PLACE_DIFFICULTY
        rolls.make(table, roll, extras=self.extras)

    def _affected(self, table: Table, item: Gear | None) -> str | None:
        """Return the skill that the spell affects, or refuse if one must be named.

        A weapon or armor needs no skill named, since each roll knows whether it is in use.
        """
        if self.skill is not None or (item and ranks.is_for_fighting(table, item)):
            return self.skill
        if item and len(set(item.skills)) == 1:
            return item.skills[0]
        raise SpellNeedsASkill

    def _pay(self, table: Table, caster: Character) -> Fact:
        """Pay for the spell with a prepared piece, or with a fate point if a somatic magus has none."""
        if self.piece is not None or caster.pieces:
            used = caster.pieces[0] if self.piece is None else keyed(self.piece, caster.pieces, str)
            caster.pieces.remove(used)
            return PieceUsed(caster, used)
        if not caster.sheet.somatic:
            raise NoPiece(caster)
        fate_points.spend(table, caster, 1, CastUnprepared(caster))
        return CastUnprepared(caster)


class SpellResolver(Resolver[SpellData]):
    """Resolves a roll to cast a spell, which puts the spell on its target if it has any shifts."""

    @property
    def waits(self) -> bool:
        """Say whether the spell has any shifts, and so takes effect."""
        return self.roll.shifts > 0

    @property
    def result(self) -> Result:
        """The result "magic" if the spell has any shifts, or else a failure."""
        return "magic" if self.waits else "failure"

    @property
    def victim(self) -> Character | None:
        """The character who defends against a hindering spell, or None for any other spell."""
        return self.defender if self.data.hinder and self.roll.defence else None

    @property
    def rolls(self) -> int:
        """How many rolls the spell lasts: the number asked for, or the shifts if they are fewer."""
        return min(self.data.rolls, self.roll.shifts)

    def size(self, lasting: int) -> int:
        """Return the spell's bonus, or its penalty as a negative number, if it lasts for this many rolls."""
        size = spell_formulas.size(self.roll.shifts, lasting)
        return -size if self.data.hinder else size

    def choices(self) -> list[Action] | None:
        """List the durations to choose from, or return None for a spell on a place."""
        if self.data.place:
            return None
        card = self.roll.id
        others = [each for each in range(1, min(self.roll.shifts, _LENGTHS_OFFERED) + 1) if each != self.rolls]
        if self.settler is self.actor:
            return [SetDuration(card, each, settle=True) for each in (self.rolls, *others)]
        return [Accept(card), *(SetDuration(card, each) for each in others)]

    def land(self) -> Fact:
        """Put the spell on its target or its place, less any rolls of it that have already been spent."""
        bearer = self.table.scene if self.data.place else self.defender
        limits.room_for(sum(1 for each in bearer.spells if each.rolls_left != 0), "spells in one place", limits.SPELLS)
        spell = Spell(
            card=self.roll.id,
            caster=self.actor.id,
            size=self.size(self.rolls),
            skill=self.data.skill,
            known_to=self.table.secrecy.audience,
            rolls=None if self.data.place else self.rolls,
            place=self.data.place,
            item=self.data.item,
        )
        for card, known_to in list(self.data.spent_unseen.items())[: self.rolls]:
            spell.spend(card, known_to)
        bearer.spells.append(spell)
        return SpellLanded(self.roll)

    def before_take_back(self) -> None:
        """Set aside the secret rolls that the user does not know of, since a refusal would give them away.

        Those rolls stand, and count against the spell if it is accepted again.
        """
        table, set_aside = self.table, self.data.spent_unseen
        spells = [] if self.data.place else self.defender.spells
        spell = next((each for each in spells if each.card == self.roll.id), None)
        if not spell:
            return
        unknown = [card for card, known_to in spell.unseen.items() if not table.viewer.knows(known_to)]
        if new := [card for card in unknown if card not in set_aside]:
            for card in new:
                set_aside[card] = spell.give_back(card) or []
            table.news.call([table.campaign.gm], SpentBeforeTakeBack(self.roll, self.defender), private=True)


class SetDuration(Action):
    """Set how many rolls a spell lasts, trading its size for duration one for one."""

    card: CardId
    rolls: int
    settle: bool = False  # also accept the spell

    def apply(self, table: Table) -> None:
        roll = rolls.still_open(table, self.card)
        resolver = resolvers.for_roll(table, roll)
        if not isinstance(resolver, SpellResolver) or resolver.data.place:
            raise NoTradeForAPlace
        if not people.controls(table, resolver.actor):
            raise CastersChoice(resolver.actor)
        if not 1 <= self.rolls <= roll.shifts:
            raise LastsAtMost(roll.shifts, self.rolls)
        resolver.data.rolls = self.rolls
        if self.settle:
            Accept(self.card).apply(table)
        else:
            rolls.changed(table, roll, DurationSet(resolver.actor, self.rolls))


class Prepare(Action):
    """Prepare a piece of art to cast a spell with later.

    A physical magus may pay a fate point for a piece beyond the free ones.
    """

    actor: CharacterId
    piece: Words = ""
    pay: bool = False

    def apply(self, table: Table) -> None:
        magus, name = _magus(table, self.actor), clean(self.piece, "piece", limits.ASPECT)
        if table.scene.conflict:
            raise NotInAConflict
        limits.room_for(len(magus.pieces), "prepared pieces", limits.PIECES)
        news = Prepared(magus, name, paid=not table.rules.preparations_left(magus))
        if not news.paid:
            magus.prepared += 1
        elif magus.sheet.somatic or not self.pay:
            raise NoFreePreparation(magus, can_pay=not magus.sheet.somatic)
        else:
            fate_points.spend(table, magus, 1, news)
        magus.pieces.append(name)
        table.news.tell_of(magus, news, secret=True)


def renew(magus: Character) -> None:
    """Restore a magus's free preparations, less one for each piece that they still hold."""
    magus.prepared = len(magus.pieces)


class SpellFaded(Fact):
    place: str


class PreparationsRenewed(Fact):
    magus: Character


class Dispel(Action):
    """End the user's spells on a character or a place, or everyone's spells if the user is the GM."""

    target: CharacterId | None = None
    place: Key | None = None

    def apply(self, table: Table) -> None:
        subject = people.known_if_any(table, self.target)
        bearer = subject or table.scene
        on: Character | str
        if subject:
            on, found = subject, [spell for spell in subject.spells if spell.as_seen_by(table.secrecy.room).rolls_left]
        else:
            on = keyed(self.place, enchanted_places(table), str)
            found = [spell for spell in bearer.spells if spell.place == on]
        ended = [spell for spell in found if table.is_gm or _cast_by_user(table, spell)]
        if not ended:
            raise NoSpellOfYours(on)
        bearer.spells = [spell for spell in bearer.spells if spell not in ended]
        table.news.tell_those(min((spell.known_to for spell in ended), key=table.secrecy.room.knows), Dispelled(on))


def enchanted_places(table: Table) -> list[str]:
    """Name the places in the scene that have a spell on them that the user knows of."""
    return [spell.place for spell in table.scene.spells if spell.place and table.viewer.knows(spell.known_to)]


def _cast_by_user(table: Table, spell: Spell) -> bool:
    caster = table.docs.find(Character, spell.caster)
    return caster is not None and people.plays(table, caster)


def spells_of(turn: Turn) -> list[str]:
    """Name the characters and places in the scene that are known to have one of the actor's spells on them."""
    found = [(one.name, spell) for one in turn.company for spell in one.spells if spell.rolls_left]
    found += [(spell.place, spell) for spell in turn.table.scene.spells if spell.place]
    return list(
        {name: 0 for name, spell in found if spell.caster == turn.actor.id and turn.viewer.knows(spell.known_to)}
    )


class Spells(Topic):
    """Spells that have been cast, which run their course even if the campaign changes to rules with no magic."""

    actions = (SetDuration, Dispel)
    resolvers: ClassVar = {SpellData: SpellResolver}

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer ending a spell to whoever cast it."""
        if spells_of(turn):
            yield Dispel

    def options(self, table: Table) -> Iterator[Action]:
        """Propose dispelling the spells on each character who is present, and on each place."""
        yield from (Dispel(one.id) for one in people.present(table) if one.spells)
        yield from (Dispel(place=key(place)) for place in enchanted_places(table))

    def session_begins(self, table: Table, character: Character) -> None:
        """Restore a magus's free preparations."""
        renew(character)

    def party_rests(self, table: Table) -> None:
        """End the spells on places. Each lasts only for the task at hand, and no task goes on through a rest."""
        for spell in table.scene.spells:
            if spell.place and table.secrecy.room.knows(spell.known_to):
                table.news.tell(SpellFaded(spell.place))
        table.scene.spells = []

    def scene_ends(self, table: Table, character: Character) -> None:
        """Remove a character's spells that have no rolls left."""
        character.spells = [spell for spell in character.spells if spell.rolls_left]


class Magic(Topic):
    """Casting and preparing spells."""

    feature = "magic"
    actions = (Cast, Prepare)

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer casting to a magus who still has their action."""
        if turn.has_action and turn.sheet.magus:
            yield Cast

    def sleeps(self, table: Table, character: Character) -> None:
        """Restore a magus's free preparations, and say so in private."""
        if character.sheet.magus:
            renew(character)
            if table.rules.preparations_left(character):
                table.news.tell_of(character, PreparationsRenewed(character), secret=True)

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose preparing a piece, and casting on a place and on each character present.

        A spell is proposed on the skill that its target last attacked with, or else on the ruleset's first attack
        skill.
        """
        if not actor.sheet.magus:
            return
        yield Prepare(actor.id, pay=not table.rules.preparations_left(actor))
        yield Cast(actor.id)
        for target in people.present(table):
            skill = target.last_skill or table.rules.first_attack
            yield Cast(actor.id, target.id, skill, hinder=target.side != actor.side)
            for item in enchantable(table, target)[:1]:
                yield Cast(actor.id, target.id, hinder=target.side != actor.side, item=key(item.name))


class WildTalents(Topic):
    """Inborn powers. Each is an aspect, so they need no actions of their own."""

    feature = "wild-talents"
