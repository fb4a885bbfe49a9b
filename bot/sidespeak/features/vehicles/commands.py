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
    boxes: Annotated[int | None, "How many stress boxes its hull has (3 if you leave this out)"] = None,
    speed: Annotated[Rung | None, "How fast it is, like Fair or Good"] = None,
    quality: Annotated[Rung | None, "The difficulty of repairing it (Fair if you leave this out)"] = None,
    aspects: Annotated[str | None, "Its aspects, with ; between them"] = None,
    gear: Annotated[
        str | None, "Its weapons and upgrades, with commas between them, like Plating (ignores grazes)"
    ] = None,
    side: Annotated[
        Allegiance | None, "Whose side it is on. Usually that of its owner or whoever steers, or else the party's"
    ] = None,
    helm: Annotated[Who | None, "Who steers it"] = None,
    owner: Annotated[Leader | None, "Who owns it, if it comes from their stunt"] = None,
    steering: Annotated[Skill | None, "The skill for steering it, if your game has several"] = None,
    hidden: bool = False,
    offstage: bool = False,
) -> AddVehicle:
    """GM: add a ship, or any other vehicle."""
    reader, rules, owned_by = Reader(), lookup.table.rules, lookup.character_if_any(owner)
    if owned_by and side not in (None, owned_by.side):
        raise Explained(
            f"A vehicle must be on its owner's side, and {owned_by.name} is on the {owned_by.side}'s side. "
            "Leave out the side option."
        )
    if helm and offstage:
        raise Explained("Nobody can steer a vehicle that is not in the scene. Leave out either helm or offstage.")
    side = side or usual_side(owned_by, lookup.character_if_any(helm))
    lookup.secret_unless(side == "party" and not (hidden or offstage))
    name, items = _with_improvements(rules, name, gear or "")
    given = {"name": name, "aspects": {UNSORTED: reader.option(aspects or "", "aspect")}, "gear": items}
    sheet = sheets.sheet(reader, rules, given, Sheet(""))
    build = {"boxes": boxes, "speed": speed, "quality": quality, "steering": steering}
    sheet.frame = vehicle_parts.changed_frame(reader, rules, build, Frame())
    reader.finish("The vehicle was not added. Fix these and try again:")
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
    boxes: Annotated[int | None, "How many stress boxes its hull has"] = None,
    speed: Annotated[Rung | None, "How fast it is, like Good. Type none to remove its speed"] = None,
    quality: Annotated[Rung | None, "The difficulty of repairing it"] = None,
    steering: Annotated[Skill | None, "The skill for steering it. Type none for the usual one"] = None,
) -> Correct:
    """GM: change a vehicle. For its gear, aspects, side or damage, use /character set."""
    reader, subject = Reader(), _find_vehicle(lookup, name)
    lookup.secret_unless(not subject.secret_sheet)
    build = {"boxes": boxes, "speed": speed, "quality": quality, "steering": steering}
    frame = vehicle_parts.changed_frame(reader, lookup.table.rules, build, subject.sheet.frame or Frame())
    reader.finish("Nothing was changed. Fix these and try again:")
    return Correct(subject.id, replace(subject, sheet=replace(subject.sheet, frame=frame)))


@slash("board", vehicle)
def board(
    lookup: Lookup,
    name: Annotated[VehicleName, "Which vehicle"],
    helm: Annotated[bool | None, "True to steer it, or False to stop steering"] = None,
    as_: As | None = None,
    who_: Annotated[Who | None, "Who goes aboard: names with ; between them, or the party"] = None,
) -> Board:
    """Go aboard a vehicle, or steer it."""
    if who_ and as_:
        raise Explained("You filled in both “as” and “who”. Use just one of them to say who goes aboard.")
    subject = _find_vehicle(lookup, name)
    boarding = lookup.cast(who_) if who_ else (which_character.acts(lookup, as_).id,)
    if not boarding:
        raise Explained("No player character is in this scene. Name who goes aboard.")
    return _boarding(lookup, subject, boarding, helm=helm)


def _boarding(lookup: Lookup, subject: Character, boarding: tuple[int, ...], *, helm: bool | None) -> Board:
    """Build a `Board` action. If the helm boards again, explain how to give up the helm instead."""
    if helm is None and boarding == (subject.helm,):
        name = lookup.table.character(subject.helm).name
        raise Explained(
            f"{name} is already aboard, and is steering. To stop steering, use /vehicle board with helm:False."
        )
    return Board(subject.id, boarding, bool(helm))


def _find_vehicle(lookup: Lookup, name: str) -> Character:
    known = [one.name for one in people.listed(lookup.table) if one.kind.has_crew]
    hint = "" if known else "There are no vehicles yet. The GM can make one from /gm."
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
        Damage | None, "The consequence to repair. Leave it out to repair stress first, then the mildest one"
    ] = None,
    skill: Annotated[OwnSkill | None, "The skill to roll, if not the usual one"] = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Repair:
    """Roll to repair a vehicle's stress, or one of its consequences."""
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
