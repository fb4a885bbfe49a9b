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
    target: Annotated[Who | None, "Who you cast the spell on"] = None,
    skill: Annotated[Skill | None, "The skill that the spell affects"] = None,
    effect: Annotated[
        Literal["boost", "hinder"], "Boost gives a bonus, and is the default. Hinder gives a penalty"
    ] = "boost",
    place: Annotated[str | None, "The place that you cast it on, if it is not on a person"] = None,
    rolls: Annotated[int, "How many rolls it lasts. Each roll after the first makes the spell 1 weaker"] = 1,
    using: Annotated[CastingSkill | None, "The skill that you cast with. Leave it out to use your best"] = None,
    piece: Annotated[PieceName | None, "The prepared piece to use. Leave it out to use the oldest"] = None,
    item: Annotated[
        TargetsItem | None, "One of the target's items. The spell then only affects rolls that use this item"
    ] = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Cast:
    """Cast a spell on a person, an item or a place."""
    caster = which_character.takes_action(lookup, as_)
    if not caster.sheet.magus:
        raise NotAMagus(caster)
    if item is not None and place is not None:
        raise Explained(
            "A spell can't be on both an item and a place. Put the item's owner in target, and leave place out."
        )
    if item is not None and target is None:
        target = caster.name
    if (target is None) == (place is None):
        raise Explained("Choose one thing to cast the spell on. Fill in target for a person, or place for a place.")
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
    hint = f"As far as anyone here knows, {owner.name} carries {series(known) or 'nothing'}."
    return key(match(typed, list(dict.fromkeys(known)), "item", hint=hint))


@slash("prepare")
def prepare(
    lookup: Lookup,
    piece: Annotated[str, "The piece of art, like Round for Three Oars"],
    pay: Annotated[bool, "Pay a fate point, if you have no free preparations left"] = False,
    as_: As | None = None,
) -> Prepare:
    """Prepare a piece of art, so that you can cast a spell with it later."""
    return Prepare(which_character.acts(lookup, as_).id, piece, pay)


@slash("dispel")
def dispel(lookup: Lookup, on: Annotated[Enchanted, "The place or the character that the spell is on"]) -> Dispel:
    """End one of your spells when its task is done."""
    places = enchanted_places(lookup.table)
    if not places and not any(one.spells for one in people.present(lookup.table)):  # a spell may outlast a rule change
        lookup.table.require(Cast)
    if candidates(on, [one.name for one in people.listed(lookup.table)]) and not candidates(on, places):
        return Dispel(lookup.character(on).id)
    hint = "Name the place or the character that the spell is on."
    return Dispel(place=key(match(on, places, "enchanted place", hint=hint)))


alarm = group("alarm", "Set a tinkerer's alarm, sneak past one, or take one down")


@slash("set", alarm)
def set_alarm(
    lookup: Lookup,
    name: Annotated[str, "What it guards, like Cabin door"],
    silent: Annotated[bool, "Make no noise, and warn only the tinkerer who set it"] = False,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> SetAlarm:
    """Roll to set an alarm. An intruder must beat your roll to get past it."""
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
    """Take down one of your alarms."""
    if not alarms.known(lookup.table):  # an alarm may outlast a rule change
        lookup.table.require(SetAlarm)
    return RemoveAlarm(lookup.alarm(name))
