"""Scenes: starting and ending them, and the aspects and zones that the GM puts in them."""

from collections.abc import Iterator
from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.engine import aspects, contests, offers, people, waiting
from sidespeak_rules.engine.action import Action, CharacterId, Words
from sidespeak_rules.engine.aspects import Aspect, AspectId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths.zones import Zone
from sidespeak_rules.moves import conflicts, movement, recovery
from sidespeak_rules.state.aspects import Placed
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.request import Request
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import Key, NotThere, among, clean, key


class CardsAreOpen(Refused):
    numbers: tuple[int, ...]
    ending: "EndScene"  # what would end the scene in spite of them
    starting: bool


class ZoneOrCharacter(Refused):
    pass


class AlreadyAnAspect(Refused):
    of: Character | None


class ZoneExists(Refused):
    name: str


class BorderNeedsTwoZones(Refused):
    zone: str


class SceneBegan(Fact):
    name: str
    aspects: tuple[str, ...]


class SceneEnded(Fact):
    name: str


class GoneFromScene(Fact):
    aspects: tuple[str, ...]
    enchanted: tuple[str, ...]


class SceneAspectFact(Fact):
    aspect: Aspect
    bearer: Character | None


class AspectSet(SceneAspectFact):
    new: bool
    hidden: bool


class AspectCameToLight(SceneAspectFact):
    pass


class AspectRemoved(SceneAspectFact):
    pass


class ZoneLaid(Fact):
    name: str
    neighbour: str | None
    border: int


def _open_cards(table: Table) -> tuple[int, ...]:
    return tuple(wait.card.number for wait in waiting.waits(table) if not isinstance(wait.card, Request))


class StartScene(Action):
    """Starting a scene ends a named one; play that had no name simply gains one."""

    gm_only = True
    name: Words = ""
    aspects: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    zones: tuple[tuple[str, int], ...] = ()  # in a line, each with its border to the one before

    def apply(self, table: Table) -> None:
        table.show_everyone("scene")
        if table.scene.name:
            if still_open := _open_cards(table):
                raise CardsAreOpen(still_open, EndScene(despite=table.number), starting=True)
            EndScene().apply(table)
        scene = table.scene
        scene.name = clean(self.name, "scene's name", limits.ASPECT)
        previous = None
        for name, border in self.zones:
            previous = _lay_out(table, name, previous, border)
        for name in self.aspects:
            aspects.place(table, scene, clean(name, "aspect", limits.ASPECT), fragile=False)
        table.tell(SceneBegan(scene.name, tuple(each.name for each in scene.aspects.placed if each.known_to is None)))
        for name in self.hidden:
            SetAspect(name, hidden=True).apply(table)


class EndScene(Action):
    """Stress, the least consequences, being taken out and temporary aspects all end with the scene."""

    gm_only = public = True
    keep_stress: bool = False
    keep_mild: bool = False
    despite: int | None = None  # the moment, as `Table.number`, at which the GM agreed to drop what is open

    def apply(self, table: Table) -> None:
        if self.despite not in (None, table.number):
            raise NotThere
        if self.despite is None and (still_open := _open_cards(table)):
            raise CardsAreOpen(still_open, replace(self, despite=table.number), starting=False)
        for contest in table.docs.every(Contest):
            contests.close(table, contest)
        for offer in table.docs.every(Offer):
            offers.lapse(table, offer)
        old = table.scene
        table.tell(SceneEnded(old.name))
        if old.conflict:
            conflicts.EndConflict().apply(table)
        for character in table.docs.every(Character):
            self._wind_down(table, character)
        enchanted = tuple(spell.place for spell in old.spells if spell.place and spell.known_to is None)
        gone = GoneFromScene(tuple(old.aspects.end_scene()), enchanted)
        if gone.aspects or gone.enchanted:
            table.tell(gone)
        table.docs.add(Scene(old.id, aspects=old.aspects, alarms=old.alarms))

    def _wind_down(self, table: Table, character: Character) -> None:
        was_out, character.wounds.taken_out = character.wounds.taken_out, False
        healed = recovery.heal(character, severities=0 if self.keep_mild else 1, boxes=not self.keep_stress)
        healed = replace(healed, was_out=was_out, aspects=tuple(character.aspects.end_scene()))
        if healed.was_out or healed.stress or healed.consequences or healed.aspects:
            table.tell_of(character, healed, secret=not character.wounds_known)
        for topic in table.topics:
            topic.scene_ends(table, character)
        if character.stage == "engaged":
            character.stage = "offstage" if character.player is None else "ready"


def _tell_of_aspect(table: Table, fact: SceneAspectFact) -> None:
    if fact.aspect.seen_by(table.room):
        table.tell(fact)
    else:
        table.whisper(fact)


class SetAspect(Action):
    """Put an aspect on the scene, a zone or a character, or make one that is there fragile or sticky."""

    gm_only = True
    name: Words = ""
    character: CharacterId | None = None
    zone: Key | None = None
    hidden: bool = False
    fragile: bool | None = None

    def apply(self, table: Table) -> None:
        character, name = people.known_if_any(table, self.character), clean(self.name, "aspect", limits.ASPECT)
        bearer = character or table.scene
        if character and self.zone is not None:
            raise ZoneOrCharacter
        existing = aspects.named(bearer, name)
        placed = existing.placed if existing else Placed(name=name, known_to=[] if self.hidden else table.audience)
        if not placed:
            raise AlreadyAnAspect(character)
        if not existing:
            aspects.add(bearer, placed)
        elif placed.known_to and not self.hidden and self.fragile is None:
            aspects.uncover(table, existing)  # it was made in a private thread, and is now made here too
        if self.fragile is not None:
            placed.fragile = self.fragile
        if self.zone is not None:
            placed.zone = movement.zone(table, self.zone).name
        aspect = aspects.pick(table, aspects.aspect_id(bearer.id, name), aspects.on(bearer))
        _tell_of_aspect(table, AspectSet(aspect, character, not existing, not table.room.knows(aspect.known_to)))


def revealable(table: Table) -> list[Aspect]:
    """Return what the GM could bring to light here: not yet known, and on nobody unseen."""
    unknown = [one for one in aspects.within_reach(table) if not one.seen_by(table.room)]
    return [one for one in unknown if not one.character or one.character.seen_by(table.room)]


def temporary(table: Table) -> list[Aspect]:
    return [one for one in aspects.within_reach(table) if one.placed]


class RevealAspect(Action):
    gm_only = True
    aspect: AspectId

    def apply(self, table: Table) -> None:
        found = aspects.pick(table, self.aspect, revealable(table))
        aspects.uncover(table, found)
        table.tell(AspectCameToLight(found, found.character))


class RemoveAspect(Action):
    gm_only = True
    aspect: AspectId

    def apply(self, table: Table) -> None:
        found = aspects.pick(table, self.aspect, temporary(table))
        found.bearer.aspects.remove(found.name)
        _tell_of_aspect(table, AspectRemoved(found, found.character))


class LayZone(Action):
    """Add a zone, by default after the last; or set the border between two; and perhaps put an aspect on it."""

    gm_only = True
    name: Words = ""
    joins: Key | None = None
    border: int = 0
    aspect: str | None = None

    def apply(self, table: Table) -> None:
        zones = table.scene.zones
        neighbour = None if self.joins is None else movement.zone(table, self.joins)
        new = not among(self.name, (each.name for each in zones))
        if not new and not neighbour and (self.border or self.aspect is None):
            raise ZoneExists(self.name)
        if new and not neighbour and zones:
            neighbour = zones[-1]
        if new or neighbour:
            table.show_everyone("zones")
            laid = _lay_out(table, self.name, neighbour, self.border)
            table.tell(ZoneLaid(laid.name, neighbour.name if neighbour else None, self.border))
        if self.aspect is not None:
            SetAspect(self.aspect, zone=key(self.name)).apply(table)


def _lay_out(table: Table, name: str, neighbour: Zone | None, border: int) -> Zone:
    zones, name = table.scene.zones, clean(name, "zone's name", limits.NAME)
    laid = next((each for each in zones if among(name, [each.name])), None)
    if not laid:
        limits.room_for(len(zones), "zones in a scene", limits.ZONES)
        zones.append(laid := Zone(name))
    if laid is neighbour or (border and not neighbour):
        raise BorderNeedsTwoZones(laid.name)
    if neighbour:
        laid.borders[neighbour.name] = neighbour.borders[laid.name] = limits.within(border, "border", 0, limits.RANK)
    return laid


class Scenes(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        if not table.is_gm:
            return
        yield from (StartScene(), EndScene(despite=table.number), SetAspect(), SetAspect(hidden=True), LayZone())
        yield from (SetAspect(character=one.id) for one in people.present(table))
        yield from (RevealAspect(aspect.id) for aspect in revealable(table))
        yield from (RemoveAspect(aspect.id) for aspect in temporary(table))
