"""The commands for vehicles."""

from dataclasses import replace
from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.features.vehicles import taps as vehicle_taps
from sidespeak.formats.characters import sheets, vehicle_parts
from sidespeak.formats.typed import gear_and_stunts, lists
from sidespeak.formats.typed.names import match
from sidespeak.formats.typed.plain_data import Reader
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import NO_EXTRAS, Lookup, TypedExtras
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import As, Damage, Leader, OwnSkill, Rung, Skill, VehicleName, Who
from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.extras.repairs import Repair
from sidespeak_rules.extras.vehicles import AddVehicle, Board, GoAshore, usual_side
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.state.character import Allegiance, Character
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import UNSORTED, Frame, Sheet
from sidespeak_rules.text import among, tidy

vehicle = group("vehicle", "Ships and other vehicles")


@slash("add", vehicle)
def add(
    lookup: Lookup,
    name: Annotated[str, "Its name"],
    boxes: Annotated[int | None, "The boxes of its hull; by default 3"] = None,
    speed: Annotated[Rung | None, "Its speed, as a rung"] = None,
    quality: Annotated[Rung | None, "What repairs are rolled against; by default Fair"] = None,
    aspects: Annotated[str | None, "Split by ;"] = None,
    gear: Annotated[str | None, "Its weapons and improvements, split by commas, like Plating (ignores grazes)"] = None,
    side: Annotated[Allegiance | None, "By default its owner's or its helm's, or else the party's"] = None,
    helm: Annotated[Who | None, "Who has the helm"] = None,
    owner: Annotated[Leader | None, "Whose it is, for a stunt that gives a vehicle"] = None,
    steering: Annotated[Skill | None, "The skill that steers it, where the rules have several"] = None,
    hidden: bool = False,
    offstage: bool = False,
) -> AddVehicle:
    """GM: add a ship, or any other vehicle."""
    reader, rules, owned_by = Reader(), lookup.table.rules, lookup.character_if_any(owner)
    if owned_by and side not in (None, owned_by.side):
        raise Explained(
            f"A vehicle is on its owner's side, and {owned_by.name} is on the {owned_by.side}'s. Leave side out."
        )
    if helm and offstage:
        raise Explained("Nobody can take the helm of a vehicle that is off stage. Leave helm or offstage out.")
    side = side or usual_side(owned_by, lookup.character_if_any(helm))
    lookup.secret_unless(side == "party" and not (hidden or offstage))
    name, items = _with_improvements(rules, name, gear or "")
    given = {"name": name, "aspects": {UNSORTED: reader.option(aspects or "", "aspect")}, "gear": items}
    sheet = sheets.sheet(reader, rules, given, Sheet(""))
    build = {"boxes": boxes, "speed": speed, "quality": quality, "steering": steering}
    sheet.frame = vehicle_parts.changed_frame(reader, rules, build, Frame())
    reader.finish("No vehicle was added, because of these:")
    return AddVehicle(sheet, side, owned_by.id if owned_by else None, lookup.id_if_any(helm), hidden, offstage)


def _with_improvements(rules: Ruleset, name: str, gear: str) -> tuple[str, list[str]]:
    """Return a vehicle's name and its items, with its built-in effects gathered into one item.

    Those effects may be typed in brackets after its name, or loose among its gear. The item has the vehicle's name.
    """
    own, typed = [], tidy(gear)
    bare, bracket, inside = tidy(name).removesuffix(")").rpartition("(")
    if bracket and bare and gear_and_stunts.has_traits(rules, inside):
        name, own = bare.strip(), [inside]
    items = lists.split(typed[1:-1] if typed.startswith("(") and typed.endswith(")") else gear, ",")
    loose = [
        each for each in items if "(" not in each and not rules.item(each) and gear_and_stunts.is_an_effect(rules, each)
    ]
    built_in = [f"{name} ({', '.join([*own, *loose])})"] if own or loose else []
    return name, [*built_in, *(each for each in items if each not in loose)]


@slash("set", vehicle)
def set_(
    lookup: Lookup,
    name: Annotated[VehicleName, "Which vehicle"],
    boxes: Annotated[int | None, "The boxes of its hull"] = None,
    speed: Annotated[Rung | None, "Its speed, or none"] = None,
    quality: Annotated[Rung | None, "What repairs are rolled against"] = None,
    steering: Annotated[Skill | None, "The skill that steers it, or none"] = None,
) -> Correct:
    """GM: correct a vehicle. Its gear, aspects, side and damage are /character set."""
    reader, subject = Reader(), _find_vehicle(lookup, name)
    lookup.secret_unless(not subject.secret_sheet)
    build = {"boxes": boxes, "speed": speed, "quality": quality, "steering": steering}
    frame = vehicle_parts.changed_frame(reader, lookup.table.rules, build, subject.sheet.frame or Frame())
    reader.finish("Nothing was changed, because of these:")
    return Correct(subject.id, replace(subject, sheet=replace(subject.sheet, frame=frame)))


@slash("board", vehicle)
def board(
    lookup: Lookup,
    name: Annotated[VehicleName, "Which vehicle"],
    helm: Annotated[bool | None, "Take the helm; or with False, give it up"] = None,
    as_: As | None = None,
    who_: Annotated[Who | None, "Several at once, split by ; or the party"] = None,
) -> Board:
    """Go aboard a vehicle, or take its helm."""
    if who_ and as_:
        raise Explained("Say who goes aboard with as or with who, not both.")
    subject = _find_vehicle(lookup, name)
    boarding = lookup.cast(who_) if who_ else (which_character.acts(lookup, as_).id,)
    if not boarding:
        raise Explained("No player character is in this scene. Name who goes aboard.")
    return _boarding(lookup, subject, boarding, helm=helm)


def _boarding(lookup: Lookup, subject: Character, boarding: tuple[int, ...], *, helm: bool | None) -> Board:
    """Build a `Board` action. If the helm boards again, explain how to give up the helm instead."""
    if helm is None and boarding == (subject.helm,):
        name = lookup.table.character(subject.helm).name
        raise Explained(f"{name} is aboard, at the helm. To give that up, use /vehicle board with helm:False.")
    return Board(subject.id, boarding, bool(helm))


def _find_vehicle(lookup: Lookup, name: str) -> Character:
    known = [one.name for one in people.listed(lookup.table) if one.kind.has_crew]
    hint = "" if known else "There is none yet: the GM adds one with /vehicle add."
    return lookup.character(
        name if among(name, lookup.table.memory.departed) else match(name, known, "vehicle", hint=hint)
    )


@slash("leave", vehicle)
def leave(lookup: Lookup, as_: As | None = None) -> GoAshore:
    """Leave the vehicle that you are aboard."""
    return GoAshore(which_character.acts(lookup, as_).id)


@slash("repair", vehicle)
def repair(
    lookup: Lookup,
    name: Annotated[VehicleName, "Which vehicle"],
    consequence: Annotated[
        Damage | None, "The consequence to repair; by default all its stress, or else the least"
    ] = None,
    skill: Annotated[OwnSkill | None, "The skill to roll, if not the usual one"] = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Repair:
    """Repair a vehicle's hull, or one of its consequences."""
    subject, repairer = _find_vehicle(lookup, name), which_character.acts(lookup, as_)
    damage = None if consequence is None else lookup.consequence(subject, consequence)
    return Repair(repairer.id, subject.id, damage, lookup.skill_if_any(skill), lookup.extras(repairer, extras))


@slash("remove", vehicle)
def remove(lookup: Lookup, name: Annotated[VehicleName, "Which vehicle"]) -> RemoveNpc:
    """GM: remove a vehicle from the campaign. /undo brings it back."""
    return RemoveNpc(_find_vehicle(lookup, name).id)


@on_tap
def _on_a_vehicle(lookup: Lookup, tap: vehicle_taps.OnVehicle) -> Action:
    """Return the action for one of the buttons on a vehicle's sheet."""
    subject, actor = people.known(lookup.table, tap.vehicle, "vehicle"), which_character.acts(lookup, None)
    if tap.what == "repair":
        return Repair(actor.id, subject.id)
    if tap.what != "leave":
        return _boarding(lookup, subject, (actor.id,), helm=True if tap.what == "helm" else None)
    if actor.aboard != subject.id:
        raise Explained(f"{actor.name} is not aboard {subject.name}.")
    return GoAshore(actor.id)
