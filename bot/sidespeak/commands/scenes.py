"""The commands that run scenes, and that move about in them."""

import re
from dataclasses import replace

from sidespeak.asking import who
from sidespeak.asking.asker import NO_EXTRAS, Asker, TypedExtras
from sidespeak.commands.declaring import group, slash
from sidespeak.commands.options import As, Revealable, Temporary, Who, ZoneName
from sidespeak.reading import lists
from sidespeak_rules.moves.movement import Move
from sidespeak_rules.moves.recovery import Length, Rest
from sidespeak_rules.moves.scenes import (
    EndScene,
    LayZone,
    RemoveAspect,
    RevealAspect,
    SetAspect,
    StartScene,
    revealable,
    temporary,
)
from sidespeak_rules.text import among

_ZONE = re.compile(r"(.+?)(?: ?\((?:border )?(\d{1,4})\))?", re.IGNORECASE | re.ASCII)


@slash(
    "move",
    zone="Where to",
    sprint="Spend your action on a roll, even for one zone",
    free="GM: put them there at no cost",
    past="A block that you must get past, or none if it is not in the way",
)
def move(
    ask: Asker,
    zone: ZoneName,
    sprint: bool = False,
    free: bool = False,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Move:
    """Move one zone beside your action, or sprint further."""
    actor, unopposed = who.takes_action(ask, as_), extras.past is not None and among(extras.past, ["none"])
    added = ask.extras(actor, replace(extras, past=None) if unopposed else extras)
    return Move(actor.id, ask.zone(zone), sprint, free, unopposed, added)


scene = group("scene", "Scenes, their aspects and zones")


@slash(
    "start",
    scene,
    name="What the scene is",
    aspects="Its open aspects, split by ;",
    zones="In a line, each joined to the last, with borders in brackets: Deck; Rigging (2)",
    hidden="Its hidden aspects, split by ;",
)
def start(
    ask: Asker, name: str | None = None, aspects: str | None = None, zones: str | None = None, hidden: str | None = None
) -> StartScene:
    """GM: start a scene, ending the last."""
    open_aspects, secrets = (tuple(lists.worded(typed or "", "aspect")) for typed in (aspects, hidden))
    return StartScene("A new scene" if name is None else name, open_aspects, secrets, _zones(zones or ""))


def _zones(typed: str) -> tuple[tuple[str, int], ...]:
    found = filter(None, map(_ZONE.fullmatch, lists.split(typed, ";" if ";" in typed else ",")))
    return tuple((zone[1], int(zone[2]) if zone[2] else 0) for zone in found)


@slash("end", scene, keep_stress="Stress stays marked", keep_mild="There is no breather, so mild consequences stay")
def end(ask: Asker, keep_stress: bool = False, keep_mild: bool = False) -> EndScene:
    """GM: end the scene, clearing stress, mild consequences and temporary aspects."""
    return EndScene(keep_stress, keep_mild)


@slash(
    "aspect",
    scene,
    name="The aspect",
    zone="The zone that it is on",
    character="Or the character that it is on",
    fragile="Whether it goes after one tag",
)
def aspect(
    ask: Asker,
    name: str,
    hidden: bool = False,
    zone: ZoneName | None = None,
    character: Who | None = None,
    fragile: bool | None = None,
) -> SetAspect:
    """GM: place an aspect with no roll, or make one fragile or sticky."""
    return SetAspect(name, ask.id_if_any(character), None if zone is None else ask.zone(zone), hidden, fragile)


@slash("reveal", scene, aspect="The hidden aspect")
def reveal(ask: Asker, aspect: Revealable) -> RevealAspect:
    """GM: bring a hidden aspect to light."""
    return RevealAspect(ask.aspect(aspect, revealable(ask.table)).id)


@slash("remove", scene, aspect="The temporary aspect")
def remove(ask: Asker, aspect: Temporary) -> RemoveAspect:
    """GM: remove a temporary aspect from the scene or a character."""
    return RemoveAspect(ask.aspect(aspect, temporary(ask.table), whole_words=True).id)


@slash(
    "zone",
    scene,
    name="The zone",
    joins="Its neighbour; by default the last zone",
    border="The border between the two",
    aspect="An aspect to put on it",
)
def zone(
    ask: Asker, name: ZoneName, joins: ZoneName | None = None, border: int = 0, aspect: str | None = None
) -> LayZone:
    """GM: add a zone, or join two."""
    return LayZone(name, None if joins is None else ask.zone(joins), border, aspect)


@slash(
    "rest",
    scene,
    length="A breather clears mild, a night (the default) moderate, and days severe",
    character="Who rests, split by ; and by default the party",
)
def rest(ask: Asker, length: Length = "night", character: Who | None = None) -> Rest:
    """GM: rest, to clear stress and consequences and renew preparations."""
    return Rest(length, ask.several(character))
