"""The commands for minions and companions."""

from copy import deepcopy
from typing import Literal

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
from sidespeak_rules.state.character import Character, ConflictKind
from sidespeak_rules.state.sheet import Sheet


@slash(
    "minions",
    npc,
    name="The group's name",
    count="How many",
    quality="Their skill, and their boxes each",
    leader="Attach them to this leader",
    gear="What they carry",
)
def minions(
    lookup: Lookup,
    name: str,
    count: int,
    quality: Literal["Average", "Fair", "Good"],
    leader: Leader | None = None,
    gear: str | None = None,
    hidden: bool = False,
    offstage: bool = False,
) -> AddMinions:
    """GM: add a group of minions."""
    sheet = typed_sheet(lookup, Reader(), name, gear=gear)
    return AddMinions(sheet, count, ladder.RANKS[quality], lookup.id_if_any(leader), hidden, offstage)


@slash(
    "companion",
    npc,
    name="Their name",
    leader="Whose companion they are",
    quality="By default Average",
    skills="Best first, split by commas; or with ranks",
    advances="Like Independent, Keeping Up",
    stunts="Up to two, split by |",
    scope="A classic companion's kind of conflict; by default physical",
)
def companion(
    lookup: Lookup,
    name: str,
    leader: Leader,
    quality: Literal["Average", "Fair", "Good", "Great"] = "Average",
    skills: str | None = None,
    advances: str | None = None,
    scope: ConflictKind | None = None,
    stunts: str | None = None,
    exception: bool = False,
) -> AddCompanion:
    """GM: give someone a companion."""
    owner, rank, reader = lookup.character(leader), ladder.RANKS[quality], Reader()
    notes, listed = companions.advances(reader, advances), reader.option(stunts or "", "stunt", "|")
    sheet = typed_sheet(lookup, reader, name, companions.usual_ranks(rank, notes), skills=skills, stunts=listed)
    kind = companions.scope(lookup.table.rules, Character(0, sheet, "companion"), scope) if scope else "physical"
    return AddCompanion(sheet, owner.id, rank, tuple(notes), kind, exception)


@slash("attach", npc, name="The minions, or your companion", leader="To whom, if not their usual leader")
def attach(lookup: Lookup, name: Follower, leader: Leader | None = None) -> Attach:
    """Attach minions or a companion to a leader."""
    return Attach(lookup.character(name).id, lookup.id_if_any(leader))


@slash("summon", npc, name="Your companion")
def summon(lookup: Lookup, name: Follower) -> Summon:
    """Bring a Summonable companion to its leader at once, for a fate point."""
    return Summon(lookup.character(name).id)


@slash("detach", npc, name="The minions, or your companion")
def detach(lookup: Lookup, name: Follower) -> Detach:
    """Let minions or a companion act apart from their leader."""
    return Detach(lookup.character(name).id)


@slash("split", npc, name="The group", count="How many leave it", new_name="The new group's name")
def split(lookup: Lookup, name: Minions, count: int, new_name: str | None = None) -> Split:
    """GM: split a group of minions in two."""
    return Split(lookup.character(name).id, count, new_name or "")


@slash(
    "companion",
    character,
    name="Their name; one that you already have is changed",
    quality="By default Average. Each step up is an advance",
    skills="Best first, split by commas; or with ranks",
    advances="Like Independent, Skilled, Keeping Up; or none",
    stunts="Up to two, split by |. Each is an advance",
    scope="A classic companion's kind of conflict; by default physical",
    leader="Whose companion, if not your usual character's",
)
def build_companion(
    lookup: Lookup,
    name: str,
    quality: Literal["Average", "Fair", "Good", "Great"] | None = None,
    skills: str | None = None,
    advances: str | None = None,
    stunts: str | None = None,
    scope: ConflictKind | None = None,
    leader: Owned | None = None,
) -> BuildCompanion:
    """Build a companion of your own, or change one, for the GM to approve."""
    rules, reader, owner = lookup.table.rules, Reader(), which_character.to_edit(lookup, leader)
    wanted = deepcopy(advance_costs.companion_named(lookup.table, owner.id, name))
    wanted = wanted or Character(0, Sheet(""), "companion", quality=ladder.AVERAGE)
    wanted.quality = ladder.RANKS[quality] if quality else wanted.quality
    if advances is not None:
        wanted.companion_advances = companions.advances(reader, advances, strictly=rules.companions == "reloaded")
    listed = None if stunts is None else reader.option(stunts, "stunt", "|")
    parts = {"name": wanted.name or name, "skills": skills, "stunts": listed}
    given = {part: value for part, value in parts.items() if value is not None}
    ranks = companions.usual_ranks(wanted.quality, wanted.companion_advances)
    wanted.sheet = sheets.sheet(reader, rules, given, wanted.sheet, ranks)
    reader.finish("Nothing was sent, because of these:")
    wanted.scope = companions.scope(rules, wanted, scope) if scope else wanted.scope
    return BuildCompanion(owner.id, wanted)
