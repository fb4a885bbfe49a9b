"""The commands that run a conflict, and /move."""

from dataclasses import replace
from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import NO_EXTRAS, Lookup, TypedExtras
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import As, Who, ZoneName
from sidespeak_rules.engine import turns
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.conflicts import (
    EndConflict,
    EndExchange,
    Hold,
    JoinConflict,
    LeaveConflict,
    PassTurn,
    StartConflict,
    Surprise,
)
from sidespeak_rules.state.character import ConflictKind
from sidespeak_rules.text import among

conflict = group("conflict", "Turns and exchanges")


@slash("start", conflict)
def start(
    lookup: Lookup,
    kind: Annotated[ConflictKind, "By default physical"] = "physical",
    surprised: Annotated[Who | None, "Who is surprised, split by ;"] = None,
) -> StartConflict:
    """GM: start a conflict. Everyone present joins, in order of initiative."""
    return StartConflict(kind, lookup.several(surprised))


@slash("end", conflict)
def end(lookup: Lookup) -> EndConflict:
    """GM: end the conflict."""
    return EndConflict()


@slash("next", conflict)
def next_turn(
    lookup: Lookup,
    everyone: Annotated[bool, "GM: pass every turn that is left, ending the exchange"] = False,
    as_: Annotated[As | None, "Whose turn, if not the current one"] = None,
) -> PassTurn | EndExchange:
    """End your turn. The GM can end anyone's."""
    if not everyone:
        return PassTurn(which_character.has_the_turn(lookup, as_).id)
    if as_ is not None:
        raise Explained("Pass everyone's turn or one character's, not both.")
    return EndExchange(turns.conflict(lookup.table).exchange)


@slash("hold", conflict)
def hold(lookup: Lookup, as_: As | None = None) -> Hold:
    """Hold your turn, to act later in the exchange."""
    return Hold(which_character.has_the_turn(lookup, as_).id)


@slash("add", conflict)
def add(
    lookup: Lookup, character: Who, position: Annotated[int | None, "Their place in the order, 1 for first"] = None
) -> JoinConflict:
    """GM: bring someone into the conflict, or change their place in the order."""
    return JoinConflict(lookup.character(character).id, position)


@slash("remove", conflict)
def remove(lookup: Lookup, character: Who) -> LeaveConflict:
    """GM: take someone out of the conflict."""
    return LeaveConflict(lookup.character(character).id)


@slash("surprise", conflict)
def surprise(lookup: Lookup, character: Annotated[Who, "Who, split by ;"]) -> Surprise:
    """GM: someone defends as Mediocre in the first exchange."""
    return Surprise(lookup.several(character))


@slash("move", past="A block that you must get past, or none if it is not in the way")
def move(
    lookup: Lookup,
    zone: Annotated[ZoneName, "Where to"],
    sprint: Annotated[bool, "Spend your action on a roll, even for one zone"] = False,
    free: Annotated[bool, "GM: put them there at no cost"] = False,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Move:
    """Move one zone beside your action, or sprint further."""
    actor, unopposed = (
        which_character.takes_action(lookup, as_),
        extras.past is not None and among(extras.past, ["none"]),
    )
    added = lookup.extras(actor, replace(extras, past=None) if unopposed else extras)
    return Move(actor.id, lookup.zone(zone), sprint, free, unopposed, added)
