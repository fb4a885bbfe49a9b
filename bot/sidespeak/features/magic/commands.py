"""The commands for spells and for a tinkerer's alarms."""

from typing import Annotated, Literal

from sidespeak.english import series
from sidespeak.errors import Explained
from sidespeak.formats.typed.names import candidates, match
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import NO_EXTRAS, Lookup, TypedExtras
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import AlarmName, As, CastingSkill, Enchanted, PieceName, Skill, TargetsItem, Who
from sidespeak_rules.engine import people
from sidespeak_rules.extras import alarms
from sidespeak_rules.extras.alarms import RemoveAlarm, SetAlarm, Sneak
from sidespeak_rules.extras.magic import Cast, Dispel, NotAMagus, Prepare, enchantable, enchanted_places
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import Key, key


@slash("cast")
def cast(
    lookup: Lookup,
    target: Annotated[Who | None, "The person that the spell is on"] = None,
    skill: Annotated[Skill | None, "The skill that the spell affects"] = None,
    effect: Annotated[Literal["boost", "hinder"], "A bonus (the default) or a penalty"] = "boost",
    place: Annotated[str | None, "Or the place that it is on"] = None,
    rolls: Annotated[int, "How many rolls it lasts; each past the first costs 1 of its size"] = 1,
    using: Annotated[CastingSkill | None, "The casting skill; by default your highest"] = None,
    piece: Annotated[PieceName | None, "The prepared piece to use; by default the oldest"] = None,
    item: Annotated[TargetsItem | None, "An item of theirs, if it is only for the rolls that use that"] = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Cast:
    """Cast a spell on a person, an item or a place."""
    caster = which_character.takes_action(lookup, as_)
    if not caster.sheet.magus:
        raise NotAMagus(caster)
    if item is not None and place is not None:
        raise Explained("An item is someone's. Give target with item, and leave place out.")
    if item is not None and target is None:
        target = caster.name
    if (target is None) == (place is None):
        raise Explained("A spell is on a person or on a place. Give either target or place.")
    return Cast(
        caster.id,
        lookup.id_if_any(target),
        lookup.skill_if_any(skill),
        place or "",
        hinder=effect == "hinder",
        rolls=rolls,
        using=lookup.casting_skill(using),
        piece=lookup.piece(caster, piece),
        extras=lookup.extras(caster, extras),
        item=None if item is None or target is None else _item(lookup, lookup.character(target), item),
    )


def _item(lookup: Lookup, owner: Character, typed: str) -> Key:
    """Return the key of the named item, among those that its owner is known to carry."""
    known = [each.name for each in enchantable(lookup.table, owner)]
    hint = f"{owner.name} is known here to carry {series(known) or 'nothing'}."
    return key(match(typed, list(dict.fromkeys(known)), "item", hint=hint))


@slash("prepare")
def prepare(
    lookup: Lookup,
    piece: Annotated[str, "The piece of art, like Round for Three Oars"],
    pay: Annotated[bool, "Pay a fate point for one beyond your free ones"] = False,
    as_: As | None = None,
) -> Prepare:
    """Prepare a piece of art to cast with."""
    return Prepare(which_character.acts(lookup, as_).id, piece, pay)


@slash("dispel")
def dispel(lookup: Lookup, on: Annotated[Enchanted, "The place or the character that it is on"]) -> Dispel:
    """End a spell of yours once its task is done."""
    places = enchanted_places(lookup.table)
    if not places and not any(one.spells for one in people.present(lookup.table)):  # a spell may outlast a rule change
        lookup.table.require(Cast)
    if candidates(on, [one.name for one in people.listed(lookup.table)]) and not candidates(on, places):
        return Dispel(lookup.character(on).id)
    hint = "Name the place or the character that the spell is on."
    return Dispel(place=key(match(on, places, "enchanted place", hint=hint)))


alarm = group("alarm", "A tinkerer's alarms")


@slash("set", alarm)
def set_alarm(
    lookup: Lookup,
    name: Annotated[str, "What it guards, like Cabin door"],
    silent: Annotated[bool, "It tells only its tinkerer"] = False,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> SetAlarm:
    """Set an alarm, with a roll that an intruder must beat."""
    actor = which_character.takes_action(lookup, as_)
    return SetAlarm(actor.id, name, silent, lookup.extras(actor, extras))


@slash("sneak", alarm)
def sneak(
    lookup: Lookup, name: Annotated[AlarmName, "Which alarm"], as_: As | None = None, extras: TypedExtras = NO_EXTRAS
) -> Sneak:
    """Roll to get past an alarm."""
    found, actor = lookup.alarm(name), which_character.takes_action(lookup, as_)
    return Sneak(actor.id, found, lookup.extras(actor, extras))


@slash("remove", alarm)
def remove_alarm(lookup: Lookup, name: Annotated[AlarmName, "Which alarm"]) -> RemoveAlarm:
    """Take down an alarm of yours."""
    if not alarms.known(lookup.table):  # an alarm may outlast a rule change
        lookup.table.require(SetAlarm)
    return RemoveAlarm(lookup.alarm(name))
