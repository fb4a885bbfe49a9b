"""The /npc commands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from sidespeak.errors import Explained
from sidespeak.features.characters import builder
from sidespeak.features.npcs import taps as npc_taps
from sidespeak.features.npcs import views as npc_views
from sidespeak.formats.characters import corrections, sheets
from sidespeak.formats.stat_blocks import reader as stat_block_reader
from sidespeak.formats.typed.plain_data import Reader
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import Copyable, Follower, Npc, NpcSecret
from sidespeak.ui.panel import Form, Panel, aside
from sidespeak_rules.adventures import stunts as adventure_stunts
from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.aspects import unknown_to
from sidespeak_rules.moves.followers import AddMinions
from sidespeak_rules.moves.npcs import AddNpc, CopyNpc, RemoveNpc, Reveal
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.state.character import Allegiance, ConflictKind
from sidespeak_rules.state.sheet import UNSORTED, Sheet
from sidespeak_rules.text import tidy

npc = group("npc", "NPCs, minions and companions")


def typed_sheet(lookup: Lookup, reader: Reader, name: str, usual_ranks: Sequence[int] = (), **parts: object) -> Sheet:
    """Build an NPC's sheet from a command's options, or refuse with every problem found in them."""
    lookup.named_a_secret = True  # the options give the whole sheet, which is secret
    given = {"name": name} | {part: value for part, value in parts.items() if value}
    sheet = sheets.sheet(reader, adventure_stunts.rules_for(lookup.table), given, Sheet(""), usual_ranks)
    reader.finish("Nobody was added, because of these:")
    return sheet


@slash(
    "add",
    npc,
    name="Their name",
    skills="Each with its rank as a word or a number, split by commas",
    aspects="Split by ; and hidden until uncovered",
    gear="From the catalog or anything else, split by commas",
    fate_points="By default their refresh",
    stunts="Like Cleave [+1 stress], split by |",
    talents="Like somatic magus",
    side="By default the opposition",
    grit="After this many consequences, you are offered their concession",
)
def add(
    lookup: Lookup,
    name: str,
    skills: str | None = None,
    aspects: str | None = None,
    gear: str | None = None,
    fate_points: int | None = None,
    hidden: bool = False,
    stunts: str | None = None,
    talents: str | None = None,
    side: Allegiance = "opposition",
    offstage: bool = False,
    grit: int | None = None,
) -> AddNpc:
    """GM: add a named NPC, whose sheet only you can see."""
    reader = Reader()
    worded, listed = reader.option(aspects or "", "aspect"), reader.option(stunts or "", "stunt", "|")
    sheet = typed_sheet(
        lookup,
        reader,
        name,
        skills=skills,
        aspects={UNSORTED: worded},
        gear=gear,
        stunts=listed,
        talents=talents,
        grit=grit,
    )
    return AddNpc(sheet, fate_points, hidden, side, offstage)


@slash("paste", npc)
def paste(lookup: Lookup, offstage: bool = False, hidden: bool = False) -> Form:
    """GM: add an NPC from a stat block, as people post them."""
    lookup.table.require_gm(AddNpc.__name__)
    return npc_views.paste_form(npc_taps.PasteNpc(offstage, hidden))


@on_tap
def _paste_npc(lookup: Lookup, tap: npc_taps.PasteNpc, typed: Mapping[str, str]) -> AddNpc | AddMinions:
    """Read the stat block from the paste form, and return the action that adds that NPC or those minions."""
    lookup.table.require_gm(AddNpc.__name__)
    block = stat_block_reader.read(adventure_stunts.rules_for(lookup.table), typed.get("text", ""))
    sheet = replace(block.sheet, name=tidy(typed.get("name", "")) or block.sheet.name)
    if not sheet.name:
        raise Explained(
            "I found no name in that. Put it on the first line, or in the form's second field.", block.unread
        )
    if sheet == Sheet(sheet.name, background=sheet.background) and not block.minions:
        raise Explained("I found no skills, aspects, stunts or gear in that, so nobody was added.", block.unread)
    lookup.remarks += builder.unread_rows(block.unread) or [aside("All of it was read.")]
    if block.minions:
        return AddMinions(sheet, *block.minions, hidden=tap.hidden, offstage=tap.offstage)
    return AddNpc(sheet, block.fate_points, tap.hidden, offstage=tap.offstage)


@slash(
    "copy", npc, name="Whom to copy", count="How many; by default 1", new_name="Their name, if not the same, numbered"
)
def copy(lookup: Lookup, name: Copyable, count: int = 1, new_name: str | None = None) -> CopyNpc:
    """GM: add fresh, unhurt copies of an NPC or a group."""
    return CopyNpc(lookup.character(name).id, count, new_name or "")


@slash("list", npc, search="Part of a name")
def list_(lookup: Lookup, search: str | None = None) -> Panel:
    """GM: see your NPCs, with buttons to bring them on."""
    lookup.table.require_gm("see the lists")
    return npc_views.npcs(lookup.table, search or "")


@slash(
    "set",
    npc,
    name="The minions or the companion",
    quality="Their quality",
    count="How many minions in all",
    standing="How many are still up",
    advances="A companion's advances, or none",
    scope="A classic companion's kind of conflict",
)
def set_(
    lookup: Lookup,
    name: Follower,
    quality: Literal["Average", "Fair", "Good", "Great"] | None = None,
    count: int | None = None,
    standing: int | None = None,
    advances: str | None = None,
    scope: ConflictKind | None = None,
    exception: bool = False,
) -> Correct:
    """GM: correct minions or a companion. The rest of a sheet is /character set."""
    subject = lookup.character(name, retired=True)
    given = {"quality": quality, "count": count, "standing": standing, "companion-advances": advances, "scope": scope}
    return Correct(subject.id, corrections.corrected(lookup.table.rules, subject, given), exception=exception)


@slash("reveal", npc, name="Which NPC", aspect="One of their aspects to reveal")
def reveal(lookup: Lookup, name: Npc, aspect: NpcSecret | None = None) -> Reveal:
    """GM: reveal a hidden NPC, or one of an NPC's aspects."""
    subject = lookup.character(name, "npc", "minions", "companion", "vehicle")
    return Reveal(subject.id, None if aspect is None else lookup.aspect(aspect, unknown_to(lookup.room, subject)).id)


@slash("remove", npc, name="Who goes")
def remove(lookup: Lookup, name: Npc) -> RemoveNpc:
    """GM: remove an NPC, minions, a companion or a vehicle. /undo brings them back."""
    return RemoveNpc(lookup.character(name).id)


@on_tap
def _list_npcs(lookup: Lookup, tap: npc_taps.ListNpcs) -> Panel:
    lookup.table.require_gm("see the lists")
    return npc_views.npcs(lookup.table, tap.search, tap.page)


@on_tap
def _from_npc_list(lookup: Lookup, tap: npc_taps.FromNpcList) -> Action:
    lookup.then = partial(npc_views.npcs, search=tap.search, page=tap.page)
    one = tap.character
    return {"enter": Enter((one,)), "leave": Leave((one,)), "remove": RemoveNpc(one)}[tap.what]
