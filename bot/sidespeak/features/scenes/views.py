"""The GM's private list of scenes, the view of a prepared scene, and the text that opens a scene."""

from sidespeak.english import dotted
from sidespeak.features.notes import views as note_views
from sidespeak.features.scenes import taps as scene_taps
from sidespeak.formats.typed import zones_and_cast
from sidespeak.ui import paging
from sidespeak.ui.paging import LINES_PER_PAGE, first_few_names
from sidespeak.ui.panel import Button, Channel, Menu, MenuItem, Panel, Part, Row, Section, Tone, line, row
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.scenes import prepared_scenes
from sidespeak_rules.moves.scenes.starting import SceneBegan
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.text import fold


def _running_scene_row(table: Table) -> Row:
    """Return the row that lists a scene that is under way: its name, where it is and who is in it."""
    scene = table.peek_scene
    where: list[Part] = ["the channel"] if scene.id == MAIN_SCENE else [Channel(scene.id)]
    marks = ["secret" if scene.secret else "", f"exchange {scene.conflict.exchange}" if scene.conflict else ""]
    return row(
        scene.name or "No name",
        "in ",
        *where,
        " · " + dotted(*marks, first_few_names([one.name for one in people.cast(table)]) or "nobody"),
    )


def scenes(table: Table, search: str = "", page: int = 0) -> Panel:
    """Show the GM the scenes that are under way, and one page of the prepared scenes."""
    running = [each for each in table.every_scene() if each.peek_scene.is_up]
    plans = [plan for plan in table.docs.every(PreparedScene) if fold(search) in fold(plan.name) or not search]
    shown, page_buttons = paging.page_of(
        plans, page, LINES_PER_PAGE, lambda at: scene_taps.ListScenes(at, paging.short_search(search))
    )
    names = {one.id: one.name for one in table.docs.roster()}
    rows = [row(plan.name, first_few_names([names[part.character] for part in plan.cast])) for plan in shown]
    ending = [
        MenuItem(each.peek_scene.name or "No name", scene_taps.EndFromList(each.action_scene)) for each in running
    ]
    return Panel(
        "Scenes",
        [
            Section("Under way", list(map(_running_scene_row, running))),
            Section("Prepared", rows or [line("None. /scene prepare saves one, and /adventure import many.")]),
        ],
        Tone.SECRET,
        "A button opens its scene here, cast in place" if shown else "",
        [Button(plan.name, scene_taps.OpenPlan(plan.id), "main") for plan in shown],
        [
            Menu("Read one", [MenuItem(plan.name, scene_taps.ReadPlan(plan.id)) for plan in shown]),
            Menu("Remove one", [MenuItem(plan.name, prepared_scenes.RemovePlan(plan.id)) for plan in shown]),
            Menu("End one that is under way", ending),
        ],
        page_buttons,
    )


def plan(table: Table, shown: PreparedScene) -> Panel:
    """Show the GM one prepared scene."""
    cast = [table.character(part.character).name + (f" ({part.zone})" if part.zone else "") for part in shown.cast]
    parts = {
        "Aspects": shown.aspects,
        "Hidden": shown.hidden,
        "Zones": zones_and_cast.write_zones(shown.zones),
        "Cast": cast,
    }
    rows = [row(label, dotted(*names)) for label, names in parts.items() if names]
    return Panel(
        shown.name,
        [*note_views.paragraphs(shown.text), Section("", rows)],
        Tone.SECRET,
        "Prepared, and known only to you",
        [Button("Open it here", scene_taps.OpenPlan(shown.id), "main")],
        tools=[
            Button("All scenes", scene_taps.ListScenes()),
            Button("Remove", prepared_scenes.RemovePlan(shown.id), "grave"),
        ],
        picture=shown.picture,
    )


def opening(began: SceneBegan) -> Panel:
    """Show the text and the picture with which a scene starts."""
    return Panel(began.name, note_views.paragraphs(began.text), Tone.OFFER, picture=began.picture)
