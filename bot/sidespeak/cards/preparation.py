"""The GM's private lists of scenes and NPCs, to run them from, and what an adventure brought."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from sidespeak.cards import notes as notes_view
from sidespeak.cards import paging, taps
from sidespeak.cards.panel import (
    Channel,
    Field,
    Form,
    Item,
    Menu,
    Panel,
    Part,
    Row,
    Section,
    Step,
    Tone,
    aside,
    line,
    notice,
    row,
)
from sidespeak.english import count, dotted, series, shorten
from sidespeak.reading import scenes as scene_text
from sidespeak_rules import limits
from sidespeak_rules.characters.adventure_parts import Imported
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import preparing
from sidespeak_rules.moves.scenes import SceneBegan
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.text import fold

_PAGE = 10
_NAMED = 12
_KINDS = {"npc": "NPC", "scene": "scene", "note": "note", "stunt": "stunt"}
_PART_NAMES = {"hidden": "being hidden", "attached": "being attached", "prepared": "preparations"}


def _names(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")


def _live(table: Table) -> Row:
    scene = table.setting
    where: list[Part] = ["the channel"] if scene.id == MAIN_SCENE else [Channel(scene.id)]
    marks = ["secret" if scene.secret else "", f"exchange {scene.conflict.exchange}" if scene.conflict else ""]
    return row(
        scene.name or "No name",
        "in ",
        *where,
        " · " + dotted(*marks, _names([one.name for one in people.cast(table)]) or "nobody"),
    )


def scenes(table: Table, search: str = "", page: int = 0) -> Panel:
    live = [each for each in table.every_scene() if each.setting.is_up]
    plans = [plan for plan in table.docs.every(PreparedScene) if fold(search) in fold(plan.name) or not search]
    shown, turning = paging.page_of(plans, page, _PAGE, lambda at: taps.ListScenes(at, paging.short(search)))
    names = {one.id: one.name for one in table.docs.roster()}
    rows = [row(plan.name, _names([names[part.character] for part in plan.cast])) for plan in shown]
    ending = [Item(each.setting.name or "No name", taps.EndFromList(each.here)) for each in live]
    return Panel(
        "Scenes",
        [
            Section("Under way", list(map(_live, live))),
            Section("Prepared", rows or [line("None. /scene prepare saves one, and /adventure import many.")]),
        ],
        Tone.SECRET,
        "A button opens its scene here, cast in place" if shown else "",
        [Step(plan.name, taps.OpenPlan(plan.id), "main") for plan in shown],
        [
            Menu("Read one", [Item(plan.name, taps.ReadPlan(plan.id)) for plan in shown]),
            Menu("Remove one", [Item(plan.name, preparing.RemovePlan(plan.id)) for plan in shown]),
            Menu("End one that is under way", ending),
        ],
        turning,
    )


def plan(table: Table, shown: PreparedScene) -> Panel:
    cast = [table.character(part.character).name + (f" ({part.zone})" if part.zone else "") for part in shown.cast]
    parts = {
        "Aspects": shown.aspects,
        "Hidden": shown.hidden,
        "Zones": scene_text.write_zones(shown.zones),
        "Cast": cast,
    }
    rows = [row(label, dotted(*names)) for label, names in parts.items() if names]
    return Panel(
        shown.name,
        [*notes_view.paragraphs(shown.text), Section("", rows)],
        Tone.SECRET,
        "Prepared, and known only to you",
        [Step("Open it here", taps.OpenPlan(shown.id), "main")],
        tools=[Step("All scenes", taps.ListScenes()), Step("Remove", preparing.RemovePlan(shown.id), "grave")],
        picture=shown.picture,
    )


def opening(began: SceneBegan) -> Panel:
    """What is read out as a scene starts."""
    return Panel(began.name, notes_view.paragraphs(began.text), Tone.OFFER, picture=began.picture)


def _whereabouts(table: Table, one: Character) -> str:
    if one.stage == "offstage":
        return "Off stage"
    return "In this scene" if one.scene == table.here else table.at(one.scene).setting.name or "In the channel"


def _npc_row(table: Table, one: Character) -> Row:
    unseen = one.hidden and not one.unmet and not one.seen_by(table.at(one.scene).setting.room)
    return row(one.name, dotted(_in_brief(table, one), "hidden" if unseen else "", "taken out" if one.out else ""))


def npcs(table: Table, search: str = "", page: int = 0) -> Panel:
    """Those in this scene come first. An attached follower comes and goes with its leader."""
    listed = [one for one in table.docs.roster() if one.role in ("npc", "minions", "vehicle")]
    listed = [one for one in listed if fold(search) in fold(one.name) or not search]
    if not listed:
        return notice(
            "No NPC has that name" if search else "There are no NPCs yet", line("/npc add or /npc paste adds one.")
        )
    listed.sort(key=lambda one: (one.scene != table.here, one.scene is None, one.scene or 0))
    search = paging.short(search)
    shown, turning = paging.page_of(listed, page, _PAGE, lambda at: taps.ListNpcs(at, search))
    cast = [table.character(one.id) for one in shown]
    places = groupby(cast, lambda one: _whereabouts(table, one))

    def doing(one: Character, what: Literal["enter", "leave", "remove"]) -> taps.FromNpcList:
        return taps.FromNpcList(one.id, what, page, search)

    return Panel(
        count(len(listed), "NPC"),
        [Section(place, [_npc_row(table, one) for one in there]) for place, there in places],
        Tone.SECRET,
        choices=[Step(f"Bring on {one.name}", doing(one, "enter")) for one in cast if not one.is_in(table.here)],
        menus=[
            Menu("See a sheet", [Item(one.name, taps.OpenSheet(one.id)) for one in cast]),
            Menu("Take one off stage", [Item(one.name, doing(one, "leave")) for one in cast if one.is_in(table.here)]),
            Menu("Remove one for good", [Item(one.name, doing(one, "remove")) for one in cast]),
        ],
        tools=turning,
    )


def _in_brief(table: Table, one: Character) -> str:
    if one.role == "vehicle":
        return f"a vehicle of the {one.side}'s"
    if one.role == "minions":
        return f"{one.count} {ladder.word(one.quality)} minions"
    best = next(iter(table.rules.by_rank(one.sheet).items()), None)
    return f"{best[1][0]} {best[0]:+}" if best else ""


def imported(items: Sequence[Imported]) -> list[Row]:
    """Say what came of each thing in an adventure's file."""
    kept = [each for each in items if each.outcome == "kept"]
    added = [each for each in items if each.outcome == "added"]
    groups = {
        "Added": added,
        "Updated": [each for each in items if each.outcome == "updated"],
        "Not changed, because play or a command has changed them too": [each for each in kept if not each.name_clash],
        "Not imported, because something that this file did not bring has the same name": [
            each for each in kept if each.name_clash
        ],
    }
    rows = [each for label, group in groups.items() if group for each in _imported_group(label, group)]
    if renamed := [f"{each.numbered_from} is now {each.name}" for each in items if each.numbered_from]:
        rows += [line("These got a number, because their names were already in use:"), aside(_names(renamed))]
    if same := sum(1 for each in items if each.outcome == "unchanged"):
        rows.append(aside(f"{same} the same as before."))
    if any(each.kind == "stunt" for each in added):
        rows.append(line("Only you can see the new stunts in /library. /adventure stunt shares them with the players."))
    return rows


def _imported_group(label: str, items: Sequence[Imported]) -> list[Row]:
    by_kind = {word: [_with_parts_kept(each) for each in items if each.kind == kind] for kind, word in _KINDS.items()}
    by_kind = {word: names for word, names in by_kind.items() if names}
    counted = series(count(len(names), word) for word, names in by_kind.items())
    return [row(f"{label}:", counted), *(aside(_names(names)) for names in by_kind.values())]


def _with_parts_kept(item: Imported) -> str:
    if not item.parts_kept:
        return item.name
    parts = series(_PART_NAMES.get(part, part.replace("_", " ")) for part in item.parts_kept)
    if item.outcome == "kept":
        return f"{item.name} ({parts})"
    return f"{item.name} (except for {parts}, because of what has happened in play)"


def paste_form(press: taps.PasteNpc) -> Form:
    example = "Mother Skerry\nGreat: one skill\nGood: two more\nAspects: Owes the Deep; Never Blinks"
    fields = [
        Field("text", "The stat block, as it was posted", example, long=True, required=True),
        Field("name", "A name, if it has none or you want another", limit=limits.NAME),
    ]
    return Form("Paste an NPC", press, fields)


def unread_rows(unread: Sequence[str]) -> list[Row]:
    rows = [row("Not read", shorten(each, 300)) for each in unread[:15]]
    return [*rows, aside(f"…and {len(unread) - 15} more.")] if len(unread) > 15 else rows
