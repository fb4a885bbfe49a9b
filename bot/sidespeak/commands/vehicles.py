"""The commands for vehicles."""

from dataclasses import replace

from sidespeak.asking import who
from sidespeak.asking.asker import NO_EXTRAS, Asker, TypedExtras
from sidespeak.cards import taps
from sidespeak.commands.declaring import group, slash
from sidespeak.commands.options import As, Damage, Leader, OwnSkill, Rung, Skill, VehicleName, Who
from sidespeak.errors import Explained
from sidespeak.reading import frames, lists, phrases, sheets
from sidespeak.reading.data import Reader
from sidespeak_rules.characters.keeping import Correct
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.repairs import Repair
from sidespeak_rules.moves.vehicles import AddVehicle, Board, GoAshore
from sidespeak_rules.state.character import Allegiance
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import UNSORTED, Frame, Sheet
from sidespeak_rules.text import tidy

vehicle = group("vehicle", "Ships and other vehicles")


@slash(
    "add",
    vehicle,
    name="Its name",
    aspects="Split by ;",
    gear="Its weapons and improvements, split by commas, like Plating (ignores grazes)",
    side="By default the party's",
    helm="Who has the helm",
    owner="Whose it is, for a stunt that gives a vehicle",
    boxes="The boxes of its hull; by default 3",
    speed="Its speed, as a rung",
    quality="What repairs are rolled against; by default Fair",
    steering="The skill that steers it, where the rules have several",
)
def add(
    ask: Asker,
    name: str,
    boxes: int | None = None,
    speed: Rung | None = None,
    quality: Rung | None = None,
    aspects: str | None = None,
    gear: str | None = None,
    side: Allegiance | None = None,
    helm: Who | None = None,
    owner: Leader | None = None,
    steering: Skill | None = None,
    hidden: bool = False,
    offstage: bool = False,
) -> AddVehicle:
    """GM: add a ship, or any other vehicle."""
    reader, rules, chief = Reader(), ask.table.rules, ask.character_if_any(owner)
    if chief and side not in (None, chief.side):
        raise Explained(f"A vehicle is on its owner's side, and {chief.name} is on the {chief.side}'s. Leave side out.")
    if helm and offstage:
        raise Explained("Nobody can take the helm of a vehicle that is off stage. Leave helm or offstage out.")
    side = side or (chief.side if chief else "party")
    ask.secret_unless(side == "party" and not (hidden or offstage))
    name, items = _with_improvements(rules, name, gear or "")
    given = {"name": name, "aspects": {UNSORTED: reader.option(aspects or "", "aspect")}, "gear": items}
    sheet = sheets.sheet(reader, rules, given, Sheet(""))
    build = {"boxes": boxes, "speed": speed, "quality": quality, "steering": steering}
    sheet.frame = frames.changed(reader, rules, build, Frame())
    reader.finish("No vehicle was added, because of these:")
    return AddVehicle(sheet, side, chief.id if chief else None, ask.id_if_any(helm), hidden, offstage)


def _with_improvements(rules: Ruleset, name: str, gear: str) -> tuple[str, list[str]]:
    """Effects in brackets after its name, or loose among its gear, are the vehicle's own: an item of its name."""
    own, typed = [], tidy(gear)
    bare, bracket, inside = tidy(name).removesuffix(")").rpartition("(")
    if bracket and bare and phrases.has_traits(rules, inside):
        name, own = bare.strip(), [inside]
    items = lists.split(typed[1:-1] if typed.startswith("(") and typed.endswith(")") else gear, ",")
    loose = [each for each in items if "(" not in each and not rules.item(each) and phrases.is_an_effect(rules, each)]
    built_in = [f"{name} ({', '.join([*own, *loose])})"] if own or loose else []
    return name, [*built_in, *(each for each in items if each not in loose)]


@slash(
    "set",
    vehicle,
    name="Which vehicle",
    boxes="The boxes of its hull",
    speed="Its speed, or none",
    quality="What repairs are rolled against",
    steering="The skill that steers it, or none",
)
def set_(
    ask: Asker,
    name: VehicleName,
    boxes: int | None = None,
    speed: Rung | None = None,
    quality: Rung | None = None,
    steering: Skill | None = None,
) -> Correct:
    """GM: correct a vehicle. Its gear, aspects, side and damage are /character set."""
    reader, subject = Reader(), ask.character(name, "vehicle")
    ask.secret_unless(not subject.secret_sheet)
    build = {"boxes": boxes, "speed": speed, "quality": quality, "steering": steering}
    frame = frames.changed(reader, ask.table.rules, build, subject.sheet.frame or Frame())
    reader.finish("Nothing was changed, because of these:")
    return Correct(subject.id, replace(subject, sheet=replace(subject.sheet, frame=frame)))


@slash(
    "board",
    vehicle,
    name="Which vehicle",
    helm="Take the helm; without this, whoever has it gives it up",
    who_="Several at once, split by ; or the party",
)
def board(ask: Asker, name: VehicleName, helm: bool = False, as_: As | None = None, who_: Who | None = None) -> Board:
    """Go aboard a vehicle, or take its helm."""
    if who_ and as_:
        raise Explained("Say who goes aboard with as or with who, not both.")
    subject = ask.character(name, "vehicle")
    boarding = ask.cast(who_) if who_ else (who.acts(ask, as_).id,)
    if not boarding:
        raise Explained("No player character is in this scene. Name who goes aboard.")
    return Board(subject.id, boarding, helm)


@slash("leave", vehicle)
def leave(ask: Asker, as_: As | None = None) -> GoAshore:
    """Leave the vehicle that you are aboard."""
    return GoAshore(who.acts(ask, as_).id)


@slash(
    "repair",
    vehicle,
    name="Which vehicle",
    consequence="The consequence to repair; by default all its stress, or else the least",
    skill="The skill to roll, if not the usual one",
)
def repair(
    ask: Asker,
    name: VehicleName,
    consequence: Damage | None = None,
    skill: OwnSkill | None = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Repair:
    """Repair a vehicle's hull, or one of its consequences."""
    subject, mender = ask.character(name, "vehicle"), who.acts(ask, as_)
    damage = None if consequence is None else ask.consequence(subject, consequence)
    return Repair(mender.id, subject.id, damage, ask.skill_if_any(skill), ask.extras(mender, extras))


@slash("remove", vehicle, name="Which vehicle")
def remove(ask: Asker, name: VehicleName) -> RemoveNpc:
    """GM: remove a vehicle from the campaign. /undo brings it back."""
    return RemoveNpc(ask.character(name, "vehicle").id)


def on_a_vehicle(ask: Asker, tap: taps.OnVehicle) -> Action:
    subject, actor = people.known(ask.table, tap.vehicle, "vehicle"), who.acts(ask, None)
    if tap.what == "repair":
        return Repair(actor.id, subject.id)
    if tap.what != "leave":
        return Board(subject.id, (actor.id,), tap.what == "helm")
    if actor.aboard != subject.id:
        raise Explained(f"{actor.name} is not aboard {subject.name}.")
    return GoAshore(actor.id)
