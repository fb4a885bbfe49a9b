"""The GM's private list of scenes, the view of a prepared scene, and the text that opens a scene."""

from sidespeak.english import dotted, series
from sidespeak.features.notes import views as note_views
from sidespeak.features.scenes import taps as scene_taps
from sidespeak.features.scenes.beats import BACK, PLAYED, label
from sidespeak.features.shared.taps import OnFlow
from sidespeak.formats.adventures.beats import targets
from sidespeak.formats.typed import zones_and_cast
from sidespeak.ui import paging
from sidespeak.ui.paging import LINES_PER_PAGE, first_few_names
from sidespeak.ui.panel import (
    Button,
    Channel,
    Field,
    Form,
    Menu,
    MenuItem,
    Panel,
    Part,
    Row,
    Section,
    Tone,
    line,
    lines_of,
    row,
)
from sidespeak_rules import limits
from sidespeak_rules.adventures.fingerprints import of_fields
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras.hazards import Strike
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.scenes import prepared_scenes
from sidespeak_rules.moves.scenes.starting import SceneBegan
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.counter import PreparedCounter
from sidespeak_rules.state.preparation import Beat, PreparedHazard, PreparedScene
from sidespeak_rules.text import fold, key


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
    casts = [first_few_names([names[part.character] for part in plan.cast]) for plan in shown]
    rows = [
        row(plan.name, dotted(f"{PLAYED} played" if plan.played else "", cast))
        for plan, cast in zip(shown, casts, strict=True)
    ]
    ending = [
        MenuItem(each.peek_scene.name or "No name", scene_taps.EndFromList(each.action_scene)) for each in running
    ]
    return Panel(
        "Scenes",
        [
            Section("Under way", list(map(_running_scene_row, running))),
            Section(
                "Prepared",
                rows
                or [line("There are none yet. Prepare one below, or send a whole adventure to /adventure import.")],
            ),
        ],
        Tone.SECRET,
        "Tap a scene to start it here" if shown else "",
        [Button(plan.name, scene_taps.OpenPlan(plan.id), "plain" if plan.played else "main") for plan in shown],
        [
            Menu("Read one", [MenuItem(plan.name, scene_taps.ReadPlan(plan.id)) for plan in shown]),
            Menu("Remove one", [MenuItem(plan.name, prepared_scenes.RemovePlan(plan.id)) for plan in shown]),
            Menu("End one that is under way", ending),
        ],
        [*page_buttons, Button("Prepare a new scene", scene_taps.OpenPlanForm()), BACK],
    )


def _beat_in_full(table: Table, beat: Beat) -> str:
    """Return a beat's label, and for a hazard also what it does and to whom."""
    if not isinstance(beat, PreparedHazard):
        return label(table, beat)
    harm = f"a {ladder.rung(beat.size)} attack" if beat.rolled else f"{beat.size} stress"
    on = series(targets(beat, (table.character(one).name for one in beat.victims)))
    how = dotted(beat.track, beat.defence and f"defend with {beat.defence}", "repeats" if beat.repeat else "")
    return f"{label(table, beat)}, {harm} on {on}" + (f" ({how})" if how else "")


def _counter(counter: PreparedCounter) -> str:
    reading = f"{counter.value}/{counter.boxes}" if counter.boxes else counter.value
    how = dotted("secret" if counter.secret else "", counter.tick and f"+1 each {counter.tick}")
    return f"{counter.name} {reading}" + (f" ({how})" if how else "")


def _additions(table: Table, shown: PreparedScene) -> list[MenuItem]:
    """List what can be added to a prepared scene, each with the flow that adds it."""
    hazards = {"hazard": "A hazard with fixed stress", "attack": "A hazard that rolls an attack"}
    flows = {
        "cast": "A character",
        "writing": "A new handout",
        "handout": "A note, to hand out",
        "call": "A roll to call for",
        **(hazards if table.system.has(Strike) else {}),
        "counter": "A counter or clock",
        "conflict": "A conflict",
        "next": "A scene that follows",
    }
    return [MenuItem(text, OnFlow(f"prepare-{name}", picked=(key(shown.name),))) for name, text in flows.items()]


def plan(table: Table, shown: PreparedScene) -> Panel:
    """Show the GM one prepared scene, with menus that add to it and remove from it."""
    cast = {one: table.character(one.character).name + (f" ({one.zone})" if one.zone else "") for one in shown.cast}
    counters = {each: _counter(each) for each in shown.counters}
    beats = {beat: _beat_in_full(table, beat) for beat in prepared_scenes.beats_of(table, shown)}
    parts = {
        "Aspects": shown.aspects,
        "Hidden": shown.hidden,
        "Zones": zones_and_cast.write_zones(shown.zones),
        "Cast": list(cast.values()),
        "Counters": list(counters.values()),
    }
    removals = [
        MenuItem(text, scene_taps.RemoveFromPlan(shown.id, of_fields(part)))
        for part, text in (*beats.items(), *counters.items(), *cast.items())
    ]
    return Panel(
        shown.name,
        [
            *note_views.paragraphs(shown.text),
            Section("Your notes", lines_of(shown.gm_notes)),
            Section("", [row(heading, dotted(*names)) for heading, names in parts.items() if names]),
            Section("Buttons on your screen during this scene", list(map(line, beats.values()))),
        ],
        Tone.SECRET,
        dotted("Only you can see this", "already played" if shown.played else ""),
        [
            Button("Open it here", scene_taps.OpenPlan(shown.id), "main"),
            Button("Edit", scene_taps.OpenPlanForm(shown.id)),
        ],
        [Menu("Add to this scene", _additions(table, shown)), Menu("Take out of this scene", removals)],
        [
            Button("All scenes", scene_taps.ListScenes()),
            Button("Remove", prepared_scenes.RemovePlan(shown.id), "grave"),
        ],
        picture=shown.picture,
    )


def plan_form(shown: PreparedScene) -> Form:
    """Return the form that writes a prepared scene. It has room for either a new one's name or an old one's zones."""
    zones = "\n".join(zones_and_cast.write_zones(shown.zones))
    fields = [
        Field("name", "What is the scene called?", "The Customs House", limit=limits.ASPECT, required=True),
        Field("text", "What the players read as it starts", value=shown.text, limit=limits.TEXT, long=True),
        Field("gm-notes", "Your notes, which only you see", value=shown.gm_notes, limit=limits.TEXT, long=True),
        Field("aspects", "Its aspects, one on each line", "Thick Smoke", "\n".join(shown.aspects), long=True),
        Field("hidden", "Its hidden aspects, one on each line", value="\n".join(shown.hidden), long=True),
        Field("zones", "Its zones, one on each line", "Put a border in brackets: Rigging (2)", zones, long=True),
    ]
    title = "Edit the scene" if shown.id else "Prepare a new scene"
    return Form(title, scene_taps.SavePlan(shown.id), fields[1:] if shown.id else fields[:-1])


def opening(began: SceneBegan) -> Panel:
    """Show the text and the picture with which a scene starts."""
    return Panel(began.name, note_views.paragraphs(began.text), Tone.OFFER, picture=began.picture)
