"""The commands that run a conflict, and /move."""

from dataclasses import replace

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


@slash("start", conflict, kind="By default physical", surprised="Who is surprised, split by ;")
def start(lookup: Lookup, kind: ConflictKind = "physical", surprised: Who | None = None) -> StartConflict:
    """GM: start a conflict. Everyone present joins, in order of initiative."""
    return StartConflict(kind, lookup.several(surprised))


@slash("end", conflict)
def end(lookup: Lookup) -> EndConflict:
    """GM: end the conflict."""
    return EndConflict()


@slash(
    "next",
    conflict,
    everyone="GM: pass every turn that is left, ending the exchange",
    as_="Whose turn, if not the current one",
)
def next_turn(lookup: Lookup, everyone: bool = False, as_: As | None = None) -> PassTurn | EndExchange:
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


@slash("add", conflict, position="Their place in the order, 1 for first")
def add(lookup: Lookup, character: Who, position: int | None = None) -> JoinConflict:
    """GM: bring someone into the conflict, or change their place in the order."""
    return JoinConflict(lookup.character(character).id, position)


@slash("remove", conflict)
def remove(lookup: Lookup, character: Who) -> LeaveConflict:
    """GM: take someone out of the conflict."""
    return LeaveConflict(lookup.character(character).id)


@slash("surprise", conflict, character="Who, split by ;")
def surprise(lookup: Lookup, character: Who) -> Surprise:
    """GM: someone defends as Mediocre in the first exchange."""
    return Surprise(lookup.several(character))


@slash(
    "move",
    zone="Where to",
    sprint="Spend your action on a roll, even for one zone",
    free="GM: put them there at no cost",
    past="A block that you must get past, or none if it is not in the way",
)
def move(
    lookup: Lookup,
    zone: ZoneName,
    sprint: bool = False,
    free: bool = False,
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
