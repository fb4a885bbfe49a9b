"""The commands for minions and companions."""

from copy import deepcopy
from typing import Annotated, Literal

from sidespeak.features.characters.commands import sheets as character
from sidespeak.features.npcs.commands import npc, typed_sheet
from sidespeak.formats.characters import companions, sheets
from sidespeak.formats.typed.plain_data import Reader
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Follower, Leader, Minions, Owned
from sidespeak_rules.characters import advance_costs
from sidespeak_rules.characters.managing import AddCompanion, BuildCompanion
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.followers import AddMinions, Attach, Detach, Split, Summon
from sidespeak_rules.rulesets import sheet_parts
from sidespeak_rules.state.character import Character, ConflictKind
from sidespeak_rules.state.sheet import Sheet


@slash("minions", npc)
def minions(
    lookup: Lookup,
    name: Annotated[str, "The group's name"],
    count: Annotated[int, "How many"],
    quality: Annotated[Literal["Average", "Fair", "Good"], "Their skill, and their boxes each"],
    leader: Annotated[Leader | None, "Attach them to this leader"] = None,
    gear: Annotated[str | None, "What they carry"] = None,
    hidden: bool = False,
    offstage: bool = False,
) -> AddMinions:
    """GM: add a group of minions."""
    sheet = typed_sheet(lookup, Reader(), name, gear=gear)
    return AddMinions(sheet, count, ladder.RANKS[quality], lookup.id_if_any(leader), hidden, offstage)


@slash("companion", npc)
def companion(
    lookup: Lookup,
    name: Annotated[str, "Their name"],
    leader: Annotated[Leader, "Whose companion they are"],
    quality: Annotated[Literal["Average", "Fair", "Good", "Great"], "By default Average"] = "Average",
    skills: Annotated[str | None, "Best first, split by commas; or with ranks"] = None,
    advances: Annotated[str | None, "Like Independent, Keeping Up"] = None,
    scope: Annotated[ConflictKind | None, "A classic companion's kind of conflict; by default physical"] = None,
    stunts: Annotated[str | None, "Up to two, split by |"] = None,
    exception: bool = False,
) -> AddCompanion:
    """GM: give someone a companion."""
    owner, rank, reader = lookup.character(leader), ladder.RANKS[quality], Reader()
    notes, listed = companions.advances(reader, advances), reader.option(stunts or "", "stunt", "|")
    sheet = typed_sheet(lookup, reader, name, companions.usual_ranks(rank, notes), skills=skills, stunts=listed)
    kind = companions.scope(lookup.table.rules, Character(0, sheet, "companion"), scope) if scope else "physical"
    return AddCompanion(sheet, owner.id, rank, tuple(notes), kind, exception)


@slash("attach", npc)
def attach(
    lookup: Lookup,
    name: Annotated[Follower, "The minions, or your companion"],
    leader: Annotated[Leader | None, "To whom, if not their usual leader"] = None,
) -> Attach:
    """Attach minions or a companion to a leader."""
    return Attach(lookup.character(name).id, lookup.id_if_any(leader))


@slash("summon", npc)
def summon(lookup: Lookup, name: Annotated[Follower, "Your companion"]) -> Summon:
    """Bring a Summonable companion to its leader at once, for a fate point."""
    return Summon(lookup.character(name).id)


@slash("detach", npc)
def detach(lookup: Lookup, name: Annotated[Follower, "The minions, or your companion"]) -> Detach:
    """Let minions or a companion act apart from their leader."""
    return Detach(lookup.character(name).id)


@slash("split", npc)
def split(
    lookup: Lookup,
    name: Annotated[Minions, "The group"],
    count: Annotated[int, "How many leave it"],
    new_name: Annotated[str | None, "The new group's name"] = None,
) -> Split:
    """GM: split a group of minions in two."""
    return Split(lookup.character(name).id, count, new_name or "")


@slash("companion", character)
def build_companion(
    lookup: Lookup,
    name: Annotated[str, "Their name; one that you already have is changed"],
    quality: Annotated[
        Literal["Average", "Fair", "Good", "Great"] | None, "By default Average. Each step up is an advance"
    ] = None,
    skills: Annotated[str | None, "Best first, split by commas; or with ranks"] = None,
    advances: Annotated[str | None, "Like Independent, Skilled, Keeping Up; or none"] = None,
    stunts: Annotated[str | None, "Up to two, split by |. Each is an advance"] = None,
    scope: Annotated[ConflictKind | None, "A classic companion's kind of conflict; by default physical"] = None,
    leader: Annotated[Owned | None, "Whose companion, if not your usual character's"] = None,
) -> BuildCompanion:
    """Build a companion of your own, or change one, for the GM to approve."""
    rules, reader, owner = lookup.table.rules, Reader(), which_character.to_edit(lookup, leader)
    wanted = deepcopy(advance_costs.companion_named(lookup.table, owner.id, name))
    wanted = wanted or Character(0, Sheet(""), "companion", quality=ladder.AVERAGE)
    wanted.quality = ladder.RANKS[quality] if quality else wanted.quality
    if advances is not None:
        limited = sheet_parts.has(rules, "companion-limits")
        wanted.companion_advances = companions.advances(reader, advances, strictly=limited)
    listed = None if stunts is None else reader.option(stunts, "stunt", "|")
    parts = {"name": wanted.name or name, "skills": skills, "stunts": listed}
    given = {part: value for part, value in parts.items() if value is not None}
    ranks = companions.usual_ranks(wanted.quality, wanted.companion_advances)
    wanted.sheet = sheets.sheet(reader, rules, given, wanted.sheet, ranks)
    reader.finish("Nothing was sent, because of these:")
    wanted.scope = companions.scope(rules, wanted, scope) if scope else wanted.scope
    return BuildCompanion(owner.id, wanted)
