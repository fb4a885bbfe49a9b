"""Vehicles: adding one, and who is aboard it.

How its helm rolls for it is in `engine.sides`.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from sidespeak_rules import limits
from sidespeak_rules.engine import attaching_followers, character_changes, people, turns
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.cards import sides
from sidespeak_rules.engine.stage import is_their_vehicle
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import followers, npcs
from sidespeak_rules.state.character import Allegiance, Character
from sidespeak_rules.state.sheet import Frame, Sheet
from sidespeak_rules.text import NotThere


class AlreadyAboard(Refused):
    character: Character
    vehicle: Character


class NotAboard(Refused):
    character: Character


class OneHelm(Refused):
    pass


class Boarded(Fact, story="happened"):
    characters: tuple[Character, ...]
    vehicle: Character
    helm: bool


class WentAshore(Fact):
    character: Character
    vehicle: Character


class LeftTheHelm(Fact):
    character: Character
    vehicle: Character


def checked(table: Table, frame: Frame) -> Frame:
    """Return a vehicle's frame, or refuse it if a number is out of range or its steering skill is unknown."""
    limits.within(frame.boxes, "number of boxes", 1, limits.BOXES)
    limits.within(frame.speed or 0, "speed", ladder.ABYSMAL, limits.RANK)
    limits.within(frame.quality, "quality of a vehicle", ladder.ABYSMAL, limits.RANK)
    if frame.steering is not None:
        sides.skill(table, frame.steering)
    return frame


def usual_side(owner: Character | None, helm: Character | None) -> Allegiance:
    """Return the side of a new vehicle that is given none: its owner's, or its helm's, or else the party's."""
    return next((one.side for one in (owner, helm) if one), "party")


class AddVehicle(Action):
    """Add a vehicle to the campaign.

    One with an owner is on their side, and counts against any stunt of theirs that gives a vehicle.
    """

    gm_only = True
    sheet: Sheet
    side: Allegiance = "party"
    owner: CharacterId | None = None
    helm: CharacterId | None = None
    hidden: bool = False
    offstage: bool = False

    def apply(self, table: Table) -> None:
        vehicle = Character(0, deepcopy(self.sheet), "vehicle", self.side, hidden=self.hidden)
        vehicle.sheet.frame = checked(table, self.sheet.frame or Frame())
        if self.offstage:
            vehicle.stage = "offstage"
        character_changes.enrol(table, vehicle)
        if self.owner is not None:
            attaching_followers.follow(table, vehicle, followers.require_leader(table, self.owner))
        npcs.introduce(table, vehicle, None)
        if self.helm is not None:
            Board(vehicle.id, (self.helm,), helm=True).apply(table)


class Board(Action):
    """Put characters aboard a vehicle, or have one take or leave its helm.

    This does not use up an action, and moves nobody to another zone.
    """

    vehicle: CharacterId
    boarding: tuple[CharacterId, ...]
    helm: bool = False

    def needs_everyone_in_scene(self) -> bool:
        return True

    def apply(self, table: Table) -> None:
        vehicle = people.known(table, self.vehicle, "vehicle")
        boarding = [people.person(people.mine(table, each)) for each in self.boarding]
        if not boarding:
            raise NotThere
        if self.helm and len(boarding) != 1:
            raise OneHelm
        moving = [one for one in boarding if (one.aboard, vehicle.helm == one.id) != (vehicle.id, self.helm)]
        if not moving:
            raise AlreadyAboard(boarding[0], vehicle)
        if self.helm:
            _take_helm(table, vehicle, moving[0])
            return
        _share_with_scene(table, vehicle, *moving)
        if len(boarding) == 1 and moving[0].id == vehicle.helm:
            vehicle.helm = None
            _tell(table, LeftTheHelm(moving[0], vehicle), vehicle, moving[0])
            return
        coming = [one for one in moving if one.aboard != vehicle.id]
        if not coming:
            raise AlreadyAboard(boarding[0], vehicle)
        for one in coming:
            _move_to(table, one, vehicle)
        _finish_boarding(table, vehicle, coming, helm=False)


def _take_helm(table: Table, vehicle: Character, character: Character) -> None:
    """Put a character at a vehicle's helm, and notify any other player whose character had it.

    Only the GM may do this if the vehicle, or whoever is at its helm, is on another side.
    """
    held_by = people.helm(table, vehicle)
    if {people.ready(character).side} != {vehicle.side, (held_by or vehicle).side}:
        table.require_gm("seize a helm")
    _share_with_scene(table, vehicle, character)
    _move_to(table, character, vehicle)
    vehicle.helm = character.id
    if held_by and held_by.player and not people.plays(table, held_by):
        table.news.call([people.answerer(table, held_by)], LeftTheHelm(held_by, vehicle))
    _finish_boarding(table, vehicle, [character], helm=True)


def _finish_boarding(table: Table, vehicle: Character, boarded: Sequence[Character], *, helm: bool) -> None:
    """Bring the vehicle into any conflict in the scene, and announce who has boarded it."""
    if table.peek_scene.conflict:
        turns.join_if_seen(table, vehicle)
    _tell(table, Boarded(tuple(boarded), vehicle, helm), vehicle, *boarded)


class GoAshore(Action):
    """Take a character off the vehicle that they are aboard."""

    character: CharacterId

    def apply(self, table: Table) -> None:
        one = people.mine(table, self.character)
        if not one.aboard:
            raise NotAboard(one)
        vehicle = table.character(one.aboard)
        _share_with_scene(table, vehicle, one)
        _move_to(table, one, None)
        _tell(table, WentAshore(one, vehicle), vehicle, one)


def _share_with_scene(table: Table, *concerned: Character) -> None:
    """Make this action known to the whole scene, unless it concerns someone hidden.

    The board shows who is aboard, so that cannot be kept private.
    """
    table.secrecy.scene_wide |= all(one.seen_by(table.peek_scene.room) for one in concerned)


def _tell(table: Table, news: Fact, *concerned: Character) -> None:
    """Announce news about a vehicle, to only the user and the GM if it concerns someone hidden."""
    if all(one.seen_by(table.secrecy.room) for one in concerned):
        table.news.tell(news, befell=[one.id for one in concerned])
    else:
        table.news.whisper(news, [] if table.is_gm else [table.user])


def _move_to(table: Table, character: Character, vehicle: Character | None) -> None:
    """Put a character aboard a vehicle, or ashore, giving up any helm that they had."""
    if character.aboard and (old := table.character(character.aboard)).helm == character.id:
        old.helm = None
    character.aboard = vehicle.id if vehicle else None


def _return_boarders(table: Table, going_on: Sequence[Character]) -> None:
    """Take the players' characters off the other side's vehicles as a scene ends, except vehicles in `going_on`.

    They go back to their own side's vehicle, if the scene has only one that is not taken out.
    """
    for vehicle in (one for one in people.cast(table) if one.kind.has_crew and one not in going_on):
        crew = people.crew(table, vehicle)
        boarders = [one for one in crew if one.player and not is_their_vehicle(table, vehicle, one)]
        if not boarders:
            continue
        home = _only_vehicle_of(table, boarders[0].side)
        for one in boarders:
            _move_to(table, one, home)
            if not home:
                _tell(table, WentAshore(one, vehicle), vehicle, one)
        if home:
            _tell(table, Boarded(tuple(boarders), home, helm=False), home, *boarders)


def _only_vehicle_of(table: Table, side: Allegiance) -> Character | None:
    """Return a side's vehicle, if the scene has exactly one that can be seen and is not taken out."""
    theirs = [one for one in people.cast(table) if one.kind.has_crew and one.side == side]
    usable = [one for one in theirs if not one.out and one.seen_by(table.secrecy.room)]
    return usable[0] if len(usable) == 1 else None


class Vehicles(Topic):
    actions = (AddVehicle, Board, GoAshore)

    def turn_actions(self, turn: Turn) -> Iterator[type[Action]]:
        """Offer boarding if a vehicle is in the scene, and leaving to someone who is aboard."""
        if not turn.actor.out and any(one.kind.has_crew for one in turn.company):
            yield from (Board, GoAshore) if turn.actor.aboard else (Board,)

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose boarding each vehicle or taking its helm, and going ashore if already aboard."""
        for vehicle in (one for one in people.listed(table) if one.kind.has_crew):
            yield from (Board(vehicle.id, (actor.id,), helm) for helm in (False, True))
        if actor.aboard:
            yield GoAshore(actor.id)

    def before_scene_ends(self, table: Table, going_on: Sequence[Character]) -> None:
        """Take the players' characters off the other side's vehicles, except those that go on."""
        _return_boarders(table, going_on)

    def forget(self, table: Table, character: Character) -> None:
        """Take a character off their vehicle, or if it is a vehicle, put everyone aboard it ashore."""
        _move_to(table, character, None)
        for one in table.docs.every(Character) if character.kind.has_crew else ():
            if one.aboard == character.id:
                one.aboard = None
